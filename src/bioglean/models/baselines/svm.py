"""A floor: a linear SVM on the TF-IDF of word n-grams."""

import logging
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
from safetensors import SafetensorError
from safetensors.numpy import load_file, save_file
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.svm import LinearSVC

from bioglean.errors import BiogleanError, InputError
from bioglean.files import atomic_folder, read_json, write_json
from bioglean.models.baselines.settings import Svm
from bioglean.models.relations.candidates import Pair
from bioglean.models.relations.data import TrainingData
from bioglean.models.relations.extractor import Classifier
from bioglean.neural.manifest import WEIGHTS
from bioglean.neural.training.run import Run

_FEATURES = "features.json"
log = logging.getLogger(__name__)


def features(pair: Pair, ngrams: int) -> list[str]:
    """The n-grams of the tagged sentence, and again those between the mentions, which tell a sentence's pairs apart."""
    first, second = sorted([pair.head_words, pair.tail_words])
    between = pair.words[first[1] : second[0]]
    order = "head first" if first == pair.head_words else "tail first"
    found = [f"{order}, distance {len(between).bit_length()}"]
    for prefix, words in (("", pair.tagged()), ("between: ", between)):
        for size in range(1, ngrams + 1):
            found += [prefix + " ".join(words[at : at + size]).lower() for at in range(len(words) - size + 1)]
    return found


class SvmClassifier(Classifier):
    def __init__(self, folder: Path, manifest: dict[str, Any], device: str) -> None:
        try:
            self.weights = load_file(folder / WEIGHTS)
        except (OSError, SafetensorError) as error:
            raise InputError(folder / WEIGHTS, f"cannot load the weights: {error}") from None
        self.vectorizer = _vectorizer(manifest["settings"]["ngrams"], read_json(folder / _FEATURES))
        self.vectorizer.idf_ = self.weights["idf"]

    def __call__(self, pairs: Sequence[Pair]) -> np.ndarray:
        return _scores(self.vectorizer, self.weights, pairs)


def train_svm(corpus: Path, selection: str, settings: Svm, run: Run, out: Path) -> None:
    data = TrainingData.load(corpus, selection, run.fold)
    targets = [example.target for example in data.examples]
    if len(set(targets)) < 2:
        raise BiogleanError("an SVM needs two classes, but every training pair has the same relation")
    vectorizer = _vectorizer(settings.ngrams)
    matrix = vectorizer.fit_transform([example.pair for example in data.examples])  # (examples, features)
    trials = []
    for cost in settings.costs:
        # The seed only orders the steps of a convex optimisation.
        svm = LinearSVC(C=cost, class_weight="balanced", random_state=0).fit(matrix, targets)
        weights = {"idf": vectorizer.idf_, **_class_rows(svm, data.schema.classes)}
        trials.append((data.f1(_scores(vectorizer, weights, data.selection_pairs)), cost, weights))
        log.info("C %g: F1 %.2f on the selection split", cost, trials[-1][0])
    _, cost, weights = max(trials, key=lambda trial: trial[0])
    search = [{"cost": tried, "score": f1} for f1, tried, _ in trials]
    with atomic_folder(out) as draft:
        save_file(weights, draft / WEIGHTS)
        write_json(draft / _FEATURES, vectorizer.get_feature_names_out().tolist())
        described = settings.model_dump(mode="json")
        data.describe_model(draft, "svm", cost=cost, search=search, settings=described, provenance=run.provenance)


def _vectorizer(ngrams: int, vocabulary: list[str] | None = None) -> TfidfVectorizer:
    return TfidfVectorizer(analyzer=partial(features, ngrams=ngrams), vocabulary=vocabulary, sublinear_tf=True)


def _class_rows(svm: LinearSVC, classes: int) -> dict[str, np.ndarray]:
    """A row of weights for every class. The SVM has none for a class with no examples, and one for two classes."""
    slopes = np.zeros((classes, svm.n_features_in_), np.float32)
    biases = np.full(classes, -np.inf, np.float32)
    signs = np.array([-1, 1]) if len(svm.classes_) == 2 else np.ones(1)
    slopes[svm.classes_], biases[svm.classes_] = signs[:, None] * svm.coef_, signs * svm.intercept_
    return {"slopes": slopes, "biases": biases}


def _scores(vectorizer: TfidfVectorizer, weights: dict[str, np.ndarray], pairs: Sequence[Pair]) -> np.ndarray:
    """The softmax of the margins, (pairs, classes). It ranks pairs, but is no calibrated probability."""
    if not pairs:
        return np.zeros((0, len(weights["biases"])))
    odds = np.exp(vectorizer.transform(pairs) @ weights["slopes"].T + weights["biases"])
    return odds / odds.sum(1, keepdims=True)
