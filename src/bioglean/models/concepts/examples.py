"""The corpora as the network learns from them: each document whole, and parts cut from it."""

import random
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from bioglean.document import Document
from bioglean.models.concepts.batch import batches
from bioglean.models.concepts.passages import Line, Passage
from bioglean.models.concepts.priors import Priors, Tallies, merged, tallied
from bioglean.models.concepts.reading import Feed, Findings, Reader, findings_of, found_scores
from bioglean.models.concepts.styles import answers

#: The shares of documents that are shown without their title, and of passages without the sentence model's findings.
_UNTITLED, _ALONE = 0.1, 0.2


class Lesson(NamedTuple):
    """Passages, with the answers for their P pairs."""

    feed: Feed
    classes: np.ndarray  # (P,): 0 for no relation, and else 1 + the label's place
    directions: np.ndarray  # (P,)
    marked: np.ndarray  # (P, labels): those that the corpus would have marked


class Example(NamedTuple):
    id: str
    style: int
    #: How many relations the document has, among the candidates or not.
    gold: int
    whole: Lesson
    #: What training sees of it.
    shown: Lesson


def joined(lessons: Sequence[Lesson]) -> Lesson:
    starts = np.cumsum([0, *(len(lesson.classes) for lesson in lessons[:-1])])
    feeds = [
        feed._replace(owners=feed.owners + start, pairs=feed.pairs + 2 * start)
        for (feed, *_), start in zip(lessons, starts, strict=True)
    ]
    _, *rest = zip(*lessons, strict=True)
    return Lesson(Feed(*map(np.concatenate, zip(*feeds, strict=True))), *map(np.concatenate, rest))


def examples_of(corpora: Sequence[Sequence[Document]], reader: Reader, seed: int) -> tuple[list[Example], Priors]:
    """Of the documents that have a candidate pair. The corpora are in the order of the reader's styles."""
    width, tallies, read = len(reader.labels) + 1, defaultdict[str, list[Tallies]](list), []
    for style, documents in enumerate(corpora):
        for document in documents:
            if passages := list(reader.schema(style).passages(document)):
                read.append((style, document, passages))
                tallies[document.id] += [tallied(p, _answers(p, document, reader)[0], style, width) for p in passages]
    priors = Priors(merged(part for parts in tallies.values() for part in parts), len(corpora), width)
    examples = [_example(*each, reader, priors, merged(tallies[each[1].id]), seed) for each in read]
    return examples, priors


def _example(
    style: int, document: Document, passages: list[Passage], reader: Reader, priors: Priors, own: Tallies, seed: int
) -> Example:
    rng, findings = random.Random(f"{seed}/{document.id}"), findings_of(document)
    marks = {label for labels in reader.styles[style].marks.values() for label in labels}

    def lessons(passages: Sequence[Passage], found: bool = True) -> Iterator[Lesson]:
        for batch in batches(passages):
            scores = found_scores(batch, [findings if found else Findings({}, {})] * len(batch.passages))
            feeds = reader.feeds(batch, reader.wording(batch), style, scores, priors.features(batch, own))
            for passage, feed in zip(batch.passages, feeds, strict=True):
                marked = np.tile([label in marks for label in reader.labels], (len(passage.pairs), 1))
                classes, directions = _answers(passage, document, reader)
                yield Lesson(feed, classes, directions, marked)

    whole = joined(list(lessons(passages)))
    lines, shown = passages[0].lines, [whole]
    untitled = reader.schema(style).passage(lines[1:]) if rng.random() < _UNTITLED and not passages[1:] else None
    if untitled or (findings and rng.random() < _ALONE):
        shown = list(lessons([untitled]) if untitled else lessons(passages, False))
    cuts = filter(None, map(reader.schema(style).passage, _cuts(lines, rng)))
    shown += [lesson for passage in cuts for lesson in lessons([passage], rng.random() >= _ALONE)]
    return Example(document.id, style, len(answers(document)) // 2, whole, joined(shown))


def _cuts(lines: Sequence[Line], rng: random.Random) -> Iterator[Sequence[Line]]:
    """Users also bring single sentences and short sections. The first and last sentences mostly say what is marked."""
    if len(lines) > 3:
        start = rng.randrange(1, len(lines) - 1)
        yield [lines[0]._replace(title=rng.random() < 0.5)]
        yield lines[-1:]
        yield lines[start : start + rng.choice([1, 1, 2, 3])]


def _answers(passage: Passage, document: Document, reader: Reader) -> np.ndarray:
    """(2, P): the classes and the directions."""
    gold, classes = answers(document), {label: at for at, label in enumerate(reader.labels, 1)}
    found = (gold.get((passage.ids[a], passage.ids[b]), ("", 0)) for a, b in passage.pairs.tolist())
    return np.array([(classes.get(label, 0), direction) for label, direction in found]).T
