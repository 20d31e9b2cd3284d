"""Jobs that die. Each must end in the result of an unbroken run, or in a message and no result."""

import os
import random
import shutil
import signal
import subprocess
import time

import pytest
from workflow_runner import Running, snakemake, tiny_config

from bioglean.files import sha256

TRAINED = {
    "words": "embeddings/words",
    "charlm": "charlm/forward",
    "bilstm": "models/demo-chemprot/words/seed1",
    "finetuned": "models/demo-chemprot/minilm/seed1",
    "triggers": "tables/demo-ge11/diffusion/seed1",
    "arguments": "tables/demo-ge11/arguments/seed1",
    "fast": "models/demo-chemprot/fast/seed1",
    "fast-with-dev": "models/demo-chemprot/fast-with-dev/seed1",
    "refine": "models/demo-ge11/refine/seed1",
    "tagger": "models/demo-chemprot/tagger/seed1",
}
#: The others share their loop with one of these, and are left to `make test-slow`.
IN_EVERY_RUN = ("words", "bilstm")
QUICK = TRAINED["bilstm"]


@pytest.fixture(scope="module")
def config(tiny_encoder):
    return tiny_config(tiny_encoder)


@pytest.fixture(scope="module")
def unbroken(tmp_path_factory, config):
    folder = tmp_path_factory.mktemp("unbroken")
    targets = [f"results/demo/{TRAINED[name]}" for name in IN_EVERY_RUN]
    snakemake(folder, *targets, config=config | {"checkpoint_seconds": 3600})
    return folder


class Redo:
    """One output of the unbroken run, to be made again in a copy of its folder."""

    def __init__(self, unbroken, folder, config, output):
        if not (unbroken / "results/demo" / output).exists():
            snakemake(unbroken, f"results/demo/{output}", config=config | {"checkpoint_seconds": 3600})
        shutil.copytree(unbroken, folder, dirs_exist_ok=True)
        self.folder, self.config, self.target = folder, config, f"results/demo/{output}"
        self.output, self.checkpoints = folder / self.target, folder / "results/demo/checkpoints" / output
        self.expected = sha256(self.output)
        shutil.rmtree(self.output)

    def start(self, *arguments):
        return Running(self.folder, self.target, *arguments, config=self.config)

    def start_training(self):
        running = self.start()
        running.wait_until(lambda: any(self.checkpoints.glob("*.previous")))
        return running

    def assert_resumes(self, *arguments):
        printed = self.start(*arguments).finish()
        assert "resuming" in printed
        assert sha256(self.output) == self.expected
        assert not list(self.folder.rglob(".partial-*"))
        return printed


@pytest.fixture
def redo(unbroken, tmp_path, config):
    return lambda output=QUICK: Redo(unbroken, tmp_path, config, output)


@pytest.mark.parametrize("name", [r if r in IN_EVERY_RUN else pytest.param(r, marks=pytest.mark.slow) for r in TRAINED])
def test_killed_at_a_random_moment(redo, name):
    job = redo(TRAINED[name])
    running = job.start_training()
    time.sleep(random.Random(name).uniform(0, 0.4))
    running.kill()
    assert not job.output.exists()
    job.assert_resumes("--nolock")


def test_ctrl_c_and_then_a_truncated_checkpoint(redo):
    job = redo()
    running = job.start_training()
    os.killpg(running.process.pid, signal.SIGINT)
    printed = running.finish(succeeds=False)
    assert "interrupted; run the same command again" in printed
    assert "Traceback" not in printed
    assert not job.output.exists()

    latest = next(job.checkpoints.glob("*.previous")).with_suffix(".pt")
    latest.write_bytes(latest.with_suffix(".previous").read_bytes()[:1000])
    assert "is damaged" in job.assert_resumes()


@pytest.mark.slow
def test_a_second_run_is_refused_and_a_job_that_outlives_the_first_is_not_wasted(redo):
    job = redo()
    first = job.start_training()
    os.killpg(first.process.pid, signal.SIGSTOP)
    try:
        refusal = job.start().finish(succeeds=False)
        assert "Directory cannot be locked" in refusal
        assert "--unlock" in refusal
        first.process.kill()  # Snakemake alone
        job.start("--unlock").finish()
        second = job.start()
        second.wait_until(lambda: "waiting for a job of an earlier run" in second.printed)
    finally:
        os.killpg(first.process.pid, signal.SIGCONT)
    assert "resuming after the last epoch" in second.finish()
    assert sha256(job.output) == job.expected

    snakemake(job.folder, "results/demo/predictions/demo-chemprot/words/seed1/dev.jsonl", config=job.config)
    assert not job.checkpoints.exists()


def test_a_checkpoint_of_other_settings_is_not_used_and_a_nan_loss_stops_the_job(redo):
    job = redo()
    job.start_training().kill()
    training = {"optimizer": "sgd", "learning_rate": 1e38, "warmup_steps": 0}
    job.config = job.config | {"relations": job.config["relations"] | {"bilstm": {"training": training}}}
    printed = job.start("--nolock").finish(succeeds=False)
    assert "error: training diverged at step" in printed
    assert "resuming" not in printed
    assert "Traceback" not in printed
    assert not job.output.exists()


def test_a_full_disk(redo):
    job = redo()
    disk = job.output.parent
    if subprocess.run(["mount", "-t", "tmpfs", "-o", "size=8k", "tmpfs", disk], capture_output=True).returncode:
        pytest.skip("cannot mount a small disk")
    try:
        (disk / "other").write_bytes(bytes(4000))
        printed = job.start().finish(succeeds=False)
        assert f"error: [Errno 28] No space left on device: '{job.target}'" in printed
        assert "Traceback" not in printed
        assert list(disk.iterdir()) == [disk / "other"]
    finally:
        subprocess.run(["umount", disk], check=True)
    job.assert_resumes()


def test_a_job_that_must_use_a_gpu_and_finds_none_says_so(redo, monkeypatch):
    monkeypatch.setenv("CUDA_VISIBLE_DEVICES", "")
    job = redo()
    job.config = job.config | {"device": "cuda"}
    assert "error: `device` is cuda, but PyTorch" in job.start().finish(succeeds=False)
    assert not job.output.exists()
