"""The report as one HTML file, with no script and nothing to fetch."""

import math
from collections.abc import Iterable
from dataclasses import dataclass

from jinja2 import Environment, PackageLoader, StrictUndefined

from ttwcore.contracts.chat import INSTINCT
from ttwlab._arena.report import ArenaReport
from ttwlab._play.conduct import CONDUCT


@dataclass(frozen=True)
class PlotAxis:
    """It places a value in percent of a plot's width, and always holds zero."""

    low: float
    high: float

    @classmethod
    def over(cls, values: Iterable[float]) -> "PlotAxis":
        low, *_, high = sorted([0, 1, *values])
        margin = (high - low) / 20
        return cls(low - margin, high + margin)

    def at(self, value: float) -> str:
        return f"{(value - self.low) * 100 / (self.high - self.low):.2f}%"

    @property
    def ticks(self) -> range:
        rough = max(1, (self.high - self.low) / 6)
        unit = 10 ** math.floor(math.log10(rough))
        step = next(unit * times for times in (1, 2, 5, 10) if unit * times >= rough)
        return range(math.ceil(self.low / step) * step, math.floor(self.high) + 1, step)


def render(report: ArenaReport) -> str:
    instinct = {one.seed: one.score for one in report.stories if one.entrant == INSTINCT}
    bounds = (b for row in report.rows for b in (row.gain.low, row.gain.mean, row.gain.high))
    pages = Environment(
        loader=PackageLoader("ttwlab", "_arena"),
        undefined=StrictUndefined,
        autoescape=True,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    return pages.get_template("report.html.j2").render(
        report=report,
        instinct=instinct,
        kinds=CONDUCT,
        stories={
            row.name: [one for one in report.stories if one.entrant == row.name]
            for row in report.rows
        },
        means=PlotAxis.over(bound for bound in bounds if bound is not None),
        gains=PlotAxis.over(one.score - instinct[one.seed] for one in report.stories),
    )
