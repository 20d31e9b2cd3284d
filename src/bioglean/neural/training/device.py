"""Choosing the device and its precision."""

from contextlib import AbstractContextManager, nullcontext

import torch

from bioglean.errors import BiogleanError


def choose_device(name: str = "auto") -> torch.device:
    """`auto` is CUDA where there is one, else the CPU."""
    if name not in ("auto", "cpu", "cuda"):
        raise BiogleanError(f"the device must be auto, cpu or cuda, not {name!r}")
    if name == "auto":
        name = "cuda" if torch.cuda.is_available() else "cpu"
    if name == "cuda" and not torch.cuda.is_available():
        cause = "check nvidia-smi and the job's resources" if torch.version.cuda else "it is a build for the CPU only"
        raise BiogleanError(f"`device` is cuda, but PyTorch {torch.__version__} finds no GPU: {cause}")
    return torch.device(name)


def device_of(model: torch.nn.Module) -> torch.device:
    return next(model.parameters()).device


def training_dtype(device: torch.device) -> torch.dtype:
    """bfloat16 where the hardware itself multiplies in it. Else float16 on a GPU, and float32 on a CPU."""
    if device.type == "cuda":
        return torch.bfloat16 if torch.cuda.is_bf16_supported(including_emulation=False) else torch.float16
    return torch.bfloat16 if torch.cpu._is_avx512_bf16_supported() else torch.float32


def half_precision(model: torch.nn.Module, wanted: bool) -> AbstractContextManager[object]:
    """For prediction: float16 if the model is on CUDA."""
    return torch.autocast("cuda", torch.float16) if wanted and device_of(model).type == "cuda" else nullcontext()


def lstm_precision() -> torch.autocast:
    """For running an LSTM: on CUDA, autocast gives it float16 whatever was asked for, and small gradients vanish."""
    return torch.autocast("cuda", enabled=False)
