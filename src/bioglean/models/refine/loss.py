"""The training loss: anchors and their reach, then each vote on the table. The letters for shapes are `table`'s."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits, cross_entropy
from torch.nn.utils.rnn import pad_sequence

from bioglean.models.events.frames import Frame
from bioglean.models.refine.answers import Answer
from bioglean.models.refine.drafts import Nodes, choices, nodes_of, pairs_among
from bioglean.models.refine.labels import Key, Labels, Rules
from bioglean.models.refine.network import RefineNetwork
from bioglean.models.refine.table import NEVER, REACH, Judge, Table, Vote

_CANDIDATE = -4.0  # the logit from which an anchor joins the table
_FALSE_NODES = 8  # at most, in a sentence: an untrained model proposes every token
REACH_WEIGHT, _MODIFIER_WEIGHT = 0.5, 1.5


class _Targets(NamedTuple):
    triggers: Tensor  # (R,)
    allowed: Tensor  # (R, E, 1 + roles)
    roles: Tensor  # (R, E)
    in_events: Tensor  # (R, E)
    modifiers: Tensor  # (R, E, modifiers)
    pairs: Tensor  # (P, 3)
    together: Tensor  # (P,)


def loss(network: RefineNetwork, answers: Sequence[Answer]) -> Tensor:
    """The sum over a batch's decisions, for each sentence. A type that its corpus does not mark is none of them."""
    spans, sizes = network.labels.spans, [len(answer.frame) for answer in answers]
    states = network.read(network.vocabulary, [each.rules.slots(each.frame, network.vocabulary) for each in answers])
    anchors, starts = states[:, :spans], np.cumsum([0, *sizes[:-1]])
    gold, known = np.zeros(anchors.shape, np.float32), np.repeat([each.rules.known for each in answers], sizes, 0)
    for start, answer in zip(starts, answers, strict=True):
        for at, label, _ in answer.spans:
            gold[start + at, label] = 1
    total = _binary(anchors, *network.tensors(gold, known.astype(np.float32)))

    # The noise keeps false candidates coming once the model knows the training set.
    noisy = np.where(known, (anchors.detach() + torch.randn_like(anchors)).cpu().numpy(), -np.inf)
    nodes = [
        proposed(answer.frame, answer.rules, logits, answer.spans)
        for answer, logits in zip(answers, np.split(noisy, starts[1:]), strict=True)
    ]
    if any(len(each.rows) for each in nodes):
        table, (lengths,) = Table(*network.tensors(*table_of(nodes))), network.tensors(np.array(sizes))
        reaches, votes = network.filling(pad_sequence(list(states[:, spans:].split(sizes)), True), table, lengths)
        targets = _Targets(*network.tensors(*_targets(answers, nodes, network.labels)))
        total = total + REACH_WEIGHT * _reach_loss(reaches.unflatten(-1, (2, -1)), answers, nodes)
        for judge, vote in zip(network.filling.judges, votes, strict=True):
            total = total + _table_loss(judge, vote, table, targets)
    return total / len(answers)


def proposed(frame: Frame, rules: Rules, logits: np.ndarray, more: Iterable[Key] = ()) -> Nodes:
    """With the likeliest of the (N, spans) anchors."""
    return nodes_of(frame, rules, logits >= max(np.sort(logits, axis=None)[-_FALSE_NODES:][0], _CANDIDATE), more)


def allowed_roles(rules: Sequence[Rules], nodes: Sequence[Nodes]) -> np.ndarray:
    """(R, E, 1 + roles). A cell of padding may only have none."""
    parts = [choices(style, own.types, own.rows) for style, own in zip(rules, nodes, strict=True)]
    allowed = np.zeros((sum(map(len, parts)), max(len(own.keys) for own in nodes), parts[0].shape[2]), bool)
    allowed[..., 0], start = True, 0
    for part in parts:
        allowed[start : (start := start + len(part)), : part.shape[1]] = part
    return allowed


def table_of(nodes: Sequence[Nodes]) -> tuple[np.ndarray, ...]:
    counts = np.array([len(each.keys) for each in nodes])
    real = np.arange(counts.max()) < counts[:, None]
    places, types = np.zeros((*real.shape, 2), np.int64), np.zeros(real.shape, np.int64)
    places[real], types[real] = np.concatenate([n.places for n in nodes]), np.concatenate([n.types for n in nodes])
    sentence = np.repeat(np.arange(len(nodes)), [len(each.rows) for each in nodes])
    return places, types, real, sentence, np.concatenate([each.rows for each in nodes])


def _targets(answers: Sequence[Answer], nodes: Sequence[Nodes], labels: Labels) -> tuple[np.ndarray, ...]:
    rows = [(sentence, own.keys[node]) for sentence, own in enumerate(nodes) for node in own.rows]
    row_of, shape = {row: index for index, row in enumerate(rows)}, (len(rows), max(len(own.keys) for own in nodes))
    roles, in_events = np.zeros(shape, np.int64), np.zeros(shape, bool)
    allowed = allowed_roles([answer.rules for answer in answers], nodes)
    modifiers = np.zeros((*shape, len(labels.modifiers)), np.float32)
    for sentence, (answer, own) in enumerate(zip(answers, nodes, strict=True)):
        for (trigger, filler), role in answer.roles.items():
            roles[row_of[sentence, trigger], own.keys.index(filler)] = role
        for (trigger, filler), names in answer.modifiers.items():
            cell = row_of[sentence, trigger], own.keys.index(filler)
            in_events[cell], modifiers[cell] = True, [name in names for name in labels.modifiers]
    pairs, together = pairs_among(roles > 0), []
    for row, one, other in pairs.tolist():
        sentence, trigger = rows[row]
        together.append((trigger, nodes[sentence].keys[one], nodes[sentence].keys[other]) in answers[sentence].together)
    triggers = np.array([trigger in answers[sentence].spans for sentence, trigger in rows], np.float32)
    return triggers, allowed, roles, in_events, modifiers, pairs, np.array(together, np.float32)


def _table_loss(judge: Judge, vote: Vote, table: Table, gold: _Targets) -> Tensor:
    roles, modifiers = vote.labels.tensor_split([gold.allowed.shape[-1]], dim=-1)
    roles = roles.masked_fill(~gold.allowed, NEVER)
    total = _binary(vote.triggers, gold.triggers)
    total = total + cross_entropy(roles.flatten(0, 1), gold.roles.flatten(), reduction="sum")
    total = total + _MODIFIER_WEIGHT * _binary(modifiers[gold.in_events], gold.modifiers[gold.in_events])
    together = judge.together(vote.cells, vote.sums, table.places, table.sentence, gold.pairs)
    row = gold.pairs[:, 0]  # a list of n fillers has n² pairs, and is still one lesson
    return total + _binary(together, gold.together, torch.bincount(row)[row].float().rsqrt())


def _reach_loss(logits: Tensor, answers: Sequence[Answer], nodes: Sequence[Nodes]) -> Tensor:
    spans = [
        (sentence, nodes[sentence].keys.index(key), key[0] - first, last - key[0])
        for sentence, answer in enumerate(answers)
        for key, (first, last) in answer.spans.items()
    ]
    gold = torch.tensor(spans, dtype=torch.long, device=logits.device).view(-1, 4)
    return cross_entropy(
        logits[gold[:, 0], gold[:, 1]].flatten(0, 1), gold[:, 2:].clamp(max=REACH).flatten(), reduction="sum"
    )


def _binary(logits: Tensor, targets: Tensor, weights: Tensor | None = None) -> Tensor:
    return binary_cross_entropy_with_logits(logits, targets, weights, reduction="sum")
