"""The `events.refine` section of the config. The defaults are the cpu preset's."""

from pydantic import Field, NonNegativeFloat, PositiveInt

from bioglean.neural.training.settings import Training
from bioglean.settings import EncoderKey, Settings

#: In the manifest, this tells the model from `diffusion`, which has the same kind.
ARCHITECTURE = "refine"


class Network(Settings):
    """All that decides the trained model."""

    lstm: PositiveInt = 128
    """Units in each direction of the BiLSTM that follows the encoder."""
    cell: PositiveInt = 128
    """The width of a cell's vector."""
    reader: PositiveInt = 96
    """Units in each direction of the BiLSTM that rereads the sentence for each trigger, from step 2 on."""
    dropout: float = Field(default=0.2, ge=0, lt=1)
    word_dropout: float = Field(default=0.05, ge=0, lt=1)
    """The share of words that training hides from the encoder."""
    noise: NonNegativeFloat = 2.0
    """The standard deviation of the noise that training adds to the logits that a revising step sees."""
    most_steps: PositiveInt = 4
    """Training sets the thresholds for one step up to this many, and makes the best on `tune` the model's default."""
    freeze_vocabulary: bool = True
    """Leave the encoder's word-piece vectors untrained."""
    training: Training = Training(
        epochs=8, batch_size=12, encoder_learning_rate=2e-4, learning_rate=1.5e-3, averaging=0.997
    )


class Refine(Network):
    encoder: EncoderKey = "minilm"
    """A key of `encoders`."""
    steps: list[PositiveInt] = Field(default=[1, 2, 3, 4], min_length=1)
    """The numbers of steps to predict and score with. Changing them retrains nothing."""


class Section(Settings):
    refine: Refine = Refine()
    """The model `refine`, which no other key here but `corpora` and `models` concerns."""
