"""Choosing the device and its precision."""

from contextlib import AbstractContextManager

import torch

from bioglean.errors import BiogleanError
from bioglean.neural.training.settings import Training

#: PyPI's PyTorch is built for CUDA 13, which needs a recent driver and has no kernels below compute capability 7.5.
#: The builds for CUDA 12.6 have them, and end with 2.14.
_OLDER_BUILD = 'pip install --force-reinstall "torch<2.15" --index-url https://download.pytorch.org/whl/cu126'


def choose_device(name: str = "auto") -> torch.device:
    """`auto` is CUDA where there is one, else the CPU."""
    if name not in ("auto", "cpu", "cuda"):
        raise BiogleanError(f"the device must be auto, cpu or cuda, not {name!r}")
    if name == "cpu" or (name == "auto" and not torch.cuda.is_available()):
        return torch.device("cpu")
    if not torch.cuda.device_count():
        cause = "check nvidia-smi and the job's resources" if torch.version.cuda else "it is a build for the CPU only"
        raise BiogleanError(f"`device` is cuda, but PyTorch {torch.__version__} finds no GPU: {cause}")
    check_gpu()
    return torch.device("cuda")


def check_gpu() -> None:
    """Run one kernel. PyTorch counts a GPU that it cannot use, and would fail only once the work has begun."""
    try:
        torch.ones(1, device="cuda").item()
    except RuntimeError as error:
        cause = str(error).partition("\n")[0]
        if "no kernel image" in cause:
            cause = f"it has no kernels for the {torch.cuda.get_device_name()}"
            too_new = torch.cuda.get_device_capability() >= (7, 5)
            remedy = "Install a build for it from https://pytorch.org" if too_new else f"Run `{_OLDER_BUILD}`"
        elif "too old" in cause:
            cause, remedy = "the NVIDIA driver is too old for it", f"Run `{_OLDER_BUILD}`"
        else:
            remedy = "Check nvidia-smi"
        build = f"PyTorch {torch.__version__}, built for CUDA {torch.version.cuda}"
        raise BiogleanError(f"{build}, cannot use the GPU: {cause}. {remedy}, or choose the device cpu") from None


def device_of(model: torch.nn.Module) -> torch.device:
    return next(model.parameters()).device


def as_in_training(model: torch.nn.Module, settings: Training) -> torch.autocast:
    """bfloat16 where the hardware itself multiplies in it. Else float16 on a GPU, and float32 on a CPU."""
    if (kind := device_of(model).type) == "cuda":
        fastest = torch.bfloat16 if torch.cuda.is_bf16_supported(including_emulation=False) else torch.float16
    else:
        fastest = torch.bfloat16 if torch.cpu._is_avx512_bf16_supported() else torch.float32
    dtype = fastest if settings.precision == "auto" else torch.float32
    return torch.autocast(kind, dtype, enabled=dtype is not torch.float32)


def half_precision(model: torch.nn.Module, wanted: bool) -> AbstractContextManager[object]:
    """For prediction: float16 if the model is on CUDA."""
    return torch.autocast("cuda", torch.float16) if wanted and device_of(model).type == "cuda" else full_precision()


def full_precision() -> AbstractContextManager[object]:
    """For prediction in float32. Otherwise cuDNN runs LSTMs and convolutions in TF32, which keeps three digits."""
    return torch.backends.cudnn.flags(enabled=True, allow_tf32=False)


def lstm_precision() -> torch.autocast:
    """For running an LSTM: on CUDA, autocast gives it float16 whatever was asked for, and small gradients vanish."""
    return torch.autocast("cuda", enabled=False)
