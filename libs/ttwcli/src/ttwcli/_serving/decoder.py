"""One model in ONNX Runtime, with a slot of attention cache for each reply that it is writing."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np

from ttwcli._serving.shape import GRAPH, Shape
from ttwcore._onnx import session_for


class Decoder:
    def __init__(self, folder: Path, context: int, slots: int, threads: int) -> None:
        shape = Shape.read(folder)
        self.context, self.slots = min(context, shape.max_position_embeddings), slots
        self.vocabulary = shape.vocab_size
        self._session = session_for(folder / GRAPH, threads)
        size = slots, shape.num_key_value_heads, self.context, shape.head_size
        # A page of zeros takes no memory until a reply reaches it.
        self._cache = {name: np.zeros(size, np.float32) for name in shape.cache_names}
        self._bindings: dict[tuple[int, int], Any] = {}

    def run(self, first: int, tokens: Sequence[Sequence[int]], read: Sequence[int]) -> Any:
        """The next logits for the slots from `first` on, which have `read` so many tokens before.

        Either there is one slot, or each is given one token.
        """
        lengths = np.array(read) + len(tokens[0])
        mask = np.arange(lengths.max()) < lengths[:, None]
        logits = np.empty((len(tokens), 1, self.vocabulary), np.float32)
        binding = self._binding(first, len(tokens))
        binding.bind_cpu_input("input_ids", np.array(tokens, np.int64))
        binding.bind_cpu_input("attention_mask", mask.astype(np.int64))
        binding.bind_output("logits", *_in_place(logits))
        self._session.run_with_iobinding(binding)
        return logits[:, 0]

    def move(self, source: int, target: int, length: int) -> None:
        for cache in self._cache.values():
            cache[target, :, :length] = cache[source, :, :length]

    def _binding(self, first: int, count: int) -> Any:
        """The cache is both input and output, so it is never copied."""
        if (first, count) not in self._bindings:
            binding = self._bindings[first, count] = self._session.io_binding()
            for name, cache in self._cache.items():
                place = _in_place(cache[first : first + count])
                binding.bind_input(f"past_key_values.{name}", *place)
                binding.bind_output(f"present.{name}", *place)
        return self._bindings[first, count]


def _in_place(array: Any) -> tuple[Any, ...]:
    return "cpu", 0, np.float32, array.shape, array.ctypes.data
