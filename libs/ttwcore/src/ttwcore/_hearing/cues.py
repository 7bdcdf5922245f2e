"""Weighs a line against cues: patterns of words, each with the points that it is worth."""

import re
from collections.abc import Container, Mapping
from functools import cache
from typing import Generic, TypeVar

from ttwcore._hearing.spelling import WORD, nearest

Key = TypeVar("Key", bound=str)

_CLAUSE = re.compile(r"[,;:.!?](?!\d)|\b(?:but|though|however|just|only)\b")
_DENIAL = re.compile(r"\b(?:not|no|never|nobody|nothing|hardly|nor|cannot|\w+n't)\b")
_DENIAL_REACH = 4


def denied(line: str, at: int) -> bool:
    """Whether a word such as "not" comes shortly before this place, in the same clause."""
    before = _CLAUSE.split(line[:at])[-1].split()[-_DENIAL_REACH:]
    return bool(_DENIAL.search(" ".join(before)))


@cache
def _compiled(pattern: str) -> re.Pattern[str]:
    return re.compile(rf"(?<![\w'])(?:{pattern})(?!\w|'t)")


def says(pattern: str, line: str) -> bool:
    """Whether whole words of the line match the pattern, and are not denied."""
    return any(not denied(line, found.start()) for found in _compiled(pattern).finditer(line))


class Cues(Generic[Key]):
    """Of two keys with equal points, the earlier wins. A `deniable` cue is void after "not"."""

    def __init__(self, table: Mapping[Key, Mapping[str, int]], deniable: bool = True) -> None:
        self._table, self._deniable = table, deniable
        patterns = " ".join(pattern for cues in table.values() for pattern in cues)
        self._known = sorted(set(re.findall(r"(?<!\\)\b[a-z]+", patterns)))
        self._long = [word for word in self._known if len(word) > 4]

    def _respelled(self, word: re.Match[str]) -> str:
        if word[0] in self._known:
            return word[0]
        # One changed letter makes too many other short words: "store", "stole", "stale".
        near = [one for one in self._long if len(one) > 6 or set(one) == set(word[0])]
        return nearest(word[0], near) or word[0]

    def _found(self, cue: str, line: str) -> bool:
        return says(cue, line) if self._deniable else bool(_compiled(cue).search(line))

    def points(self, line: str) -> dict[Key, int]:
        readings = {line, WORD.sub(self._respelled, line)}
        return {
            key: sum(
                worth
                for cue, worth in cues.items()
                if any(self._found(cue, one) for one in readings)
            )
            for key, cues in self._table.items()
        }

    def best(self, line: str, among: Container[str] | None = None) -> Key | None:
        points = {k: v for k, v in self.points(line).items() if among is None or k in among}
        return max(points, key=points.__getitem__) if any(points.values()) else None
