import shutil

from workflow_runner import snakemake

from bioglean.corpora.registry import CORPORA


def test_a_misspelt_key_is_refused_by_name(tmp_path):
    output = snakemake(tmp_path, config={"events": {"stepz": [1]}}, succeeds=False)
    assert "config: events.stepz: unknown key; did you mean steps?" in output
    assert "Traceback" not in output


def test_a_wrong_checksum_stops_the_job_and_leaves_nothing(tmp_path):
    shutil.copytree(CORPORA["demo-gad"].demo, tmp_path / "mirror/gad")
    config = {"preset": "cpu", "mirror": "mirror"}
    output = snakemake(tmp_path, "results/cpu/downloads/gad", config=config, succeeds=False)
    message = "mirror/gad/1/test.tsv: wrong checksum"
    assert message in output
    assert message in (tmp_path / "results/cpu/logs/downloads/gad.log").read_text()
    assert "Traceback" not in output
    assert not list((tmp_path / "results/cpu").glob("downloads/*"))
