from bioglean.report.metrics import write_metrics
from bioglean.report.records import write_scorings


def test_rows_are_in_numeric_order_with_empty_cells_where_nothing_applies(scoring, tmp_path):
    write_scorings(tmp_path / "a.json", [scoring([(1, 0, 2)], "ge11", "diffusion", "events", "dev", steps=10)])
    write_scorings(tmp_path / "b.json", [scoring([(0, 0, 2)], "ge11", "diffusion", "events", "dev", steps=2)])
    write_scorings(tmp_path / "c.json", [scoring([(3, 1, 0)], "gad", seed=0, fold=fold) for fold in (10, 9)])
    write_metrics(sorted(tmp_path.iterdir()), tmp_path / "metrics.tsv")
    assert (tmp_path / "metrics.tsv").read_bytes().decode().split("\n") == [
        "corpus\tmodel\ttask\tsplit\tsteps\tseed\tfold\tprecision\trecall\tf1",
        "gad\tsvm\trelations\ttest\t\t0\t9\t75.00\t100.00\t85.71",
        "gad\tsvm\trelations\ttest\t\t0\t10\t75.00\t100.00\t85.71",
        "ge11\tdiffusion\tevents\tdev\t2\t1\t\t0.00\t0.00\t0.00",
        "ge11\tdiffusion\tevents\tdev\t10\t1\t\t100.00\t33.33\t50.00",
        "",
    ]


def test_a_run_with_no_scorings_has_only_the_header(tmp_path):
    write_metrics([], tmp_path / "metrics.tsv")
    assert (tmp_path / "metrics.tsv").read_text().count("\n") == 1
