"""Sentences that never end inside a mention, made of tokens that never straddle a mention's edge."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import chain, pairwise, starmap
from operator import attrgetter, itemgetter
from typing import Any

from bioglean.document import SENTENCE, Document, Entity, Part, Span
from bioglean.text.boundaries import sentence_starts
from bioglean.text.capitals import recased
from bioglean.text.definitions import definitions
from bioglean.text.tokens import Tokens, splitting, tokens_of
from bioglean.text.view import View

_START, _END = itemgetter(0), itemgetter(1)
_TEXT_ORDER = attrgetter("start", "end", "type", "id")


@dataclass(frozen=True, slots=True)
class Sentence:
    #: Offsets into the untouched text.
    tokens: tuple[Span, ...]
    #: The tokens as models see them.
    words: tuple[str, ...]
    #: The given entities, in text order.
    entities: tuple[Entity, ...]
    #: For each word, whether it follows the last with no space between.
    joined: tuple[bool, ...] = ()
    #: What has been worked out of these tokens, for the next model that has them.
    notes: dict[Any, Any] = field(default_factory=dict, compare=False, repr=False)

    @property
    def start(self) -> int:
        return self.tokens[0][0]

    @property
    def end(self) -> int:
        return self.tokens[-1][1]

    def cover(self, start: int, end: int) -> Span:
        """The tokens that overlap a stretch of the text, as the first one's index and the index after the last."""
        return token_at(self.tokens, start), bisect_left(self.tokens, end, key=_START)


def token_at(tokens: Sequence[Span], offset: int) -> int:
    """The index of the first that ends after an offset."""
    return bisect_right(tokens, offset, key=_END)


class Analysis:
    """The view, sentence ends and tokens of a document, before its entities have a say. Offsets are the view's."""

    def __init__(self, document: Document, kept: Sequence[Span] = ()) -> None:
        self.view = View(document.text, kept)
        edges = (at for section in document.sections for at in (section.start, section.end))
        self.breaks = sorted(sentence_starts(self.view.text).union(map(self.view.seen, edges)))
        self._tokens: dict[tuple[int, ...], tuple[Tokens, dict[Any, Any]]] = {}

    @cached_property
    def text(self) -> str:
        return recased(self.view.text, self.breaks)

    @cached_property
    def abbreviations(self) -> dict[str, Span]:
        """Each short form, and its long form's offsets into the untouched text."""
        return {short: self.view.source(*span) for short, span in definitions(self.view.text, self.breaks).items()}

    def seen(self, start: int, end: int) -> Span:
        return self.view.seen(start), self.view.seen(end)

    def forget_tokens(self) -> None:
        """They are most of its size, and only models need them."""
        self._tokens.clear()

    def sentence(self, edges: tuple[int, ...], entities: tuple[Entity, ...]) -> Sentence:
        """Each model has other mentions, but most sentences keep their tokens, and so are worked out once."""
        if edges not in self._tokens:
            spans, words, joined = tokens_of(self.text, edges)
            self._tokens[edges] = (spans and self.view.sources(spans), words, joined), {}
        (spans, words, joined), notes = self._tokens[edges]
        return Sentence(spans, words, entities, joined, notes)


def analysed(document: Document) -> Document:
    """The document with its analysis, which every model then shares."""
    return document.changed(analysis=Analysis(document))


def split_sentences(document: Document) -> list[Sentence]:
    """All sentences but the references. Only given entities shape them, so they are the same without the answer."""
    entities = tuple(sorted([entity for entity in document.entities if entity.given], key=_TEXT_ORDER))
    analysis, spans, pieces = _analysis(document, entities)
    starts, cuts = list(map(_START, spans)), splitting(analysis.text, chain.from_iterable(pieces))
    references = sorted(analysis.seen(s.start, s.end) for s in document.sections if s.part == Part.references)
    sentences = []
    for start, end in _stretches(document, analysis, spans):
        if not (references and _within(references, end - len(analysis.text[start:end].lstrip()))):
            edges = (start, *cuts[bisect_right(cuts, start) : bisect_left(cuts, end)], end)
            sentences.append(analysis.sentence(edges, entities[bisect_left(starts, start) : bisect_left(starts, end)]))
    return [sentence for sentence in sentences if sentence.tokens]


def sentence_spans(document: Document) -> list[Span]:
    """Stretches that cover the untouched text, one for each sentence. None ends inside any entity, given or found."""
    analysis, spans, _ = _analysis(document, document.entities)
    sections = {analysis.view.seen(at): at for s in document.sections for at in (s.start, s.end)}
    breaks = [start for start, _ in _stretches(document, analysis, spans)][1:]
    edges = [sections[at] if at in sections else analysis.view.source(at, at)[0] for at in breaks]
    return list(pairwise([0, *edges, len(document.text)]))


def _analysis(document: Document, entities: Sequence[Entity]) -> tuple[Analysis, list[Span], list[Span]]:
    """With the entities, and their fragments, in its view. What would be hidden stays if it is all of a fragment."""
    analysis = document.analysis or Analysis(document)
    spans = pieces = [(entity.start, entity.end) for entity in entities]
    if any(map(attrgetter("fragments"), entities)):
        pieces = [span for entity in entities for span in entity.fragments or [(entity.start, entity.end)]]
    if not analysis.view.changed:
        return analysis, spans, pieces
    seen, text = list(starmap(analysis.seen, pieces)), analysis.view.text
    if lost := [span for span, (start, end) in zip(pieces, seen, strict=True) if not text[start:end].strip()]:
        analysis = Analysis(document, lost)
        seen = list(starmap(analysis.seen, pieces))
    return analysis, seen if spans is pieces else list(starmap(analysis.seen, spans)), seen


def _stretches(document: Document, analysis: Analysis, mentions: Sequence[Span]) -> Iterator[Span]:
    """The view, parted at each break that is inside no mention, and inside no section that is one sentence."""
    unbroken = (analysis.seen(section.start, section.end) for section in document.sections if section.type == SENTENCE)
    whole = sorted([*mentions, *unbroken], reverse=True)
    start = reach = 0
    for at in analysis.breaks:
        while whole and whole[-1][0] < at:
            reach = max(reach, whole.pop()[1])
        if reach <= at and start < at < len(analysis.view.text):
            yield start, at
            start = at
    yield start, len(analysis.view.text)


def _within(spans: Sequence[Span], at: int) -> bool:
    before = bisect_right(spans, at, key=_START)
    return before > 0 and at < spans[before - 1][1]
