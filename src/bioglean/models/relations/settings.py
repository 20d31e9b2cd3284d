"""The settings of a network that classifies one pair at a time."""

from typing import Literal

from pydantic import Field, PositiveFloat

from bioglean.neural.training.settings import Training
from bioglean.settings import Settings


class Neural(Settings):
    """What the BiLSTM and the fine-tuned encoders have in common."""

    dropout: float = Field(default=0.1, ge=0, lt=1)
    negatives: PositiveFloat | None = None
    """An epoch draws at most this many unrelated pairs for each related one. With null, it takes them all."""
    decision: Literal["threshold", "argmax"] = "argmax"
    """`threshold` keeps a pair's likeliest relation if its probability reaches a value chosen on the selection split.
    `argmax` keeps it if it is likelier than no relation."""
    training: Training = Training()
