"""Training `refine`, tuning it, and writing its folder."""

import logging
from functools import partial
from pathlib import Path

import torch

from bioglean.corpora.splits import load_split
from bioglean.errors import InputError
from bioglean.files import atomic_folder
from bioglean.models.refine.answers import Answer, make_answers
from bioglean.models.refine.int8 import export_encoder
from bioglean.models.refine.labels import Labels
from bioglean.models.refine.loss import loss
from bioglean.models.refine.network import RefineNetwork
from bioglean.models.refine.settings import ARCHITECTURE, Network
from bioglean.models.refine.tuning import tune
from bioglean.neural.encoder import Encoder
from bioglean.neural.manifest import write_manifest
from bioglean.neural.runtime.session import EXPORT
from bioglean.neural.training.batches import shuffled_batches
from bioglean.neural.training.device import choose_device
from bioglean.neural.training.loop import fit
from bioglean.neural.training.run import Run
from bioglean.neural.training.weights import save_weights

log = logging.getLogger(__name__)


def train_refine(corpus: Path, selection: str, encoder: Path | str, settings: Network, run: Run, out: Path) -> None:
    """Keep the epoch with the best event F1 on `selection`, as the mean of one step and two, to favour neither."""
    documents, gold = load_split(corpus, "train", run.fold), load_split(corpus, selection, run.fold)
    labels = Labels.learn(documents)
    answers = make_answers(documents, labels)
    if not any(answer.roles for answer in answers):
        raise InputError(corpus, "no training event has an argument within its sentence")
    torch.manual_seed(run.seed)
    network = RefineNetwork(Encoder.pretrained(encoder), labels, settings).to(choose_device(run.device))

    def length(answer: Answer) -> int:
        return network.encoder.length(answer.frame.sentence.words)

    history = fit(
        network,
        lambda _, rng: shuffled_batches(answers, settings.training.batch_size, length, rng),
        partial(loss, network),
        lambda: sum(tuned.f1 for tuned in tune(network, gold, [1, 2])) / 2,
        settings.training,
        run,
    )
    tuning = tune(network, gold, range(1, settings.most_steps + 1))
    for tuned in tuning:
        log.info(
            "steps %d: event F1 %.2f on tune, around the threshold %.2f", tuned.steps, tuned.f1, tuned.thresholds.events
        )
    with atomic_folder(out) as draft:
        save_weights(network, draft)
        network.encoder.describe(draft / "encoder")
        export_encoder(network, [answer.frame for answer in answers], draft / EXPORT)
        write_manifest(
            draft,
            "events",
            architecture=ARCHITECTURE,
            steps=max(tuning, key=lambda tuned: tuned.f1).steps,
            tuning=[
                {"steps": each.steps, "f1": each.f1, "thresholds": each.thresholds._asdict(), **each.calibration.fields}
                for each in tuning
            ],
            labels=labels.model_dump(),
            settings=settings.model_dump(mode="json"),
            encoder=network.encoder.source,
            history=history,
            provenance=run.provenance,
        )
