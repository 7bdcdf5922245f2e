"""The ONNX graph against the model that it was written from, on tiny random weights."""

import json

import numpy as np
import pytest
from safetensors.numpy import save_file

from ttwcli._serving.decoder import Decoder
from ttwcli._serving.graph import write_graph
from ttwcore.contracts.base import BadInput

WIDTH, HEAD, VOCABULARY = 64, 32, 50
CONFIG = {"model_type": "llama", "hidden_size": WIDTH, "vocab_size": VOCABULARY, "rope_theta": 1e4}
CONFIG |= {"num_hidden_layers": 1, "num_attention_heads": 2, "num_key_value_heads": 1}
CONFIG |= {"max_position_embeddings": 32, "rms_norm_eps": 1e-5}
SHAPES = {
    **{f"self_attn.{part}_proj": (HEAD if part in "kv" else WIDTH, WIDTH) for part in "qkvo"},
    **{f"mlp.{part}_proj": (WIDTH, WIDTH) for part in ("gate", "up", "down")},
    **{f"{part}_layernorm": (WIDTH,) for part in ("input", "post_attention")},
}


@pytest.fixture
def weights(tmp_path):
    random = np.random.default_rng(1)
    shapes = {f"layers.0.{name}": shape for name, shape in SHAPES.items()}
    shapes |= {"embed_tokens": (VOCABULARY, WIDTH), "norm": (WIDTH,)}
    made = {
        name: random.normal(len(shape) == 1, 0.15, shape).astype(np.float32)
        for name, shape in shapes.items()
    }
    save_file({f"model.{k}.weight": v for k, v in made.items()}, tmp_path / "model.safetensors")
    (tmp_path / "config.json").write_text(json.dumps(CONFIG))
    return {name.rpartition(".")[2]: value for name, value in made.items()}


def exact_logits(w, tokens):
    def norm(x, gain):
        return x / np.sqrt((x * x).mean(-1, keepdims=True) + 1e-5) * gain

    def turned(x, places):
        angles = np.outer(places, 1e4 ** (-np.arange(0, HEAD, 2) / HEAD))
        both = (x[:, : HEAD // 2] + 1j * x[:, HEAD // 2 :]) * np.exp(1j * angles)
        return np.hstack([both.real, both.imag])

    x = w["embed_tokens"][tokens]
    q, k, v = (norm(x, w["input_layernorm"]) @ w[f"{part}_proj"].T for part in "qkv")
    scores = turned(q[-1].reshape(2, HEAD), [len(x) - 1] * 2) @ turned(k, range(len(x))).T
    odds = np.exp(scores / np.sqrt(HEAD))
    x = x[-1] + (odds / odds.sum(1, keepdims=True) @ v).ravel() @ w["o_proj"].T
    gate, up = (norm(x, w["post_attention_layernorm"]) @ w[f"{p}_proj"].T for p in ("gate", "up"))
    x = x + (gate / (1 + np.exp(-gate)) * up) @ w["down_proj"].T
    return norm(x, w["norm"]) @ w["embed_tokens"].T


def test_pages_batches_and_moved_slots_give_the_models_own_logits(tmp_path, weights):
    write_graph(tmp_path, tmp_path, "Q8_0")
    decoder, long, short = Decoder(tmp_path, 64, 2, 1), [3, 9, 27, 4, 11, 8], [7, 1]
    decoder.run(0, [short], [0])
    decoder.run(1, [long[:3]], [0])
    found = [*decoder.run(1, [long[3:]], [3]), *decoder.run(0, [[5], [6]], [2, 6])]
    decoder.move(1, 0, 7)
    found += [*decoder.run(0, [[2]], [7])]
    for logits, tokens in zip(found, (long, [*short, 5], [*long, 6], [*long, 6, 2]), strict=True):
        exact = exact_logits(weights, tokens)
        assert np.abs(logits - exact).max() < 0.1 * exact.std()


@pytest.mark.parametrize(
    ("quantize", "change", "cause"),
    [("q4_K_M", {}, "quantize: use q8_0"), ("q8_0", {"model_type": "qwen2"}, "see model_type")],
)
def test_what_it_cannot_serve_is_sent_to_ollama(tmp_path, weights, quantize, change, cause):
    (tmp_path / "config.json").write_text(json.dumps(CONFIG | change))
    with pytest.raises(BadInput, match=f"{cause}.*local_server: ollama"):
        write_graph(tmp_path, tmp_path, quantize)
