"""The `events.refine` section of the config. The defaults are the cpu preset's."""

from typing import Annotated

from pydantic import Field, NonNegativeFloat, NonNegativeInt, PositiveInt

from bioglean.neural.slots import settings as slots
from bioglean.neural.training.settings import Training
from bioglean.settings import EncoderKey, Settings, among

#: In the manifest, this tells the model from `diffusion`, which has the same kind.
ARCHITECTURE = "refine"
_PUBLISHED = among("published events corpora")
_TRAINING = Training(
    epochs=6, batch_size=12, encoder_learning_rate=2e-4, layer_decay=0.85, learning_rate=1.5e-3, averaging=0.997
)


class Shape(Settings):
    lstm: PositiveInt = 128
    """Units in each direction of the BiLSTM that follows the encoder."""
    cell: PositiveInt = 128
    """The width of a cell's vector."""
    reader: NonNegativeInt = 96
    """Units in each direction of the BiLSTM that rereads the sentence for each trigger. With 0, none does."""
    dropout: float = Field(default=0.2, ge=0, lt=1)
    name_dropout: float = Field(default=0.4, ge=0, le=1)
    """The share of mentions of which training shows only the type."""
    word_dropout: float = Field(default=0.05, ge=0, lt=1)
    """The share of other words that training hides from the encoder."""


class Network(Shape):
    """All that decides a model of one corpus."""

    training: Training = _TRAINING


class Share(Settings):
    """How many times an epoch draws each of a corpus's sentences."""

    common: NonNegativeFloat = 0.5
    """With only the molecular events, among genes and chemicals, that the ready model finds."""
    own: NonNegativeFloat = 0.5
    """As the corpus marks it. With 0, the model does not learn that corpus's own types and rules."""


class Mix(Settings):
    shares: Annotated[dict[str, Share], _PUBLISHED] = {}
    """For each corpus whose shares are not the default."""
    quiet: float = Field(default=0.6, gt=0, le=1)
    """A sentence with no event is drawn this much as often."""
    respelt: NonNegativeFloat = 0.0
    """The share of the made-up sentences, in which a rare modification or "knockdown" replaces a common trigger."""


class Joint(Network, Mix):
    """All that decides a model of several corpora."""


class Further(Mix):
    """Its shares are of the joint model's corpora, which are drawn beside all the sentences of the new one."""

    training: Training = _TRAINING.model_copy(
        update={"epochs": 4, "encoder_learning_rate": 1.5e-4, "learning_rate": 1e-3}
    )


class JointModel(Joint):
    corpora: Annotated[list[str], _PUBLISHED] = []
    """Those that `refine-joint` learns from, with the dev sets of those that it is not scored on."""
    scored: Annotated[list[str], _PUBLISHED] = []
    """Those that it is scored on. It runs, and is scored on them all, where `refine` runs on any of them."""


class Student(slots.Student):
    """Far more sentences name a gene than a pair, so less text and fewer epochs take as long as for `fast`."""

    characters: PositiveInt = 30_000_000
    gate: float = Field(default=0.03, ge=0, lt=1)
    """The gate passes over sentences that hold this share of the teacher's triggers. With 0, there is none."""
    training: Training = slots.TRAINING.model_copy(update={"epochs": 2})


class Refine(Network):
    encoder: EncoderKey = "minilm"
    """A key of `encoders`."""
    joint: JointModel = JointModel()
    """`refine-joint`, one model of several corpora. It is the ready model's."""
    from_joint: Annotated[list[str], among("events corpora")] = []
    """The corpora on which `refine-from-joint` is trained: `refine-joint`, trained further."""
    further: Further = Further()
    """That further training."""
    student: Student | None = None
    """`refine-student`: a smaller and quicker model, which learns from `refine-joint`."""


class Section(Settings):
    refine: Refine = Refine()
    """The model `refine`, which no other key here but `corpora` and `models` concerns."""
