"""Turns a line's token vectors into a score for each act."""

from collections.abc import Mapping

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from ttwcore._hearing.embedding import Floats

HEAD_TENSORS = ("filters.weight", "filters.bias", "acts.weight", "acts.bias")


def act_scores(vectors: Floats, tensors: Mapping[str, Floats]) -> Floats:
    """Filters read a few tokens at a time, so that one telling phrase counts in a long line."""
    filters = tensors["filters.weight"]
    window = filters.shape[-1]
    padded = np.pad(vectors, ((window // 2, window // 2), (0, 0)))
    phrases = sliding_window_view(padded, window, axis=0)
    # Unlike a matrix product, `einsum` starts no threads.
    matches = np.einsum("twk,fwk->tf", np.ascontiguousarray(phrases), filters)
    peaks = (matches + tensors["filters.bias"]).max(axis=0).clip(min=0)
    pooled = np.concatenate([peaks, vectors.mean(axis=0)])
    scores: Floats = np.einsum("af,f->a", tensors["acts.weight"], pooled) + tensors["acts.bias"]
    return scores
