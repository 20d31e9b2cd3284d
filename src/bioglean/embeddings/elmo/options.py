"""ELMo's options file: the keys that shape the network. The published files have more, which concern training."""

from typing import Literal

from pydantic import BaseModel, Field, PositiveFloat, PositiveInt


class CharacterTable(BaseModel):
    dim: PositiveInt


class CnnOptions(BaseModel):
    embedding: CharacterTable
    #: Each convolution's width and channels.
    filters: list[tuple[PositiveInt, PositiveInt]] = Field(min_length=1)
    n_highway: int
    max_characters_per_token: int = Field(ge=3)
    activation: Literal["relu", "tanh"]


class LstmOptions(BaseModel):
    n_layers: PositiveInt
    dim: PositiveInt
    projection_dim: PositiveInt
    cell_clip: PositiveFloat | None = None
    proj_clip: PositiveFloat | None = None
    use_skip_connections: bool


class Options(BaseModel):
    char_cnn: CnnOptions
    lstm: LstmOptions
