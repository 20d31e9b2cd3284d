from pathlib import Path
from types import SimpleNamespace

from bioglean.neural.training.run import run_of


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
