"""Run as a module, it prints the most 8-bit operations a second that ONNX Runtime does on one of these cores."""

from itertools import product
from pathlib import Path
from tempfile import TemporaryDirectory
from timeit import repeat

import numpy as np
import onnx
from onnx import TensorProto, helper, numpy_helper

from bioglean.neural.runtime.session import Session

_MATRICES, _ROWS = [(384, 1536), (1536, 384), (1024, 1024)], (36, 144, 768)


def rate(rows: int, shape: tuple[int, int]) -> float:
    """Of a bare product with a matrix of this shape, at the best of several tries."""
    random = np.random.default_rng(0)
    graph = helper.make_graph(
        [helper.make_node("MatMulInteger", ["x", "matrix"], ["y"])],
        "product",
        [helper.make_tensor_value_info("x", TensorProto.UINT8, [rows, shape[0]])],
        [helper.make_tensor_value_info("y", TensorProto.INT32, None)],
        [numpy_helper.from_array(random.integers(-63, 64, shape, np.int8), "matrix")],
    )
    with TemporaryDirectory() as scratch:
        model = helper.make_model(graph, opset_imports=[helper.make_opsetid("", 20)], ir_version=9)
        onnx.save(model, path := Path(scratch, "product.onnx"))
        session = Session(path)
    feed = {"x": random.integers(0, 256, (rows, shape[0]), np.uint8)}
    return 2 * rows * shape[0] * shape[1] / min(repeat(lambda: session.run(feed), number=1, repeat=30))


if __name__ == "__main__":
    print(max(rate(*each) for each in product(_ROWS, _MATRICES)))
