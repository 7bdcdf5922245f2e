"""Asks a model to answer the Patron. Instinct and authored lines stand in, labelled."""

from functools import cache

from ttwcore.contracts.chat import INSTINCT, Completion, Outcome, Question, Trace
from ttwcore.contracts.talk import TalkResponse
from ttwcore.contracts.talk_jobs import AUTHORED, BY_THE_RULES, Rejoinder, TalkReply, TalkView
from ttwcore.engines import mind
from ttwcore.engines.client import EngineError, Model
from ttwcore.minds import _brief_talk, _responding, _talking, _taught
from ttwcore.minds._thinking import unfinished_thought
from ttwcore.minds._traces import TraceBuilder


@cache
def _prompts() -> _talking.TalkPrompts:
    return _talking.TalkPrompts(mind.template("talk_respond.j2"), mind.template("talk_say.j2"))


def _traces(view: TalkView, engine: str, model: str) -> TraceBuilder:
    """Talk belongs to the turn that it leads into, as a queued move does."""
    return TraceBuilder(view.speaker.turn + 1, "creature", view.speaker.name, engine, model)


def _parsed(response: TalkResponse, say: str = "") -> dict[str, object]:
    return {"answers": {"response": response}, "say": say}


def by_instinct(
    view: TalkView,
    text: str,
    engine: str = INSTINCT,
    model: str = INSTINCT,
    reason: str | None = None,
) -> TalkReply:
    """With a `reason`, it is a fallback for `model`."""
    rejoinder = _responding.by_instinct(view, text)
    outcome = Outcome.FALLBACK if reason else Outcome.INSTINCT
    parsed = _parsed(rejoinder.response, rejoinder.reply)
    trace = _traces(view, engine, model).row(outcome, parsed=parsed, reason=reason)
    return TalkReply(rejoinder=rejoinder, traces=(trace.model_copy(update={"step": "respond"}),))


class Conversation:
    """At most two calls. It never raises for what a server does, and returns by `deadline`."""

    def __init__(
        self,
        view: TalkView,
        engine: str,
        model: Model,
        deadline: float,
        allowance: int | None = None,
    ) -> None:
        self._view, self._engine, self._model = view, engine, model
        self._deadline, self._allowance = deadline, allowance and allowance // 2
        self._is_brief = model.profile.prompt == "brief"
        self._traces: list[Trace] = []

    async def answer(self, text: str, *, chooses: bool = True) -> TalkReply:
        """Unless it `chooses`, the model only words what instinct has chosen."""
        if not _taught.talks(self._model.profile):
            return by_instinct(self._view, text, self._engine)
        response, chosen_by = await self._respond(chooses)
        reply, spoken_by = await self._say(response, text)
        rejoinder = Rejoinder(
            response=response, reply=reply, chosen_by=chosen_by, spoken_by=spoken_by
        )
        return TalkReply(rejoinder=rejoinder, traces=tuple(self._traces))

    async def _respond(self, chooses: bool) -> tuple[TalkResponse, str]:
        view = self._view
        if len(view.options) == 1:
            return _responding.respond(view), BY_THE_RULES
        if not chooses:
            return _responding.respond(view), INSTINCT
        question = _brief_talk.respond(view) if self._is_brief else _prompts().respond(view)
        completion, reason = await self._ask(question)
        chosen, repaired = None, False
        if completion and not reason:
            chosen, repaired = _talking.read_response(view, completion.text)
            reason = None if chosen else mind.unusable(completion)
        response = chosen or _responding.respond(view)
        self._note("respond", question, completion, _parsed(response), reason, repaired)
        return response, self._model.name if chosen else INSTINCT

    async def _say(self, response: TalkResponse, text: str) -> tuple[str, str]:
        speaker, option = self._view.speaker, self._view.options[response]
        if self._is_brief:
            question = _brief_talk.say(self._view, response, text)
        else:
            question = _prompts().say(speaker, option, text)
        completion, reason = await self._ask(question)
        line, repaired = "", False
        if completion and not reason:
            line, repaired = _talking.read_line(completion.text)
            reason = _talking.fault(line, speaker, option, question)
        if reason:
            line = _responding.authored(self._view, response, text)
        self._note("say", question, completion, _parsed(response, line), reason, repaired)
        return line, AUTHORED if reason else self._model.name

    async def _ask(self, question: Question) -> tuple[Completion | None, str | None]:
        sent = question.model_copy(update={"allowance": self._allowance})
        try:
            completion = await mind.complete(self._model, sent, self._deadline)
        except EngineError as error:
            return None, str(error)
        return completion, unfinished_thought(completion, question, self._model.profile)

    def _note(
        self,
        step: str,
        question: Question,
        completion: Completion | None,
        parsed: dict[str, object],
        reason: str | None,
        repaired: bool,
    ) -> None:
        outcome = Outcome.FALLBACK if reason else Outcome.REPAIRED if repaired else Outcome.VALID
        traces = _traces(self._view, self._engine, self._model.name)
        row = traces.row(outcome, question, completion, parsed=parsed, reason=reason)
        stood_in = step == "say" and bool(reason)
        self._traces.append(row.model_copy(update={"step": step, "stood_in": stood_in}))
