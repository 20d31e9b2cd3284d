"""Prediction: from a batch of frames to each one's draft after each step. The letters for shapes are `table`'s."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

import torch
from torch import Tensor

from bioglean.models.events.frames import Element, Frame
from bioglean.models.refine.answers import Key
from bioglean.models.refine.labels import Labels
from bioglean.models.refine.network import Reading, RefineNetwork, beliefs_of
from bioglean.models.refine.table import Judge, Logits, Table, pairs_among

CANDIDATE = 0.02  # the probability from which an anchor joins the table
LINK = 0.05  # and from which a cell is a link
_AT_ONCE = 20_000  # rows times tokens, or pairs of links: bounds the memory


class Link(NamedTuple):
    filler: int
    role: str
    score: float
    modifiers: list[float]


@dataclass
class Row:
    """A candidate trigger's likely cells. Fillers are places among the draft's nodes."""

    modifiers: list[float]
    links: list[Link] = field(default_factory=list)
    #: For two fillers, in order, the probability that they share an event.
    together: dict[tuple[int, int], float] = field(default_factory=dict)


class Draft(NamedTuple):
    frame: Frame
    nodes: list[Element]
    rows: dict[int, Row]


@torch.inference_mode()
def draft(network: RefineNetwork, frames: Sequence[Frame], steps: Collection[int]) -> list[dict[int, Draft]]:
    """For each frame, its draft after each of these numbers of steps."""
    reading = network.read(frames, [frame.sentence.words for frame in frames])
    table = network.table(frames, (reading.anchors.sigmoid() >= CANDIDATE) & reading.real[..., None])
    if not len(table.node):
        return [{step: Draft(frame, [], {}) for step in steps} for frame in frames]
    nodes = network.nodes(reading, table)
    sentences = torch.arange(len(frames), device=nodes.device)[:, None]
    anchors = reading.anchors[sentences, table.at, table.types.clamp(max=reading.anchors.shape[-1] - 1)]  # (B, E)
    reaches = network.reaches(nodes).argmax(-1).tolist()
    drafts: list[dict[int, Draft]] = [{} for _ in frames]
    for step, (logits, pairs) in enumerate(_steps(network, reading, table, nodes, steps), 1):
        if step in steps:
            scores = anchors.index_put((table.sentence, table.node), logits.triggers).sigmoid().tolist()
            rows = _rows(table, logits, pairs, network.labels)
            for at, frame in enumerate(frames):
                drafts[at][step] = Draft(
                    frame, _elements(frame, table.keys[at], reaches[at], scores[at], network.labels), rows[at]
                )
    return drafts


Pairs = list[tuple[Tensor, Tensor]]


def _steps(
    network: RefineNetwork, reading: Reading, table: Table, nodes: Tensor, steps: Collection[int]
) -> Iterator[tuple[Logits, Pairs]]:
    """The table after each step. A revision has one vote and the first table another, so neither overrules alone.

    The second step is told nothing of the first, which makes its vote independent. Later ones see the last table.
    """
    size = max(_AT_ONCE // max(reading.tokens.shape[1], nodes.shape[1]), 1)
    parts = [slice(start, start + size) for start in range(0, len(table.node), size)]
    first = latest = None
    for step in range(1, max(steps) + 1):
        judge = network.judge if step == 1 else network.reviser.judge
        if step <= 2:
            sums, pair_sums = judge.gaps.sums(reading.tokens), judge.pair_gaps.sums(reading.tokens)
        if step == 2:
            tokens = network.reviser.prepare(reading)
        if latest:
            beliefs = beliefs_of(latest.triggers.sigmoid() * (step > 2), latest.roles.softmax(-1) * (step > 2), table)
        found, pairs = [], []
        for part in parts:
            rows = table.rows(part)
            if first:
                logits, cells = network.reviser(tokens, reading.lengths, sums, rows, beliefs)
                logits = Logits(*((old[part] + new) / 2 for old, new in zip(first, logits, strict=True)))
            else:
                logits, cells = judge(nodes[rows.sentence], sums, rows)
            found.append(logits)
            if step in steps:
                pairs += _pairs(judge, logits, cells, pair_sums, rows, part.start)
        latest = Logits(*map(torch.cat, zip(*found, strict=True)))
        first = first or latest
        yield latest, pairs


def _links(logits: Logits) -> tuple[Tensor, Tensor]:
    """(R, E) each: the probability of a cell's likeliest role, and that role, from 0."""
    return logits.roles.softmax(-1)[..., 1:].max(-1)


def _pairs(judge: Judge, logits: Logits, cells: Tensor, sums: Tensor, table: Table, offset: int) -> Pairs:
    shift = torch.tensor([offset, 0, 0], device=cells.device)
    pairs = pairs_among(_links(logits)[0] >= LINK)
    return [(part + shift, judge.together(cells, sums, table, part).sigmoid()) for part in pairs.split(_AT_ONCE)]


def _rows(table: Table, logits: Logits, pairs: Pairs, labels: Labels) -> list[dict[int, Row]]:
    scores, roles = _links(logits)
    modifiers, linked = logits.modifiers.sigmoid(), scores >= LINK
    rows = list(map(Row, table.diagonal(modifiers).tolist()))
    columns = linked.nonzero(), roles[linked], scores[linked], modifiers[linked]
    for (row, filler), role, score, chances in zip(*(column.tolist() for column in columns), strict=True):
        rows[row].links.append(Link(filler, labels.roles[role], score, chances))
    for places, together in pairs:
        for (row, one, other), chance in zip(places.tolist(), together.tolist(), strict=True):
            rows[row].together[one, other] = chance
    by_sentence: list[dict[int, Row]] = [{} for _ in table.keys]
    for sentence, node, row in zip(table.sentence.tolist(), table.node.tolist(), rows, strict=True):
        by_sentence[sentence][node] = row
    return by_sentence


def _elements(
    frame: Frame, keys: Sequence[Key], reaches: list[list[int]], scores: list[float], labels: Labels
) -> list[Element]:
    entities = [element for element in frame.elements if element.kind == "entity"]
    return [
        entities[place]
        if place >= 0
        else Element(
            max(at - left, 0), min(at + right, len(frame) - 1), labels.kinds[label], labels.types[label], score=score
        )
        for (at, label, place), (left, right), score in zip(keys, reaches, scores, strict=False)
    ]
