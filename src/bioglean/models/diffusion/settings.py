"""The paper's models' keys in the `events` section of the config. The defaults are the cpu preset's."""

from typing import Annotated

from pydantic import Field, NonNegativeFloat, NonNegativeInt, PositiveFloat, PositiveInt

from bioglean.neural.training.settings import Training
from bioglean.settings import EncoderKey, Settings

Probability = Annotated[float, Field(gt=0, lt=1)]
_TRAINING = Training(epochs=5, batch_size=12, encoder_learning_rate=2e-4, learning_rate=1.5e-3, averaging=0.995)


class Table(Settings):
    """What the two tables have in common."""

    lstm: PositiveInt = 128
    """Units in each direction of the BiLSTM."""
    embedding: PositiveInt = 20
    """The width of the distance, region, type and state embeddings."""
    dropout: float = Field(default=0.2, ge=0, lt=1)
    freeze_vocabulary: bool = True
    """Leave the encoder's word-piece vectors untrained."""
    training: Training = _TRAINING


class Triggers(Table):
    channels: PositiveInt = 32
    dilations: list[PositiveInt] = Field(default=[1, 2, 3, 4], min_length=1)
    mlp: PositiveInt = 64
    biaffine: PositiveInt = 128


class Arguments(Table):
    element: PositiveInt = 256
    """The width of an element's vector."""
    channels: PositiveInt = 64
    """The U-Net's channels at full resolution."""
    depth: PositiveInt = 2
    """How many times the U-Net halves the table."""
    role_names: dict[str, str] = {
        "CSite": "Cause Site",
        "AtLoc": "At Location",
        "ToLoc": "To Location",
        "FromLoc": "From Location",
    }
    """Plain words for abbreviated roles. Other roles are read as they are spelt."""


class Grid(Settings):
    """The values that the target `grid_search` tries, in every combination."""

    encoder_learning_rate: list[PositiveFloat] = Field(default=[1e-5, 3e-5, 5e-5, 1e-4], min_length=1)
    learning_rate: list[PositiveFloat] = Field(default=[1e-5, 3e-5, 5e-5, 1e-4], min_length=1)
    batch_size: list[PositiveInt] = Field(default=[8, 16, 32], min_length=1)
    warmup_steps: list[NonNegativeInt] = Field(default=[0, 50, 100], min_length=1)
    weight_decay: list[NonNegativeFloat] = Field(default=[0.0], min_length=1)
    """The paper also tries 1e-5 and 1e-4. Times the rate, as in AdamW, they are less than float32 resolves."""


class Section(Settings):
    encoder: EncoderKey = "minilm"
    """A key of `encoders`."""
    mask_entities: bool = True
    """Show the encoder each given entity as the name of its type, plus a learned mark. The paper shows the text."""
    triggers: Triggers = Triggers()
    arguments: Arguments = Arguments()
    thresholds: list[Probability] = Field(default=[0.3, 0.4, 0.5, 0.6, 0.7], min_length=1)
    """Trigger thresholds to try. The one with the best event F1 on `tune` is kept."""
    steps: list[PositiveInt] = Field(default=[1, 2, 3, 4, 5, 10], min_length=1)
    """The numbers of diffusion steps to predict and score with. Changing them retrains nothing."""
    submission_steps: PositiveInt = 3
    """The number of steps for a test set that has no public gold."""
    grid: Grid = Grid()
