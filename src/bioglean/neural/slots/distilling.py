"""Teaching a small network to give a large one's states and answers, on sentences that need no labels."""

import random
from collections.abc import Callable, Iterator, Sequence
from copy import deepcopy
from typing import Any, NamedTuple, TypeVar

import numpy as np
from torch import Tensor, nn
from torch.nn.functional import binary_cross_entropy_with_logits

from bioglean.neural.runtime.export import typical
from bioglean.neural.slots.network import SlotNetwork
from bioglean.neural.slots.settings import Student
from bioglean.neural.slots.thinning import thin
from bioglean.neural.slots.vocabulary import Slots, Vocabulary
from bioglean.neural.training.batches import shuffled_batches
from bioglean.neural.training.device import as_in_training
from bioglean.neural.training.loop import fit
from bioglean.neural.training.run import Run
from bioglean.neural.training.settings import Training

#: Logits are divided by this, so that the teacher's doubts count too.
WARMTH = 2.0
_HELD, _MOST_HELD = 40, 2000  # one sentence in so many is held out, up to so many
_QUIET = 0.1  # the chance below which the teacher has found nothing
Network = TypeVar("Network", bound=SlotNetwork)


class Shown(NamedTuple):
    """A sentence that the teacher has read."""

    slots: Slots
    states: np.ndarray  # (N, outputs), in half precision
    chances: np.ndarray  # (N,): that it finds something there
    #: What else the model's loss needs.
    rest: Any
    #: How many times an epoch draws it.
    share: float = 1.0


#: From a student, a batch, and the student's and the teacher's states, to the summed loss on the answers.
AnswerLoss = Callable[[Network, Sequence[Shown], Tensor, Tensor], Tensor]


def distil(
    start: Network, vocabulary: Vocabulary, shown: Sequence[Shown], answers: AnswerLoss, settings: Student, run: Run
) -> tuple[Network, list[dict[str, float]]]:
    """A student, thinned from `start`, and its history, in which the score is minus the loss on held-out sentences."""
    student = deepcopy(start, {id(vocabulary): vocabulary})
    thin(student, vocabulary, [each.slots for each in typical(shown)], settings)
    student.steady = True
    for module in (module for module in student.modules() if isinstance(module, nn.Dropout)):
        module.p = 0
    (train, held), training = split(shown, max(_HELD, len(shown) // _MOST_HELD)), settings.training
    (spread,) = student.tensors(np.concatenate([each.states for each in typical(shown)]).std(0, np.float32) + 1e-3)

    def loss(batch: Sequence[Shown]) -> Tensor:
        states = student.read(vocabulary, [each.slots for each in batch]).float()
        wanted = student.tensors(np.concatenate([each.states for each in batch]))[0].float()
        apart = ((states - wanted) / spread).square().mean(1).sum()
        return (WARMTH**2 * answers(student, batch, states, wanted) + settings.states * apart) / len(batch)

    def score() -> float:
        with as_in_training(student, training):
            return -float(np.mean([loss(batch).item() for batch in batches(held, training, random.Random(0))]))

    def epoch(_: int, rng: random.Random) -> list[list[Shown]]:
        return batches(list(_drawn(train, settings.quiet, rng)) or train, training, rng)

    return student, fit(student, epoch, loss, score, training, run)


def batches(shown: Sequence[Shown], settings: Training, rng: random.Random) -> list[list[Shown]]:
    return shuffled_batches(shown, settings.batch_size, lambda each: len(each.states), rng)


def split(shown: Sequence[Shown], step: int) -> tuple[list[Shown], list[Shown]]:
    """Those to learn from, and the held-out ones."""
    return [each for at, each in enumerate(shown, 1) if at % step], list(shown[step - 1 :: step] or shown)


def like(logits: Tensor, wanted: Tensor, weights: Tensor | None = None) -> Tensor:
    """The summed divergence of yes-or-no logits from the teacher's."""
    chances = (wanted / WARMTH).sigmoid()
    own, least = (
        binary_cross_entropy_with_logits(x / WARMTH, chances, weights, reduction="sum") for x in (logits, wanted)
    )
    return own - least


def like_choices(logits: Tensor, wanted: Tensor) -> Tensor:
    """Likewise for choices along the last axis, and not summed over the others."""
    own, theirs = (logits / WARMTH).log_softmax(-1), (wanted / WARMTH).log_softmax(-1)
    return (theirs.exp() * (theirs - own)).sum(-1)


def _drawn(shown: Sequence[Shown], quiet: float, rng: random.Random) -> Iterator[Shown]:
    for each in shown:
        yield from [each] * int(each.share * (1 if each.chances.max() >= _QUIET else quiet) + rng.random())
