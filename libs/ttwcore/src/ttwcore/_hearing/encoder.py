"""The listener that hears with a sentence encoder."""

from typing import Self

from safetensors.numpy import load

from ttwcore._hearing.embedding import NAME, Floats, SentenceEncoder
from ttwcore._hearing.mentions import neutral
from ttwcore._hearing.setting import Setting
from ttwcore.contracts.talk import ACTS, Act
from ttwcore.shipped import data_path


class ListenerUnavailable(Exception):
    """The encoder could not be fetched or started."""


class EncoderListener:
    """Threads may share one."""

    name: str = NAME

    def __init__(self, encoder: SentenceEncoder, head: dict[str, Floats]) -> None:
        self._encoder, self._head = encoder, head

    @classmethod
    def load(cls) -> Self:
        """Blocks, and downloads the encoder the first time."""
        try:
            head = load(data_path("hearing", "listener.safetensors").read_bytes())
            return cls(SentenceEncoder.load(), head)
        except Exception as error:
            raise ListenerUnavailable(f"cannot load {NAME}: {error}") from error

    def act_of(self, text: str, setting: Setting) -> Act:
        vector = self._encoder.embed(neutral(text, setting))
        return ACTS[int((self._head["weight"] @ vector + self._head["bias"]).argmax())]
