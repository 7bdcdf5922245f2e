"""A small sentence encoder, on one thread of the CPU."""

from pathlib import Path
from typing import Self

import numpy as np
from numpy.typing import NDArray

from ttwcore._onnx import session_for

NAME = "all-MiniLM-L6-v2"
REPO = f"Xenova/{NAME}"
# The listener's tuning names the nodes of this revision's graph.
REVISION = "751bff37182d3f1213fa05d7196b954e230abad9"
MODEL_FILE, TOKENIZER_FILE = "onnx/model_quantized.onnx", "tokenizer.json"
MOST_TOKENS = 256

Floats = NDArray[np.float32]


def fetch(file: str) -> Path:
    """A file of the encoder's. Once it is in the hub's cache, this makes no network call."""
    from huggingface_hub import hf_hub_download, try_to_load_from_cache

    cached = try_to_load_from_cache(REPO, file, revision=REVISION)
    return Path(
        cached if isinstance(cached, str) else hf_hub_download(REPO, file, revision=REVISION)
    )


class SentenceEncoder:
    """Threads may share one. Each text is encoded alone, so no other text can sway its vector."""

    def __init__(self, model: Path | bytes, tokenizer: Path) -> None:
        from tokenizers import Tokenizer

        self._session = session_for(model)
        self._tokenizer = Tokenizer.from_file(str(tokenizer))
        self._tokenizer.no_padding()
        self._tokenizer.enable_truncation(MOST_TOKENS)

    @classmethod
    def load(cls) -> Self:
        """Blocks, and downloads 24 MB the first time."""
        return cls(fetch(MODEL_FILE), fetch(TOKENIZER_FILE))

    def knows(self, word: str) -> bool:
        return self._tokenizer.token_to_id(word) is not None

    def token_vectors(self, text: str) -> Floats:
        ids = np.array([self._tokenizer.encode(text).ids], dtype=np.int64)
        inputs = {
            "input_ids": ids,
            "attention_mask": np.ones_like(ids),
            "token_type_ids": np.zeros_like(ids),
        }
        vectors: Floats = self._session.run(None, inputs)[0][0]
        return vectors

    def embed(self, text: str) -> Floats:
        """A vector of length one, so that the product of two is their likeness in meaning."""
        mean: Floats = self.token_vectors(text).mean(axis=0)
        return mean / np.linalg.norm(mean)
