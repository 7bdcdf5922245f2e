"""The listener that hears with a tuned sentence encoder."""

from importlib.resources.abc import Traversable
from typing import Self

import numpy as np
from safetensors.numpy import load

from ttwcore._hearing.embedding import MODEL_FILE, NAME, TOKENIZER_FILE, SentenceEncoder, fetch
from ttwcore._hearing.head import HEAD_TENSORS, act_scores
from ttwcore._hearing.low_rank import with_low_rank
from ttwcore._hearing.respelling import Respeller
from ttwcore._hearing.setting import Setting
from ttwcore.contracts.talk import ACTS, Act
from ttwcore.shipped import data_path

TUNING_FILE, LEXICON_FILE = "listener.safetensors", "lexicon.txt"


class ListenerUnavailable(Exception):
    """The encoder could not be fetched or started."""


class EncoderListener:
    """Threads may share one. Make it with `load`."""

    name: str = NAME

    def __init__(self, folder: Traversable) -> None:
        stored = load((folder / TUNING_FILE).read_bytes())
        tensors = {name: tensor.astype(np.float32) for name, tensor in stored.items()}
        self._head = {name: tensors[name] for name in HEAD_TENSORS}
        model = with_low_rank(fetch(MODEL_FILE), tensors)
        self._encoder = SentenceEncoder(model, fetch(TOKENIZER_FILE))
        lexicon = (folder / LEXICON_FILE).read_text(encoding="utf-8").split()
        self._respeller = Respeller(lexicon, self._encoder.knows)

    @classmethod
    def load(cls, folder: Traversable | None = None) -> Self:
        """Blocks, and downloads the encoder once. `folder` holds a tuning other than ours."""
        try:
            return cls(folder or data_path("hearing"))
        except Exception as error:
            raise ListenerUnavailable(f"cannot load the listener {NAME}: {error}") from error

    def act_of(self, text: str, setting: Setting) -> Act:
        if not (line := self._respeller.read(text, setting)):
            return "chat"
        return ACTS[int(act_scores(self._encoder.token_vectors(line), self._head).argmax())]
