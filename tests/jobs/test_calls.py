from pathlib import Path
from types import SimpleNamespace

import pytest
from snakemake.iocontainers import InputFiles, OutputFiles, Params, Wildcards

from bioglean.jobs.calls import call, run_of
from bioglean.neural.training.run import Run
from bioglean.neural.training.settings import Training

CALLED = {}


def train(corpus: Path, caches: list[Path], settings: Training, selection: str, run: Run, out: Path):
    CALLED.update(locals())


def test_a_function_gets_its_files_and_the_params_that_it_names_in_their_types(tmp_path, monkeypatch):
    monkeypatch.setattr("bioglean.jobs.calls.resolve_name", {"toy:train": train}.get)
    params = {"function": "toy:train", "code": "a", "device": "cpu", "selection": "dev", "unused": 1}
    job = SimpleNamespace(
        wildcards=Wildcards(fromdict={"run": "seed4-fold2"}),
        params=Params(fromdict=params | {"arguments": {"settings": {"epochs": 3}}}),
        input=InputFiles(fromdict={"corpus": str(tmp_path), "caches": str(tmp_path)}),
        output=OutputFiles(fromdict={"out": "results/cpu/a"}),
    )
    job.input._set_name("caches", 1, end=2)  # as Snakemake does for a list
    call(job)
    run = CALLED.pop("run")
    files = {"corpus": tmp_path, "caches": [tmp_path], "out": Path("results/cpu/a")}
    assert {**files, "settings": Training(epochs=3), "selection": "dev"} == CALLED
    assert (run.seed, run.fold, run.provenance["config"]["settings"]) == (4, 2, {"epochs": 3})

    job.params.arguments["setings"] = {}
    with pytest.raises(ValueError, match="setings"):
        call(job)


def test_a_checkpoint_belongs_to_its_seed_code_settings_and_inputs_but_to_no_device(tmp_path):
    def checkpoint(seed=1, data="x", **params):
        (tmp_path / "data").write_text(data)
        params = {"code": "a", "settings": {"width": 1}, "device": "cpu", "checkpoint_seconds": 1} | params
        job = SimpleNamespace(
            wildcards={}, params=params, input=[tmp_path / "data"], output=["results/mine/results/cpu/a/b"]
        )
        return run_of(job, seed).checkpoint

    assert checkpoint().parent == Path("results/mine/results/cpu/checkpoints/a/b")
    assert checkpoint() == checkpoint(device="cuda", checkpoint_seconds=2)
    others = [checkpoint(seed=2), checkpoint(code="b"), checkpoint(settings={"width": 2}), checkpoint(data="y")]
    assert len({checkpoint(), *others}) == 5
