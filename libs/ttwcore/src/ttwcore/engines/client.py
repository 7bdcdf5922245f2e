"""A client for any OpenAI-compatible chat server."""

import asyncio
import time
from enum import StrEnum
from typing import Any, Protocol

import httpx
import orjson
from opentelemetry.trace import SpanKind

from ttwcore import _spans, proxies
from ttwcore.contracts.chat import Completion, Message, Profile, Question
from ttwcore.engines import genai
from ttwcore.engines.council import Engine

MAX_REPLY_BYTES = 1_000_000


class Fault(StrEnum):
    """Why a call failed. A server's own words are never passed on: they may hold anything."""

    TIMEOUT = "the engine did not answer before the deadline"
    UNREACHABLE = "the engine could not be reached"
    WAKING = "the engine is waking"
    BUSY = "the engine is overloaded"
    UNAUTHORISED = "the engine refused the API key"
    NO_MODEL = "the engine does not serve this model at this URL"
    TOO_LONG = "the prompt does not fit the model's context"
    REJECTED = "the engine rejected the request"
    BROKEN = "the engine failed"
    GARBLED = "the engine's answer is not a chat completion"


class EngineError(Exception):
    def __init__(self, fault: Fault, status: int | None = None) -> None:
        super().__init__(f"{fault} (HTTP {status})" if status else str(fault))
        self.fault = fault


class Model(Protocol):
    """What a mind needs of a model."""

    name: str
    profile: Profile

    async def complete(self, question: Question, timeout_s: float) -> Completion:
        """Raises EngineError, at the latest after `timeout_s`."""


def request_body(model: str, profile: Profile, question: Question) -> dict[str, Any]:
    messages = list(question.messages)
    if not profile.system_role and len(messages) > 1 and messages[0].role == "system":
        folded = f"{messages[0].content}\n\n{messages[1].content}"
        messages[:2] = [Message(role="user", content=folded)]
    body: dict[str, Any] = {
        "model": model,
        "messages": [message.model_dump() for message in messages],
        "max_tokens": question.max_tokens + profile.reasoning_tokens,
        "temperature": profile.temperature,
        "seed": question.seed,
    }
    if question.reply_schema is not None:
        named = {"name": "reply", "schema": question.reply_schema}
        body["response_format"] = {"type": "json_schema", "json_schema": named}
    if profile.stop:
        body["stop"] = list(profile.stop)
    if profile.reasoning_effort:
        body["reasoning_effort"] = profile.reasoning_effort
    return body


class ChatClient:
    """One attempt for each call. Retries and waking belong to the caller."""

    def __init__(self, engine: Engine, local_url: str) -> None:
        self.name = engine.model
        self.profile = engine.quirks
        key, address = engine.api_key(), engine.address(local_url)
        self._http = proxies.async_client(
            address,
            base_url=address,
            headers={"Authorization": f"Bearer {key}"} if key else {},
            timeout=None,
            # Modal's web endpoints answer a long call with a 303 to its result.
            follow_redirects=True,
            limits=httpx.Limits(max_connections=None),
        )

    async def complete(self, question: Question, timeout_s: float) -> Completion:
        body = request_body(self.name, self.profile, question)
        with _spans.span(f"chat {self.name}", kind=SpanKind.CLIENT) as span:
            genai.note_request(span, self._http.base_url, body)
            try:
                completion = await self._chat(body, timeout_s)
            except EngineError as error:
                span.set_attribute("ttw.fault", str(error))
                raise
            genai.note_reply(span, completion)
        return completion

    async def _chat(self, body: dict[str, Any], timeout_s: float) -> Completion:
        started = time.monotonic()
        answer = await self._call("POST", "chat/completions", body, timeout_s)
        try:
            choice, usage = answer["choices"][0], answer.get("usage") or {}
            return Completion(
                text=choice["message"].get("content") or "",
                finish_reason=choice.get("finish_reason") or "stop",
                prompt_tokens=usage.get("prompt_tokens") or 0,
                completion_tokens=usage.get("completion_tokens") or 0,
                latency_ms=round((time.monotonic() - started) * 1000),
            )
        except (LookupError, TypeError, AttributeError, ValueError) as error:
            raise EngineError(Fault.GARBLED) from error

    async def models(self, timeout_s: float) -> list[str]:
        """The names that the server lists."""
        answer = await self._call("GET", "models", None, timeout_s)
        try:
            return [str(entry["id"]) for entry in answer.get("data") or []]
        except (LookupError, TypeError, AttributeError) as error:
            raise EngineError(Fault.GARBLED) from error

    async def aclose(self) -> None:
        await self._http.aclose()

    async def _call(self, method: str, path: str, body: object, timeout_s: float) -> Any:
        data = bytearray()
        try:
            async with (
                asyncio.timeout(timeout_s),
                self._http.stream(method, path, json=body) as response,
            ):
                async for chunk in response.aiter_bytes():
                    data += chunk
                    if len(data) > MAX_REPLY_BYTES:
                        raise EngineError(Fault.GARBLED)
        except TimeoutError as error:
            raise EngineError(Fault.TIMEOUT) from error
        except httpx.HTTPError as error:
            raise EngineError(Fault.UNREACHABLE) from error
        if response.status_code != 200:
            raise EngineError(_fault(response.status_code, data), response.status_code)
        try:
            return orjson.loads(data)
        except orjson.JSONDecodeError as error:
            raise EngineError(Fault.GARBLED) from error


def _fault(status: int, body: bytearray) -> Fault:
    if b"maximum context length" in body or b"exceed_context_size" in body:
        return Fault.TOO_LONG
    known = {
        401: Fault.UNAUTHORISED,
        403: Fault.UNAUTHORISED,
        404: Fault.NO_MODEL,
        429: Fault.BUSY,
        503: Fault.WAKING,
    }
    return known.get(status, Fault.BROKEN if status >= 500 else Fault.REJECTED)
