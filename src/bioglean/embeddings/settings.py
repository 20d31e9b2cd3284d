"""The `embeddings` section of the config. The defaults are those of the cpu preset."""

from typing import Self

from pydantic import Field, NonNegativeFloat, NonNegativeInt, PositiveInt, model_validator

from bioglean.corpora.sources import ELMO, GLOVE
from bioglean.embeddings.charlm.settings import CharLM
from bioglean.settings import EncoderKey, Settings


class Words(Settings):
    """Skip-gram vectors, trained on the lower-cased pretraining text."""

    seed: NonNegativeInt = 1
    width: PositiveInt = 100
    window: PositiveInt = 5
    epochs: PositiveInt = 2
    min_count: PositiveInt = 5
    """Rarer words get no vector."""
    vocabulary_size: PositiveInt = 400_000
    """At most this many words, the commonest, get a vector."""
    subsampling: NonNegativeFloat = 1e-4
    """Words that make up more than this share of the text are often skipped. 0 skips none."""
    characters: PositiveInt | None = None
    """Train on this much of the text, taken evenly from its shards. The default is all of it."""


class Context(Settings):
    """A frozen transformer."""

    encoder: EncoderKey = "minilm"
    """A key of `encoders`."""
    layers: list[int] = Field(default=[2, 5], min_length=1)
    """The layers that are put side by side: 0 is the input, and -1 the last."""


class Glove(Settings):
    source: str = GLOVE
    """The address or path of a .zip, .txt or .txt.gz file."""
    member: str = "glove.6B.100d.txt"
    """The file to read, where the source is a zip."""


class Elmo(Settings):
    options: str = ELMO + "options.json"
    """The address or path of the options file."""
    weights: str = ELMO + "weights_PubMed_only.hdf5"
    """The address or path of the HDF5 file."""
    layers: list[int] = Field(default=[0, 1, 2], min_length=1)
    """The layers that are put side by side: 0 is the character CNN, and -1 the last LSTM."""


class Flair(Settings):
    """Published flair language models to use instead of pretraining. They are pickles: name only files you trust."""

    forward: str | None = None
    """The address or path of the forward model."""
    backward: str | None = None
    """The address or path of the backward model."""
    continue_pretraining: bool = False
    """Train them further as `charlm` says. They keep their own sizes and alphabets."""

    @model_validator(mode="after")
    def _both_or_neither(self) -> Self:
        if bool(self.forward) != bool(self.backward) or (self.continue_pretraining and not self.forward):
            raise ValueError("name both a forward and a backward model")
        return self


class Embeddings(Settings):
    charlm: CharLM = CharLM()
    flair: Flair = Flair()
    words: Words = Words()
    context: Context = Context()
    glove: Glove = Glove()
    elmo: Elmo = Elmo()
