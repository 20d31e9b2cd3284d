"""Training `fast` on one corpus."""

from pathlib import Path

import torch

from bioglean.corpora.splits import load_split
from bioglean.errors import InputError
from bioglean.files import atomic_folder
from bioglean.models.fast.course import judge, store, teach
from bioglean.models.fast.examples import examples_of
from bioglean.models.fast.network import FastNetwork, load_network
from bioglean.models.fast.onward import start_from
from bioglean.models.fast.settings import Network
from bioglean.models.relations.data import TrainingData
from bioglean.models.relations.wording import impartial_labels
from bioglean.neural.manifest import MODEL, read_manifest, write_manifest
from bioglean.neural.runtime.calibration import Calibration
from bioglean.neural.slots.network import pretrained
from bioglean.neural.slots.stored import load_vocabulary
from bioglean.neural.training.device import choose_device
from bioglean.neural.training.run import Run
from bioglean.neural.training.settings import Training


def train_fast(
    corpus: Path, selection: str, encoder: Path | str, settings: Network, run: Run, out: Path, bundle: bool = False
) -> None:
    """Keep the epoch with the best F1 on the split `selection`, and calibrate it there.

    With `bundle`, `encoder` is a bundle, whose model is trained on. While its task stays, so does its calibration:
    verdicts are all on findings, and so say nothing of the pairs that score lower.
    """
    train = load_split(corpus, "train", run.fold)
    data = TrainingData.of(train, load_split(corpus, selection, run.fold), corpus)
    torch.manual_seed(run.seed)
    if bundle:
        network, kept = start_from(Path(encoder, MODEL), data.schema, settings)
    else:
        transformer, vocabulary, source = pretrained(encoder)
        network, kept = FastNetwork(transformer, vocabulary, data.schema, settings), {"encoder": source}
    schema, marked = network.to(choose_device(run.device)).schema, data.schema.labels
    examples, held = (examples_of(each, schema, network.vocabulary, marked) for each in (train, data.selection))
    if not held:
        raise InputError(corpus, f"no sentence of the split {selection} has a candidate pair")
    history = teach(
        network, lambda _: examples, lambda: judge(network, held, data.selection).best_f1, settings.training, run
    )
    described = network.described | Calibration.fit(judge(network, held, data.selection)).fields | kept
    described["impartial"] = impartial_labels(train)
    with atomic_folder(out) as draft:
        store(network, [each.layout.slots for each in examples], draft)
        write_manifest(draft, **described, history=history, provenance=run.provenance)


def train_further(corpus: Path, selection: str, model: Path, settings: Training, run: Run, out: Path) -> None:
    """Go on from `model`, with the split `selection` added to the training data.

    No data is left to choose anything on. So the last epoch is kept, with the calibration and threshold of `model`.
    """
    manifest = read_manifest(model)
    network = load_network(model, manifest, load_vocabulary(model, manifest["encoder"]), run.device)
    documents = load_split(corpus, "train", run.fold) + load_split(corpus, selection, run.fold)
    examples = examples_of(documents, network.schema, network.vocabulary)
    teach(network, lambda _: examples, lambda: 0, settings, run)
    with atomic_folder(out) as draft:
        store(network, [each.layout.slots for each in examples], draft)
        manifest.update(history=[], provenance=run.following(manifest))
        write_manifest(draft, **manifest)
