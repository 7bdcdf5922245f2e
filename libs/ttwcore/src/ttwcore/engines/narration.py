"""Narrates a turn: through a model where one can be trusted with it, and else by the ticker."""

from ttwcore.contracts.chat import Outcome, Trace
from ttwcore.contracts.narration import Narration, Scene
from ttwcore.engines import mind
from ttwcore.engines.client import EngineError, Model
from ttwcore.minds._traces import TraceBuilder
from ttwcore.minds.narrator import NarratorPrompt, OffScript, retell
from ttwcore.minds.repair import read_object
from ttwcore.shipped import data_text
from ttwcore.wording.ticker import by_ticker


async def by_model(
    scene: Scene, engine: str, model: Model, timeout_s: float
) -> tuple[Narration, Trace]:
    """One call, with no retry."""
    rules = data_text("prompts", "narrator_rules.txt").strip()
    told = by_ticker(scene)
    question = NarratorPrompt(rules, mind.template("narrator_news.j2")).question(told)
    outcome, completion = Outcome.FALLBACK, None
    try:
        completion = await model.complete(question, timeout_s)
        if (reading := read_object(completion.text)) is None:
            raise OffScript(mind.unusable(completion))
        told = retell(told, reading, scene.subjects)
        outcome = Outcome.REPAIRED if reading.repaired or told.reason else Outcome.VALID
    except (EngineError, OffScript) as error:
        told = by_ticker(scene, str(error))
    parsed = told.model_dump(mode="json", include={"headline", "dialogue"})
    traces = TraceBuilder(scene.turn, "narrator", "narrator", engine, model.name)
    return told, traces.row(outcome, question, completion, parsed=parsed, reason=told.reason)
