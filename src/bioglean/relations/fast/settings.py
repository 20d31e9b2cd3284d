"""The `relations.fast` section of the config. The defaults are the cpu preset's."""

from pydantic import Field, PositiveInt

from bioglean.settings import Settings
from bioglean.training.settings import Training


class Network(Settings):
    """All that decides the trained weights."""

    width: PositiveInt = 128
    """Of a slot's vector, as the pairs read it."""
    reader: PositiveInt = 64
    """Units in each direction of the BiLSTM that reads the sentence for each pair."""
    dropout: float = Field(default=0.1, ge=0, lt=1)
    name_dropout: float = Field(default=0.2, ge=0, le=1)
    """The share of mentions of which training shows only the type."""
    word_dropout: float = Field(default=0.05, ge=0, lt=1)
    """The share of other slots that training hides."""
    training: Training = Training(
        epochs=8, batch_size=12, encoder_learning_rate=1.5e-4, learning_rate=1.5e-3, averaging=0.997, clip=1.0
    )


class Override(Settings):
    encoder: str
    epochs: PositiveInt


class Fast(Network):
    encoder: str = "minilm"
    """A key of `encoders`."""
    by_corpus: dict[str, Override] = {}
    """For a corpus, another `encoder` and number of `epochs`."""
    with_dev: list[str] = []
    """The corpora on which `fast-with-dev` is trained: `fast`, trained further with the selection split added."""
    further: Training = Training(
        epochs=4, batch_size=12, encoder_learning_rate=1e-4, learning_rate=8e-4, averaging=0.997, clip=1.0
    )
    """That further training. Its last epoch is kept."""

    def encoder_for(self, corpus: str) -> str:
        return self.by_corpus[corpus].encoder if corpus in self.by_corpus else self.encoder

    def network_for(self, corpus: str) -> Network:
        values = self.model_dump(include=set(Network.model_fields))
        if corpus in self.by_corpus:
            values["training"]["epochs"] = self.by_corpus[corpus].epochs
        return Network(**values)
