from statistics import fmean

import numpy as np
import pytest

from bioglean.report.bootstrap import interval, paired_test, resampled_f1


def slow_f1(rows):
    gold, gold_match, answer, answer_match = (sum(column) for column in zip(*rows, strict=True))
    if not gold_match or not answer_match:
        return 0.0
    return 200 / (gold / gold_match + answer / answer_match)


def test_resampling_agrees_with_plain_loops():
    made_up = np.random.default_rng(1)
    folds = []
    for documents in (3, 7):
        gold, answer = made_up.integers(3, size=(2, 2, documents))
        folds.append(
            np.stack([gold, made_up.integers(gold + 1), answer, made_up.integers(answer + 1)], -1).astype(float)
        )

    rng, by_fold = np.random.default_rng(5), []
    for fold in folds:
        draws = [rng.integers(fold.shape[1], size=fold.shape[1]) for _ in range(620)]
        by_fold.append([fmean(slow_f1([seed[at] for at in draw]) for seed in fold) for draw in draws])

    assert resampled_f1(folds, 620, seed=5) == pytest.approx([fmean(pair) for pair in zip(*by_fold, strict=True)])


def test_interval_is_the_binomial_one_when_f1_is_an_accuracy():
    counts = np.array([[[1, 1, 1, 1]] * 320 + [[1, 0, 1, 0]] * 80], dtype=float)
    half_width = 1.96 * 100 * (0.8 * 0.2 / 400) ** 0.5
    assert interval(resampled_f1([counts], 4000, 0), 0.95) == pytest.approx((80 - half_width, 80 + half_width), abs=0.4)


def test_equal_systems_do_not_differ():
    scores = np.linspace(0, 100, 199)
    test = paired_test(scores + 1e-13, scores, 0.95)
    assert (test.low, test.high, test.p) == (0, 0, 1)


@pytest.mark.parametrize(("against", "p"), [(0, 0.01), (9, 0.1)])
def test_p_is_twice_the_rarer_side_and_never_zero(against, p):
    differences = np.array([-1.0] * against + [1.0] * (199 - against))
    assert paired_test(differences, np.zeros(199), 0.95).p == pytest.approx(p)
    assert paired_test(np.zeros(199), differences, 0.95).p == pytest.approx(p)
