import gzip
from pathlib import Path

import numpy as np

from bioglean import corpora
from bioglean.corpora.prepare import prepare_corpus
from bioglean.corpora.splits import load_split
from bioglean.corpora.vocabularies.fetch import build_vocabularies
from bioglean.document import Document, Entity
from bioglean.models.linker.fitting import Example, fit
from bioglean.models.linker.learning import Seen, remember
from bioglean.models.linker.ranker import probabilities
from bioglean.models.linker.settings import Linker
from bioglean.models.linker.thresholds import Outcome, threshold
from bioglean.models.linker.training import train_linker
from bioglean.models.registry import load
from bioglean.neural.training.run import Run

DEMO = Path(corpora.__file__).parent / "demo"


def test_a_trained_linker_links_unseen_documents_and_knows_the_literatures_abbreviations(tmp_path):
    corpus, index, out = tmp_path / "demo-biored", tmp_path / "index", tmp_path / "linker"
    prepare_corpus("demo-biored", DEMO / "biored", corpus)
    build_vocabularies(index, DEMO)
    (tmp_path / "train-00000.txt.gz").write_bytes(gzip.compress(b"They had high blood pressure (HBP).\n"))
    train_linker([corpus], index, tmp_path, Linker(folds=2, steps=60), Run(), out)
    linker = load(out, vocabularies=index)
    gold = [e for d in load_split(corpus, "test") for e in d.entities if e.type in ("GENE", "CHEMICAL", "DISEASE")]
    bare = [
        Document(d.id, d.text, tuple(Entity(e.id, e.type, e.start, e.end, e.text) for e in d.entities if e in gold))
        for d in load_split(corpus, "test")
    ]
    found = [entity for document in linker.extract(bare) for entity in document.entities]
    assert len(gold) > 20 and [entity.refs for entity in found] == [entity.refs for entity in gold]
    assert linker._memories["DISEASE"].defined == {"hbp": {"MESH:D006973": 1}}


def test_a_ranker_learns_when_to_give_none():
    good, bad = np.array([[1], [0]], np.float32), np.zeros((2, 1), np.float32)
    weights = fit("x", [Example(good, [True, False]), Example(bad, [False, False])] * 200, 1, Linker(steps=60), 1)
    assert probabilities(weights, "x", good)[0] > 0.9 and probabilities(weights, "x", bad).sum() < 0.1


def test_the_threshold_parts_right_answers_from_wrong():
    found = [Outcome("c", "GENE", sure, worth > 0, worth) for sure, worth in [(0.9, 1), (0.85, 1), (0.52, -1)]]
    assert threshold(found, 0.5) == 0.55


def test_words_swap_only_as_far_as_they_keep_the_meaning():
    seen = [Seen("1", "", name, id) for name, id in [("failure renal", "A"), ("cyst renal", "B")]]
    swaps = remember(seen, {}, {"A": ["failure kidney"], "B": ["cyst kidney"], "C": ["failure heart"]}).swaps
    assert swaps["renal"] == {"kidney": 0.5}
