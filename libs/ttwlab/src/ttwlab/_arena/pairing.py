"""Differences between two entrants, seed by seed, with Student's 95% interval."""

import math
import statistics
from collections.abc import Mapping, Sequence

from pydantic import Field

from ttwcore.contracts.base import Contract
from ttwlab._arena.terms import MOST_STORIES

_T = (12.706, 4.303, 3.182, 2.776, 2.571, 2.447, 2.365, 2.306, 2.262, 2.228)
"""The 97.5th percentile, by degrees of freedom from 1."""
_Z, _POWER = 1.95996, 0.8416


def _t(freedom: int) -> float:
    """Past the table, by the Cornish-Fisher series, which is then good to 0.002."""
    return _T[freedom - 1] if freedom <= len(_T) else _Z + 2.3723 / freedom + 3.0 / freedom**2


class PairedMean(Contract):
    mean: float
    low: float | None = Field(description="Null with only one story.")
    high: float | None
    stories: int

    def __str__(self) -> str:
        bounds = "" if self.low is None else f" ({self.low:+z.0f} to {self.high:+z.0f})"
        return f"{self.mean:+z.0f}{bounds}"


class Matchup(Contract):
    ahead: str
    behind: str
    lead: PairedMean
    distinct: bool = Field(description="The interval of the lead is clear of zero.")
    more_stories: int | None = Field(
        description="Where they cannot be told apart: how many more stories would show a lead of "
        "this size four times in five. Null if there is no lead, or only one story."
    )
    caveat: str = Field(default="", description="Set where fallbacks may have decided it.")

    def __str__(self) -> str:
        if self.distinct:
            return f"{self.ahead} beats {self.behind} by {self.lead}. {self.caveat}".strip()
        level = f"{self.ahead} and {self.behind} cannot be told apart: {self.lead}."
        return f"{level} {self.caveat or self._outlook()}"

    def _outlook(self) -> str:
        if self.lead.stories < 2:
            return "It takes two stories at the least."
        if not self.more_stories:
            return "With no lead at all, more stories are unlikely to part them."
        if self.more_stories > MOST_STORIES:
            return f"A lead so small would take over {MOST_STORIES:,} more stories."
        more = f"{self.more_stories:,} more {'story' if self.more_stories == 1 else 'stories'}"
        return f"A lead of that size would take about {more}."


def differences(one: Mapping[int, int], other: Mapping[int, int]) -> list[int]:
    """Of scores by seed, over the seeds that both have finished."""
    return [score - other[seed] for seed, score in one.items() if seed in other]


def paired(values: Sequence[int]) -> PairedMean:
    count, mean = len(values), statistics.fmean(values)
    if count < 2:
        return PairedMean(mean=mean, low=None, high=None, stories=count)
    half = _t(count - 1) * statistics.stdev(values) / math.sqrt(count)
    return PairedMean(mean=mean, low=mean - half, high=mean + half, stories=count)


def matchup(first: str, second: str, values: Sequence[int]) -> Matchup:
    """`values` are the first's scores less the second's."""
    if sum(values) < 0:
        return matchup(second, first, [-value for value in values])
    lead, more = paired(values), None
    distinct = lead.low is not None and lead.low > 0
    if not distinct and lead.low is not None and lead.mean:
        # The last term is Guenther's allowance for an estimated spread.
        needed = ((_Z + _POWER) * statistics.stdev(values) / lead.mean) ** 2 + _Z**2 / 2
        more = max(1, math.ceil(needed) - len(values))
    return Matchup(ahead=first, behind=second, lead=lead, distinct=distinct, more_stories=more)
