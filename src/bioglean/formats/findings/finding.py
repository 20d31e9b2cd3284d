"""One relation, mention or strand of an event, as every table and page shows it."""

from functools import lru_cache
from typing import NamedTuple

from bioglean.document import NEGATION, Document, Entity, Event, Span
from bioglean.formats.findings.concepts import Concept
from bioglean.formats.findings.event_words import Chain, Reading, read
from bioglean.formats.findings.words import Meaning, of_relation

_EFFECTS = {1: "up", -1: "down", 0: ""}


class Party(NamedTuple):
    """A mention in a finding, and the residues or regions of it that are concerned."""

    entity: Entity
    site: str = ""


class Finding(NamedTuple):
    #: Its id: the same under another model, other entity ids and shifted offsets, and unique in its document.
    key: str
    type: str
    meaning: Meaning
    #: One of each at most. For a relation of concepts, their mentions in its evidence, if any.
    heads: tuple[Party, ...]
    tails: tuple[Party, ...]
    score: float | None
    model: str | None
    #: For a relation of concepts, the strongest of its sentences, or (0, 0) if it has none.
    sentence: Span
    #: What is quoted of its evidence, in text order: all of it, unless a sentence is very long.
    excerpts: tuple[Span, ...]
    #: The `Part` of the article in which it starts.
    part: str | None
    event: Event | None = None
    modifiers: tuple[str, ...] = ()
    subtype: str | None = None
    #: Whether the head acts on the tail.
    directed: bool = True
    #: The head and the tail of a relation of concepts.
    concepts: tuple[Concept, Concept] | None = None
    chain: Chain | None = None
    location: str = ""
    #: The keys of its event and of those within that, outermost first. An event with one finding shares its key.
    rests_on: tuple[str, ...] = ()

    @property
    def whole(self) -> str:
        """The key of all that was found together with it."""
        return self.rests_on[0] if self.rests_on else self.key

    @property
    def reading(self) -> Reading:
        return read(self.chain) if self.chain else Reading(self.meaning, self.type, leaning=self.meaning.sign)

    @property
    def label(self) -> str:
        """The type or subtype in words, with any negation or speculation."""
        return _label(self.meaning, self.modifiers, self.chain)

    @property
    def topic(self) -> str:
        """The label, less the modifiers and the subtype. A subtype that reverses its type's effect stays."""
        broad = of_relation(self.type) if self.subtype else self.meaning
        return _qualified((broad if broad.sign == self.meaning.sign else self.meaning).verb(), self.reading.state)

    @property
    def effect(self) -> str:
        return "" if self.has(NEGATION) else _EFFECTS[self.meaning.sign]

    @property
    def mechanism(self) -> str:
        return self.meaning.mechanism

    @property
    def sites(self) -> tuple[str, str]:
        """The head's and the tail's."""
        return self.heads[0].site if self.heads else "", self.tails[0].site if self.tails else ""

    def quote(self, document: Document) -> str:
        return " … ".join([document.text[start:end] for start, end in self.excerpts])

    def has(self, modifier: str) -> bool:
        return modifier in self.modifiers


@lru_cache(maxsize=1000)
def _label(meaning: Meaning, modifiers: tuple[str, ...], chain: Chain | None) -> str:
    conditions = (read(chain).state, read(chain).basis) if chain else ()
    return _qualified(meaning.verb(modifiers), *conditions)


def _qualified(verb: str, *conditions: str) -> str:
    """`(when phosphorylated) activates`"""
    return f"({', '.join(filter(None, conditions))}) {verb}" if any(conditions) else verb
