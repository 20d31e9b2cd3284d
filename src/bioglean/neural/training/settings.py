"""How a model is optimised."""

from typing import Any, Literal

from pydantic import Field, NonNegativeFloat, NonNegativeInt, PositiveFloat, PositiveInt, field_validator

from bioglean.settings import Settings


class Training(Settings):
    epochs: PositiveInt = 8
    """Passes over the training set. The one that scores best on the development data is kept."""
    batch_size: PositiveInt = 16
    optimizer: Literal["adamw", "sgd"] = "adamw"
    learning_rate: PositiveFloat = 1e-3
    encoder_learning_rate: PositiveFloat = 3e-5
    """For the weights of a pretrained transformer, where the model has one."""
    layer_decay: float = Field(default=1.0, gt=0, le=1)
    """The transformer's top layer trains at the full rate, and each one below at this share of the one above."""
    weight_decay: NonNegativeFloat = 0.01
    warmup_steps: NonNegativeInt = 100
    schedule: Literal["linear", "constant"] = "linear"
    """After the warm-up, the rate falls linearly to zero or stays."""
    clip: PositiveFloat = 5.0
    """The largest gradient norm."""
    averaging: float = Field(default=0.0, ge=0, lt=1)
    """Score and keep a moving average of the weights, with this decay for each step. 0 turns it off."""
    precision: Literal["auto", "float32"] = "auto"
    """`auto` trains in mixed precision on a GPU, or a CPU with bfloat16."""


class OffByDefault(Settings):
    """A section that is null among the config's defaults, which so have nothing to lay its `training` over."""

    @field_validator("training", mode="before", check_fields=False)
    @classmethod
    def _over_the_default(cls, given: Any) -> Any:
        return cls.model_fields["training"].default.model_dump() | given if isinstance(given, dict) else given
