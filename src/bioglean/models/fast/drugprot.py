"""Training `fast` on ChemProt and DrugProt together, among the gold's mentions and the tagger's."""

import random
from collections.abc import Collection, Sequence
from dataclasses import replace
from itertools import chain
from pathlib import Path
from typing import Any

import torch

from bioglean.corpora.lessons import load_lesson
from bioglean.corpora.splits import load_split
from bioglean.document import Document
from bioglean.files import atomic_folder
from bioglean.formats.chemprot import EVALUATED, TYPE_OF_SUBTYPE
from bioglean.models.component import Component, Load
from bioglean.models.fast.course import judge, store, teach
from bioglean.models.fast.examples import Example, carried_over, examples_of, with_joined, with_renamed
from bioglean.models.fast.network import FastNetwork, load_network
from bioglean.models.fast.scores import Scores
from bioglean.models.fast.settings import Network, Stage
from bioglean.models.relations.candidates import Schema
from bioglean.neural.manifest import read_manifest, write_manifest
from bioglean.neural.runtime.calibration import Calibration
from bioglean.neural.slots.network import SlotReader, pretrained
from bioglean.neural.slots.stored import load_vocabulary
from bioglean.neural.slots.vocabulary import Slots
from bioglean.neural.training.device import choose_device
from bioglean.neural.training.run import Run

_STEP = 5  # of the selection split, every so many abstracts stay out of the second stage
_ENOUGH = 300  # abstracts: on fewer, epochs differ by chance alone, and the last is kept


def train_first(
    corpus: Path,
    drugprot: Path,
    tagger: Path,
    encoder: Path | str,
    sizes: Network,
    stage: Stage,
    load: Load,
    run: Run,
    out: Path,
) -> None:
    """Choose the epoch on ChemProt's dev set, and calibrate there."""
    documents, dev = merged(load_split(corpus, "train"), load_lesson(drugprot).train), load_split(corpus, "dev")
    torch.manual_seed(run.seed)
    transformer, vocabulary, source = pretrained(encoder)
    schema, settings = Schema.learn(documents), sizes.model_copy(update={"training": stage.training})
    network = FastNetwork(transformer, vocabulary, schema, settings).to(choose_device(run.device))
    course = Course(network, load(tagger))
    course.add(documents, schema.labels, stage.earlier)
    manifest = network.described | {"encoder": source, "provenance": run.provenance}
    course.finish(stage, dev, dev[:: _tagger_step(tagger) or 1], run, manifest, out)


def train_second(
    corpus: Path, drugprot: Path, tagger: Path, model: Path, stage: Stage, load: Load, run: Run, out: Path
) -> None:
    """Go on from `model`, with most of ChemProt's dev set added. Keep the last epoch, and calibrate on the rest."""
    manifest, (learnt, held) = read_manifest(model), dev_parts(load_split(corpus, "dev"), tagger)
    course = Course(
        load_network(model, manifest, load_vocabulary(model, manifest["encoder"]), run.device), load(tagger)
    )
    course.add(merged(load_split(corpus, "train"), load_lesson(drugprot).train), manifest["labels"], stage.earlier)
    course.add(learnt, EVALUATED)
    course.finish(stage, held, held, run, manifest | {"provenance": run.following(manifest)}, out)


def merged(chemprot: Sequence[Document], drugprot: Sequence[Document]) -> list[Document]:
    """DrugProt's abstracts under ChemProt's types. Those of ChemProt also keep the relations that DrugProt dropped."""
    older, documents = {document.id: document for document in chemprot}, []
    for document in drugprot:
        relations = tuple(replace(r, type=TYPE_OF_SUBTYPE[r.type], subtype=r.type) for r in document.relations)
        kept = carried_over(older[document.id], document, exact=True).relations if document.id in older else ()
        documents.append(replace(document, relations=relations + kept))
    return documents


def dev_parts(dev: list[Document], tagger: Path) -> tuple[list[Document], list[Document]]:
    """The abstracts that the second stage learns from, and those that neither it nor the tagger does."""
    step = _tagger_step(tagger) or _STEP
    return [document for at, document in enumerate(dev) if at % step], dev[::step]


def _tagger_step(tagger: Path) -> int | None:
    """If the tagger has learnt from the dev set, it has left out every so many abstracts."""
    step = read_manifest(tagger)["settings"]["selection_step"]
    return step if step > 1 else None


class Course:
    def __init__(self, network: FastNetwork, tagger: Component) -> None:
        self._network, self._tagger = network, tagger
        #: For each abstract: its chance to be drawn; its sentences with the gold's mentions, and with the tagger's.
        self._abstracts: list[tuple[float, list[list[Example]]]] = []

    def add(self, documents: Sequence[Document], marked: Collection[str], chance: float = 1) -> None:
        """A mention that is a little too long or short still stands in its relation, so it is taught as related."""
        for both in zip(documents, self._tagged(documents, exact=False), strict=True):
            self._abstracts.append((chance, [self._examples([each], marked) for each in both]))

    def finish(
        self, stage: Stage, held: list[Document], unseen: list[Document], run: Run, manifest: dict[str, Any], out: Path
    ) -> None:
        """`unseen` are those of `held` that the tagger has not learnt from."""
        network, examples = self._network, self._examples(held, EVALUATED)

        def draw(rng: random.Random) -> list[Example]:
            chosen = (both[rng.random() < stage.tagged] for chance, both in self._abstracts if rng.random() < chance)
            drawn = with_renamed(list(chain.from_iterable(chosen)), stage.renamed, rng)
            return with_joined(drawn, stage.joined, network.schema, network.vocabulary, rng)

        def score() -> float:
            return judge(network, examples, held).best_f1 if len(held) >= _ENOUGH else 0

        history = teach(network, draw, score, stage.training, run)
        sentences = [each.layout.slots for _, (gold, _) in self._abstracts for each in gold]
        self.write(sentences, held, unseen, manifest | {"history": history}, out)

    def write(
        self,
        sentences: Sequence[Slots],
        held: list[Document],
        unseen: list[Document],
        manifest: dict[str, Any],
        out: Path,
        gate: SlotReader | None = None,
    ) -> None:
        """Calibrate the network, and write its folder. `sentences` are those of training."""
        network = self._network
        given = Calibration.fit(judge(network, self._examples(held, EVALUATED), held))
        bare = self._examples(self._tagged(unseen, exact=True), EVALUATED)
        found = Calibration.fit(judge(network, bare, unseen, Scores(network.schema, given).doubted))
        manifest = manifest | given.fields | {"found": found.fields}
        with atomic_folder(out) as draft:
            store(network, sentences, draft, gate)
            write_manifest(draft, **manifest)

    def _tagged(self, documents: Sequence[Document], exact: bool) -> list[Document]:
        tagged = self._tagger.extract([replace(document, entities=()) for document in documents])
        return [carried_over(*both, exact) for both in zip(documents, tagged, strict=True)]

    def _examples(self, documents: Sequence[Document], marked: Collection[str]) -> list[Example]:
        return examples_of(documents, self._network.schema, self._network.vocabulary, marked)
