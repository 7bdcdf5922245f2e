"""The curator's choice. It selects passages and never rewrites them, so it cannot invent."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from ttwcore.contracts.base import plain_line
from ttwcore.contracts.board import Passage, Verdict, Why
from ttwcore.contracts.board_jobs import UpstreamChoice
from ttwcore.documents import tokens
from ttwcore.minds.work.kit import Lexicon
from ttwcore.minds.work.ranking import Index
from ttwcore.minds.work.subjects import subjects

SHARE = 0.4
"""The default budget is this share of the source, between the two bounds that follow."""
LEAST_BUDGET, MOST_BUDGET = 150, 2400
FEEDBACK_PASSAGES = 4
LEAST_KINSHIP = 0.15
NEAR_LINES = 6
# What each ground adds to a passage's score. The best match for the task's own words gets 1.
WEIGHT_OF_CHOSEN = 0.6
WEIGHT_OF_MODEL = 0.5
WEIGHT_OF_DEMAND = 0.3
WEIGHT_OF_KIN = 0.3
WEIGHT_OF_NEIGHBOUR = 0.15

_WORD = re.compile(r"[a-z]+")


@dataclass
class Rating:
    """One passage's standing. Only a passage with a score can be kept."""

    passage: Passage
    score: float = 0
    why: Why = "off_task"
    reason: str = "shares nothing with the task"
    kept: bool = False

    @property
    def barred(self) -> bool:
        return self.why in ("rejected_option", "repeat")

    def lift(self, weight: float, why: Why, reason: str) -> None:
        """Adds to the score. The first ground found is the one that is recorded."""
        if weight > 0 and not self.barred:
            if not self.score:
                self.why, self.reason = why, reason
            self.score += weight

    def verdict(self) -> Verdict:
        return Verdict(
            passage=self.passage.id,
            source=self.passage.source,
            excerpt=plain_line(self.passage.text[:120], 100),
            kept=self.kept,
            why=self.why,
            reason=self.reason,
        )


def rate(
    passages: Sequence[Passage], task: str, decisions: Sequence[UpstreamChoice], lexicon: Lexicon
) -> list[Rating]:
    ratings = [Rating(passage) for passage in passages]
    _bar_repeats(ratings)
    chosen = _bar_rejected(ratings, decisions, lexicon)
    index = Index(passages, lexicon)
    names = (one.name for decided in decisions for one in (decided.chosen, *decided.rejected))
    named = set(index.read(" ".join(names)))
    wanted = [term for term in index.subject_of(task) if term not in named]

    direct = index.scores(wanted)
    for rating, score, terms in zip(ratings, direct, index.terms, strict=True):
        if score:
            shared = ", ".join(term for term in wanted if term in terms)
            rating.lift(score, "relevant", f"matches the task on: {plain_line(shared, 80)}")
    for place, option in chosen.items():
        ratings[place].lift(WEIGHT_OF_CHOSEN, "chosen", f"is about {option}, which was chosen")

    general = [one for place, one in enumerate(ratings) if place not in chosen and not one.barred]
    _lift_requirements(general, lexicon)
    # The best matches lend their words, which finds what says the same thing in other terms.
    best = sorted((n for n, score in enumerate(direct) if score), key=lambda n: -direct[n])
    lent = {term for n in best[:FEEDBACK_PASSAGES] for term in index.terms[n]} - named
    for rating, score in zip(ratings, index.scores(sorted(lent)), strict=True):
        if score >= LEAST_KINSHIP:
            rating.lift(WEIGHT_OF_KIN * score, "relevant", "shares words with the best matches")
    if not best and not chosen:
        for rating in ratings:
            rating.lift(0.01, "relevant", "nothing matches the task, so passages pass in order")
    return ratings


def _lift_requirements(general: list[Rating], lexicon: Lexicon) -> None:
    """Requirements bind a task without sharing its words, and people write them down together."""
    for rating in general:
        if lexicon.demands.intersection(_WORD.findall(rating.passage.text.lower())):
            rating.lift(WEIGHT_OF_DEMAND, "relevant", "states a requirement")
    found = [rating.score > 0 for rating in general]
    for place, rating in enumerate(general):
        here = rating.passage
        for beside in (place - 1, place + 1):
            if 0 <= beside < len(general) and found[beside] and not found[place]:
                other = general[beside].passage
                together = (other.source, other.headings) == (here.source, here.headings)
                if together and abs(other.line - here.line) <= NEAR_LINES:
                    rating.lift(WEIGHT_OF_NEIGHBOUR, "relevant", f"stands beside {other.id}")


def _bar_repeats(ratings: list[Rating]) -> None:
    first: dict[tuple[str, tuple[str, ...]], Passage] = {}
    for rating in ratings:
        passage = rating.passage
        if (earlier := first.setdefault((passage.text, passage.headings), passage)) is not passage:
            rating.why, rating.reason = "repeat", f"repeats {earlier.id}"


def _bar_rejected(
    ratings: list[Rating], decisions: Sequence[UpstreamChoice], lexicon: Lexicon
) -> dict[int, str]:
    """Bars what is about rejected options only, and gives the places of what is about a choice."""
    passages = [rating.passage for rating in ratings]
    # An option that one decision rejected and another chose is in use.
    in_use = {decided.chosen.name for decided in decisions}
    chosen: dict[int, str] = {}
    for decided in decisions:
        about = subjects(passages, (decided.chosen, *decided.rejected), lexicon)
        for place, (rating, options) in enumerate(zip(ratings, about, strict=True)):
            if used := options & in_use:
                chosen[place] = min(used)
            elif options and not rating.barred:
                rating.why = "rejected_option"
                rating.reason = (
                    f"is only about {', '.join(sorted(options))}; {decided.chosen.name} was chosen"
                )
    return chosen


def source_tokens(ratings: Sequence[Rating]) -> int:
    return sum(tokens(rating.passage.text) for rating in ratings if rating.why != "repeat")


def default_budget(ratings: Sequence[Rating]) -> int:
    return min(max(int(source_tokens(ratings) * SHARE), LEAST_BUDGET), MOST_BUDGET)


def select(ratings: Sequence[Rating], budget: int) -> list[Passage]:
    """The best that fit the budget, in their own order. The very best is kept whatever its size."""
    left = budget
    heads = _table_heads(ratings)
    for place in sorted(range(len(ratings)), key=lambda place: -ratings[place].score):
        rating, head = ratings[place], heads.get(place)
        if not rating.score or rating.kept:
            continue
        group = [rating, head] if head and not head.kept else [rating]
        cost = sum(tokens(one.passage.text) for one in group)
        if cost > left and left < budget:
            rating.why = "over_budget"
            rating.reason += f", but better passages filled the budget of {budget} tokens"
            continue
        left -= cost
        for one in group:
            one.kept = True
        if len(group) > 1:
            group[1].why, group[1].reason = "relevant", "heads a table of which a row was kept"
    return [rating.passage for rating in ratings if rating.kept]


def _table_heads(ratings: Sequence[Rating]) -> dict[int, Rating]:
    heads: dict[int, Rating] = {}
    head: Rating | None = None
    for place, rating in enumerate(ratings):
        if rating.passage.form != "row":
            head = rating if rating.passage.form == "head" else None
        elif head:
            heads[place] = head
    return heads
