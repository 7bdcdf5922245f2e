"""A client for any OpenAI-compatible chat server, which learns the server's ways as it goes."""

import re
import time
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any, Protocol

from opentelemetry.trace import SpanKind

from ttwcore import _spans
from ttwcore.contracts.chat import HOW_TO_RAISE, Completion, Profile, Question
from ttwcore.engines import _context, genai
from ttwcore.engines._completions import failed_generation, read_completion
from ttwcore.engines._descent import Descent
from ttwcore.engines._dialect import Changes, changed, request_body, token_cap
from ttwcore.engines._errors import EngineError, ErrorReply, Fault
from ttwcore.engines._transport import MAX_REPLY_BYTES, Connection
from ttwcore.engines.council import Engine
from ttwcore.minds import _thinking

__all__ = ["MAX_REPLY_BYTES", "ChatClient", "EngineError", "Fault", "Model", "request_body"]

_FIRST_ROOM, _GROWTH = 1024, 4
# The faults in which a server may be objecting to a field.
_REFUSALS = (Fault.REJECTED, Fault.BROKEN, Fault.NO_MODEL, Fault.GARBLED)
_CAP_RAN_OUT = re.compile(r"max[ _]\w*[ _]?tokens.{0,40} reached", re.IGNORECASE)


class Model(Protocol):
    """What a mind needs of a model."""

    @property
    def name(self) -> str: ...

    @property
    def profile(self) -> Profile: ...

    async def complete(self, question: Question, timeout_s: float) -> Completion:
        """Raises EngineError, at the latest after `timeout_s`."""


class ChatClient:
    """Asks again only with a changed request. Passing faults and waking belong to the caller.

    `profile` begins as the engine's own, and takes in what is learned: the fields that the server
    refuses, the room that the model needs to think, and the context that the server really has.
    """

    def __init__(self, engine: Engine, local_url: str) -> None:
        self.name = engine.model
        self.profile = self._pinned = engine.quirks
        self._sleeps = engine.sleeps_after_s is not None
        self._server = Connection(engine.address(local_url), engine.api_key())
        self._thinks_untagged = False
        self._longest_whole = 0
        """The most prompt tokens that the server is known to have read without a cut."""

    @property
    def learned(self) -> dict[str, Any]:
        """The fields of the profile that have changed, as a council file would pin them."""
        if self.profile is self._pinned:
            return {}
        now, before = (one.model_dump(mode="json") for one in (self.profile, self._pinned))
        return {field: value for field, value in now.items() if value != before[field]}

    async def complete(self, question: Question, timeout_s: float) -> Completion:
        """The token counts and the latency cover every request that the call took."""
        started = time.monotonic()
        give_up = started + timeout_s
        spent: list[Completion] = []
        while True:
            try:
                completion = await self._chat(question, give_up)
            except EngineError as error:
                if not (spent and error.fault is Fault.TIMEOUT):
                    raise
                break
            spent += await self._check_the_prompt_was_read(question, completion, give_up)
            spent.append(completion := self._with_thinking_marked(completion))
            if question.allowance is not None:
                left = question.allowance - completion.prompt_tokens - completion.completion_tokens
                question = question.model_copy(update={"allowance": max(0, left)})
            if not self._make_room_to_think(question, completion):
                break
        latency_ms = round((time.monotonic() - started) * 1000)
        return _with_costs(completion, spent[:-1]).model_copy(update={"latency_ms": latency_ms})

    async def models(self, timeout_s: float) -> list[str]:
        """The names that the server lists."""
        route = "v1/models" if self.profile.add_v1 else "models"
        give_up = time.monotonic() + timeout_s
        answer = await self._server.exchange(route, None, give_up)
        is_unknown = answer.status == 404 or (answer.status == 200 and b'"data"' not in answer.body)
        if is_unknown and self._server.may_lack_v1 and not self.profile.add_v1:
            answer = await self._server.exchange("v1/models", None, give_up)
        if answer.status != 200:
            raise self._error(ErrorReply.read(answer.status, answer.headers, answer.body))
        try:
            return [str(entry["id"]) for entry in answer.json().get("data") or []]
        except (LookupError, TypeError, AttributeError) as error:
            raise EngineError(Fault.GARBLED) from error

    async def aclose(self) -> None:
        await self._server.aclose()

    async def _chat(self, question: Question, give_up: float) -> Completion:
        """Steps down from refusal to refusal, until the server takes the request.

        The steps are kept only if they lead somewhere. So an error that merely mentions a field
        teaches nothing, and calls that run together cannot lead each other a step too far.
        """
        descent = Descent(self.profile, self._pinned, question)
        at_first: ErrorReply | None = None
        while isinstance(reply := await self._send(descent.profile, question, give_up), ErrorReply):
            if reply.fault is Fault.TOO_LONG:
                if not descent.repeats(reply):
                    self._fit_the_context(descent, reply)
                continue
            if reply.fault not in _REFUSALS:
                raise self._error(reply)
            options = descent.options(reply)
            if options and descent.repeats(reply):
                continue
            if reply.status in (200, 404, 405) and self._server.may_lack_v1:
                if descent.profile.add_v1 and at_first and not options:
                    both = f"{at_first.words[:90]} (and with /v1 added: {reply.words})"
                    raise self._error(replace(at_first, words=both))
                at_first = at_first or reply
                options.append({"add_v1": True})
            if not descent.step(options):
                raise self._error(reply)
        for guess, without in descent.guesses():
            with suppress(EngineError):
                if isinstance(better := await self._send(without, question, give_up), Completion):
                    descent.take_back(guess)
                    spent = better.completion_tokens + reply.completion_tokens
                    reply = better.model_copy(update={"completion_tokens": spent})
        self._learn(*descent.steps)
        return reply

    def _fit_the_context(self, descent: Descent, reply: ErrorReply) -> None:
        """Raises, unless less room to think would make the request fit."""
        question, cap = descent.question, token_cap(descent.profile, descent.question)
        context = _context.after_refusal(question, reply.stated_context, self.profile.context)
        self._learn({"context": context})
        descent.start = self.profile
        if token_cap(descent.profile, question) >= cap:
            raise self._too_long(reply.status, reply.quoted(self._server.secrets))

    async def _send(
        self, profile: Profile, question: Question, give_up: float
    ) -> Completion | ErrorReply:
        body, cap = request_body(self.name, profile, question), token_cap(profile, question)
        route = "v1/chat/completions" if profile.add_v1 else "chat/completions"
        with _spans.span(f"chat {self.name}", kind=SpanKind.CLIENT) as span:
            genai.note_request(span, self._server.url, body)
            try:
                answer = await self._server.exchange(route, body, give_up)
            except EngineError as error:
                genai.note_fault(span, error.fault, error.status)
                raise
            sent = answer.json()
            if (
                completion := read_completion(sent, cap)
                if answer.status == 200
                else failed_generation(sent)
            ):
                genai.note_reply(span, completion)
                return completion.model_copy(update={"cap": cap})
            reply = ErrorReply.read(answer.status, answer.headers, answer.body)
            genai.note_fault(span, reply.fault, answer.status)
        if reply.fault is Fault.REJECTED and _CAP_RAN_OUT.search(f"{reply.words} {answer.body!r}"):
            # Some servers send this as an error, where others send an empty reply.
            return Completion(text="", finish_reason="length", cap=cap)
        return reply

    def _learn(self, *steps: Changes) -> None:
        for step in steps:
            self.profile = changed(self.profile, step)

    def _error(self, reply: ErrorReply) -> EngineError:
        fault, cause = reply.fault, reply.quoted(self._server.secrets)
        if fault is Fault.UNAVAILABLE and self._sleeps:
            fault = Fault.WAKING
        status = None if reply.status == 200 else reply.status
        error = EngineError(fault, status, cause=cause, retry_after_s=reply.retry_after_s)
        if reply.status == 429 or reply.status >= 500:
            self._server.hold(error)
        return error

    def _too_long(self, status: int | None, cause: str) -> EngineError:
        known = f" of {self.profile.context} tokens" * (self.profile.context < self._pinned.context)
        advice = f"{known}; {HOW_TO_RAISE}"
        return EngineError(Fault.TOO_LONG, status, advice=advice, cause=cause)

    async def _check_the_prompt_was_read(
        self, question: Question, completion: Completion, give_up: float
    ) -> list[Completion]:
        """Raises if the server cut the prompt. Gives the calls, if any, that it took to be sure."""
        counted, probes = completion.prompt_tokens, []

        async def count(probe: Question) -> int:
            probes.append(await self._chat(probe, give_up))
            return probes[-1].prompt_tokens

        if counted + _context.SLACK < self._longest_whole:
            return []
        if not await _context.was_cut(question, counted, count):
            self._longest_whole = max(self._longest_whole, counted)
            return probes
        kept = max(
            min(counted, probes[0].prompt_tokens if probes else counted), _context.LEAST_CONTEXT
        )
        self._learn({"context": _context.after_refusal(question, kept, self.profile.context)})
        raise self._too_long(None, f"the server read only {kept} tokens of the prompt")

    def _with_thinking_marked(self, completion: Completion) -> Completion:
        """Once a model has closed its thinking without opening it, a cut with no tag is thought."""
        text = completion.text
        if _thinking.CLOSES.search(text):
            self._thinks_untagged |= not (_thinking.OPENS.search(text) or text.startswith("{"))
        elif self._thinks_untagged and completion.finish_reason == "length":
            return completion.model_copy(update={"in_thought": not text.startswith("{")})
        return completion

    def _make_room_to_think(self, question: Question, completion: Completion) -> bool:
        """Whether thinking used up the cap, and the question can be put again with a higher one."""
        profile = self.profile
        if completion.finish_reason != "length" or not (
            _thinking.shows_thinking(completion)
            or _thinking.ended_in_thought(completion, question, profile)
        ):
            return False
        if question.allowance == 0:
            return False
        had = completion.cap - question.max_tokens
        room = min(max(_FIRST_ROOM, _GROWTH * had), profile.max_reasoning_tokens, profile.context)
        if room > profile.reasoning_tokens:
            self._learn({"reasoning_tokens": room})
        return token_cap(self.profile, question) > completion.cap


def _with_costs(completion: Completion, others: Sequence[Completion]) -> Completion:
    """Adds the tokens of the other requests that it took."""
    counts = ("prompt_tokens", "completion_tokens")
    totals = {count: sum(getattr(one, count) for one in (completion, *others)) for count in counts}
    return completion.model_copy(update=totals)
