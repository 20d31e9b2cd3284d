import pytest

from bioglean.report.records import Scoring
from bioglean.scoring.counts import Counts, Score


@pytest.fixture
def scoring():
    """Make a scoring of one type from each document's (right, wrong, missed) counts."""

    def make(documents, corpus="chemprot", model="svm", task="relations", split="test", **fields):
        counts = {
            f"d{number}": {"A": Counts(right + missed, right, right + wrong, right)}
            for number, (right, wrong, missed) in enumerate(documents)
        }
        fields = {"steps": None, "seed": 1, "fold": None} | fields
        return Scoring(corpus, model, task, split, score=Score.from_documents(counts), **fields)

    return make
