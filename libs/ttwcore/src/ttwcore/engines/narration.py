"""Narrates a turn: through a model where one can be trusted with it, and else by the ticker."""

from functools import cache

from ttwcore.contracts.chat import Outcome, Trace
from ttwcore.contracts.narration import Narration, Scene
from ttwcore.engines import mind
from ttwcore.engines.client import EngineError, Model
from ttwcore.minds import ticker
from ttwcore.minds._traces import TraceBuilder
from ttwcore.minds.narrator import NarratorPrompt, OffScript, retell
from ttwcore.minds.repair import read_object
from ttwcore.shipped import data_document, data_text


@cache
def ticker_copy() -> dict[str, ticker.Copy]:
    entries = data_document("ticker.yaml").plain()
    return {kind: ticker.Copy.model_validate(entry) for kind, entry in entries.items()}


def by_ticker(scene: Scene, reason: str | None = None) -> Narration:
    return ticker.narrate(scene, ticker_copy()).model_copy(update={"reason": reason})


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
        told = retell(told, reading)
        outcome = Outcome.REPAIRED if reading.repaired or told.reason else Outcome.VALID
    except (EngineError, OffScript) as error:
        told = by_ticker(scene, str(error))
    parsed = told.model_dump(mode="json", include={"headline", "dialogue"})
    traces = TraceBuilder(scene.turn, "narrator", "narrator", engine, model.name)
    return told, traces.row(outcome, question, completion, parsed=parsed, reason=told.reason)
