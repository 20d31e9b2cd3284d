"""The `entities.tagger` section of the config. The defaults are the cpu preset's."""

from pydantic import Field, PositiveInt

from bioglean.neural.training.settings import Training
from bioglean.settings import EncoderKey, Settings


class Network(Settings):
    """All that decides the trained weights."""

    layers: PositiveInt | None = 4
    """Keep only this many of the encoder's layers. With null, all of them."""
    lstm: PositiveInt = 96
    """Units in each direction of the BiLSTM that follows the encoder."""
    letters: PositiveInt = 128
    """The width of a word's vector from its spelling."""
    dropout: float = Field(default=0.2, ge=0, lt=1)
    word_dropout: float = Field(default=0.15, ge=0, lt=1)
    """The share of words of which training shows only the spelling. Half as many show only their pieces."""
    training: Training = Training(
        epochs=8, batch_size=16, encoder_learning_rate=3e-4, learning_rate=2e-3, averaging=0.997, clip=1.0
    )


class Tagger(Network):
    encoder: EncoderKey = "minilm"
    """A key of `encoders`."""


class Section(Settings):
    tagger: Tagger = Tagger()
