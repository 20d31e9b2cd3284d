"""The training loss: anchors and their reach, then the first table, then one revision of a spoilt copy of it."""

from collections.abc import Sequence
from typing import NamedTuple

import torch
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits, cross_entropy

from bioglean.models.refine.answers import Answer
from bioglean.models.refine.labels import Labels
from bioglean.models.refine.network import REACH, Beliefs, Reading, RefineNetwork, beliefs_of
from bioglean.models.refine.table import Judge, Logits, Table, pairs_among

_CANDIDATE = -4.0  # the logit from which an anchor joins the table
_FALSE_NODES = 8  # at most, in a sentence: an untrained model proposes every token
_BLANK = 0.15  # the share of rows that a revising step is told nothing of
_SIDE_WEIGHT = 0.5  # of reaches and modifiers


class _Targets(NamedTuple):
    triggers: Tensor  # (R,)
    roles: Tensor  # (R, E)
    modifiers: Tensor  # (R, E, modifiers)
    pairs: Tensor  # (P, 3)
    together: Tensor  # (P,)


def loss(network: RefineNetwork, answers: Sequence[Answer]) -> Tensor:
    """The sum over a batch's decisions, for each sentence."""
    frames = [answer.frame for answer in answers]
    reading = network.read(frames, [_hide_words(network, answer) for answer in answers])
    anchors = torch.zeros_like(reading.anchors)
    for sentence, answer in enumerate(answers):
        for at, label, _ in answer.spans:
            anchors[sentence, at, label] = 1
    total = _binary(reading.anchors[reading.real], anchors[reading.real])

    table = network.table(frames, _sample_candidates(reading), [answer.spans for answer in answers])
    if len(table.node):
        nodes, targets = network.nodes(reading, table), _targets(answers, table, network.labels)
        total = total + _SIDE_WEIGHT * _reach_loss(network.reaches(nodes), answers, table)
        judge, reviser = network.judge, network.reviser
        first, cells = judge(nodes.index_select(0, table.sentence), judge.gaps.sums(reading.tokens), table)
        total = total + _table_loss(judge, first, cells, reading, table, targets)
        beliefs, sums = _spoil(first, table, network.settings.noise), reviser.judge.gaps.sums(reading.tokens)
        revised, cells = reviser(reviser.prepare(reading), reading.lengths, sums, table, beliefs)
        total = total + _table_loss(reviser.judge, revised, cells, reading, table, targets)
    return total / len(answers)


def _hide_words(network: RefineNetwork, answer: Answer) -> list[str]:
    frame, tokenizer = answer.frame, network.encoder.tokenizer
    hidden, blank = (
        (torch.rand(len(frame)) < network.settings.word_dropout).tolist(),
        tokenizer.mask_token or tokenizer.unk_token,
    )
    return [blank if hidden[at] and at not in frame.masked else word for at, word in enumerate(frame.sentence.words)]


def _sample_candidates(reading: Reading) -> Tensor:
    """(B, N, types). The noise keeps false candidates coming once the model knows the training set."""
    logits = reading.anchors.detach()
    logits = (logits + torch.randn_like(logits)).masked_fill(~reading.real[..., None], -torch.inf)
    flat = logits.flatten(1)
    least = flat.topk(min(_FALSE_NODES, flat.shape[1])).values[:, -1].clamp(min=_CANDIDATE)
    return logits >= least[:, None, None]


def _spoil(logits: Logits, table: Table, noise: float) -> Beliefs:
    """The model's own beliefs, made about as wrong as they are on new text, with some rows blank."""
    triggers, roles = logits.triggers.detach(), logits.roles.detach()
    shift, shown = noise * torch.randn_like(triggers), torch.rand_like(triggers) >= _BLANK
    roles = roles + noise / 2 * torch.randn_like(roles)
    roles[..., 0] -= shift[:, None]  # a trigger and its cells err together
    return beliefs_of((triggers + shift).sigmoid() * shown, roles.softmax(-1) * shown[:, None, None], table)


def _targets(answers: Sequence[Answer], table: Table, labels: Labels) -> _Targets:
    rows = [
        (sentence, table.keys[sentence][node])
        for sentence, node in zip(table.sentence.tolist(), table.node.tolist(), strict=True)
    ]
    row_of = {row: index for index, row in enumerate(rows)}
    roles = torch.zeros(len(rows), table.at.shape[1], dtype=torch.long)
    modifiers = torch.zeros(*roles.shape, len(labels.modifiers))
    for sentence, (answer, keys) in enumerate(zip(answers, table.keys, strict=True)):
        for (trigger, filler), role in answer.roles.items():
            roles[row_of[sentence, trigger], keys.index(filler)] = role
        for (trigger, filler), names in answer.modifiers.items():
            for name in names:
                modifiers[row_of[sentence, trigger], keys.index(filler), labels.modifiers.index(name)] = 1
    pairs, together = pairs_among(roles > 0), []
    for row, one, other in pairs.tolist():
        sentence, trigger = rows[row]
        together.append((trigger, table.keys[sentence][one], table.keys[sentence][other]) in answers[sentence].together)
    triggers = torch.tensor([trigger in answers[sentence].spans for sentence, trigger in rows])
    parts = triggers.float(), roles, modifiers, pairs, torch.tensor(together, dtype=torch.float)
    return _Targets(*(part.to(table.at.device) for part in parts))


def _table_loss(judge: Judge, logits: Logits, cells: Tensor, reading: Reading, table: Table, gold: _Targets) -> Tensor:
    total = _binary(logits.triggers, gold.triggers)
    total = total + cross_entropy(logits.roles.flatten(0, 1), gold.roles.flatten(), reduction="sum")
    in_events = (gold.roles > 0) | (table.own & (gold.triggers[:, None] > 0))
    total = total + _SIDE_WEIGHT * _binary(logits.modifiers[in_events], gold.modifiers[in_events])
    together = judge.together(cells, judge.pair_gaps.sums(reading.tokens), table, gold.pairs)
    # A list of n fillers has n² pairs, and is still one lesson.
    row = gold.pairs[:, 0]
    weights = torch.bincount(row)[row].float().rsqrt()
    return total + binary_cross_entropy_with_logits(together, gold.together, weights, reduction="sum")


def _reach_loss(logits: Tensor, answers: Sequence[Answer], table: Table) -> Tensor:
    spans = [
        (sentence, table.keys[sentence].index(key), key[0] - first, last - key[0])
        for sentence, answer in enumerate(answers)
        for key, (first, last) in answer.spans.items()
    ]
    gold = torch.tensor(spans, dtype=torch.long, device=logits.device).view(-1, 4)
    return cross_entropy(
        logits[gold[:, 0], gold[:, 1]].flatten(0, 1), gold[:, 2:].clamp(max=REACH).flatten(), reduction="sum"
    )


def _binary(logits: Tensor, targets: Tensor) -> Tensor:
    return binary_cross_entropy_with_logits(logits, targets, reduction="sum")
