"""A smaller `refine`, which learns from a joint model's answers on its corpora and on the literature."""

import random
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import chain
from pathlib import Path
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor
from torch.nn.utils.rnn import pad_sequence

from bioglean.document import Document
from bioglean.formats.entity_types import common_type
from bioglean.models.component import Load
from bioglean.models.events.frames import Frame
from bioglean.models.literature import tagged_literature
from bioglean.models.refine.drafts import LINK, pairs_among
from bioglean.models.refine.labels import Labels, Rules
from bioglean.models.refine.lessons import make_lesson, mixed_sources
from bioglean.models.refine.loss import REACH_WEIGHT, allowed_roles, proposed, table_of
from bioglean.models.refine.network import RefineNetwork, load_network
from bioglean.models.refine.settings import Joint, Student
from bioglean.models.refine.table import NEVER, Table, mean_vote
from bioglean.models.refine.training import write
from bioglean.models.refine.windows import windows
from bioglean.neural.manifest import read_manifest
from bioglean.neural.runtime.calibration import sigmoid
from bioglean.neural.runtime.session import in_threads
from bioglean.neural.slots.distilling import Shown, distil, like, like_choices
from bioglean.neural.slots.gate import train_gate
from bioglean.neural.slots.stored import ExportedReader, load_vocabulary
from bioglean.neural.training.run import Run

#: Documents, the style in which to read them, and how many times an epoch draws their sentences.
Part = tuple[Sequence[Document], Rules, float]
_OTHER_STYLE = 0.1  # the share of the literature that is read in a corpus's own style


class _Filled(NamedTuple):
    """A network's logits for a table."""

    reaches: Tensor  # (R, 2, 1 + REACH)
    triggers: Tensor  # (R,)
    roles: Tensor  # (R, E, 1 + roles)
    modifiers: Tensor  # (R, E, modifiers)
    #: For (P, 3) pairs.
    together: Callable[[Tensor], Tensor]


def train_student(
    corpora: list[Path], tagger: Path, model: Path, literature: Path, settings: Student, load: Load, run: Run, out: Path
) -> None:
    """`model` is the teacher, from `train_joint`. The thresholds are chosen as its were."""
    manifest = read_manifest(model)
    teacher = load_network(model, manifest, load_vocabulary(model, manifest["encoder"]), run.device)
    labels, vocabulary = teacher.labels, teacher.vocabulary
    sources = mixed_sources(corpora, manifest["splits"], Joint(**manifest["settings"]))
    parts = [(source.train, Rules(labels, source.style), source.share) for source in sources]
    unlabelled = in_styles(tagged_literature(literature, settings.characters, load(tagger)), labels, run.seed)
    shown = list(show(teacher, model, chain(parts, unlabelled)))
    student, history = distil(teacher, vocabulary, shown, partial(_answers, teacher), settings, run)
    marks = [student.marks.num_embeddings, student.styles.num_embeddings]
    gate = train_gate(vocabulary, shown, marks, settings.gate, run)
    write(
        student,
        [make_lesson(source, labels) for source in sources if source.selection],
        [each.slots for each in shown],
        settings.training,
        out,
        gate,
        **{key: manifest[key] for key in ("encoder", "splits", "settings")},
        student=settings.model_dump(mode="json"),
        history=history,
        provenance=run.following(manifest),
    )


def in_styles(blocks: Iterable[Sequence[Document]], labels: Labels, seed: int) -> Iterator[Part]:
    """Most go to the first style. A mention gets that style's name for its type, if it has one."""
    (usual, *others), rng = (Rules(labels, name) for name in labels.styles), random.Random(seed)
    for documents in blocks:
        rules = rng.choice(others) if others and rng.random() < _OTHER_STYLE else usual
        names = {common_type(name): name for name in rules.schema.entity_types}
        typed = (tuple(replace(e, type=names[e.type]) for e in each.entities if e.type in names) for each in documents)
        yield [replace(each, entities=own) for each, own in zip(documents, typed, strict=True)], rules, 1


def show(teacher: RefineNetwork, model: Path, parts: Iterable[Part]) -> Iterator[Shown]:
    """A token's chance is that of its being a trigger."""
    reader, labels = ExportedReader(model, teacher.vocabulary), teacher.labels
    is_event = np.array([kind == "event" for kind, _ in labels.types[: labels.spans]])

    def shown(rules: Rules, share: float, frame: Frame) -> Shown:
        states = reader.read(slots := rules.slots(frame, teacher.vocabulary))
        chances = sigmoid(states[:, : labels.spans][:, rules.known & is_event].max(1))
        return Shown(slots, states.astype(np.float16), chances, (frame, rules), share)

    for documents, rules, share in parts:
        frames = rules.frames([each.unannotated() for each in documents])
        yield from in_threads(partial(shown, rules, share), [part.frame for each in frames for part in windows(each)])


def _answers(
    teacher: RefineNetwork, student: RefineNetwork, batch: Sequence[Shown], states: Tensor, wanted: Tensor
) -> Tensor:
    """The anchors, and then the table of those that either network proposes."""
    spans, sizes = teacher.labels.spans, [len(each.states) for each in batch]
    frames, rules = zip(*(each.rest for each in batch), strict=True)
    known = np.repeat([each.known for each in rules], sizes, 0)
    total = like(states[:, :spans], wanted[:, :spans], *student.tensors(known.astype(np.float32)))
    anchors = np.where(known, torch.maximum(states.detach(), wanted)[:, :spans].cpu().numpy(), -np.inf)
    nodes = list(map(proposed, frames, rules, np.split(anchors, np.cumsum(sizes[:-1]))))
    if not (rowed := [at for at, each in enumerate(nodes) if len(each.rows)]):
        return total
    nodes = [nodes[at] for at in rowed]
    table = Table(*student.tensors(*table_of(nodes)))
    lengths, allowed = student.tensors(np.array(sizes)[rowed], allowed_roles([rules[at] for at in rowed], nodes))

    def filled(network: RefineNetwork, read: Tensor) -> _Filled:
        sentences = read[:, spans:].split(sizes)
        reaches, votes = network.filling(pad_sequence([sentences[at] for at in rowed], True), table, lengths)
        vote = mean_vote(votes)
        roles, modifiers = vote.labels.tensor_split([allowed.shape[-1]], dim=-1)
        together = partial(network.filling.judges[-1].together, vote.cells, vote.sums, table.places, table.sentence)
        reaches = reaches[table.sentence, table.node].unflatten(-1, (2, -1))
        return _Filled(reaches, vote.triggers, roles.masked_fill(~allowed, NEVER), modifiers, together)

    with torch.no_grad():
        theirs = filled(teacher, wanted)
    return total + _table_loss(filled(student, states), theirs, table)


def _table_loss(own: _Filled, theirs: _Filled, table: Table) -> Tensor:
    """What matters only in an event counts by the teacher's chance that there is one."""
    with torch.no_grad():
        linked, sure = 1 - theirs.roles.softmax(-1)[..., 0], theirs.triggers.sigmoid()[:, None]
        pairs = torch.from_numpy(pairs_among((linked >= LINK).cpu().numpy())).to(linked.device)
        together, (row, one, other) = theirs.together(pairs), pairs.T
    in_events = linked + sure * (table.node[:, None] == table.columns)
    paired = linked[row, one] * linked[row, other] * torch.bincount(row)[row].float().rsqrt()
    return (
        like(own.triggers, theirs.triggers)
        + like_choices(own.roles, theirs.roles).sum()
        + like(own.modifiers, theirs.modifiers, in_events[..., None])
        + like(own.together(pairs), together, paired)
        + REACH_WEIGHT * (like_choices(own.reaches, theirs.reaches) * sure).sum()
    )
