"""Merges a tuned low-rank change (LoRA) into the encoder's ONNX graph."""

from collections.abc import Mapping
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from ttwcore._hearing.embedding import Floats

if TYPE_CHECKING:
    from onnx import GraphProto


def with_low_rank(model_file: Path, tensors: Mapping[str, Floats]) -> bytes:
    """The 8-bit model, with `L.down @ L.up` added to the weights of each layer `L` in `tensors`.

    A changed layer computes in floats, because rounding its inputs to 8 bits costs accuracy.
    """
    from onnx import load_model_from_string
    from onnx.helper import make_node
    from onnx.numpy_helper import from_array, to_array

    model = load_model_from_string(model_file.read_bytes())
    nodes = {node.name: node for node in model.graph.node}
    stored = {tensor.name: tensor for tensor in model.graph.initializer}
    for layer in sorted(name.removesuffix(".up") for name in tensors if name.endswith(".up")):
        path = "/" + layer.replace(".", "/").replace("layer/", "layer.")
        source, matrix = (
            name.removesuffix("_quantized") for name in nodes[f"{path}/MatMul_quant"].input[:2]
        )
        steps, zero, scale = (
            to_array(stored[f"{matrix}_{part}"]) for part in ("quantized", "zero_point", "scale")
        )
        change = np.einsum("ir,ro->io", tensors[f"{layer}.down"], tensors[f"{layer}.up"])
        weights = (steps.astype(np.float32) - zero) * scale + change
        model.graph.initializer.append(from_array(weights, matrix))
        last = nodes[f"{path}/MatMul_quant_output_scale_mul"]
        last.CopyFrom(make_node("MatMul", [source, matrix], list(last.output), f"{path}/MatMul"))
    _drop_unused(model.graph)
    serialized: bytes = model.SerializeToString()
    return serialized


def _drop_unused(graph: "GraphProto") -> None:
    needed = {output.name for output in graph.output}
    for at in reversed(range(len(graph.node))):
        if needed.isdisjoint(graph.node[at].output):
            del graph.node[at]
        else:
            needed.update(graph.node[at].input)
    for at in reversed(range(len(graph.initializer))):
        if graph.initializer[at].name not in needed:
            del graph.initializer[at]
