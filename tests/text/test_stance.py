"""In each sentence, the pair in question is the first chemical and the first gene, unless a star picks another."""

import random

import pytest
from marked_sentences import marked

from bioglean.document import NEGATION, SPECULATION
from bioglean.text.sentences import analysed, split_sentences
from bioglean.text.stance import Stance, stance_of

DENIED = {
    "a denied verb": [
        "[Zorafen] did not inhibit {KLM1}.",
        "[Zorafen] doesn't bind {KLM1}.",
        "[Zorafen] is not a substrate of {KLM1}.",
        "[Zorafen] is not a {KLM1} inhibitor.",
        "{KLM1} was not significantly induced by [zorafen].",
        "[Zorafen] did not bind {PQR2} or activate {*KLM1}.",
        "[Zorafen] did not alter {PQR2}, {STU3}, or {*KLM1} levels.",
        "[Zorafen] did not inhibit {kelmase} ({*KLM1}).",
        "[Zorafen], a {PQR2} agonist, did not activate {*KLM1}.",
        "[Zorafen], which activates {PQR2}, does not activate {*KLM1}.",
        "Contrary to earlier reports, [zorafen] does not block {KLM1}.",
        "[Zorafen] does not activate {PQR2}, nor does it inhibit {*KLM1}.",
        "[α-Zorafen] cannot activate {PPARγ}.",
        "[ZORAFEN] DOES NOT INHIBIT {KLM1} IN THE LIVER",
        "[Zorafen] Does Not Inhibit {KLM1}",
        "{KLM1} variants were not associated with [zorafen] toxicity.",
    ],
    "failure, and lack of effect": [
        "[Zorafen] failed to induce {KLM1}.",
        "[Zorafen] was unable to displace the tracer from {KLM1}.",
        "[Zorafen] had no detectable effect on {KLM1}.",
        "[Zorafen] has little affinity for {KLM1}.",
        "[Zorafen] was without effect on {KLM1}.",
        "[Zorafen] was inactive against {KLM1}.",
        "[Zorafen] lacks agonist activity at {KLM1}.",
        "[Zorafen] showed no {KLM1} inhibitory activity.",
        "{KLM1} expression was unaffected by [zorafen].",
        "{KLM1} levels remained unchanged after [zorafen].",
        "[Zorafen] left {KLM1} activity unchanged.",
        "After [zorafen] treatment, {KLM1} levels did not change.",
        "Lack of effect of [zorafen] on {KLM1}.",
        "The inability of [zorafen] to block {KLM1} was a surprise.",
        "[ZORAFEN] HAS NO EFFECT ON {KLM1} IN THE RAT",
        "NO EFFECT OF [ZORAFEN] ON {KLM1} IN THE RAT",
    ],
    "what was not found": [
        "We found no evidence that [zorafen] inhibits {KLM1}.",
        "There is no evidence for a role of {KLM1} in [zorafen] clearance.",
        "No significant association was seen between {KLM1} and [zorafen] response.",
        "No inhibition of {KLM1} by [zorafen] was detected.",
        "Inhibition of {KLM1} by [zorafen] was not observed.",
        "We did not observe activation of {KLM1} by [zorafen].",
        "We could not confirm that [zorafen] activates {KLM1}.",
        "Reports that [zorafen] activates {KLM1} could not be reproduced.",
        "Our data argue against an effect of [zorafen] on {KLM1}.",
        "It is unlikely that [zorafen] inhibits {KLM1}.",
    ],
    "contrast and coordination": [
        "[Zorafen] inhibited {PQR2} but not {*KLM1}.",
        "[Zorafen] inhibited {PQR2}, but not {STU3}, {VWX4} or {*KLM1}.",
        "[Belcort], but not [*zorafen], inhibited {KLM1}.",
        "[Belcort] (but not [*zorafen]) inhibited {KLM1}.",
        "{PQR2} but not {*KLM1} was induced by [zorafen].",
        "{KLM1} was induced by [belcort] but not by [*zorafen].",
        "[Zorafen] activates {PQR2} rather than {*KLM1}.",
        "Unlike [zorafen], [belcort] inhibits {KLM1}.",
        "Unlike [belcort], [*zorafen] does not inhibit {KLM1}.",
        "{KLM1} is inhibited by [belcort], unlike [*zorafen].",
        "All the drugs except [zorafen] inhibited {KLM1}.",
        "Neither [zorafen] nor [belcort] inhibited {KLM1}.",
        "Neither [belcort] nor [*zorafen] inhibited {KLM1}.",
        "[Zorafen] inhibited neither {KLM1} nor {PQR2}.",
        "[Zorafen] raised {PQR2} without affecting {*KLM1}.",
        "[Zorafen] raised {PQR2}, with no change in {*KLM1}.",
        "[Zorafen] raised {PQR2} while sparing {*KLM1}.",
        "[Zorafen] raised {PQR2} and did not change {*KLM1}.",
        "[Belcort] inhibited {KLM1}, whereas [*zorafen] had no effect.",
        "[Belcort] inhibited {KLM1}, but [*zorafen] did not.",
        "[Zorafen] raised {PQR2}, whereas {*KLM1} was unchanged.",
        "[Zorafen] kills cells by a {KLM1}-independent route.",
    ],
}
DOUBTED = {
    "a hedge": [
        "[Zorafen] may inhibit {KLM1}.",
        "[Zorafen] could inhibit {KLM1}.",
        "[Zorafen] might bind {PQR2} and activate {*KLM1}.",
        "[Zorafen] appears to activate {KLM1}.",
        "[Zorafen] is thought to block {KLM1}.",
        "[Zorafen] was predicted to bind {KLM1}.",
        "[Zorafen] lowers blood pressure, possibly by blocking {KLM1}.",
        "[Zorafen] is a potential inhibitor of {KLM1}.",
        "The putative {KLM1} agonist [zorafen] was well tolerated.",
        "{KLM1} is a candidate gene for [zorafen] resistance.",
        "A possible role of {KLM1} in [zorafen] clearance.",
        "[ZORAFEN] MAY INHIBIT {KLM1} IN THE LIVER",
    ],
    "a guess": [
        "We hypothesized that [zorafen] inhibits {KLM1}.",
        "We speculate that {PQR2} is lost and that [zorafen] inhibits {*KLM1}.",
        "It is possible that [zorafen] binds {PQR2} and inhibits {*KLM1}.",
        "It has been proposed that [zorafen] activates {KLM1}.",
        "We cannot rule out that [zorafen] inhibits {KLM1}.",
        "Inhibition of {KLM1} by [zorafen] cannot be excluded.",
    ],
    "an open matter": [
        "Whether [zorafen] inhibits {KLM1} is unknown.",
        "It is not known if [zorafen] inhibits {KLM1}.",
        "The effect of [zorafen] on {KLM1} remains to be determined.",
        "The effect of [zorafen] on {KLM1} has not been studied.",
        "Little is known about the effects of [zorafen] on {KLM1}.",
        "[Zorafen] has never been tested against {KLM1}.",
    ],
    "an aim": [
        "To investigate whether [zorafen] inhibits {KLM1}, we treated rats.",
        "We examined the effect of [zorafen] on {KLM1}.",
        "We examined the inhibitory effect of [zorafen] on {KLM1}.",
        "We measured the effect of [zorafen] on {KLM1}.",
        "The effects of [zorafen] on {KLM1} were investigated.",
        "Effect of [zorafen] on {KLM1} in rats.",
        "The aim of this study was to characterize [zorafen] as an inhibitor of {KLM1}.",
        "[Zorafen] was tested for its ability to inhibit {KLM1}.",
        "[Zorafen] is being evaluated as a {KLM1} antagonist.",
        "[Zorafen] was designed to inhibit {KLM1}.",
        "We tested whether the {PQR2} inhibitor [zorafen] lowers {*KLM1}.",
    ],
    "a question": [
        "Does [zorafen] inhibit {KLM1}?",
        "Is [zorafen] a {KLM1} agonist?",
        "[Zorafen]: an inhibitor of {KLM1}?",
        "[Zorafen], an inhibitor of {KLM1}?",
        "IS [ZORAFEN] AN INHIBITOR OF {KLM1}?",
    ],
}
STATED = {
    "a finding": [
        "[Zorafen] inhibits {KLM1}.",
        "[Zorafen] can inhibit {KLM1}.",
        "These results suggest that [zorafen] inhibits {KLM1}.",
        "Our data support the hypothesis that [zorafen] inhibits {KLM1}.",
        "We found that [zorafen] could inhibit {KLM1}.",
        "{KLM1} activity could be blocked by [zorafen].",
        "[Zorafen] was determined to be an inhibitor of {KLM1}.",
    ],
    "taken for granted": [
        "The {KLM1} inhibitor [zorafen] did not reduce growth.",
        "Growth was not reduced by [zorafen], a selective inhibitor of {KLM1}.",
        "Growth was not reduced by [zorafen] (a {KLM1} antagonist).",
        "We tested whether the {KLM1} inhibitor [zorafen] slows growth.",
        "We asked if [zorafen], an old drug acting on {KLM1}, slows growth.",
        "Does the {KLM1} inhibitor [zorafen] slow growth?",
        "[Zorafen]-induced {KLM1} expression was not affected by fasting.",
        "Fasting did not prevent the activation of {KLM1} by [zorafen].",
        "We examined the effect of fasting on the [zorafen]-induced rise in {KLM1}.",
        "We examined the effect of inhibition of {KLM1} by [zorafen] on growth.",
        "We tested the effect of {KLM1} inhibition with [zorafen] in mice.",
        "There was no effect of [zorafen]-induced {KLM1} on growth.",
        "[Zorafen], but not other {KLM1} inhibitors, slowed growth.",
        "Inhibition of {KLM1} by [zorafen] may explain its toxicity.",
        "The inhibitory effect of [zorafen] on {KLM1} was not reversed by washing.",
        "Induction of {KLM1} by [zorafen] was not seen in castrated rats.",
        "How [zorafen] inhibits {KLM1} remains unclear.",
        "The mechanism by which [zorafen] inhibits {KLM1} is unknown.",
        "How does [zorafen] inhibit {KLM1}?",
    ],
    "beyond a cue's reach": [
        "[Zorafen] inhibited {KLM1} but not {PQR2}.",
        "[Zorafen], but not [belcort], inhibited {KLM1}.",
        "[Zorafen], but not [belcort], bound to {KLM1}.",
        "[Zorafen] inhibited {KLM1} but did not affect {PQR2}.",
        "[Zorafen] did not affect {PQR2} but inhibited {*KLM1}.",
        "[Zorafen] had no effect on {PQR2} and strongly inhibited {*KLM1}.",
        "[Belcort] had no effect, whereas [*zorafen] inhibited {KLM1}.",
        "Although [belcort] did not bind {PQR2}, [*zorafen] inhibited {*KLM1}.",
        "Although [zorafen] does not bind {PQR2}, it inhibits {*KLM1}.",
        "Although no rat died, {KLM1} increased in the [zorafen] group.",
        "No rat died, and [zorafen] inhibited {KLM1}.",
        "[Zorafen], which is not toxic, inhibits {KLM1}.",
        "[Zorafen], which inhibits {KLM1}, may slow growth.",
        "[Zorafen], a drug lacking sedative activity, inhibits {KLM1}.",
        "Unlike [belcort], [*zorafen] inhibits {KLM1}.",
        "Unlike [zorafen], [belcort] does not inhibit {KLM1}.",
        "In liver but not in kidney, [zorafen] induced {KLM1}.",
        "[Zorafen] inhibits {KLM1} and may slow growth.",
        "[Zorafen] inhibits {KLM1}, suggesting that it might slow growth.",
        "[Zorafen] inhibits {KLM1}: a new therapy?",
        "We screened old drugs and found that [zorafen] inhibits {KLM1}.",
        "To test whether {PQR2} matters, we blocked {*KLM1} with [zorafen].",
    ],
    "no cue after all": [
        "[Zorafen] not only inhibited {KLM1} but also lowered {PQR2}.",
        "[Zorafen] inhibited not only {PQR2} but also {*KLM1}.",
        "Not surprisingly, [zorafen] inhibited {KLM1}.",
        "[Zorafen], with or without food, inhibited {KLM1}.",
        "[Zorafen] reduced but did not abolish {KLM1} activity.",
        "[Zorafen] reduced, but not completely blocked, {KLM1} activity.",
        "[Zorafen] is a non-selective {KLM1} inhibitor.",
        "[Zorafen] raises NO output by activating {KLM1}.",
        "[Zorafen] lowers the membrane potential by {KLM1} activation.",
        "[Zorafen] given in May 2019 inhibited {KLM1}.",
    ],
}


def modifiers(sentence):
    (parsed,) = split_sentences(marked(sentence.replace("*", "")))
    names = zip(marked(sentence).entities, parsed.entities, strict=True)
    ranked = [entity for _, entity in sorted(names, key=lambda each: not each[0].text.startswith("*"))]
    head, tail = (next(entity for entity in ranked if entity.type == kind) for kind in ("CHEMICAL", "GENE"))
    stance = Stance(parsed)
    assert stance.between(head, tail) == stance.between(tail, head)
    return stance.between(head, tail)


def cases(kinds, wanted):
    return [pytest.param(sentences, wanted, id=kind) for kind, sentences in kinds.items()]


@pytest.mark.parametrize(
    ("sentences", "wanted"), cases(DENIED, (NEGATION,)) + cases(DOUBTED, (SPECULATION,)) + cases(STATED, ())
)
def test_a_pair_has_the_modifiers_of_its_wording(sentences, wanted):
    assert {sentence: found for sentence in sentences if (found := modifiers(sentence)) != wanted} == {}


def test_a_hedged_denial_has_both():
    assert modifiers("[Zorafen] may not inhibit {KLM1}.") == (NEGATION, SPECULATION)


def test_models_share_a_stance_only_if_they_see_the_same_mentions():
    document = analysed(marked("[Zorafen] inhibited the {lack of effect} protein and {KLM1}."))
    chemical, _, gene = document.entities
    views = document, document, document.changed(entities=(chemical, gene))
    one, same, other = (stance_of(*split_sentences(each)) for each in views)
    assert one is same
    assert (one.between(chemical, gene), other.between(chemical, gene)) == ((), (NEGATION,))


def test_any_order_of_words_has_an_answer():
    words = " ".join(each for kinds in (DENIED, DOUBTED, STATED) for kind in kinds.values() for each in kind).split()
    words += [*"(),;:?-/", "respectively", "that", "and"] * 40
    draw, answers = random.Random(0), set()
    for _ in range(300):
        for sentence in split_sentences(marked(" ".join(draw.choices(words, k=draw.randint(1, 25))))):
            stance = Stance(sentence)
            answers |= {stance.between(head, tail) for head in sentence.entities for tail in sentence.entities}
    assert answers == {(), (NEGATION,), (SPECULATION,), (NEGATION, SPECULATION)}
