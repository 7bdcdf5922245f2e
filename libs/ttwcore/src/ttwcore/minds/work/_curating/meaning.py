"""Likeness in meaning, by a sentence encoder that the caller hands in."""

import re
from collections.abc import Sequence
from typing import Any, Protocol

from ttwcore.minds.work._curating.prose import sentences

MOST_SENTENCES, MOST_CLAUSES = 8, 6
SHARE_OF_COMMON, SHARE_OF_CLAUSE = 0.5, 0.4
LEAST_LIKENESS = 0.15
_CLAUSE_END = re.compile(r"[.:;?!]\s+|,\s+(?:and |including )?|\n| so that | and (?=what|how|who)")


class Encoder(Protocol):
    def embed(self, text: str, /) -> Any:
        """A vector of length one."""

    def knows(self, word: str, /) -> bool:
        """Whether this is a common word."""


def likeness(encoder: Encoder, one: str, other: str) -> float:
    return float(encoder.embed(one) @ encoder.embed(other))


def closeness(encoder: Encoder, task: str, texts: Sequence[str]) -> list[tuple[float, bool]]:
    """For each text, from 0 to 1 for the closest to the task, and whether it is close at all."""
    import numpy as np

    # A task often asks for several things, and a passage need answer only one.
    clauses = [one for one in (part.strip(" .") for part in _CLAUSE_END.split(task)) if one]
    asked = np.array([encoder.embed(one) for one in (task, *clauses[:MOST_CLAUSES])])
    parts = [
        np.array([encoder.embed(one) for one in (text, *sentences(text)[:MOST_SENTENCES])])
        for text in texts
    ]
    # What all the passages have in common is the document's subject, which tells none apart.
    common = np.mean([vectors[0] for vectors in parts], axis=0) * SHARE_OF_COMMON

    def own(vectors: Any) -> Any:
        return (vectors - common) / np.linalg.norm(vectors - common, axis=1, keepdims=True)

    alike = (own(vectors) @ own(asked).T for vectors in parts)
    scores = np.array([(one[0] + one.max(axis=0)) / 2 for one in alike])
    low, high = np.quantile(scores, 0.1, axis=0) - 1e-6, scores.max(axis=0)
    scores = np.clip((scores - low) / (high - low), 0, 1)
    best_clause = scores[:, 1:].max(axis=1) if clauses else scores[:, 0]
    mixed = (1 - SHARE_OF_CLAUSE) * scores[:, 0] + SHARE_OF_CLAUSE * best_clause
    near = [bool((vectors @ asked.T).max() >= LEAST_LIKENESS) for vectors in parts]
    return list(zip(mixed.tolist(), near, strict=True))
