"""The `relations.fast` section of the config. The defaults are the cpu preset's."""

from typing import Annotated, Any

from pydantic import Field, PositiveInt, field_validator

from bioglean.neural.slots.settings import Student
from bioglean.neural.training.settings import Training
from bioglean.settings import EncoderKey, Settings, among

_TRAINING = Training(
    epochs=10,
    batch_size=12,
    encoder_learning_rate=2e-4,
    layer_decay=0.85,
    learning_rate=1.5e-3,
    averaging=0.997,
    clip=1,
)
_FURTHER = _TRAINING.model_copy(update={"epochs": 5, "encoder_learning_rate": 1.5e-4, "learning_rate": 1e-3})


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
    training: Training = _TRAINING


class Stage(Settings):
    """One of the two trainings on ChemProt and DrugProt."""

    tagged: float = Field(default=0.25, ge=0, le=1)
    """The share of abstracts that an epoch shows with the tagger's mentions, in place of the gold's."""
    earlier: float = Field(default=1.0, gt=0, le=1)
    """The share of the first stage's abstracts that an epoch draws."""
    renamed: float = Field(default=0.0, ge=0, le=1)
    """The share of names that an epoch replaces by others of their type."""
    joined: float = Field(default=0.0, ge=0, le=1)
    """The share of short sentences that an epoch joins in twos, as the clauses of one sentence."""
    training: Training = _TRAINING.model_copy(update={"epochs": 7, "batch_size": 16})


class DrugProt(Settings):
    first: Stage = Stage()
    """That of `fast-drugprot`."""
    second: Stage = Stage(
        earlier=0.4,
        renamed=0.15,
        joined=0.35,
        training=_FURTHER.model_copy(
            update={"epochs": 4, "batch_size": 16, "encoder_learning_rate": 1.2e-4, "learning_rate": 8e-4}
        ),
    )
    """That of `fast-drugprot-with-dev`, which goes on from it with four fifths of ChemProt's dev set added."""


class Override(Settings):
    encoder: EncoderKey | None = None
    name_dropout: float | None = Field(default=None, ge=0, le=1)
    training: dict[str, Any] = {}

    @field_validator("training")
    @classmethod
    def _check_training(cls, training: dict[str, Any]) -> dict[str, Any]:
        return Training(**training).model_dump(include=set(training))


class Fast(Network):
    encoder: EncoderKey = "minilm"
    """A key of `encoders`."""
    by_corpus: Annotated[dict[str, Override], among("relations corpora")] = {}
    """For a corpus, another `encoder` or `name_dropout`, or other values of `training`."""
    with_dev: Annotated[list[str], among("relations corpora")] = []
    """The corpora on which `fast-with-dev` is trained: `fast`, trained further with the selection split added."""
    further: Training = _FURTHER
    """That further training. Its last epoch is kept."""
    from_ready: Annotated[list[str], among("own corpora")] = []
    """Your own corpora on which training starts from the ready model, in place of `encoder`."""
    onward: Training = _TRAINING.model_copy(
        update={"epochs": 4, "encoder_learning_rate": 5e-5, "learning_rate": 5e-4, "warmup_steps": 10}
    )
    """That training. It is gentle, so that the model keeps what it knows."""
    with_drugprot: bool = False
    """Whether `fast` on ChemProt is also trained with DrugProt, which adds CPR:1, CPR:2 and subtypes."""
    drugprot: DrugProt = DrugProt()
    student: Student | None = None
    """`fast-student`: a smaller and quicker model, which learns from `fast-drugprot-with-dev`."""

    def encoder_for(self, corpus: str) -> str:
        return self.by_corpus.get(corpus, Override()).encoder or self.encoder

    def network_for(self, corpus: str) -> Network:
        values = self.model_dump(include=set(Network.model_fields))
        values["training"] = (self.onward if corpus in self.from_ready else self.training).model_dump()
        own = self.by_corpus.get(corpus, Override()).model_dump(include=set(values), exclude_none=True)
        return Network(**values | own | {"training": values["training"] | own["training"]})


class Section(Settings):
    fast: Fast = Fast()
