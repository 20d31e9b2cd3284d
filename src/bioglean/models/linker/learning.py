"""Learning names: from linked mentions, and from the abbreviations that unlabelled text defines."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from itertools import permutations
from typing import NamedTuple

from bioglean.corpora.vocabularies.index import Vocabulary
from bioglean.corpora.vocabularies.spelling import keys
from bioglean.corpora.vocabularies.tables import Kind
from bioglean.document import Document, Entity
from bioglean.formats.ids import current
from bioglean.models.linker.known import Answer
from bioglean.models.linker.likeness import Swaps, dice
from bioglean.models.linker.memory import Counts, Memory
from bioglean.models.linker.terms import Term, terms
from bioglean.models.linker.trimming import variants

_SWAPS = 24  # for each word
#: What one paper means by fewer letters says nothing of the next.
SHORTEST = 3


class Seen(NamedTuple):
    """A name in a paper, and its answer."""

    paper: str
    tight: str
    loose: str
    ids: str


def gold(term: Term, mention: Entity, vocabulary: Vocabulary) -> Answer | None:
    """None if it cannot be learnt from. The corpora give a family its members' ids; here it has its own."""
    numbers = [vocabulary.number(current(ref)) for ref in mention.refs]
    answer = tuple(sorted({vocabulary.group[number] for number in numbers if number is not None}))
    if term.type == "GENE" and (family := _family(term, answer, vocabulary)) is not None:
        return (family,)
    return None if None in numbers or (term.type == "GENE" and _refers_back(term.text, answer, vocabulary)) else answer


def _refers_back(text: str, answer: Answer, vocabulary: Vocabulary) -> bool:
    """A paper on one kinase may call it `the kinase`. That is no name of it."""
    word, names = keys(text, "GENE")[1], vocabulary.spellings(answer[0]) if answer else []
    return (
        text.islower()
        and not any(map(str.isdigit, word))
        and word not in names
        and any(set(word.split()) < set(name.split()) for name in names)
    )


def _family(term: Term, answer: Answer, vocabulary: Vocabulary) -> int | None:
    for text in filter(None, (term.text, term.short, *variants(term.short or term.text, "GENE"))):
        tight, loose = keys(text, "GENE")
        values = vocabulary.tight[tight] or vocabulary.loose[loose]
        if any(
            value % 8 in (Kind.preferred, Kind.description) and (vocabulary.group[value // 8],) == answer
            for value in values
        ):
            return None  # the gene's own name
        for concept in (value // 8 for value in values if not vocabulary.taxon[value // 8]):
            if not answer or set(answer) & set(vocabulary.members[concept]):
                return concept
    return None


def remember(seen: Iterable[Seen], defined: Counts, spellings: Mapping[str, Sequence[str]]) -> Memory:
    """`spellings` has the vocabulary's loose keys for each answer."""
    tight: Counts = defaultdict(Counter)
    loose: Counts = defaultdict(Counter)
    names = defaultdict(set)
    for each in sorted(set(seen)):
        tight[each.tight][each.ids] += 1
        loose[each.loose][each.ids] += 1
        names[each.ids].add(each.loose)
    swaps = _swaps(names[ids].union(own) for ids, own in sorted(spellings.items()))
    return Memory(dict(tight), dict(loose), defined, swaps)


def _swaps(synonyms: Iterable[set[str]]) -> Swaps:
    """Of the names that differ in just two words, or by just one, the share that name the same thing."""
    slots: dict[tuple[str, ...], dict[str, set[int]]] = defaultdict(lambda: defaultdict(set))
    same: dict[tuple[str, str], set[int]] = defaultdict(set)
    for thing, names in enumerate(synonyms):
        own = defaultdict(set)
        for words in (name.split() for name in names):
            own[tuple(words)].add("")
            for at, word in enumerate(words):
                own[(*words[:at], *words[at + 1 :])].add(word)
        for rest, fillers in own.items():
            for word in fillers:
                slots[rest][word].add(thing)
            for pair in permutations(fillers if rest else (), 2):
                same[pair].add(thing)
    partners = defaultdict(set)
    for one, other in same:
        partners[one].add(other)
    differ: dict[tuple[str, str], set[int]] = defaultdict(set)
    for things in slots.values():
        for one in things.keys() & partners.keys():
            for other in partners[one] & things.keys():
                differ[one, other] |= set() if things[one] & things[other] else things[one] if one else things[other]
    shares = {pair: len(things) / (len(things) + len(differ[pair]) + 2) for pair, things in same.items()}
    swaps: Swaps = defaultdict(dict)
    for (one, other), share in sorted(shares.items(), key=lambda item: (-item[1], item[0])):
        if not one.isdigit() and not other.isdigit() and (len(swaps[one]) < _SWAPS or "" in (one, other)):
            swaps[one][other] = round(share, 2)
    return {word: others for word, others in swaps.items() if others}


def defined_names(pairs: Counter[tuple[str, str]], type: str, vocabulary: Vocabulary) -> Counts:
    """Of a short and a long form, the one that the vocabulary knows gives its meaning to the other."""
    names: Counts = defaultdict(Counter)
    for (short, long), count in sorted(pairs.items()):
        (short_key, _), (tight, loose) = keys(short, type), keys(long, type)
        shorts, longs = (
            {vocabulary.group[value // 8] for value in values}
            for values in (vocabulary.tight[short_key], vocabulary.tight[tight] or vocabulary.loose[loose])
        )
        if len(short_key) < SHORTEST:
            continue
        if len(meant := longs & shorts or longs) == 1:
            names[short_key][vocabulary.id(meant.pop())] += count
        elif not longs:
            fits = [group for group in shorts if max(dice(loose, name) for name in vocabulary.spellings(group)) > 0.55]
            if len(fits) == 1:
                for key in (short_key, tight):
                    names[key][vocabulary.id(fits[0])] += count
    return dict(names)


def learnt_taxa(documents: Iterable[Document]) -> dict[str, int]:
    """The names of species on which the corpora agree, by their tight keys."""
    refs: dict[str, set[str]] = defaultdict(set)
    for document in documents:
        for term, places in terms(document).items():
            for text in (term.text, term.short) * (term.type == "SPECIES"):
                refs[keys(text, term.type)[0]].update(ref for at in places for ref in document.entities[at].refs)
    agreed = {key: ids.pop().removeprefix("NCBITaxon:") for key, ids in sorted(refs.items()) if len(ids) == 1}
    return {key: int(id) for key, id in agreed.items() if len(key) >= SHORTEST and id.isdecimal()}
