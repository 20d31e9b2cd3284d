"""Lists of names that "respectively" pairs in order."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from bioglean.document import Entity
from bioglean.text.grammar.terms import PREPOSITIONS, Terms

#: The most words between two names of a list, brackets aside, and between a list and its "respectively".
_BETWEEN, _AFTER = 5, 8


@dataclass(slots=True, eq=False)
class _List:
    start: int
    #: The place of its last item, and how many it has.
    last: int
    size: int = 1
    #: Whether its "and" has come.
    closed: bool = False
    members: dict[Entity, int] = field(default_factory=dict)


class Lists:
    def __init__(self, terms: Terms, mentions: Sequence[Entity]) -> None:
        self._terms = terms
        self._lists: dict[Entity, _List] = {}
        if "respectively" in terms.words:
            for kind in {mention.type for mention in mentions}:
                for each in self._found([mention for mention in mentions if mention.type == kind]):
                    self._lists |= dict.fromkeys(each.members, each) if each.closed else {}

    def crossed(self, head: Entity, tail: Entity) -> bool:
        """As X and B are in "X and Y inhibit A and B, respectively"."""
        if not self._lists or head not in self._lists or tail not in self._lists:
            return False
        one, other = self._lists[head], self._lists[tail]
        if one is other or one.size != other.size or one.members[head] == other.members[tail]:
            return False
        early, late = sorted([one, other], key=lambda each: each.start)
        ahead = self._terms.words[max(early.last, late.start - _AFTER) : late.start]
        return early.last < late.start and (self._is_followed(late) or ("respectively" in ahead and "and" not in ahead))

    def _is_followed(self, names: _List) -> bool:
        """If another list comes first, such as of doses, "respectively" speaks of that."""
        for count, at in enumerate(self._level(names.last + 1, len(self._terms.words), names.last)):
            if self._terms[at] in ("respectively", "and", "or") or count > _AFTER:
                return self._terms[at] == "respectively"
        return False

    def _level(self, start: int, stop: int, item: int) -> Iterator[int]:
        """The places that are in no deeper brackets than an item, as far as a list could reach."""
        depths = self._terms.depths
        return (at for at in range(start, min(stop, start + 100)) if depths[at] <= depths[item])

    def _found(self, mentions: Sequence[Entity]) -> Iterator[_List]:
        terms, current = self._terms, None
        for mention in mentions:
            at = terms.place(mention.start)
            between: list[int] = list(self._level(current.last + 1, at, current.last)) if current else []
            words = {terms[place] for place in between}
            if current and terms.depths[at] > terms.depths[current.last] and len(between) <= 1:
                pass  # an abbreviation
            elif current and not between:
                pass  # one name inside another, or two side by side
            elif current and self._continues(current, between):
                current.last, current.size, current.closed = at, current.size + 1, bool(words & {"and", "or"})
            else:
                if current:
                    yield current
                current = _List(at, at)
            current.members[mention] = current.size
        if current:
            yield current

    def _continues(self, names: _List, between: Sequence[int]) -> bool:
        words = {self._terms[at] for at in between}
        plain = not any(self._terms.verbs[at] for at in between) and ("and" in words or not words & PREPOSITIONS)
        return not names.closed and len(between) <= _BETWEEN and plain and bool(words & {",", "and", "or"})
