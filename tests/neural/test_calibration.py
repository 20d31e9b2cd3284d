import numpy as np
import pytest

from bioglean.neural.runtime.calibration import Calibration, Judged


def test_the_best_f1_counts_gold_that_was_never_a_candidate():
    judged = Judged(np.array([0.0, 3, 2, 1]), np.array([False, True, False, True]), gold=3)
    assert judged.best_f1 == pytest.approx(200 * 2 / (3 + 3))


def test_an_overconfident_model_gets_its_true_chances_back():
    rng = np.random.default_rng(0)
    logits = rng.normal(0, 6, 20_000)
    right = rng.random(len(logits)) < 1 / (1 + np.exp(-(logits / 3 - 1)))
    judged = Judged(logits, right, right.sum())
    calibration = Calibration.fit(judged)
    assert calibration.scores(np.array([3.0, 9.0])) == pytest.approx([0.5, 0.881], abs=0.02)
    kept = calibration.scores(logits) >= calibration.threshold
    assert 200 * right[kept].sum() / (kept.sum() + right.sum()) == pytest.approx(judged.best_f1, abs=0.2)


@pytest.mark.parametrize("right", [False, True])
def test_candidates_of_one_class_still_give_rising_scores(right):
    low, high = Calibration.fit(Judged(np.zeros(4), np.full(4, right), 4)).scores(np.array([-1.0, 1.0]))
    assert 0 < low < high < 1
