import gzip
from dataclasses import replace
from types import SimpleNamespace

from bioglean.document import Entity
from bioglean.models.fast.drugprot import train_first, train_second
from bioglean.models.fast.settings import Network, Stage
from bioglean.models.fast.student import train_student
from bioglean.models.registry import load
from bioglean.neural.manifest import write_manifest
from bioglean.neural.slots.settings import Student
from bioglean.neural.training.run import Run
from bioglean.neural.training.settings import Training

TRAINING = Training(
    epochs=25, batch_size=8, learning_rate=0.01, encoder_learning_rate=0.002, warmup_steps=0, precision="float32"
)


def typed(documents, labels):
    return [replace(d, relations=tuple(replace(r, type=labels[r.type]) for r in d.relations)) for d in documents]


def test_both_stages_and_the_student_learn_drugprots_labels_and_doubt_tagged_mentions(
    splits, prepared, tiny_encoder, tmp_path
):
    gold = {document.text: document for part in splits.values() for document in part}

    def tag(documents):
        """It also takes `and` for a gene."""
        return [
            replace(d, entities=(*(replace(e, score=0.99) for e in gold[d.text].entities), wrong(d))) for d in documents
        ]

    def wrong(document):
        return Entity("T9", "GENE", at := document.text.find("and "), at + 3, "and", score=0.5)

    coarse = {name: typed(part, {"down": "CPR:4", "up": "CPR:3"}) for name, part in splits.items()}
    fine = typed(splits["train"], {"down": "INHIBITOR", "up": "ACTIVATOR"})
    drugprot = prepared(train=fine[:70], dev=fine[70:]).rename(tmp_path / "drugprot")
    write_manifest(tmp_path, "entities", settings={"selection_step": 1})
    given = prepared(**coarse), drugprot, tmp_path
    rest = (lambda _: SimpleNamespace(extract=tag)), Run(device="cpu")
    sizes = Network(width=24, reader=16, dropout=0, word_dropout=0)
    train_first(*given, tiny_encoder, sizes, Stage(tagged=0.5, training=TRAINING), *rest, tmp_path / "first")
    gentle = TRAINING.model_copy(update={"epochs": 1, "learning_rate": 1e-3, "encoder_learning_rate": 1e-4})
    train_second(*given, tmp_path / "first", Stage(training=gentle), *rest, tmp_path / "second")

    (tmp_path / "train-00000.txt.gz").write_bytes(gzip.compress("\n".join(d.text for d in fine).encode()))
    small = Student(layers=1, inner=8, training=TRAINING.model_copy(update={"epochs": 6, "learning_rate": 2e-3}))
    train_student(*given, tmp_path / "second", tmp_path, small, *rest, tmp_path / "student")

    test = coarse["test"][:-1]
    subtypes = {"CPR:4": "INHIBITOR", "CPR:3": "ACTIVATOR"}
    expected = [{(r.type, subtypes[r.type], r.tail) for r in document.relations} for document in test]
    for model in (load(tmp_path / name, "cpu") for name in ("second", "student")):
        for documents in (test, tag(test)):
            assert [{(r.type, r.subtype, r.tail) for r in d.relations} for d in model.extract(documents)] == expected
        assert model.scores.found != model.scores.given
