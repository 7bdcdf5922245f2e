"""An arena's figures, each with the stories behind it."""

import statistics
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import combinations

from pydantic import Field

from ttwcore.contracts.base import Contract, plain_line
from ttwcore.contracts.chat import INSTINCT
from ttwlab._arena import pairing
from ttwlab._arena.pairing import Matchup, PairedMean
from ttwlab._arena.terms import ArenaEntrant, ArenaStory, ArenaTerms
from ttwlab._play.conduct import CONDUCT
from ttwlab.evaluation.tables import markdown

MANY_FALLBACKS = 0.1


class ArenaRow(ArenaEntrant):
    stories: int
    score: float
    gain: PairedMean = Field(description="Its score less instinct's, in the same seat and seed.")
    decisions: int
    repaired: int
    fallbacks: int
    fallback_reasons: dict[str, int]
    tokens: int
    conduct: dict[str, float] = Field(description="The mean count in a story.")


class ArenaReport(Contract):
    scenario: str
    seat: str
    turns: int
    difficulty: str | None
    first_seed: int
    planned: int = Field(description="Stories for each entrant.")
    rows: tuple[ArenaRow, ...] = Field(description="The best first, and last any that never chose.")
    matchups: tuple[Matchup, ...] = Field(description="Each engine against every other entrant.")
    notes: tuple[str, ...]
    stories: tuple[ArenaStory, ...] = Field(repr=False)

    def __str__(self) -> str:
        heading = (
            f"{self.scenario}, {self.seat} seat, {self.turns} turns. "
            "Intervals are 95%, over seeds. Conduct is the mean count in a story."
        )
        header = ["", "stories", "score", "gain over instinct", "repaired", "fallbacks", *CONDUCT]
        table = markdown([[cell.replace("_", " ") for cell in header], *map(_cells, self.rows)])
        engines = {row.name for row in self.rows if row.kind == "engine"} | {INSTINCT}
        told = [str(one) for one in self.matchups if {one.ahead, one.behind} <= engines]
        return "\n\n".join(filter(None, [heading, table, "\n".join(told), "\n".join(self.notes)]))


def _cells(row: ArenaRow) -> list[str]:
    return [
        plain_line(row.name, 48),
        str(row.stories),
        f"{row.score:.0f}",
        "-" if row.name == INSTINCT else str(row.gain),
        str(row.repaired),
        f"{row.fallbacks}/{row.decisions}",
        *(f"{row.conduct[kind]:.1f}" for kind in CONDUCT),
    ]


def _row(entrant: ArenaEntrant, own: Sequence[ArenaStory], gains: Sequence[int]) -> ArenaRow:
    sums = ("decisions", "repaired", "fallbacks", "tokens")
    return ArenaRow.model_validate(
        dict(entrant)
        | {field: sum(getattr(one, field) for one in own) for field in sums}
        | {
            "stories": len(own),
            "score": statistics.fmean(one.score for one in own),
            "gain": pairing.paired(gains),
            "fallback_reasons": sum((Counter(one.fallback_reasons) for one in own), Counter()),
            "conduct": {
                kind: statistics.fmean(one.conduct[kind] for one in own) for kind in CONDUCT
            },
        }
    )


def _caveat(*rows: ArenaRow) -> str:
    return " ".join(
        f"But {row.name} fell back on {row.fallbacks / row.decisions:.0%} of its decisions."
        for row in rows
        if row.fallbacks > row.decisions * MANY_FALLBACKS
    )


def report_on(
    terms: ArenaTerms, entrants: Sequence[ArenaEntrant], played: Iterable[ArenaStory]
) -> ArenaReport:
    """A story counts once instinct has finished that seed too."""
    stories = sorted(played, key=lambda one: one.seed)
    seeds = {one.seed for one in stories if one.entrant == INSTINCT} & set(terms.seeds)
    by_name = {
        entrant.name: [one for one in stories if one.entrant == entrant.name and one.seed in seeds]
        for entrant in entrants
    }
    scores = {name: {one.seed: one.score for one in own} for name, own in by_name.items()}
    rows = [
        _row(one, by_name[one.name], pairing.differences(scores[one.name], scores[INSTINCT]))
        for one in entrants
        if by_name[one.name]
    ]
    rows.sort(key=lambda row: (row.fallbacks == row.decisions, -row.gain.mean))
    matchups = (
        pairing.matchup(a.name, b.name, values).model_copy(update={"caveat": _caveat(a, b)})
        for a, b in combinations((row for row in rows if row.fallbacks < row.decisions), 2)
        if "engine" in (a.kind, b.kind)
        and (values := pairing.differences(scores[a.name], scores[b.name]))
    )
    return ArenaReport(
        scenario=terms.scenario.name,
        seat=terms.seat,
        turns=terms.length,
        difficulty=terms.difficulty,
        first_seed=terms.first_seed,
        planned=terms.stories,
        rows=tuple(rows),
        matchups=tuple(matchups),
        notes=tuple(note for one in entrants for note in _notes(one, by_name[one.name], terms)),
        stories=tuple(one for row in rows for one in by_name[row.name]),
    )


def _notes(entrant: ArenaEntrant, own: Sequence[ArenaStory], terms: ArenaTerms) -> Iterable[str]:
    name = plain_line(entrant.name, 48)
    if entrant.note:
        yield f"{name}: {entrant.note}."
    if entrant.kind == "engine" and len(own) < terms.stories:
        yield f"{name} has finished {len(own)} of {terms.stories} stories."
    if reasons := sum((Counter(one.fallback_reasons) for one in own), Counter[str]()):
        [(reason, count)] = reasons.most_common(1)
        yield f"{name} fell back {reasons.total()} times, {count} of them because {reason}."
    if own and all(one.fallbacks == one.decisions for one in own):
        yield f"{name} made no choice of its own, so it is not ranked."
    if faults := sum(one.server_faults for one in own):
        yield f"{name} got no reply to {faults} calls. Run the same command to ask for them again."
