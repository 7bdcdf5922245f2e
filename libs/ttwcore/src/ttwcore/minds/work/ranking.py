"""Scores passages against a task with BM25."""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache

import Stemmer

from ttwcore.contracts.board import Passage
from ttwcore.minds.work._curating.prose import without_addresses
from ttwcore.minds.work.kit import Lexicon

# Scripts without spaces are read a character at a time.
_WORD = re.compile(r"[\u3040-\u9fff\uac00-\ud7af]|[^\W_\u3040-\u9fff\uac00-\ud7af]+")
_CAPITALS = re.compile(r"\b[A-Z]{2,3}\b")
_HUMP = re.compile(r"(?<=[a-z])(?=[A-Z])")


@lru_cache(maxsize=100_000)
def stem(word: str) -> str:
    """By Snowball. A stemmer is not safe to share between threads, and is cheap to make."""
    return str(Stemmer.Stemmer("english", 0).stemWord(word))


def terms_of(text: str, stop_words: frozenset[str]) -> list[str]:
    words = _WORD.findall(_HUMP.sub(" ", text).lower())
    return [stem(word) for word in words if word not in stop_words]


class Index:
    def __init__(self, passages: Sequence[Passage], lexicon: Lexicon) -> None:
        # It brings numpy, which a worker that only ever trades should not have to load.
        import bm25s

        self._lexicon = lexicon
        self.terms = [self.read(" ".join((*one.headings[-1:], one.text))) for one in passages]
        self._capitals = {
            short.lower() for one in passages for short in _CAPITALS.findall(one.text)
        }
        self._bm25 = bm25s.BM25()
        if any(self.terms):
            self._bm25.index(self.terms, show_progress=False)

    def read(self, text: str) -> list[str]:
        return terms_of(without_addresses(text), self._lexicon.stop_words)

    def subject_of(self, task: str) -> list[str]:
        """A task's terms, less those that only say what kind of work it is."""
        terms = self.read(task)
        empty = set(map(stem, self._lexicon.task_words))
        terms = [term for term in terms if term not in empty]
        # Notes say CI where a task says continuous integration.
        runs = (
            terms[start : start + size] for size in (2, 3) for start in range(len(terms) - size + 1)
        )
        initials = ("".join(term[0] for term in run) for run in runs)
        return list(
            dict.fromkeys([*terms, *(short for short in initials if short in self._capitals)])
        )

    def scores(self, terms: Iterable[str]) -> list[float]:
        """From 0, for a passage that has none of the terms, to 1 for the best."""
        query = list(terms)
        if not query or not any(self.terms):
            return [0.0] * len(self.terms)
        scores: list[float] = self._bm25.get_scores(query).tolist()
        best = max(scores)
        return [score / best if best > 0 else 0.0 for score in scores]
