"""The GPUs are pretended: PyTorch's count of them is replaced, and so is the one kernel that tries them."""

import os
import tempfile
from contextlib import ExitStack

import pytest
import torch

from bioglean.errors import BiogleanError
from bioglean.jobs import locks
from bioglean.jobs.gpus import own_gpu
from bioglean.neural.training.device import choose_device

NO_KERNEL = "CUDA error: no kernel image is available for execution on the device\nCompile with…"


class WaitedError(Exception):
    pass


@pytest.fixture
def start(monkeypatch, tmp_path):
    """Start a job on a machine with two GPUs, and give those that it sees. It lasts until `start.jobs` is closed."""

    def wait(seconds):
        raise WaitedError

    def start(wanted=True, found=2, fault=None, **environment):
        def kernel(*_, device):
            if fault:
                raise RuntimeError(fault)
            return torch.zeros(1)

        monkeypatch.setattr(torch, "ones", kernel)
        monkeypatch.setattr(os, "environ", environment)
        monkeypatch.setattr(torch.cuda, "device_count", lambda: found)
        start.jobs.enter_context(own_gpu(wanted))
        return environment["CUDA_VISIBLE_DEVICES"]

    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    monkeypatch.setattr(locks.time, "sleep", wait)
    with ExitStack() as start.jobs:
        yield start


def test_each_job_gets_its_own_and_one_too_many_waits(start):
    assert [start(), start()] == ["0", "1"]
    with pytest.raises(WaitedError):
        start()
    start.jobs.close()
    assert start() == "0"


def test_the_choice_is_among_those_made_visible(start):
    assert [start(CUDA_VISIBLE_DEVICES="3, MIG-GPU-a/1/0") for _ in range(2)] == ["3", "MIG-GPU-a/1/0"]


def test_allocations_that_each_call_their_gpu_0_do_not_compete(start):
    assert [start(found=1, CUDA_VISIBLE_DEVICES="0", SLURM_JOB_ID=job) for job in "78"] == ["0", "0"]
    with pytest.raises(WaitedError):
        start(found=1, CUDA_VISIBLE_DEVICES="0", SLURM_JOB_ID="7")


def test_a_cpu_job_sees_none_and_holds_none(start):
    assert [start(wanted=False), start()] == ["", "0"]


def test_an_assigned_gpu_that_pytorch_cannot_use_is_reported(start, caplog):
    assert start(found=0, CUDA_VISIBLE_DEVICES="1") == ""
    assert "CUDA_VISIBLE_DEVICES is 1, but PyTorch finds no GPU" in caplog.text


@pytest.mark.parametrize(
    ("fault", "name", "capability", "said"),
    [
        (NO_KERNEL, "Tesla V100", (7, 0), r"no kernels for the Tesla V100\. Run `pip install .*/whl/cu126`"),
        (NO_KERNEL, "B200", (10, 0), r"no kernels for the B200\. Install a build for it"),
        ("The NVIDIA driver on your system is too old (found version 12020).", "", (), r"driver is too old.*cu126"),
        ("CUDA error: out of memory\nMore.", "", (), r"out of memory\. Check nvidia-smi"),
    ],
)
def test_a_gpu_that_this_pytorch_cannot_run_on_fails_before_the_work(start, monkeypatch, fault, name, capability, said):
    monkeypatch.setattr(torch.cuda, "get_device_name", lambda: name)
    monkeypatch.setattr(torch.cuda, "get_device_capability", lambda: capability)
    monkeypatch.setattr(torch.cuda, "is_available", lambda: True)
    with pytest.raises(BiogleanError, match=said):
        start(fault=fault)
    with pytest.raises(BiogleanError, match=said):
        choose_device("auto")
    assert choose_device("cpu").type == "cpu"
