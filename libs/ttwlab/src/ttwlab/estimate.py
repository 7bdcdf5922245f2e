"""A figure with its 95% interval."""

import math
import statistics
from collections.abc import Iterable
from dataclasses import dataclass

Z = 1.96


@dataclass(frozen=True)
class Estimate:
    value: float
    low: float
    high: float
    count: int

    def __format__(self, spec: str) -> str:
        spec = spec or ".0f"
        return f"{self.value:{spec}} ({self.low:{spec}} to {self.high:{spec}})"


def mean(samples: Iterable[float]) -> Estimate:
    """By the normal approximation."""
    values = list(samples)
    if len(values) < 2:
        return Estimate(values[0] if values else math.nan, -math.inf, math.inf, len(values))
    middle = statistics.fmean(values)
    half = Z * statistics.stdev(values) / math.sqrt(len(values))
    return Estimate(middle, middle - half, middle + half, len(values))


def share(samples: Iterable[bool]) -> Estimate:
    """By Wilson's interval, which holds up near 0 and 1."""
    values = list(samples)
    if not values:
        return Estimate(math.nan, 0, 1, 0)
    n, p = len(values), sum(values) / len(values)
    middle = (p + Z**2 / (2 * n)) / (1 + Z**2 / n)
    half = Z * math.sqrt(p * (1 - p) / n + Z**2 / (4 * n**2)) / (1 + Z**2 / n)
    return Estimate(p, max(0, middle - half), min(1, middle + half), n)


def ratio(above: Iterable[float], below: Iterable[float]) -> Estimate:
    """Of two means over the same cases, by the delta method."""
    pairs = list(zip(above, below, strict=True))
    base = statistics.fmean(under for _, under in pairs)
    value = statistics.fmean(over for over, _ in pairs) / base
    return mean(value + (over - value * under) / base for over, under in pairs)
