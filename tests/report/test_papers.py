import pytest

from bioglean.report import papers


def test_quoted_figures_agree_with_each_other():
    """F1 is the harmonic mean of the other two, which catches a mistyped digit. GAD's are means over folds."""
    for table in (papers.RELATIONS["chemprot"], *papers.EVENTS.values()):
        for precision, recall, f1 in table.values():
            assert 2 / (1 / precision + 1 / recall) == pytest.approx(f1, abs=0.02)
