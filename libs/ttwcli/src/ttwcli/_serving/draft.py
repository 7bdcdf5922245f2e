"""One reply while it is being written: what its grammar allows next, and what is chosen."""

from concurrent.futures import Future
from typing import Any

import numpy as np

from ttwcli._serving.chat import ChatRequest, Vocabulary
from ttwcore.contracts.base import BadInput
from ttwcore.contracts.chat import Completion, Profile

TOP_K = 40
A_CHOICE = 1000
"""Where a grammar allows fewer tokens than this, it is offering a choice and not free text."""
PENALTY, PENALISED = 1.1, 64
"""On so many of its latest tokens, since a small stock model soon goes round in circles."""


class ReplyDraft:
    def __init__(
        self, request: ChatRequest, vocabulary: Vocabulary, profile: Profile, context: int
    ) -> None:
        self.done: Future[Completion] = Future()
        self.tokens = vocabulary.prompt(request)
        self.read = 0
        """How many of its tokens the model has read."""
        self._asked = len(self.tokens)
        if self._asked >= context:
            raise BadInput(
                f"the maximum context length is {context} tokens, and the prompt has {self._asked}"
            )
        cap = request.max_completion_tokens or request.max_tokens or context
        self._most = min(context, self._asked + cap)
        self._request, self._vocabulary, self._profile = request, vocabulary, profile
        self._grammar = vocabulary.grammar(request)
        self._random = np.random.default_rng(None if request.seed is None else request.seed % 2**64)
        self.result = self._follow_the_grammar()
        """Set once it is whole."""

    def choose(self, logits: Any) -> None:
        """Adds a token, and whatever its grammar then leaves no choice about."""
        temperature = self._request.temperature
        if self._profile.prompt == "full":
            seen = self.tokens[self._asked :][-PENALISED:]
            logits[seen] = np.minimum(logits[seen] / PENALTY, logits[seen] * PENALTY)
        candidates = np.arange(len(logits))
        if self._grammar:
            bits = np.frombuffer(self._grammar.compute_bitmask(), np.uint8)
            candidates = np.flatnonzero(np.unpackbits(bits, bitorder="little")[: len(logits)])
            # A tuned mind has its whims from its prompt, and needs dice only for its words.
            temperature *= self._profile.prompt != "brief" or len(candidates) >= A_CHOICE
        if len(candidates) > TOP_K:
            candidates = np.sort(candidates[np.argpartition(logits[candidates], -TOP_K)[-TOP_K:]])
        noise = temperature * self._random.gumbel(size=len(candidates))
        token = int(candidates[np.argmax(logits[candidates] + noise)])
        if token == self._vocabulary.end:
            self.result = self._completion("stop")
            return
        self.tokens.append(token)
        if self._grammar:
            self._grammar.consume_token(token)
        self.result = self._follow_the_grammar()

    def _follow_the_grammar(self) -> Completion | None:
        if grammar := self._grammar:
            forced = grammar.compute_ff_tokens()
            grammar.consume_tokens(forced)
            self.tokens += forced
        is_whole = bool(grammar and grammar.is_stopped()) and len(self.tokens) <= self._most
        if is_whole or any(stop in self._text() for stop in self._request.stops):
            return self._completion("stop")
        return self._completion("length") if len(self.tokens) >= self._most else None

    def _text(self) -> str:
        return self._vocabulary.text(self.tokens[self._asked : self._most])

    def _completion(self, finish_reason: str) -> Completion:
        text = self._text()
        for stop in self._request.stops:
            text = text.partition(stop)[0]
        return Completion(
            text=text,
            finish_reason=finish_reason,
            prompt_tokens=self._asked,
            completion_tokens=min(len(self.tokens), self._most) - self._asked,
        )
