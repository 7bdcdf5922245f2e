"""Writes a Llama-shaped model as a quantised ONNX graph. ONNX Runtime's own builder needs torch.

The graph has the inputs and outputs that its builder gives, so ONNX Runtime GenAI runs it too.
"""

from functools import reduce
from pathlib import Path
from typing import Any

import ml_dtypes  # noqa: F401  (teaches numpy bfloat16)
import numpy as np
import onnx
from onnx import TensorProto, helper, numpy_helper
from safetensors.numpy import load_file

from ttwcli._serving.shape import GRAPH, Shape
from ttwcore.contracts.base import BadInput

QUANTISATION = "q8_0"
MIXED = 64
"""So many neighbouring channels are mixed before rounding."""
_MIDDLE, _STEPS = 128, 127
_CONTRIB = "com.microsoft"


def _hadamard() -> Any:
    """It is its own inverse."""
    pair = np.array([[1, 1], [1, -1]], np.float32) / np.float32(np.sqrt(2))
    return reduce(np.kron, [pair] * (MIXED.bit_length() - 1))


class _Graph:
    def __init__(self, weights: dict[str, Any], shape: Shape) -> None:
        self._weights, self._shape = weights, shape
        self.nodes: list[onnx.NodeProto] = []
        self.tensors: list[TensorProto] = []
        self._in_blocks = self.constant(np.array([0, 0, -1, MIXED]))
        self._in_tokens = self.constant(np.array([0, 0, -1]))
        self._mixer, self._last = self.constant(_hadamard()), self.constant(np.array([-1]))
        self._step = self.constant(np.array(1 / _STEPS, np.float32))
        self._middle = self.constant(np.array(_MIDDLE, np.uint8))

    def constant(self, value: Any) -> str:
        self.tensors.append(numpy_helper.from_array(value, f"w{len(self.tensors)}"))
        return str(self.tensors[-1].name)

    def node(self, kind: str, *inputs: str, more: tuple[str, ...] = (), **settings: Any) -> str:
        out = f"n{len(self.nodes)}"
        self.nodes.append(helper.make_node(kind, inputs, [out, *more], **settings))
        return out

    def linear(self, x: str, *names: str) -> str:
        """In 8-bit integers, which a CPU multiplies more than twice as fast as scaled blocks.

        A few channels are far larger than the rest, and rounding would flatten all others. So a
        Hadamard matrix first spreads them, in the input and the weights alike. Each token has its
        own scale, so no row of a batch can sway another.
        """
        matrix = np.concatenate([self._weights[f"{name}.weight"] for name in names])
        matrix = (matrix.astype(np.float32).reshape(-1, MIXED) @ _hadamard()).reshape(matrix.shape)
        scales = np.abs(matrix).max(axis=1).clip(1e-12) / _STEPS
        steps = (np.rint(matrix.T / scales) + _MIDDLE).astype(np.uint8)
        x = self.node("MatMul", self.node("Reshape", x, self._in_blocks), self._mixer)
        x = self.node("Reshape", x, self._in_tokens)
        peak = self.node("ReduceMax", self.node("Abs", x), self._last)
        x = self.node("QuantizeLinear", self.node("Div", x, peak), self._step, self._middle)
        inputs = x, self.constant(steps), self._step, self.constant(scales)
        x = self.node("MatMulIntegerToFloat", *inputs, self._middle, self._middle, domain=_CONTRIB)
        return self.node("Mul", x, peak)

    def norm(self, x: str, name: str) -> str:
        gain = self.constant(self._weights[f"{name}.weight"].astype(np.float32))
        return self.node("SimplifiedLayerNormalization", x, gain, epsilon=self._shape.rms_norm_eps)

    def layer(self, x: str, at: int, angles: tuple[str, str]) -> str:
        name, shape = f"model.layers.{at}", self._shape
        projections = (f"{name}.self_attn.{part}_proj" for part in "qkv")
        heard = self.node(
            "GroupQueryAttention",
            self.linear(self.norm(x, f"{name}.input_layernorm"), *projections),
            *("", "", f"past_key_values.{at}.key", f"past_key_values.{at}.value"),
            *("last_places", "longest", *angles),
            more=(f"present.{at}.key", f"present.{at}.value"),
            domain=_CONTRIB,
            num_heads=shape.num_attention_heads,
            kv_num_heads=shape.num_key_value_heads,
            do_rotary=1,
        )
        x = self.node("Add", x, self.linear(heard, f"{name}.self_attn.o_proj"))
        normal = self.norm(x, f"{name}.post_attention_layernorm")
        both, up = self.linear(normal, f"{name}.mlp.gate_proj", f"{name}.mlp.up_proj"), f"up{at}"
        gate = self.node("Split", both, more=(up,), axis=-1, num_outputs=2)
        opened = self.node("Mul", self.node("QuickGelu", gate, domain=_CONTRIB, alpha=1.0), up)
        return self.node("Add", x, self.linear(opened, f"{name}.mlp.down_proj"))

    def lengths(self) -> None:
        """What attention needs of the mask: each row's last place, and the longest row."""
        one, whole = self.constant(np.array([1])), TensorProto.INT32
        counts = self.node("ReduceSum", "attention_mask", one, keepdims=0)
        width = self.node(
            "Gather", self.node("Shape", "attention_mask"), self.constant(np.array(1))
        )
        self.nodes += [
            helper.make_node("Cast", [self.node("Sub", counts, one)], ["last_places"], to=whole),
            helper.make_node("Cast", [width], ["longest"], to=whole),
        ]


def write_graph(source: Path, folder: Path, quantize: str, *, every_place: bool = False) -> None:
    """From a folder of safetensors. It gives the last token's logits, or those of `every_place`."""
    if quantize.lower() != QUANTISATION:
        raise BadInput(f"quantize: use {QUANTISATION}, or set `local_server: ollama`")
    shape = Shape.read(source)
    weights = {k: v for file in source.glob("*.safetensors") for k, v in load_file(file).items()}
    graph, table = _Graph(weights, shape), weights["model.embed_tokens.weight"]
    graph.lengths()
    speeds = shape.rope_theta ** (-np.arange(0, shape.head_size, 2) / shape.head_size)
    turns = np.outer(np.arange(shape.max_position_embeddings), speeds)
    cos, sin = (graph.constant(wave(turns).astype(np.float32)) for wave in (np.cos, np.sin))
    x = graph.node("Gather", graph.constant(table.astype(np.float16)), "input_ids")
    x = graph.node("Cast", x, to=TensorProto.FLOAT)
    for at in range(shape.num_hidden_layers):
        x = graph.layer(x, at, (cos, sin))
    if not every_place:
        x = graph.node("Gather", x, graph.constant(np.array([-1])), axis=1)
    head = "lm_head" if "lm_head.weight" in weights else "model.embed_tokens"
    graph.linear(graph.norm(x, "model.norm"), head)
    graph.nodes[-1].output[0] = "logits"

    def floats(name: str, *sizes: int | str) -> onnx.ValueInfoProto:
        return helper.make_tensor_value_info(name, TensorProto.FLOAT, ["rows", *sizes])

    def cache(prefix: str) -> list[onnx.ValueInfoProto]:
        sizes = shape.num_key_value_heads, prefix, shape.head_size
        return [floats(f"{prefix}.{name}", *sizes) for name in shape.cache_names]

    tokens = [
        helper.make_tensor_value_info(name, TensorProto.INT64, ["rows", f"{name}_length"])
        for name in ("input_ids", "attention_mask")
    ]
    inputs = [*tokens, *cache("past_key_values")]
    outputs = [floats("logits", "places", shape.vocab_size), *cache("present")]
    model = helper.make_model(
        helper.make_graph(graph.nodes, "decoder", inputs, outputs, graph.tensors),
        opset_imports=[helper.make_opsetid("", 21), helper.make_opsetid(_CONTRIB, 1)],
        ir_version=10,
    )
    onnx.save(model, folder / GRAPH, save_as_external_data=True, location=f"{GRAPH}.data")
