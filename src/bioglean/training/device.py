"""Choosing the device and its precision."""

import torch

from bioglean.errors import BiogleanError


def choose_device(name: str = "auto") -> torch.device:
    """`auto` is CUDA where there is one, else the CPU."""
    if name not in ("auto", "cpu", "cuda"):
        raise BiogleanError(f"the device must be auto, cpu or cuda, not {name!r}")
    if name == "auto":
        name = "cuda" if torch.cuda.is_available() else "cpu"
    if name == "cuda" and not torch.cuda.is_available():
        raise BiogleanError("the device is set to cuda, but PyTorch finds no GPU")
    return torch.device(name)


def device_of(model: torch.nn.Module) -> torch.device:
    return next(model.parameters()).device


def has_bfloat16(device: torch.device) -> bool:
    """Whether the hardware multiplies in bfloat16 itself; emulated, it is slower than float32."""
    if device.type == "cuda":
        return torch.cuda.is_bf16_supported(including_emulation=False)
    return device.type == "cpu" and bool(torch.cpu._is_avx512_bf16_supported())


def lstm_precision() -> torch.autocast:
    """For running an LSTM: on CUDA, autocast gives it float16 whatever was asked for, and small gradients vanish."""
    return torch.autocast("cuda", enabled=False)
