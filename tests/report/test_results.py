import pytest

from bioglean.report.bootstrap import paired_test
from bioglean.report.results import gather, rows
from bioglean.report.settings import Report


def results(scorings):
    return rows(gather(scorings, Report(bootstrap_samples=199)))


def test_f1_is_the_mean_over_folds_and_its_spread_is_over_seeds(scoring):
    (result,) = results(
        [
            scoring([(90, 0, 0)], seed=1, fold=1),  # 100
            scoring([(1, 1, 1)], seed=1, fold=2),  # 50; pooled with fold 1 it would be 98.9
            scoring([(1, 0, 3)], seed=2, fold=1),  # 40
            scoring([(1, 1, 1)], seed=2, fold=2),  # 50
        ]
    )
    assert (result.precision, result.recall, result.f1) == pytest.approx((75, 56.25, 60))
    assert result.spread == pytest.approx((75 - 45) / 2**0.5)
    assert result.interval == pytest.approx((60, 60))  # one document a fold leaves nothing to resample


def test_each_corpus_is_reported_on_its_last_split(scoring):
    scorings = [scoring([(1, 0, 0)], split=split) for split in ("test", "dev")]
    scorings += [scoring([(1, 0, 0)], corpus="ge11", split=split) for split in ("dev", "tune")]
    assert [(r.corpus, r.split) for r in results(scorings)] == [("chemprot", "test"), ("ge11", "dev")]


def test_pairing_shows_a_small_steady_gain_that_the_intervals_hide(scoring):
    found = [0, 19, 2, 17, 5, 12, 1, 18]
    worse, better = results(
        [scoring([(n + gain, 0, 20 - n - gain) for n in found], model=f"m{gain}") for gain in (0, 1)]
    )
    assert better.interval[0] < worse.f1 < better.f1 < worse.interval[1]
    test = paired_test(better.resampled, worse.resampled, 0.95)
    assert test.low > 0
    assert test.p == pytest.approx(2 / 200)
