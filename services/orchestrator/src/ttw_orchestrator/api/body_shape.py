"""Measures JSON as it arrives, so that a body which would swell in memory is never parsed."""

from itertools import accumulate

from ttw_orchestrator.errors import Problem

MAX_DEPTH = 32
_STEP = {ord("["): 1, ord("{"): 1, ord("]"): -1, ord("}"): -1}
_NO_BRACKETS = bytes(set(range(256)) - _STEP.keys())
_PIECE = 16_384
FREE_NESTS = 2000
BYTES_PER_NEST = 12
"""A list or an object takes some 200 bytes of memory, however little it holds."""


class BodyShape:
    def __init__(self, most_values: int) -> None:
        self.values = 0
        self._most_values, self._depth = most_values, 0
        self._is_in_string, self._escape = False, b""
        self._nests = self._bytes = 0

    def take(self, chunk: bytes) -> None:
        for start in range(0, len(chunk), _PIECE):
            self._bytes += len(piece := chunk[start : start + _PIECE])
            self._take(self._outside_strings(piece))

    def _take(self, bare: bytes) -> None:
        nests = bare.count(b"[") + bare.count(b"{")
        self.values, self._nests = self.values + nests + bare.count(b","), self._nests + nests
        steps = map(_STEP.__getitem__, bare.translate(None, _NO_BRACKETS))
        depths = list(accumulate(steps, initial=self._depth))
        self._depth = depths[-1]
        if max(depths) > MAX_DEPTH:
            raise Problem(422, f"body: is nested deeper than {MAX_DEPTH} levels")
        if self.values > self._most_values:
            raise Problem(413, f"body: has more than this route's {self._most_values:,} values")
        if self._nests > FREE_NESTS + self._bytes / BYTES_PER_NEST:
            limit = f"more than one list or object for every {BYTES_PER_NEST} bytes"
            raise Problem(413, f"body: has {limit}, which no request of this API needs")

    def _outside_strings(self, piece: bytes) -> bytes:
        piece = (self._escape + piece).replace(b"\\\\", b"").replace(b'\\"', b"")
        self._escape = b"\\" if piece.endswith(b"\\") else b""
        parts = piece.split(b'"')
        bare = b"".join(parts[self._is_in_string :: 2])
        self._is_in_string ^= len(parts) % 2 == 0
        return bare
