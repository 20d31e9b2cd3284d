"""A row for each pair of entities, with how many papers state it. The order of the documents makes no difference."""

import json
import logging
import sqlite3
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from contextlib import closing
from itertools import combinations, groupby, product
from operator import itemgetter
from typing import Any, NamedTuple

from bioglean.document import Document, Entity, Span
from bioglean.formats.entity_types import common_type
from bioglean.formats.findings.cells import header, lines
from bioglean.formats.findings.papers import Papers
from bioglean.formats.findings.statements import Finding, Party, findings, spelling, versions_of
from bioglean.formats.ids import canonical, current
from bioglean.formats.losses import Losses, Output

COLUMNS = (
    *("head", "label", "tail", "type", "sentences", "documents", "best_score"),
    *("head_type", "head_ids", "tail_type", "tail_ids", "best_document", "best_sentence", "vocabularies"),
)
log = logging.getLogger(__name__)


class _Concept(NamedTuple):
    identity: tuple[str, str, str]
    name: str
    type: str
    ref: str


class _Row(NamedTuple):
    claim: list[str]
    sentences: int
    documents: int
    score: float | None
    evidence: list[str]

    @property
    def rank(self) -> tuple[Any, ...]:
        return -self.documents, -self.sentences, -(self.score or 0), self.claim, self.evidence, self.score is None


def pair_chunks(documents: Iterable[Document], output: Output) -> Iterator[str]:
    """What each document states waits on disk, since the last one may show it to be a copy, or retracted."""
    separator = "," if output.suffix == ".csv" else "\t"
    with closing(sqlite3.connect("", check_same_thread=False)) as database:
        papers, stating = Papers(database), []
        database.execute("CREATE TABLE stated (pair, document, row)")
        for document in output.losses.without(documents, "relations between concepts"):
            number = papers.add(document)
            if own := [(pair, number, json.dumps(row)) for pair, row in _stated(document, output.losses)]:
                database.executemany("INSERT INTO stated VALUES (?, ?, ?)", own)
                stating.append(number)
        papers.settle()
        groups = groupby(database.execute("SELECT * FROM stated ORDER BY pair"), itemgetter(0))
        rows = [row for _, group in groups if (row := _total(group, papers))]
    _report(Counter(map(papers.paper, stating)))
    yield header(COLUMNS, separator)
    for claim, *counts, evidence in sorted(rows, key=lambda row: row.rank):
        yield lines([[*claim, *counts, *evidence]], separator)


def _stated(document: Document, losses: Losses) -> Iterator[tuple[str, _Row]]:
    """Each pair of one document, with its best evidence there."""
    sentences: dict[str, set[Span]] = defaultdict(set)
    best: dict[str, tuple[Finding, str, _Concept, _Concept]] = {}
    for found in findings(document):
        pairs = _pairs(found)
        losses.left_out["events that join no two entities"] += not pairs
        for parties in pairs:
            label = found.label_for(*parties)
            for head, tail in product(*(_concepts(party.entity) for party in parties)):
                pair = json.dumps([head.identity, tail.identity, found.type, label])
                sentences[pair].add(found.sentence)
                if pair not in best or (found.score or 0) > (best[pair][0].score or 0):
                    best[pair] = found, label, head, tail
    for pair, (found, label, head, tail) in best.items():
        evidence = [head.type, head.ref, tail.type, tail.ref, document.id, found.quote(document), versions_of(document)]
        yield pair, _Row([head.name, label, tail.name, found.type], len(sentences[pair]), 1, found.score, evidence)


def _total(stated: Iterable[tuple[str, int, str]], papers: Papers) -> _Row | None:
    """Of a paper's copies, such as its abstract and its full text, the one with the most sentences counts."""
    sentences: dict[int, int] = {}
    best = None
    for _, number, stored in stated:
        if (paper := papers.paper(number)) is not None:
            row = _Row(*json.loads(stored))
            sentences[paper] = max(sentences.get(paper, 0), row.sentences)
            best = min(best or row._replace(sentences=0), row._replace(sentences=0), key=lambda each: each.rank)
    return best and best._replace(sentences=sum(sentences.values()), documents=len(sentences))


def _report(copies: Counter[int | None]) -> None:
    if retracted := copies.pop(None, 0):
        log.warning("pairs: %d documents are not counted, since their papers are retracted", retracted)
    if repeated := copies.total() - len(copies):
        log.warning("pairs: %d documents are further copies of a paper, which counts once", repeated)


def _pairs(found: Finding) -> list[tuple[Party, Party]]:
    """Each cause with each theme. With no cause, the themes of a Binding pair up, in no direction."""
    if found.heads or any(party.through for party in found.tails):
        return list(product(found.heads, found.tails))
    return list(combinations(sorted(found.tails, key=lambda party: _concepts(party.entity)), 2))


def _concepts(entity: Entity) -> list[_Concept]:
    """One for each of a mention's ids, however they are spelt. Lacking ids, mentions of one type and text are one."""
    kind, text = common_type(entity.type), spelling(entity.text)
    concepts = [
        _Concept((kind, current(known), ""), name or text, entity.type, ref)
        for ref, name in entity.named_refs()
        if (known := canonical(kind, ref))
    ]
    return concepts or [_Concept((kind, "", text.casefold()), text, entity.type, "")]
