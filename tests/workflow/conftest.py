import os
import shlex
import shutil
import subprocess

import pytest
from filelock import FileLock
from workflow_runner import wait_until

_CLIENTS = ("sbatch", "squeue", "scancel", "sinfo", "scontrol", "sacct", "sacctmgr", "sshare")


@pytest.fixture(scope="module")
def turn(tmp_path_factory):
    """A machine has room for one SLURM, so pytest's processes take turns."""
    with FileLock(tmp_path_factory.getbasetemp().parent / "slurm.lock"):
        yield


@pytest.fixture(scope="module")
def slurm(mirror, turn, tmp_path_factory):
    """A real one-node SLURM with two pretend GPUs. Its jobs have no network; Snakemake, the login node, has.

    Gives a function that returns the scheduler's record of each job that was submitted from a folder.
    """
    script, state = mirror.parent / "slurm-up.sh", tmp_path_factory.mktemp("slurm")
    if not (script.exists() and shutil.which("slurmctld") and os.geteuid() == 0):
        pytest.skip("needs root, Debian's slurm-wlm, munge and iproute2, and slurm-up.sh beside the mirror")
    if os.path.lexists("/etc/slurm/slurm.conf"):
        pytest.skip("this machine has a SLURM configuration already")
    (state / "bin").mkdir()
    for client in _CLIENTS:
        command = shlex.join(["nsenter", "--net=/run/netns/slurmtest", shutil.which(client)])
        (state / "bin" / client).write_text(f'#!/bin/sh\nexec {command} "$@"\n')
        (state / "bin" / client).chmod(0o755)

    def records(folder):
        lines = subprocess.check_output(["scontrol", "show", "job", "--oneliner"], text=True).splitlines()
        jobs = [dict(field.split("=", 1) for field in line.split() if "=" in field) for line in lines]
        return [job for job in jobs if job.get("WorkDir") == str(folder)]

    try:
        if subprocess.run(["bash", script, state]).returncode:
            pytest.skip("SLURM cannot start here")
        with pytest.MonkeyPatch.context() as patch:
            patch.setenv("PATH", str(state / "bin"), prepend=os.pathsep)
            wait_until(lambda: b"idle" in subprocess.run(["sinfo"], capture_output=True).stdout, pause=0.5)
            yield records
            subprocess.run(["scancel", "--me"])
    finally:
        subprocess.run(["bash", script, state, "down"])
