from pathlib import Path

import pytest
import yaml
from snakemake.cli import get_argument_parser

from bioglean.cli import snakemake_command
from bioglean.errors import InputError
from bioglean.jobs.config import load_config
from bioglean.jobs.runs import PRESET_FILES
from bioglean.jobs.starter import commented_config, write_starter

CONFIG, PROFILE = Path("bioglean.yaml"), Path("profiles/slurm/config.yaml")


@pytest.fixture(autouse=True)
def _elsewhere(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize("preset", PRESET_FILES)
def test_it_holds_the_presets_values_and_not_this_machines_mirror(preset, monkeypatch):
    monkeypatch.setenv("BIOGLEAN_MIRROR", "here")
    text = commented_config(preset)
    assert "# Every classifier and event model is trained once for each.\nseeds: [1" in text
    assert yaml.safe_load(text) == load_config({"preset": preset}).model_dump(mode="json") | {"mirror": None}


def test_it_replaces_nothing():
    CONFIG.write_text("mine")
    with pytest.raises(InputError, match=r"bioglean\.yaml: this exists already"):
        write_starter(CONFIG, "cpu", slurm=False)
    assert write_starter(CONFIG, "cpu", slurm=True) == [PROFILE]
    assert (CONFIG.read_text(), yaml.safe_load(PROFILE.read_text())["executor"]) == ("mine", "slurm")


@pytest.mark.parametrize(
    ("preset", "arguments", "read"),
    [(None, [], "bioglean.yaml"), ("cpu", [], "cpu.yaml"), (None, ["--configfile", "other.yaml"], "other.yaml")],
)
def test_run_reads_it_unless_given_another(preset, arguments, read):
    write_starter(CONFIG, "demo", slurm=False)
    parsed = get_argument_parser().parse_args(snakemake_command(preset, arguments)[3:])
    assert [Path(path).name for path in parsed.configfile] == [read]
