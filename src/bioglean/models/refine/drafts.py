"""Prediction: from the states of a sentence's tokens to its draft, the likely cells of its table. No PyTorch."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from bioglean.models.events.frames import Element, Frame
from bioglean.models.refine.labels import Key, Rules
from bioglean.neural.runtime.calibration import sigmoid

Feed = Mapping[str, np.ndarray]
CANDIDATE = 1 / (1 + np.exp(3.9))  # the probability from which an anchor joins the table: 2%
LINK = 0.05  # the probability from which a cell is a link
_AT_ONCE = 20_000  # rows times tokens, or pairs of links: bounds the memory


class Graphs(NamedTuple):
    """`network.OneTable` and `network.Pairs`, however they are run."""

    table: Callable[[Feed], list[np.ndarray]]
    pairs: Callable[[Feed], list[np.ndarray]]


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


class Nodes(NamedTuple):
    """A sentence's E nodes, in text order."""

    keys: list[Key]
    places: np.ndarray  # (E, 2): a node's token, and how many given entities come up to it
    types: np.ndarray  # (E,)
    rows: np.ndarray  # (R,): those that are triggers


def nodes_of(frame: Frame, rules: Rules, chosen: np.ndarray, more: Iterable[Key] = ()) -> Nodes:
    """The given entities, the `chosen` anchors, (N, spans), and any `more`."""
    anchors = ((at, label, -1) for at, label in np.argwhere(chosen & rules.known).tolist())
    keys = sorted({*rules.entity_keys(frame), *anchors, *more})
    at, types, place = np.array(keys, np.int64).reshape(-1, 3).T
    rows = np.flatnonzero([rules.names[label][0] == "event" for _, label, _ in keys])
    return Nodes(keys, np.stack([at, np.cumsum(place >= 0)], 1), types.copy(), rows)


def draft(frame: Frame, states: np.ndarray, rules: Rules, graphs: Graphs, least: float, candidate: float) -> Draft:
    """With only the rows whose events could score `least`, of the anchors whose probability is `candidate` or more."""
    anchors, states = states[:, : rules.labels.spans], states[:, rules.labels.spans :]
    chosen = sigmoid(anchors) >= candidate
    if not chosen.any() or not len((nodes := nodes_of(frame, rules, chosen)).rows):
        return Draft(frame, [], {})
    rows: dict[int, Row] = {}
    scores, size = np.ones(len(nodes.keys)), max(_AT_ONCE // max(len(frame), len(nodes.keys)), 1)
    for part in (nodes.rows[start : start + size] for start in range(0, len(nodes.rows), size)):
        feed = {"states": states, "places": nodes.places, "types": nodes.types, "rows": part}
        reaches, triggers, logits, cells, sums = graphs.table(feed)
        scores[part] = sigmoid(triggers)
        own, linked = _rows(logits, scores[part], nodes.types, part, rules, least)
        pairs = pairs_among(linked)
        for some in (pairs[start : start + _AT_ONCE] for start in range(0, len(pairs), _AT_ONCE)):
            (together,) = graphs.pairs({"cells": cells, "sums": sums, "places": nodes.places, "pairs": some})
            for (row, one, other), chance in zip(some.tolist(), sigmoid(together).tolist(), strict=True):
                own[row].together[one, other] = chance
        rows |= {int(part[at]): row for at, row in own.items()}
    if not rows:
        return Draft(frame, [], {})
    spans = reaches.reshape(len(reaches), 2, -1).argmax(-1).tolist()
    return Draft(frame, _elements(frame, nodes.keys, spans, scores.tolist(), rules), rows)


def choices(rules: Rules, types: np.ndarray, rows: np.ndarray) -> np.ndarray:
    """(R, E, 1 + roles): what each cell may hold. A trigger is no argument of its own."""
    allowed = rules.allowed[types[rows, None], types]
    allowed[np.arange(len(rows)), rows, 1:] = False
    return allowed


def pairs_among(chosen: np.ndarray) -> np.ndarray:
    """(R, E) chosen cells to (P, 3): a row, and two of its chosen cells in order."""
    row, column = np.nonzero(chosen)
    link, other = np.nonzero(chosen[row] & (np.arange(chosen.shape[1]) > column[:, None]))
    return np.stack([row[link], column[link], other], axis=-1)


def _rows(
    logits: np.ndarray, triggers: np.ndarray, types: np.ndarray, part: np.ndarray, rules: Rules, least: float
) -> tuple[dict[int, Row], np.ndarray]:
    """By their places in `part`. Also gives the cells that are links, (R, E)."""
    names = rules.labels.roles
    roles = np.where(choices(rules, types, part), logits[..., : 1 + len(names)], -np.inf)
    roles = np.exp(roles - roles.max(-1, keepdims=True))
    roles = (roles / roles.sum(-1, keepdims=True) * rules.kept[types[part, None], types])[..., 1:]
    scores, modifiers = roles.max(-1), sigmoid(logits[..., 1 + len(names) :])
    likely = triggers * np.maximum(triggers, scores.max(1)) >= least**2  # see `structures`, for an event's score
    rows = {at: Row(modifiers[at, part[at]].tolist()) for at in np.flatnonzero(likely).tolist()}
    linked = (scores >= LINK) & likely[:, None]
    columns = np.argwhere(linked), roles[linked].argmax(-1), scores[linked], modifiers[linked]
    for (row, filler), role, score, chances in zip(*(column.tolist() for column in columns), strict=True):
        rows[row].links.append(Link(filler, names[role], score, chances))
    return rows, linked


def _elements(
    frame: Frame, keys: Sequence[Key], reaches: list[list[int]], scores: list[float], rules: Rules
) -> list[Element]:
    """A tagger's mention is only as sure as the tagger was."""
    doubted = {entity.id: entity.score for entity in frame.sentence.entities if entity.score is not None}
    entities = [each._replace(score=doubted.get(each.id, 1.0)) for each in frame.elements if each.kind == "entity"]
    return [
        entities[place]
        if place >= 0
        else Element(max(at - left, 0), min(at + right, len(frame) - 1), *rules.names[label], score=score)
        for (at, label, place), (left, right), score in zip(keys, reaches, scores, strict=True)
    ]
