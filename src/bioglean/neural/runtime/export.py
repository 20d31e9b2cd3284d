"""Writing a network as an ONNX graph."""

import io
import warnings
from collections.abc import Sequence
from pathlib import Path
from typing import TypeVar

import onnx
import torch
from torch import nn

from bioglean.neural.runtime.quantise import Feed, quantise

_OPSET = 20  # the first with GELU as one operator
_TYPICAL = 200
T = TypeVar("T")


def export(network: nn.Module, example: Feed, outputs: int = 1) -> onnx.ModelProto:
    """Trace `network(*example.values())`, which is on the CPU. Every axis of every input may then have any length."""
    axes = {name: {axis: f"{name}{axis}" for axis in range(value.ndim)} for name, value in example.items()}
    with warnings.catch_warnings(action="ignore"), torch.no_grad():
        torch.onnx.export(
            network.eval(),
            tuple(map(torch.tensor, example.values())),
            traced := io.BytesIO(),  # type: ignore[arg-type]
            input_names=list(example),
            output_names=["output", *(f"output{number}" for number in range(1, outputs))],
            dynamic_axes=axes,
            opset_version=_OPSET,
            dynamo=False,
        )
    return onnx.load_from_string(traced.getvalue())


def export_int8(network: nn.Module, feeds: Sequence[Feed], path: Path) -> None:
    """The linear layers below an attribute named `encoder` are quantised, to suit `feeds`, and LSTMs plainly."""
    model = export(network, feeds[0])
    quantise(model, lambda name: "/encoder/" in name, feeds)
    write_rounded(model, path)


def write_rounded(model: onnx.ModelProto, path: Path, kinds: Sequence[str] = ("LSTM",)) -> None:
    """With these kinds of operator in 8 bits, by ONNX Runtime's own quantiser."""
    from onnxruntime.quantization import quantize_dynamic  # slow to import

    if not any(node.op_type in kinds for node in model.graph.node):
        path.write_bytes(model.SerializeToString())
        return
    # Weights get 7 bits: without VNNI, a CPU's 8-bit multiplication saturates on the full range.
    floats = {"DefaultTensorType": onnx.TensorProto.FLOAT}  # it cannot infer what a fused operator gives
    quantize_dynamic(model, path, list(kinds), per_channel=True, reduce_range=True, extra_options=floats)


def typical(examples: Sequence[T]) -> Sequence[T]:
    """An even spread of the training data, enough to quantise by."""
    return examples[:: 1 + len(examples) // _TYPICAL]
