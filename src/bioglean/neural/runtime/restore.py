"""A network's weights from its export, so that a packed model can be trained on, or run in PyTorch."""

import re
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

import numpy as np
import onnx
import torch
from onnx.numpy_helper import to_array

from bioglean.errors import InputError
from bioglean.neural.manifest import WEIGHTS
from bioglean.neural.runtime.session import stored_graph
from bioglean.neural.training.weights import load_weights

_GATES = [0, 2, 3, 1]  # ONNX has an LSTM's gates as input, output, forget and cell; PyTorch has the output gate last
Arrays = dict[str, np.ndarray]


def fill(
    network: torch.nn.Module, folder: Path, device: torch.device, exports: Mapping[str, str], unused: Sequence[str] = ()
) -> None:
    """As `load_weights`, but a packed model's come from its `exports`: their files, and the prefixes of their names.

    Weights with the prefixes `unused` serve only in training, so no export has them, and they stay as they are.
    """
    if (folder / WEIGHTS).exists():
        load_weights(network, folder, device)
        return
    kept = {name: weights for name, weights in network.state_dict().items() if name.startswith(tuple(unused))}
    try:
        network.load_state_dict(kept | exported_weights(folder, exports))
    except (OSError, RuntimeError) as error:
        raise InputError(folder, f"cannot restore the weights from the exports: {error}") from None
    network.to(device).eval()


def exported_weights(folder: Path, exports: Mapping[str, str]) -> dict[str, torch.Tensor]:
    """By PyTorch's names. Those that were quantised come back as they were rounded."""
    graphs = ((prefix, onnx.load_from_string(stored_graph(folder / file)).graph) for file, prefix in exports.items())
    return {prefix + name: torch.tensor(array) for prefix, graph in graphs for name, array in _weights(graph).items()}


def _weights(graph: onnx.GraphProto) -> Arrays:
    arrays = {tensor.name: to_array(tensor) for tensor in graph.initializer}
    # Equal weights are stored once, and the others' names are copies.
    arrays |= {n.output[0]: arrays[n.input[0]] for n in graph.node if n.op_type == "Identity" and n.input[0] in arrays}
    for name in [name.removesuffix("_quantized") for name in arrays if name.endswith("_quantized")]:
        integers, zero, scale = (arrays.pop(f"{name}_{part}") for part in ("quantized", "zero_point", "scale"))
        values = (integers.astype(np.float32) - zero) * scale  # as ONNX Runtime's own quantiser stores the tagger's
        # A layer has a scale for each output. The quantiser's later versions add to the name of what they transpose.
        arrays[name.removesuffix("_Transposed")] = values.swapaxes(-1, -2) if scale.ndim else values
    makers = {node.output[0]: node for node in graph.node}
    named = {name: array for name, array in arrays.items() if not re.search("/|::|_Transposed$", name)}
    return named | dict(found for node in graph.node for found in _layer(node, arrays, makers))


def _layer(
    node: onnx.NodeProto, arrays: Arrays, makers: Mapping[str, onnx.NodeProto]
) -> Iterator[tuple[str, np.ndarray]]:
    """The weights that exporting renamed. A node's name is the path of its module, and a bias keeps its own."""
    if node.op_type in ("MatMulInteger", "QAttention") and node.input[0].endswith("/bytes"):
        smoothing = arrays[node.input[0].removesuffix("bytes") + "smoothing"]
        for name in makers[node.input[1]].input if node.op_type == "QAttention" else node.input[1:2]:
            out = name.removesuffix("/weights")
            yield f"{_module(out)}.weight", arrays[name].T * arrays[f"{out}/steps"][:, None] * smoothing
    elif node.op_type == "Add" and (product := makers.get(node.input[1])) and product.op_type == "MatMul":
        if node.input[0].endswith(".bias"):
            yield node.input[0].removesuffix("bias") + "weight", arrays[product.input[1]].T
    elif node.op_type == "MatMul" and (name := node.input[1].removesuffix("_Transposed")).endswith(".weight"):
        yield name, arrays[node.input[1]].T  # the quantiser turns a Gemm into this, even if it stays exact
    elif node.op_type in ("LSTM", "DynamicQuantizeLSTM"):
        inputs, states, biases = (arrays[name.removesuffix("_quantized")][0] for name in node.input[1:4])
        names = "weight_ih", "weight_hh", "bias_ih", "bias_hh"
        for name, array in zip(names, [inputs, states, *np.split(biases, 2)], strict=True):
            yield f"{_module(node.name)}.{name}_l0", np.concatenate([np.split(array, 4)[gate] for gate in _GATES])


def _module(name: str) -> str:
    return ".".join(name.split("/")[1:-1])
