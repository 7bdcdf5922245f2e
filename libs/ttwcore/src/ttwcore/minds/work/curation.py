"""The curator's choice. It selects passages and never rewrites them, so it cannot invent."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from ttwcore.contracts import board_file
from ttwcore.contracts.base import plain_line
from ttwcore.contracts.board import Passage, Verdict, Why
from ttwcore.contracts.board_jobs import UpstreamChoice
from ttwcore.documents import tokens
from ttwcore.minds.work._curating.meaning import Encoder, closeness
from ttwcore.minds.work._curating.outline import Outline, lead_ins
from ttwcore.minds.work._curating.prose import bare
from ttwcore.minds.work.kit import Lexicon
from ttwcore.minds.work.ranking import Index
from ttwcore.minds.work.subjects import subjects

SHARE = 0.43
"""The default budget is this share of the source, between the two bounds that follow."""
LEAST_BUDGET, MOST_BUDGET = 150, board_file.MOST_BUDGET
FEEDBACK_PASSAGES = 4
LEAST_KINSHIP = 0.15
MOST_ENCODED = 400
"""Past this many passages, words pick those that the encoder reads."""
MOST_LABELLED = 5000
"""From this many on, headings are matched to options by words alone."""
NEAR_LINES = 6
LEAST_LEAD_TOKENS = 8
IN_ORDER = 0.01
# What each ground adds to a passage's score. The best match for the task's own words gets 1.
WEIGHT_OF_MEANING = 0.9
WEIGHT_OF_CHOSEN = 0.8
WEIGHT_OF_MODEL = 0.5
WEIGHT_OF_DEMAND = 0.2
WEIGHT_OF_KIN = 0.15
WEIGHT_OF_NEIGHBOUR = 0.15
WEIGHT_OF_LEAD = 0.4
SHARE_FOR_ASIDES = 0.2
LENGTH_POWER = 0.2
"""A passage's score is divided by its length to this power, so a long one must earn its room."""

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
    passages: Sequence[Passage],
    task: str,
    decisions: Sequence[UpstreamChoice],
    lexicon: Lexicon,
    encoder: Encoder | None = None,
) -> list[Rating]:
    """By words, and with an encoder by meaning too."""
    ratings = [Rating(passage) for passage in passages]
    _bar_repeats(ratings)
    chosen = _bar_rejected(
        ratings, decisions, lexicon, encoder if len(passages) < MOST_LABELLED else None
    )
    index, outline, leads = Index(passages, lexicon), Outline(lexicon), lead_ins(passages)
    # A name says nothing of the task's subject, but the words of "Depend on all packages" do.
    names = (one.name for decided in decisions for one in (decided.chosen, *decided.rejected))
    named = set(index.read(" ".join(name for name in names if len(name.split()) < 3)))
    wanted = [term for term in index.subject_of(task) if term not in named]

    direct = index.scores(wanted)
    for rating, score, terms in zip(ratings, direct, index.terms, strict=True):
        if score:
            shared = ", ".join(term for term in wanted if term in terms)
            rating.lift(score, "relevant", f"matches the task on: {plain_line(shared, 80)}")
    if encoder:
        _lift_by_meaning(ratings, task, encoder, chosen)
    best = [n for n in _by_score(ratings) if ratings[n].score][:FEEDBACK_PASSAGES]
    for place, lead in leads.items():
        if passages[lead].form != "head":
            reason = f"is in the list that {passages[lead].id} introduces"
            ratings[place].lift(WEIGHT_OF_LEAD * ratings[lead].score, "relevant", reason)
    for place, option in chosen.items():
        ratings[place].lift(WEIGHT_OF_CHOSEN, "chosen", _chosen_reason(option))

    general = [one for place, one in enumerate(ratings) if place not in chosen and not one.barred]
    _lift_requirements(general, lexicon, outline)
    # The best matches lend their words, which finds what says the same thing in other terms.
    lent = {term for n in best for term in index.terms[n]} - named
    for rating, score in zip(ratings, index.scores(sorted(lent)), strict=True):
        if score >= LEAST_KINSHIP:
            rating.lift(WEIGHT_OF_KIN * score, "relevant", "shares words with the best matches")
    for rating in ratings:
        if not best and not chosen:
            rating.lift(IN_ORDER, "relevant", "nothing matches the task, so passages pass in order")
        elif rating.score and outline.is_aside(rating.passage):
            rating.score *= SHARE_FOR_ASIDES
    return ratings


def _by_score(ratings: Sequence[Rating]) -> list[int]:
    return sorted(range(len(ratings)), key=lambda place: -ratings[place].score)


def _lift_by_meaning(
    ratings: list[Rating], task: str, encoder: Encoder, chosen: Mapping[int, str]
) -> None:
    places = (n for n, one in enumerate(ratings) if not one.barred)
    ranked = sorted(places, key=lambda n: -ratings[n].score - WEIGHT_OF_CHOSEN * (n in chosen))
    if not (read := ranked[:MOST_ENCODED]):
        return
    found = closeness(encoder, task, [bare(ratings[n].passage.text) for n in read])
    for place, (score, is_close) in zip(read, found, strict=True):
        if is_close or ratings[place].score:
            ratings[place].lift(
                WEIGHT_OF_MEANING * score, "relevant", "is close to the task in meaning"
            )
        elif place in chosen:
            ratings[place].lift(WEIGHT_OF_MEANING * score, "chosen", _chosen_reason(chosen[place]))


def _chosen_reason(option: str) -> str:
    return f"is about {option}, which was chosen"


def _lift_requirements(general: list[Rating], lexicon: Lexicon, outline: Outline) -> None:
    """Requirements bind a task without sharing its words, and people write them down together."""
    for rating in general:
        is_listed = outline.of_section(rating.passage.headings) == "drivers"
        if is_listed or lexicon.demands.intersection(_WORD.findall(rating.passage.text.lower())):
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
    ratings: list[Rating],
    decisions: Sequence[UpstreamChoice],
    lexicon: Lexicon,
    encoder: Encoder | None,
) -> dict[int, str]:
    """Bars what is about rejected options only, and gives the places of what is about a choice."""
    passages = [rating.passage for rating in ratings]
    # An option that one decision rejected and another chose is in use.
    in_use = {decided.chosen.name for decided in decisions}
    chosen: dict[int, str] = {}
    for decided in decisions:
        offered, choice = (decided.chosen, *decided.rejected), decided.chosen.name
        about = subjects(passages, offered, lexicon, chosen=choice, encoder=encoder)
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
    leads = lead_ins([rating.passage for rating in ratings])
    introducing = set(leads.values())
    costs = [tokens(rating.passage.text) for rating in ratings]

    def worth(place: int) -> float:
        score = ratings[place].score
        return score / costs[place] ** LENGTH_POWER if score > IN_ORDER else 0

    for place in sorted(range(len(ratings)), key=lambda place: -worth(place)):
        rating, lead = ratings[place], leads.get(place)
        is_a_bare_label = place in introducing and costs[place] < LEAST_LEAD_TOKENS
        if not rating.score or rating.kept or is_a_bare_label:
            continue
        # A row means nothing without its header, whichever options that names.
        if lead is not None and ratings[lead].barred and rating.passage.form != "row":
            lead = None
        group = [place] if lead is None or ratings[lead].kept else [place, lead]
        if (cost := sum(costs[n] for n in group)) > left and left < budget:
            rating.why = "over_budget"
            rating.reason += f", but better passages filled the budget of {budget} tokens"
            continue
        left -= cost
        for n in group:
            ratings[n].kept = True
        for n in group[1:]:
            ratings[n].why, ratings[n].reason = "relevant", f"introduces {rating.passage.id}"
    for rating in (ratings[place] for place in introducing):
        if rating.score and not rating.kept and rating.why != "over_budget":
            rating.why, rating.reason = "off_task", "only introduces passages that were dropped"
    return [rating.passage for rating in ratings if rating.kept]
