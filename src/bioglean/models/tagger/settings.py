"""The `entities.tagger` section of the config. The defaults are the cpu preset's."""

from pydantic import Field, NonNegativeInt, PositiveFloat, PositiveInt

from bioglean.neural.training.settings import OffByDefault, Training
from bioglean.settings import Settings


class Shape(Settings):
    rows: PositiveInt = 160_000
    """The rows of the table in which the hashes of words and of their parts are looked up."""
    width: PositiveInt = 64
    """The width of that table."""
    units: PositiveInt = 256
    """Units in each direction of the lower LSTMs, which can be pretrained."""
    layers: PositiveInt = 1
    """How many lower LSTMs each direction has."""
    lstm: PositiveInt = 256
    """Units in each direction of the upper LSTM, which also sees the rest of the document."""
    run_up: NonNegativeInt = 16
    """An LSTM reads a text in rows of 48 tokens, each after this many of the row before."""
    dropout: float = Field(default=0.3, ge=0, lt=1)
    word_dropout: float = Field(default=0.15, ge=0, lt=1)
    """The share of words that training shows as unknown, with only their shape and parts."""


class Network(Shape):
    pretraining: Training | None = None
    """First train the lower layers as language models of the corpora and the literature. A batch counts documents."""
    training: Training = Training(
        epochs=8, batch_size=4, learning_rate=3e-3, encoder_learning_rate=3e-3, averaging=0.995, clip=1.0
    )
    """A batch counts documents. The encoder is the table and the lower LSTMs."""


class Teachers(Network, OffByDefault):
    count: PositiveInt = 1
    """They share their pretraining, and their answers are averaged."""
    invented: NonNegativeInt = 0
    """They also label this many copies of training documents, with names from the vocabularies for the mentions."""


class Tagger(Network):
    """All that decides the trained weights."""

    teachers: Teachers | None = None
    """Networks that see the vocabularies, and label the literature and the unmarked types for the tagger."""
    characters: PositiveInt = 60_000_000
    """How much of the literature is used for pretraining and by the teachers."""
    other_styles: list[str] = ["ncbi_disease", "nlm_gene"]
    """Teachers learn these corpora's rules for marking as styles apart, and do not pass them on to the tagger."""
    repeats: dict[str, PositiveInt] = {"biored": 2, "bc5cdr": 2}
    """How often an epoch has each document of a corpus, if not once."""
    selection_step: PositiveInt = 1
    """Choose the epoch and calibrate on one in so many documents of each selection split, and train on the rest."""


class Student(OffByDefault):
    """A narrower tagger that learns from the tagger's answers. It keeps the tagger's table as it is."""

    units: PositiveInt = 128
    """Units in each direction of the lower LSTMs."""
    lstm: PositiveInt = 128
    """Units in each direction of the upper LSTM."""
    run_up: NonNegativeInt = 8
    """An LSTM reads a text in rows of 48 tokens, each after this many of the row before."""
    dropout: float = Field(default=0.0, ge=0, lt=1)
    word_dropout: float = Field(default=0.03, ge=0, lt=1)
    """The share of words that training shows as unknown, with only their shape and parts."""
    characters: PositiveInt = 60_000_000
    """How much of the literature the tagger labels for it."""
    share: float = Field(default=0.8, gt=0, le=1)
    """It learns from this share of that text: the abstracts of which the tagger is least sure."""
    temperature: PositiveFloat = 2.0
    """Both networks' logits are divided by this, so that the tagger's small chances count too."""
    training: Training = Training(epochs=2, batch_size=8, learning_rate=2e-3, encoder_learning_rate=2e-3, clip=1.0)
    """A batch counts documents. The encoder is the lower LSTMs."""


class Section(Settings):
    tagger: Tagger = Tagger()
    student: Student | None = None
    """Also distil the joint tagger into a faster one."""
