"""Tunes a low-rank change to the encoder's weights, and a small head over its token vectors."""

from collections.abc import Callable, Iterator, Sequence
from random import Random
from typing import Any

import numpy as np
import torch
from tokenizers import Tokenizer
from transformers import AutoModel, get_linear_schedule_with_warmup

from ttwcore._hearing.embedding import NAME, TOKENIZER_FILE, fetch
from ttwcore.contracts.talk import ACTS, Act

BASE = f"sentence-transformers/{NAME}"
RANK, FILTERS, WINDOW = 16, 192, 3
RATE, BATCH, SMOOTHING, DROPOUT = 2e-3, 32, 0.05, 0.2

Epoch = Sequence[tuple[str, Act]]


class ListenerTuning:
    def __init__(self, seed: int) -> None:
        torch.set_num_threads(1)
        torch.manual_seed(seed)
        self._random = Random(seed)
        self._tokenizer = Tokenizer.from_file(str(fetch(TOKENIZER_FILE)))
        self._tokenizer.enable_padding()
        self._model = AutoModel.from_pretrained(BASE, attention_probs_dropout_prob=0.0)
        self._model.requires_grad_(False)
        width = self._model.config.hidden_size
        self._filters = torch.nn.Conv1d(width, FILTERS, WINDOW, padding="same")
        self._head = torch.nn.Linear(FILTERS + width, len(ACTS))
        self._factors: dict[str, Any] = {}
        for name, layer in self._model.named_modules():
            if isinstance(layer, torch.nn.Linear) and name.startswith("encoder."):
                self._add_factors(name, layer)

    def _add_factors(self, name: str, layer: Any) -> None:
        down = torch.randn(layer.in_features, RANK) / layer.in_features**0.5
        up = torch.zeros(RANK, layer.out_features)
        self._factors |= {f"{name}.down": down.requires_grad_(), f"{name}.up": up.requires_grad_()}
        layer.register_forward_hook(lambda _, given, result: result.add_(given[0] @ down @ up))

    def _scores(self, texts: list[str]) -> Any:
        encoded = self._tokenizer.encode_batch(texts)
        ids = torch.tensor([one.ids for one in encoded])
        mask = torch.tensor([one.attention_mask for one in encoded])
        vectors = self._model(input_ids=ids, attention_mask=mask).last_hidden_state
        vectors = torch.nn.functional.dropout(vectors, DROPOUT) * mask[..., None]
        peaks = (self._filters(vectors.transpose(1, 2)).relu() * mask[:, None]).amax(-1)
        pooled = torch.cat([peaks, vectors.sum(1) / mask.sum(1, keepdim=True)], 1)
        return self._head(torch.nn.functional.dropout(pooled, DROPOUT))

    def _batches(self, epoch: Epoch) -> Iterator[Epoch]:
        """Lines of about one length go together, since padding is most of the work otherwise."""
        ordered = sorted(
            epoch, key=lambda one: len(self._tokenizer.encode(one[0])) + 4 * self._random.random()
        )
        starts = list(range(0, len(ordered), BATCH))
        self._random.shuffle(starts)
        return (ordered[start : start + BATCH] for start in starts)

    def fit(self, epochs: Sequence[Epoch], report: Callable[[int, float], None]) -> None:
        """`report` is given each epoch's number and mean loss."""
        tuned = [*self._factors.values(), *self._filters.parameters(), *self._head.parameters()]
        steps = sum(-(-len(epoch) // BATCH) for epoch in epochs)
        optimizer = torch.optim.AdamW(tuned, RATE, weight_decay=0.05, fused=True)
        schedule = get_linear_schedule_with_warmup(optimizer, steps // 15, steps)
        for number, epoch in enumerate(epochs, 1):
            self._model.train()
            losses = []
            for batch in self._batches(epoch):
                loss = torch.nn.functional.cross_entropy(
                    self._scores([text for text, _ in batch]),
                    torch.tensor([ACTS.index(act) for _, act in batch]),
                    label_smoothing=SMOOTHING,
                )
                optimizer.zero_grad()
                loss.backward()
                torch.nn.utils.clip_grad_norm_(tuned, 1.0)
                optimizer.step()
                schedule.step()
                losses.append(loss.item())
            report(number, sum(losses) / len(losses))

    def tensors(self) -> dict[str, Any]:
        """The head, and for each matrix the two factors whose product is added to it."""
        tensors = self._factors | {
            "filters.weight": self._filters.weight,
            "filters.bias": self._filters.bias,
            "acts.weight": self._head.weight,
            "acts.bias": self._head.bias,
        }
        return {
            name: np.ascontiguousarray(tensor.detach().numpy(), dtype=np.float16)
            for name, tensor in tensors.items()
        }
