"""The `relations.svm` section of the config."""

from pydantic import Field, PositiveFloat, PositiveInt

from bioglean.settings import Settings


class Svm(Settings):
    ngrams: PositiveInt = 2
    """The longest word n-gram."""
    costs: list[PositiveFloat] = Field(default=[0.03, 0.1, 0.3, 1.0, 3.0, 10.0], min_length=1)
    """The values of C that are tried on the selection split."""


class Section(Settings):
    svm: Svm = Svm()
