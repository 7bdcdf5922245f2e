"""Asks a model for a creature's decision, and lets instinct stand in, labelled, when it cannot."""

import math
import time
from functools import cache, partial
from typing import TYPE_CHECKING, Any

from jinja2 import Environment, StrictUndefined, Template
from tenacity import (
    AsyncRetrying,
    RetryCallState,
    stop_before_delay,
    wait_exponential,
)

from ttwcore._released import moved_from
from ttwcore.contracts.chat import INSTINCT, Completion, Outcome, Profile, Question, Trace
from ttwcore.contracts.creature import CreatureView, Decision
from ttwcore.engines.client import EngineError, Fault, Model
from ttwcore.minds import _taught, _vetting, instinct
from ttwcore.minds._thinking import unfinished_thought
from ttwcore.minds._traces import TraceBuilder
from ttwcore.minds.decision import read_decision
from ttwcore.minds.prompt import MarketPrompt
from ttwcore.shipped import data_document, data_text

ATTEMPTS = 4
LONGEST_PAUSE_S = 2
_TRIES = {
    Fault.WAKING: math.inf,
    # One more, which gives a server that is restarting about four seconds.
    Fault.UNAVAILABLE: ATTEMPTS + 1,
    **dict.fromkeys(
        (Fault.BUSY, Fault.NO_CAPACITY, Fault.BAD_GATEWAY, Fault.BROKEN, Fault.DROPPED), ATTEMPTS
    ),
}


@cache
def template(*parts: str) -> Template:
    """A prompt from data/prompts. What is filled in is never read as a template itself."""
    plain = Environment(undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True)
    return plain.from_string(data_text("prompts", *parts))


@cache
def market_prompt() -> MarketPrompt:
    rules = data_text("prompts", "market_rules.txt").strip()
    return MarketPrompt(rules, template("market_situation.j2"), template("market_terse.j2"))


@cache
def voices() -> instinct.Voices:
    """The shipped wood's, for a view that brings no voice of its own."""
    lines: instinct.Voices = data_document("scenarios", "wood.yaml").plain()["voices"]
    return lines


def _traces(view: CreatureView, engine: str, model: str) -> TraceBuilder:
    return TraceBuilder(view.turn, "creature", view.name, engine, model)


def _instinct(view: CreatureView) -> dict[str, Any]:
    return instinct.decide(view, None if view.voice else voices()).model_dump()


def by_instinct(view: CreatureView, engine: str = INSTINCT) -> Trace:
    return _traces(view, engine, INSTINCT).row(Outcome.INSTINCT, parsed=_instinct(view))


def fallback(view: CreatureView, engine: str, model: str, reason: str) -> Trace:
    return _traces(view, engine, model).row(Outcome.FALLBACK, parsed=_instinct(view), reason=reason)


async def complete(model: Model, question: Question, deadline: float) -> Completion:
    """Tries again after a passing fault: a few times, or until the deadline for a waking engine.

    A Retry-After is waited out, unless it would pass the deadline, and then the call fails at once.
    """
    backoff = wait_exponential(multiplier=0.25, max=LONGEST_PAUSE_S)

    def passing(state: RetryCallState) -> bool:
        error = _failure(state)
        return error is not None and state.attempt_number < _TRIES.get(error.fault, 1)

    def pause(state: RetryCallState) -> float:
        return max(backoff(state), getattr(_failure(state), "retry_after_s", None) or 0)

    async def attempt() -> Completion:
        return await model.complete(question, deadline - time.time())

    stop = stop_before_delay(deadline - time.time())
    retrying = AsyncRetrying(retry=passing, wait=pause, stop=stop, reraise=True)
    completion: Completion = await retrying(attempt)
    return completion


def _failure(state: RetryCallState) -> EngineError | None:
    error = state.outcome.exception() if state.outcome else None
    return error if isinstance(error, EngineError) else None


def unusable(completion: Completion) -> str:
    what = "held nothing usable" if completion.text.strip() else "was empty"
    return f"the reply {what}" + (
        " at the token cap" if completion.finish_reason == "length" else ""
    )


def _with_a_fit_line(
    view: CreatureView, decision: Decision, asked: Question, profile: Profile
) -> tuple[Decision, _vetting.Vetted]:
    vetted = _vetting.Vetted(is_shown=view.lately is None)
    if _taught.talks(profile):
        vetted = _vetting.vet(view, decision, asked, voices(), is_tuned=profile.prompt == "brief")
    if not vetted.is_shown:
        say = instinct.speak(view, decision.chosen(), {} if view.voice else voices())
        decision = decision.model_copy(update={"say": say})
    return decision, vetted


async def by_model(
    view: CreatureView,
    engine: str,
    model: Model,
    deadline: float,
    *,
    schema: bool = True,
    allowance: int | None = None,
) -> Trace:
    """Never raises for what a server does, and returns by `deadline` (seconds since the epoch).

    `allowance` is how many tokens of the run's budget the model may spend on thinking.
    """
    asked = market_prompt().question(view, model.profile)
    sent = {"allowance": allowance, "reply_schema": asked.reply_schema if schema else None}
    question = asked.model_copy(update=sent)
    row = partial(_traces(view, engine, model.name).row, question=question)
    try:
        completion = await complete(model, question, deadline)
    except EngineError as error:
        return row(Outcome.FALLBACK, parsed=_instinct(view), reason=str(error))
    reason = unfinished_thought(completion, asked, model.profile)
    put = _taught.narrowed(view, model.profile)
    if not reason and (read := read_decision(put, completion.text)):
        decision, outcome = read
        if shared := put is not view:
            decision = _taught.completed(decision, Decision(**_instinct(view)), model.profile)
        decision, vetted = _with_a_fit_line(view, decision, asked, model.profile)
        outcome = Outcome.REPAIRED if vetted.fault else outcome
        trace = row(
            outcome, completion=completion, parsed=decision.model_dump(), reason=vetted.fault
        )
        return trace.model_copy(update={"with_instinct": shared, "stood_in": not vetted.is_shown})
    reason = reason or unusable(completion)
    return row(Outcome.FALLBACK, completion=completion, parsed=_instinct(view), reason=reason)


if not TYPE_CHECKING:
    __getattr__ = moved_from(__name__)
