"""Mends typos before the encoder sees them, because it reads a misspelled word as noise."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable

from ttwcore._hearing.mentions import neutral
from ttwcore._hearing.setting import Setting
from ttwcore._hearing.spelling import WORD, nearest


class Respeller:
    def __init__(self, lexicon: Iterable[str], is_word: Callable[[str], bool]) -> None:
        """`lexicon` holds the words that a typo may become, with the commonest first."""
        self._is_word = is_word
        self._by_initial: dict[str, list[str]] = defaultdict(list)
        for word in lexicon:
            self._by_initial[word[0]].append(word)

    def _mended(self, found: re.Match[str]) -> str:
        word = found[0]
        if "'" in word or self._is_word(word):
            return word
        word = re.sub(r"(.)\1{2,}", r"\1\1", word)
        return nearest(word, self._by_initial.get(word[0], ())) or word

    def read(self, text: str, setting: Setting) -> str:
        """The line as the encoder is given it, in training and in play."""
        return WORD.sub(self._mended, neutral(text, setting))
