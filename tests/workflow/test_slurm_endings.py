"""Jobs that end unseen, on a real scheduler that has no accounting and preempts."""

import os
import shutil
import subprocess
from pathlib import Path

import pytest
from slurm_profile import filled_profile
from workflow_runner import ROOT, Running, wait_until

SNAKEFILE = f"""
include: "{ROOT}/workflow/rules/cluster.smk"

rule work:
    output: "out"
    threads: 4
    resources: mem_mb=100, runtime=5, slurm_partition="cpu"
    shell: "touch began; while [ -e hold ]; do sleep 0.2; done; echo $SLURM_JOB_ID > out"
"""
SETTINGS = """
PreemptType=preempt/partition_prio
PreemptMode=CANCEL
PartitionName=urgent Nodes=ALL PriorityTier=9 State=UP
"""
#: squeue, which lists only the jobs that have not ended: what a poll sees once MinJobAge has passed.
FORGETFUL = """#!/bin/sh
'{squeue}' "$@" | grep -E '[|](PENDING|RUNNING|COMPLETING)$'
true
"""


def call(*command):
    return subprocess.run(command, check=True, capture_output=True, text=True).stdout.strip()


@pytest.fixture(scope="module")
def configure(slurm):
    """Gives a function that sets how long the scheduler remembers a job, and what it does with a preempted one."""
    settings = Path("/etc/slurm/slurm.conf")  # the fixture's own
    text = settings.read_text() + SETTINGS

    def configure(seconds=600, mode="CANCEL"):
        settings.write_text(text.replace("MinJobAge=600", f"MinJobAge={seconds}").replace("=CANCEL", f"={mode}"))
        call("scontrol", "reconfigure")

    return configure


@pytest.fixture
def start(slurm, tmp_path, monkeypatch):
    """Start the one job. The keywords name commands, and give the scripts that stand in for them."""

    def start(*arguments, **commands):
        for name, script in commands.items():
            (tmp_path / name).write_text(script.format(squeue=shutil.which("squeue")))
            (tmp_path / name).chmod(0o755)
        monkeypatch.setenv("PATH", str(tmp_path), prepend=os.pathsep)
        (tmp_path / "Snakefile").write_text(SNAKEFILE)
        arguments = [*arguments, *filled_profile(tmp_path), "--latency-wait", "1"]
        start.running = Running(tmp_path, *arguments, snakefile=tmp_path / "Snakefile")
        return start.running

    yield start
    start.running.kill()


def submitted(running):
    return [line.split("SLURM jobid ")[1].split()[0] for line in running.printed.splitlines() if "SLURM jobid" in line]


def finish(running):
    """The fault that these tests look for is a wait without end."""
    running.process.wait(timeout=600)
    return running.finish()


def preempted(start, folder):
    (folder / "hold").touch()
    running = start()
    running.wait_until((folder / "began").exists)
    call("sbatch", "--partition=urgent", "--mem=100", "--cpus-per-task=4", f"--chdir={folder}", "--wrap=rm hold")
    return running


@pytest.mark.slow
def test_a_job_that_is_preempted_and_requeued_is_waited_for(configure, start, tmp_path):
    configure(mode="REQUEUE")
    running = preempted(start, tmp_path)
    finish(running)
    (job,) = submitted(running)
    assert "Restarts=1" in call("scontrol", "show", "job", job)
    assert (tmp_path / "out").read_text().strip() == job


def test_a_job_that_is_preempted_and_not_requeued_is_submitted_again(configure, start, tmp_path, monkeypatch):
    configure()
    monkeypatch.setenv("SQUEUE_PARTITION", "urgent")  # a user's own filter hides nothing
    running = preempted(start, tmp_path)
    assert "was preempted, and not requeued" in finish(running)
    _, second = submitted(running)
    assert (tmp_path / "out").read_text().strip() == second


def test_of_jobs_that_leave_the_queue_unseen_one_that_never_began_is_tried_again_and_one_that_ended_is_kept(
    configure, start, tmp_path
):
    configure(seconds=2)
    (tmp_path / "out").write_text("of other settings")
    call("scontrol", "update", "PartitionName=cpu", "State=DOWN")
    running = start("--forceall", squeue=FORGETFUL)
    call("scancel", running.wait_until(lambda: submitted(running))[0])
    call("scontrol", "update", "PartitionName=cpu", "State=UP")
    assert finish(running).count("has left the queue") == 2
    _, second = submitted(running)
    assert (tmp_path / "out").read_text().strip() == second


def test_where_there_is_accounting_it_says_how_such_a_job_ended(start, tmp_path):
    """A script stands in for the accounting database."""
    call("scontrol", "update", "PartitionName=cpu", "State=DOWN")
    running = start("--retries", "0", squeue=FORGETFUL, sacct=f"#!/bin/sh\ncat '{tmp_path}/accounts'\n")
    (job,) = running.wait_until(lambda: submitted(running))
    (tmp_path / "accounts").write_text(f"{job}|CANCELLED by 1000\n")
    call("scancel", job)
    call("scontrol", "update", "PartitionName=cpu", "State=UP")
    wait_until(lambda: running.process.poll() is not None)
    assert "SLURM status is: 'CANCELLED'" in running.finish(succeeds=False)
