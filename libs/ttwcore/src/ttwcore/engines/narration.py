"""Narrates a turn: through a model where one can be trusted with it, and else by the ticker."""

import time

from ttwcore.contracts.chat import Outcome, Trace, plain_reason
from ttwcore.contracts.narration import Narration, Scene
from ttwcore.engines import mind
from ttwcore.engines.client import EngineError, Model
from ttwcore.minds._thinking import unfinished_thought
from ttwcore.minds._traces import TraceBuilder
from ttwcore.minds.narrator import NarratorPrompt, OffScript, retell
from ttwcore.minds.repair import read_answer
from ttwcore.shipped import data_text
from ttwcore.wording.ticker import by_ticker


async def by_model(
    scene: Scene, engine: str, model: Model, timeout_s: float, allowance: int | None = None
) -> tuple[Narration, Trace]:
    """Never raises for what a server does. Only the trace holds the server's own words."""
    rules = data_text("prompts", "narrator_rules.txt").strip()
    told = by_ticker(scene)
    question = NarratorPrompt(rules, mind.template("narrator_news.j2")).question(told)
    question = question.model_copy(update={"allowance": allowance})
    outcome, completion, cause = Outcome.FALLBACK, None, None
    try:
        completion = await mind.complete(model, question, time.time() + timeout_s)
        if cut := unfinished_thought(completion, question, model.profile):
            raise OffScript(cut)
        if (reading := read_answer(completion.text, ("headline",))) is None:
            raise OffScript(mind.unusable(completion))
        told = retell(told, reading, scene.subjects, scene.events)
        outcome = Outcome.REPAIRED if reading.repaired or told.reason else Outcome.VALID
    except (EngineError, OffScript) as error:
        cause = str(error)
        told = by_ticker(scene, plain_reason(cause))
    parsed = told.model_dump(mode="json", include={"headline", "dialogue"})
    traces = TraceBuilder(scene.turn, "narrator", "narrator", engine, model.name)
    return told, traces.row(
        outcome, question, completion, parsed=parsed, reason=cause or told.reason
    )
