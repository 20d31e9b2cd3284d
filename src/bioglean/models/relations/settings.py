"""The `relations` section of the config."""

from typing import Literal

from pydantic import Field, PositiveFloat, PositiveInt, field_validator

from bioglean.models.fast.settings import Fast
from bioglean.neural.training.settings import Training
from bioglean.settings import Settings

EMBEDDINGS = ("words", "context", "glove", "elmo", "cse")
FLOORS = ("always-positive", "svm")
WITH_DEV = "fast-with-dev"
Tags = Literal["learned", "embedded"]


class Neural(Settings):
    """What the BiLSTM and the fine-tuned encoders have in common."""

    dropout: float = Field(default=0.1, ge=0, lt=1)
    negatives: PositiveFloat | None = None
    """An epoch draws at most this many unrelated pairs for each related one. With null, it takes them all."""
    decision: Literal["threshold", "argmax"] = "argmax"
    """`threshold` keeps a pair's likeliest relation if its probability reaches a value chosen on the selection split.
    `argmax` keeps it if it is likelier than no relation."""
    training: Training = Training()


class Bilstm(Neural):
    tags: Tags = "learned"
    """`learned` embeds a sentence once and inserts a pair's tags as vectors. `embedded` embeds each tagged pair."""
    hidden: PositiveInt = 128
    """Units in each direction."""
    projection: PositiveInt | None = 128
    """An embedding wider than this is projected down to it. With null, none is."""
    dropout: float = Field(default=0.2, ge=0, lt=1)
    negatives: PositiveFloat | None = 1.5
    """An epoch draws at most this many unrelated pairs for each related one. With null, it takes them all."""
    decision: Literal["threshold", "argmax"] = "threshold"
    """`threshold` keeps a pair's likeliest relation if its probability reaches a value chosen on the selection split.
    `argmax` keeps it if it is likelier than no relation."""
    training: Training = Training(epochs=6, batch_size=32, learning_rate=3e-3, warmup_steps=30)


class Finetuned(Neural):
    training: Training = Training(epochs=3, batch_size=16, learning_rate=1e-4)


class Svm(Settings):
    ngrams: PositiveInt = 2
    """The longest word n-gram."""
    costs: list[PositiveFloat] = Field(default=[0.03, 0.1, 0.3, 1.0, 3.0, 10.0], min_length=1)
    """The values of C that are tried on the selection split."""


class Relations(Settings):
    corpora: list[str] = ["chemprot", "gad"]
    models: list[str] = [*FLOORS, "words", "words+context", "words+cse", "words+context+cse"]
    """`fast`, `always-positive`, `svm`, a key of `encoders` to fine-tune, or embeddings joined by + for the BiLSTM."""
    folds: PositiveInt | None = None
    """Run only this many folds of a cross-validated corpus. With null, all of them."""
    timing: list[str] = ["chemprot"]
    """The corpora on whose test split the models are timed. Only those also in `corpora` count."""
    bilstm: Bilstm = Bilstm()
    bilstm_epochs: dict[str, PositiveInt] = {"gad": 4}
    """The BiLSTM's epochs on a corpus, in place of `bilstm.training.epochs`."""
    finetuned: Finetuned = Finetuned()
    svm: Svm = Svm()
    fast: Fast = Fast()

    @field_validator("models")
    @classmethod
    def _check_combinations(cls, models: list[str]) -> list[str]:
        for model in models:
            parts = model.split("+")
            if len(parts) > 1 and not embeddings_of(model):
                raise ValueError(f"{model!r} may join only these embeddings: {', '.join(EMBEDDINGS)}")
            if len(set(parts)) < len(parts):
                raise ValueError(f"{model!r} names an embedding twice")
        return models

    def bilstm_for(self, corpus: str) -> Bilstm:
        epochs = self.bilstm_epochs.get(corpus, self.bilstm.training.epochs)
        return self.bilstm.model_copy(update={"training": self.bilstm.training.model_copy(update={"epochs": epochs})})


def embeddings_of(model: str) -> list[str]:
    """The embeddings that a BiLSTM's name joins. Any other model has none."""
    parts = model.split("+")
    return parts if set(parts) <= set(EMBEDDINGS) else []
