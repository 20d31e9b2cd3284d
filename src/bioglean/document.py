"""What every stage passes on. Offsets are code points into `Document.text`, end exclusive."""

import re
from collections.abc import Callable, Container, Iterator
from dataclasses import dataclass, field, fields
from enum import StrEnum
from functools import cache
from itertools import count
from operator import attrgetter
from typing import Any, Self

Span = tuple[int, int]

#: The type of a section that is one sentence by the corpus's own word, and so is never split.
SENTENCE = "sentence"
#: Between several names in one field.
SEVERAL = " | "
#: The modifiers of a finding that the text does not state as a fact.
NEGATION, SPECULATION = MODIFIERS = "Negation", "Speculation"
#: BC5CDR's one label, a chemical and the disease that it induces, and BioRED's word for it.
CID, INDUCES = "CID", "Positive_Correlation"


class Part(StrEnum):
    """Where in an article a section stands."""

    title = "title"  # type: ignore[assignment]  # it hides `str.title`
    abstract = "abstract"
    introduction = "introduction"
    methods = "methods"
    results = "results"
    discussion = "discussion"
    #: The rest of the main text.
    body = "body"
    caption = "caption"
    table = "table"
    #: Never mined.
    references = "references"


class _Frozen:
    """A dataclass that is copied and pickled as its values in order. That takes half the time of doing so by name."""

    __slots__ = ()

    def changed(self, **changes: Any) -> Self:
        """As `dataclasses.replace`."""
        kind: type = type(self)
        places, values_of = _fields(kind)
        values = list(values_of(self))
        for name, value in changes.items():
            values[places[name]] = value
        return kind(*values)

    def __reduce__(self) -> tuple[type, tuple[Any, ...]]:
        kind: type = type(self)
        return kind, _fields(kind)[1](self)


@cache
def _fields(kind: type) -> tuple[dict[str, int], Callable[[object], tuple[Any, ...]]]:
    """Each field's place, and a getter of them all."""
    places = {each.name: at for at, each in enumerate(fields(kind))}
    return places, attrgetter(*places)


@dataclass(frozen=True, slots=True)
class Entity(_Frozen):
    """A mention. A discontinuous one lists its `fragments`; `start` and `end` then enclose them all."""

    id: str
    type: str
    start: int
    end: int
    text: str
    refs: tuple[str, ...] = ()
    fragments: tuple[Span, ...] = ()
    #: False for a term that is part of the answer, like the sites and locations of an `.a2` file.
    given: bool = True
    #: A tagger's confidence and name, on a mention that it found.
    score: float | None = None
    model: str | None = None
    #: The preferred name of its id. Those of several ids are joined by `SEVERAL`.
    name: str | None = None

    def named_refs(self) -> list[tuple[str, str | None]]:
        """Each of its ids, with its preferred name where that is known."""
        names = (self.name or "").split(SEVERAL) if self.refs[1:] else [self.name or ""]
        names = names if len(names) == len(self.refs) else [""] * len(self.refs)
        return [(ref, name or None) for ref, name in zip(self.refs, names, strict=True)]


@dataclass(frozen=True, slots=True)
class Relation(_Frozen):
    """A typed link from one entity id to another."""

    type: str
    head: str
    tail: str
    score: float | None = None
    #: The name of the model that found it.
    model: str | None = None
    #: A finer label within the type, such as DrugProt's `INHIBITOR` within `CPR:4`.
    subtype: str | None = None
    #: `NEGATION` if the text denies it, and `SPECULATION` if it hedges, asks or only aims.
    modifiers: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class ConceptRelation(_Frozen):
    """A typed link from one database id to another. It holds for the whole document, and names no mention."""

    type: str
    head: str
    tail: str
    #: BioRED's word for whether the finding is the paper's own: `Novel` or `No`.
    novelty: str | None = None
    score: float | None = None
    model: str | None = None
    modifiers: tuple[str, ...] = ()
    #: The sentences that it rests on, the strongest first.
    evidence: tuple[Span, ...] = ()
    #: Whether the head acts on the tail. If not, their order means nothing.
    directed: bool = False


@dataclass(frozen=True, slots=True)
class Trigger(_Frozen):
    """The words that express an event. `id` is the term's id in a standoff file, where there was one."""

    start: int
    end: int
    text: str
    id: str | None = None


@dataclass(frozen=True, slots=True)
class Argument(_Frozen):
    """A role, and the id of the entity or event that fills it."""

    role: str
    ref: str


@dataclass(frozen=True, slots=True)
class Event(_Frozen):
    id: str
    type: str
    trigger: Trigger
    arguments: tuple[Argument, ...] = ()
    modifiers: tuple[str, ...] = ()
    score: float | None = None
    model: str | None = None


@dataclass(frozen=True, slots=True)
class Section(_Frozen):
    """A stretch of the text, such as the title. No sentence runs past its ends."""

    type: str
    start: int
    end: int
    #: A `Part`, where the source says or the type shows it.
    part: str | None = None


@dataclass(frozen=True, slots=True)
class Document(_Frozen):
    id: str
    text: str
    entities: tuple[Entity, ...] = ()
    relations: tuple[Relation, ...] = ()
    events: tuple[Event, ...] = ()
    #: Groups of entity ids that name the same thing.
    equivalents: tuple[tuple[str, ...], ...] = ()
    sections: tuple[Section, ...] = ()
    #: Where they are known: `pmid`, `pmcid`, `doi`, `year`, `journal`, `publication_types`, `retracted`. Any other too.
    metadata: dict[str, Any] = field(default_factory=dict)
    concept_relations: tuple[ConceptRelation, ...] = ()
    #: Whether its source lists all the entities, as a shared task's does, so that none means none. It is not stored.
    marked: bool = field(default=False, compare=False, repr=False)
    #: Its `text.sentences.Analysis`, while it passes through a pipeline. It is not stored.
    analysis: Any = field(default=None, compare=False, repr=False)

    @property
    def retracted(self) -> bool:
        """Whether it is a retracted paper, or the notice of a retraction. Formats that hold only text say `true`."""
        return str(self.metadata.get("retracted")).lower() == "true"

    def unannotated(self) -> Self:
        """What a model may see: the text and the given entities, and nothing of the answer."""
        given = tuple(entity for entity in self.entities if entity.given)
        return self.changed(entities=given, relations=(), events=(), equivalents=(), concept_relations=())


def split_number(name: str) -> tuple[str, int]:
    """`Theme2` is (Theme, 2) and `Theme` is (Theme, 1). As a sort key, it puts T9 before T10."""
    match = re.search(r"\d+$", name)
    return (name[: match.start()], int(match[0])) if match else (name, 1)


def unused_ids(prefix: str, taken: Container[str]) -> Iterator[str]:
    """`T1`, `T2` and so on, less those that are taken."""
    return (name for number in count(1) if (name := f"{prefix}{number}") not in taken)
