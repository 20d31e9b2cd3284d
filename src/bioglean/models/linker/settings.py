"""The `entities.linker` section of the config."""

from pydantic import Field, PositiveFloat, PositiveInt

from bioglean.settings import Settings


class Linker(Settings):
    folds: int = Field(default=8, ge=2)
    """The rankers learn from each share of the documents as it looks when only the others' names are known."""
    hidden: PositiveInt = 32
    """The width of a network's one hidden layer."""
    networks: PositiveInt = 3
    """Each ranker is the mean of this many networks."""
    steps: PositiveInt = 300
    """Steps of Adam for each network."""
    decay: PositiveFloat = 1.5
    """The penalty on the rankers' squared weights, against the loss summed over all examples."""
    unknown_names: float = Field(default=0.3, ge=0)
    """The weight of each example in which a gene or chemical is posed as one that no vocabulary has."""
    wrong_id_cost: PositiveFloat = 0.5
    """What a wrong id costs, if a right one gains 1 and none gains 0. It sets the thresholds for giving no id."""


class Section(Settings):
    linker: Linker = Linker()
