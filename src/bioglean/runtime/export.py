"""Writing a network as an ONNX graph whose encoder multiplies in 8 bits."""

import logging
import warnings
from collections.abc import Mapping
from pathlib import Path

import onnx
import torch
from onnxruntime.quantization import QuantType, quantize_dynamic
from torch import Tensor, nn

from bioglean.files import atomic

_OPSET = 20  # the first with GELU as one operator


def export_int8(network: nn.Module, example: Mapping[str, Tensor], path: Path) -> None:
    """Trace `network(*example.values())`, which is on the CPU. Every axis of every input may then have any length.

    The linear layers below an attribute named `encoder` are quantised. The rest is little work, and stays exact.
    """
    axes = {name: {axis: f"{name}{axis}" for axis in range(value.dim())} for name, value in example.items()}
    with atomic(path) as draft, warnings.catch_warnings(action="ignore"), torch.no_grad():
        traced = draft.with_name("traced.onnx")
        torch.onnx.export(
            network.eval(),
            tuple(example.values()),
            traced,
            input_names=list(example),
            output_names=["output"],
            dynamic_axes=axes,
            opset_version=_OPSET,
            dynamo=False,
        )
        graph = onnx.load(traced)
        inside = [node.name for node in graph.graph.node if node.op_type == "MatMul" and "/encoder/" in node.name]
        logging.disable(logging.WARNING)  # the quantiser advises a preprocessing step that gains nothing here
        try:
            # 7 bits of each weight: without VNNI, the CPU's 8-bit multiplication saturates on the full range.
            quantize_dynamic(
                graph, draft, ["MatMul"], True, reduce_range=True, weight_type=QuantType.QInt8, nodes_to_quantize=inside
            )
        finally:
            logging.disable(logging.NOTSET)
