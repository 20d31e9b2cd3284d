"""The sentences that a relation rests on, and whether they state it."""

from collections.abc import Sequence

import numpy as np

from bioglean.document import NEGATION, SPECULATION, Span
from bioglean.models.concepts.batch import Batch
from bioglean.models.concepts.reading import Findings, links_with
from bioglean.models.concepts.wording import Wording
from bioglean.text.grammar.lists import Lists
from bioglean.text.stance import Stance, stance_of

#: The most sentences that are given.
MOST = 3
#: A link is evidence if its logit is within this of the pair's best.
_MARGIN = 1.0


class Witness:
    """Finds the evidence of a batch's pairs. It reads a sentence's grammar only where that is needed."""

    def __init__(self, batch: Batch, findings: Sequence[Findings], logits: np.ndarray, bears: np.ndarray) -> None:
        """`findings` are of each passage's document. `logits` and `bears` (L, K) are the links' for each label."""
        self._batch, self._findings, self._grammar = batch, findings, dict[int, tuple[Stance, Lists]]()
        related, owners = np.logaddexp.reduce(logits, axis=1, keepdims=True), batch.links[:, 2]
        self._strengths = np.where(bears, (logits + related) / 2, -np.inf)
        best = np.full((len(batch.pairs), 1 + logits.shape[1]), -np.inf)
        np.maximum.at(best, owners, np.column_stack([related, np.where(bears, related, -np.inf)]))
        #: (P, K): the labels that one of a pair's strongest links bears out. With no link, all are left.
        self.borne = best[:, 1:] >= best[:, :1] - _MARGIN

    def testimony(self, pair: int, label: int) -> tuple[tuple[Span, ...], tuple[str, ...]]:
        """A relation's evidence and modifiers. It has none if "respectively" parts the two."""
        batch, strengths, by_stance = self._batch, self._strengths[:, label], dict[tuple[str, ...], list[Span]]()
        links = np.flatnonzero(batch.links[:, 2] == pair)
        if not len(links):
            return self._nearest(pair), ()
        best, links = -np.inf, links[strengths[links] > -np.inf]
        for link in links[np.argsort(-strengths[links], kind="stable")].tolist():
            if strengths[link] < best - _MARGIN:
                break
            if (modifiers := self._modifiers(link)) is not None:
                best = max(best, strengths[link])
                by_stance.setdefault(modifiers, []).append(self._span(batch.places[2, batch.links[link, 0]]))
        # A paper that asks and then denies has denied.
        for modifiers in ((), (NEGATION,), (NEGATION, SPECULATION), (SPECULATION,)):
            if modifiers in by_stance:
                return tuple(dict.fromkeys(by_stance[modifiers]))[:MOST], modifiers
        return (), ()

    def _modifiers(self, link: int) -> tuple[str, ...] | None:
        """The sentence model has the say where it doubts the two's relation. Some models never doubt."""
        batch, (first, second, _) = self._batch, self._batch.links[link].tolist()
        one, other, line = batch.entities[first], batch.entities[second], batch.places[2, first]
        found = self._findings[batch.owner.links[link]].between.get(frozenset((one.id, other.id)))
        if found and all(relation.modifiers for relation in found):
            return tuple(sorted(min(found, key=lambda relation: len(relation.modifiers)).modifiers))
        if line not in self._grammar:
            sentence = batch.lines[line].sentence
            self._grammar[line] = (stance := stance_of(sentence)), Lists(stance.terms, sentence.entities)
        stance, lists = self._grammar[line]
        return None if lists.crossed(one, other) else stance.between(one, other)

    def _nearest(self, pair: int) -> tuple[Span, ...]:
        """For two concepts that share no sentence, one for each: the closest two, and of those the last."""
        concept, _, line = self._batch.places
        ones, others = (set(line[concept == end].tolist()) for end in self._batch.pairs[pair])
        lines = min(((a, b) for a in ones for b in others), key=lambda two: (abs(two[0] - two[1]), -max(two)))
        return tuple(dict.fromkeys(map(self._span, sorted(lines))))

    def _span(self, line: int) -> Span:
        sentence = self._batch.lines[line].sentence
        return sentence.start, sentence.end


def bearing(
    batch: Batch, wording: Wording, findings: Sequence[Findings], found: np.ndarray, signs: np.ndarray
) -> np.ndarray:
    """(L, K): whether a link can be evidence of a label. A sign needs words that make it, or the sentence model.

    Only of a disease may it go without saying, as in "X for asthma", and then not of X's loss or blocker.
    `found` are the links' `found_scores`, and `signs` (K,) the labels'.
    """
    diseases = np.array([entity.type == "DISEASE" for entity in batch.entities])
    plain = diseases[batch.links[:, :2]].any(1) & ~wording.signs.lost.any(1)
    worded = (wording.signs.made[:, None] == signs) & _open_to(batch, findings, signs)
    made = worded | (found[:, 1 + signs] > 0)
    return (made | plain[:, None] | (signs == 0)) & ~wording.borrowed[:, None]


def _open_to(batch: Batch, findings: Sequence[Findings], signs: np.ndarray) -> np.ndarray:
    """(L, K): where the sentence model has given both mentions a part, a sign between them must follow from that.

    In "A blocks the B-induced rise of C", A lowers C and B raises it, so A may lower B.
    """
    allowed, labels = np.ones((len(batch.links), len(signs)), bool), signs.tolist()
    for link, passage, (first, second) in links_with(batch, findings):
        if (one := findings[passage].parts[first]) and (other := findings[passage].parts[second]):
            implied = {one[third] * other[third] for third in one.keys() & other.keys()}
            allowed[link] = [sign in implied for sign in labels]
    return allowed
