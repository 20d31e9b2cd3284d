"""Training the tagger on a corpus's given entities, and writing its folder."""

import logging
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits

from bioglean.corpora.registry import corpus_in
from bioglean.corpora.splits import load_split
from bioglean.document import Document
from bioglean.errors import InputError
from bioglean.files import atomic_folder
from bioglean.models.tagger.decoding import candidates
from bioglean.models.tagger.layout import LONGEST, Layout, lay_out, possible
from bioglean.models.tagger.network import TaggerNetwork
from bioglean.models.tagger.settings import Network
from bioglean.neural.manifest import write_manifest
from bioglean.neural.runtime.calibration import Calibration, Judged
from bioglean.neural.slots.network import pretrained
from bioglean.neural.training.batches import shuffled_batches
from bioglean.neural.training.device import as_in_training, choose_device
from bioglean.neural.training.loop import fit
from bioglean.neural.training.run import Run

log = logging.getLogger(__name__)


class Example(NamedTuple):
    layout: Layout
    #: Each mention's first token, how many more it has, and its type.
    spans: list[tuple[int, int, int]]


def train_tagger(corpora: list[Path], encoder: Path | str, settings: Network, run: Run, out: Path) -> None:
    (corpus,) = corpora
    selection = corpus_in(corpus).selection
    train, held = load_split(corpus, "train", run.fold), load_split(corpus, selection, run.fold)
    types = sorted({kind for _, _, _, kind in _mentions(train)})
    torch.manual_seed(run.seed)
    transformer, vocabulary, source = pretrained(encoder, settings.layers)
    network = TaggerNetwork(transformer, vocabulary, len(types), settings).to(choose_device(run.device))
    examples = examples_of(train, lay_out(train, vocabulary), types)
    layouts, gold = lay_out(held, vocabulary), _mentions(held)
    reachable = sum(len(example.spans) for example in examples)
    if not reachable or not gold:
        raise InputError(corpus, f"a tagger needs entities in both train and {selection}")
    log.info("%d of %d training mentions are whole tokens of one sentence", reachable, len(_mentions(train)))

    def judge() -> Judged:
        with as_in_training(network, settings.training):
            found = list(candidates(layouts, network.predict(layouts)))
        right = [(each.document, each.start, each.end, types[each.type]) in gold for each in found]
        return Judged(np.array([each.logit for each in found]), np.array(right, bool), len(gold))

    history = fit(
        network,
        lambda _, rng: shuffled_batches(examples, settings.training.batch_size, _length, rng),
        partial(_loss, network),
        lambda: judge().best_f1,
        settings.training,
        run,
    )
    calibration = Calibration.fit(judge())
    with atomic_folder(out) as draft:
        network.store(vocabulary, [example.layout.slots for example in examples], draft)
        described = {"types": types, "settings": settings.model_dump(mode="json"), "encoder": source}
        write_manifest(draft, "entities", **described, **calibration.fields, history=history, provenance=run.provenance)


def examples_of(documents: Sequence[Document], layouts: Sequence[Layout], types: Sequence[str]) -> list[Example]:
    examples = []
    for layout in layouts:
        firsts, lasts = ({span[side]: at for at, span in enumerate(layout.sentence.tokens)} for side in (0, 1))
        spans = {
            (firsts[entity.start], lasts[entity.end] - firsts[entity.start], types.index(entity.type))
            for entity in documents[layout.document].entities
            if entity.given and not entity.fragments and entity.start in firsts and entity.end in lasts
        }
        examples.append(Example(layout, sorted(span for span in spans if 0 <= span[1] < LONGEST)))
    return examples


def _mentions(documents: Sequence[Document]) -> set[tuple[int, int, int, str]]:
    return {(at, e.start, e.end, e.type) for at, document in enumerate(documents) for e in document.entities if e.given}


def _length(example: Example) -> int:
    return len(example.layout.slots.bags)


def _loss(network: TaggerNetwork, batch: Sequence[Example]) -> Tensor:
    logits = network.logits([example.layout for example in batch])
    targets, start = np.zeros(logits.shape, np.float32), 0
    for example in batch:
        for first, more, kind in example.spans:
            targets[start + first, more, kind] = 1
        start += _length(example)
    gold, spans = network.tensors(targets, np.concatenate([possible(_length(example)) for example in batch]))
    return binary_cross_entropy_with_logits(logits, gold, spans[..., None].float(), reduction="sum") / len(batch)
