"""How a small network learns from a large one."""

from pydantic import Field, PositiveInt

from bioglean.neural.training.settings import OffByDefault, Training

TRAINING = Training(epochs=4, batch_size=32, encoder_learning_rate=4e-4, learning_rate=5e-4, warmup_steps=50, clip=1)


class Student(OffByDefault):
    layers: PositiveInt = 6
    """It starts from so many of the teacher's layers, evenly spread."""
    inner: PositiveInt = 512
    """It keeps so many units of each one's feed-forward part: those that add most to its output."""
    characters: PositiveInt = 60_000_000
    """How much of the literature the teacher labels. Its answers take up to 100 bytes of memory for each."""
    quiet: float = Field(default=0.5, gt=0, le=1)
    """A sentence in which the teacher finds nothing is drawn this much as often."""
    states: float = Field(default=0.3, ge=0)
    """The weight of the loss on each slot's state, beside that on the teacher's answers."""
    gate: float = Field(default=0.005, ge=0, lt=1)
    """A far smaller network passes over sentences that hold this share of the teacher's findings. With 0, none does."""
    training: Training = TRAINING
