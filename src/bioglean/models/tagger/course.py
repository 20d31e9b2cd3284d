"""The stages of training. Teachers learn from the corpora, and the tagger from the corpora and the teachers."""

import logging
import random
from collections.abc import Sequence
from dataclasses import replace
from zlib import crc32

import numpy as np
import torch
from torch import Tensor

from bioglean.corpora.lessons import Lesson
from bioglean.document import Document
from bioglean.models.tagger.decoding import OUTSIDE, candidates
from bioglean.models.tagger.names import Dictionary, Names, invent
from bioglean.models.tagger.network import MARKS, Reader, TaggerNetwork, tensors
from bioglean.models.tagger.pretraining import pretrain
from bioglean.models.tagger.reading import positions
from bioglean.models.tagger.settings import Network, Tagger
from bioglean.models.tagger.shelf import SURE, Example, Shelf, batches, shelve
from bioglean.neural.runtime.calibration import Judged
from bioglean.neural.training.device import choose_device
from bioglean.neural.training.loop import fit
from bioglean.neural.training.run import Run
from bioglean.neural.training.settings import Training
from bioglean.progress import track

#: The sources of documents that are in no corpus.
_LITERATURE, _INVENTED = -1, -2
_AT_ONCE = 64  # passages, in prediction
_CORPUS_TURNS = 2  # beside the teachers' answers, an epoch has the corpora this many times
_IN_PRETRAINING = {"dropout": 0.1, "word_dropout": 0.1}
History = list[dict[str, float]]
log = logging.getLogger(__name__)


class Course:
    def __init__(
        self, lessons: Sequence[Lesson], literature: Sequence[Document], names: Names, settings: Tagger, run: Run
    ) -> None:
        self.lessons, self.settings, self.run, self.device = lessons, settings, run, choose_device(run.device)
        self._taught = False
        self.types = sorted({kind for lesson in lessons for kind in lesson.types})
        apart = settings.teachers and any(e.selection for e in lessons if e.name not in settings.other_styles)
        others = [lesson.name for lesson in lessons if apart and lesson.name in settings.other_styles]
        #: For each source. The tagger's own is 0.
        self.styles = np.array([1 + others.index(e.name) if e.name in others else 0 for e in lessons] + [0, 0])
        examples = [Example(each, lesson.types, at) for at, lesson in enumerate(lessons) for each in lesson.train]
        invented = settings.teachers.invented if settings.teachers and names else 0
        copies = invent([example.document for example in examples], names, invented, random.Random(run.seed))
        examples += [Example(each, (), _LITERATURE) for each in literature]
        examples += [Example(each, (), _INVENTED) for each in copies]
        #: In the order of the shelf.
        self.documents = [example.document for example in examples]
        dictionary = Dictionary(names) if names else None
        self.shelf = shelve(examples, self.types, dictionary)
        self.held = {
            at: shelve([Example(each, lesson.types, at) for each in lesson.selection], self.types, dictionary)
            for at, lesson in enumerate(lessons)
            if lesson.selection and not self.styles[at]
        }

    def reader(self, settings: Network, stage: str) -> Reader:
        """The lower layers of a network, pretrained if the settings say so."""
        run = self.start(f"{stage}-pretraining")
        reader = Reader(settings.model_copy(update=_IN_PRETRAINING)).to(self.device)
        if settings.pretraining:
            real = self.shelf.passages[self.shelf.sources[self.shelf.passages[:, 0]] != _INVENTED]
            pretrain(reader, self.shelf.stream, real, settings.pretraining, run)
        return reader

    def teacher(self, settings: Network, reader: Reader, number: int) -> TaggerNetwork:
        run = self.start(f"teacher{number}")
        network = TaggerNetwork(settings, len(self.types), 1 + self.styles.max()).to(self.device)
        network.encoder.load_state_dict(reader.state_dict())
        network.encoder.table.requires_grad_(not settings.pretraining)  # so that words of no corpus stay comparable
        self._fit(network, self._corpora(range(len(self.lessons))), settings.training, run)
        return network

    def answers(self, teacher: TaggerNetwork) -> np.ndarray:
        """Its chances for every token, in the tagger's style, out of `SURE`."""
        return self._chances(teacher, self.shelf, SURE)

    def take(self, answers: Sequence[np.ndarray]) -> None:
        """Make the mean of the teachers' answers the target wherever no corpus of the tagger's style gives one."""
        self._taught = True
        for start in range(0, len(self.shelf.targets), step := 1 << 18):
            targets, sources = self.shelf.targets[start : start + step], self.shelf.sources[start : start + step]
            total = np.sum([each[start : start + step] for each in answers], 0, np.uint16)
            mean = (total + len(answers) // 2) // len(answers)
            given = targets.any(-1) & (self.styles[sources] == 0)[:, None]
            np.copyto(targets, mean, "unsafe", where=~given[..., None])

    def keep_hardest(self, share: float) -> None:
        """Of the literature, learn only from the passages in which the answers that were taken are least sure."""
        shelf, own, outside = self.shelf, self.shelf.passages_from(_LITERATURE), self.shelf.targets[..., OUTSIDE]
        doubts = [np.mean(np.minimum(outside[start:end], SURE - outside[start:end])) for start, end in own]
        hardest = own[np.argsort(doubts, kind="stable")[int((1 - share) * len(own)) :]]
        shelf.passages = np.concatenate([shelf.passages[shelf.sources[shelf.passages[:, 0]] != _LITERATURE], hardest])

    def tagger(self, reader: Reader) -> tuple[TaggerNetwork, History]:
        """With its history."""
        run = self.start("tagger")
        network = TaggerNetwork(self.settings, len(self.types)).to(self.device)
        network.encoder.load_state_dict(reader.state_dict())
        return network, self.teach(network, self.settings.training, run)

    def teach(self, network: TaggerNetwork, training: Training, run: Run, temperature: float = 1) -> History:
        """Train it on the corpora of the tagger's style, and on all answers that were taken, at their temperature."""
        passages = self._corpora([at for at in range(len(self.lessons)) if not self.styles[at]])
        if self._taught:
            passages = np.concatenate([self.shelf.passages, *[passages] * (_CORPUS_TURNS - 1)])
        return self._fit(network, passages, training, run, temperature)

    def judge(self, network: TaggerNetwork) -> Judged:
        """On all selection splits, for the types that each marks. Mentions that split a token count as missed."""
        judged = {}
        for at, shelf in self.held.items():
            lesson, flags = self.lessons[at], shelf.stream.flags
            gold = {each[:3] for each in candidates(shelf.targets / SURE, flags)}
            found = candidates(self._chances(network, shelf) * shelf.targets.any(-1, keepdims=True), flags)
            total = sum(e.given and e.type in lesson.types for each in lesson.selection for e in each.entities)
            right = np.array([each[:3] in gold for each in found], bool)
            judged[lesson.name] = Judged(np.array([each.logit for each in found]), right, total)
        log.info("F1: %s", ", ".join(f"{name} {each.best_f1:.2f}" for name, each in judged.items()))
        logits, hits, totals = zip(*judged.values(), strict=True)
        return Judged(np.concatenate(logits), np.concatenate(hits), sum(totals))

    def start(self, stage: str) -> Run:
        """Each stage has its own seed and checkpoint."""
        log.info("stage: %s", stage)
        torch.manual_seed(seed := crc32(f"{self.run.seed}/{stage}".encode()))
        return replace(self.run.stage(stage), seed=seed)

    def _corpora(self, sources: Sequence[int]) -> np.ndarray:
        repeats = self.settings.repeats if len(self.lessons) > 1 else {}
        turns = [at for at in sources for _ in range(repeats.get(self.lessons[at].name, 1))]
        return np.concatenate([self.shelf.passages_from(at) for at in turns])

    def _fit(
        self, network: TaggerNetwork, passages: np.ndarray, training: Training, run: Run, temperature: float = 1
    ) -> History:
        shelf, cuts, size = self.shelf, self.shelf.cuts(), training.batch_size

        def loss(batch: np.ndarray) -> Tensor:
            targets = torch.from_numpy(shelf.targets[positions(batch)]).to(self.device)
            guesses = (self._apply(network, shelf, batch, True) / temperature).log_softmax(-1)
            return -(guesses * targets).sum() / (SURE * len(targets))

        def score() -> float:
            return self.judge(network).best_f1

        return fit(network, lambda _, rng: batches(passages, size, rng, cuts), loss, score, training, run)

    def _apply(self, network: TaggerNetwork, shelf: Shelf, batch: np.ndarray, styled: bool = False) -> Tensor:
        inputs = tensors(shelf.stream.feed(batch), network)
        if network.hints is not None:
            taken = positions(batch)
            bits = shelf.marks[taken] | 1 << MARKS + self.styles[shelf.sources[taken]] * styled
            places = torch.arange(network.hints.in_features, device=self.device)
            inputs["hints"] = (torch.from_numpy(bits).to(self.device)[:, None] >> places & 1).float()
        return network(**inputs)

    @torch.no_grad()
    def _chances(self, network: TaggerNetwork, shelf: Shelf, out_of: int | None = None) -> np.ndarray:
        chances = np.zeros(shelf.targets.shape, np.uint8 if out_of else np.float32)
        for start in track(range(0, len(shelf.passages), _AT_ONCE), "labelling"):
            batch = shelf.passages[start : start + _AT_ONCE]
            own = self._apply(network, shelf, batch).exp()
            chances[positions(batch)] = ((own * out_of).round().byte() if out_of else own).cpu().numpy()
        return chances
