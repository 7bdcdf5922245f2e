"""Tells a mistyped option from one that is written in on purpose."""

import re
from collections.abc import Iterable
from difflib import SequenceMatcher

LEAST_LIKENESS = 0.65


def near_option(said: str, options: Iterable[str]) -> str | None:
    """The option that `said` most resembles, if it looks like a slip or a short form of one."""
    likeness = {option: _likeness(said.casefold(), option.casefold()) for option in options}
    best = max(likeness, key=likeness.__getitem__, default=None)
    return best if best and likeness[best] >= LEAST_LIKENESS else None


def _likeness(said: str, option: str) -> float:
    # Python 3.12 beside Python 3.11, or Rye and spelt beside Spelt, says something else.
    numbers = re.findall(r"\d+", said), re.findall(r"\d+", option)
    if (all(numbers) and numbers[0] != numbers[1]) or len(said) > len(option) + 3:
        return 0
    is_shortened = len(said) > 1 and re.search(rf"(?<!\w){re.escape(said)}", option)
    return max(SequenceMatcher(None, said, option).ratio(), LEAST_LIKENESS * bool(is_shortened))
