"""One curation job, from a rating of every passage to a stored selection."""

from typing import Any

from ttwcore.contracts.board_jobs import VERDICTS, CurationBrief, Selection
from ttwcore.contracts.chat import Message
from ttwcore.documents import as_markdown, keep, pack, tokens
from ttwcore.documents._json_lists import written
from ttwcore.minds.work.calls import CallFailed, Calls
from ttwcore.minds.work.curation import (
    WEIGHT_OF_MODEL,
    Rating,
    default_budget,
    select,
    source_tokens,
)
from ttwcore.minds.work.kit import Prompts
from ttwcore.minds.work.replies import read_needed, schema_of

MOST_QUESTIONS = 24


async def second_opinion(
    ratings: list[Rating], task: str, calls: Calls, prompts: Prompts
) -> list[str]:
    """Lets the model lift passages that the ranking put near the top. It cannot lift a bar."""
    schema = schema_of(needed={"type": "boolean"})
    open_to_it = sorted((one for one in ratings if not one.barred), key=lambda one: -one.score)
    for rating in open_to_it[:MOST_QUESTIONS]:
        asked = prompts.judge.format(task=task, passage=as_markdown([rating.passage]))
        if tokens(asked) + 50 > calls.profile.context:
            continue
        try:
            reply = await calls.call(
                (Message(role="user", content=asked),), 16, read_needed, schema
            )
        except CallFailed as failure:
            return [f"The curator went on without its model: {failure}."]
        if reply["needed"]:
            rating.lift(WEIGHT_OF_MODEL, "model", "the curator's model judged it needed")
    return []


def selection(
    brief: CurationBrief,
    ratings: list[Rating],
    notes: list[str],
    calls: Calls,
    out: dict[str, str],
    *,
    by_meaning: bool = False,
) -> Selection:
    budget = (brief.budget or default_budget(ratings)) * brief.widen
    kept = select(ratings, budget)
    if crowded := sum(rating.why == "over_budget" for rating in ratings):
        notes = [
            *notes,
            f"The curator's budget of {budget} tokens left out the {crowded} lowest "
            f"ranked of the passages of {brief.origin}.",
        ]
    counts: dict[str, Any] = {
        "dropped": len(ratings) - len(kept),
        "tokens": sum(tokens(passage.text) for passage in kept),
        "source_tokens": source_tokens(ratings),
    }
    job = {"target": brief.target, "origin": brief.origin}
    ranked_by = "meaning" if by_meaning else "words"
    calls.by_rule({**job, "ranked_by": ranked_by, "kept": len(kept), **counts})
    report = written([rating.verdict() for rating in ratings], VERDICTS)
    return Selection(kept=pack(kept, out), report=keep(report, out), notes=tuple(notes), **counts)
