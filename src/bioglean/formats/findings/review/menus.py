"""The types that a finding can be relabelled to, each with the words and the effect that it would then have."""

from collections import defaultdict

from bioglean.formats.findings import event_words, words
from bioglean.formats.findings.finding import Finding

_CHEMPROT = {name for name in words.LABELS if name.startswith("CPR:")}


class Menus:
    """A menu has the types of the page's findings of one kind, and the rest of any scheme that one belongs to."""

    def __init__(self) -> None:
        self._types: dict[str, set[str]] = defaultdict(set)
        self._menus: dict[tuple[object, ...], tuple[int, Finding]] = {}

    def number(self, found: Finding) -> int:
        """Findings share a menu if every type would read the same in them."""
        self._types[_kind(found)].add(found.type)
        ends = found.chain or tuple(concept.identity[0] for concept in found.concepts or ())
        alike = _kind(found), found.modifiers, found.directed, ends
        return self._menus.setdefault(alike, (len(self._menus), found))[0]

    def choices(self) -> list[list[dict[str, str]]]:
        return [[_choice(found, name) for name in self._offered(found)] for _, found in self._menus.values()]

    def _offered(self, found: Finding) -> list[str]:
        seen = self._types[_kind(found)]
        if not found.chain:
            return sorted(seen.union(*(scheme for scheme in (_CHEMPROT, set(words.CONCEPT_TYPES)) if scheme & seen)))
        common = event_words.COMMON_TYPES if seen.intersection(event_words.COMMON_TYPES) else ()
        every = [*common, *sorted(seen.difference(common))]
        nested = found.chain.inner and found.type in event_words.REGULATIONS  # only a regulation takes an event
        return [name for name in every if name in event_words.REGULATIONS or not nested]


def _kind(found: Finding) -> str:
    return "concepts" if found.concepts else "event" if found.event else "relation" if found.tails else "mention"


def _choice(found: Finding, type: str) -> dict[str, str]:
    chain = found.chain and found.chain._replace(type=type)
    if found.concepts:
        head, tail = (concept.identity[0] for concept in found.concepts)
        meaning = words.of_concepts(type, head, tail, words.is_directed(type, found.directed))
    elif chain:
        meaning = event_words.read(chain).meaning
    elif found.tails:
        meaning = words.of_relation(type)
    else:
        return {"type": type, "label": type, "topic": type, "effect": ""}
    other = found._replace(type=type, subtype=None, meaning=meaning, chain=chain)
    return {"type": type, "label": other.label, "topic": other.topic, "effect": other.effect}
