"""A model call as a span, in the names of OpenTelemetry's GenAI conventions."""

import os
from collections.abc import Iterable, Mapping
from typing import Any

import httpx
import orjson
from opentelemetry.trace import Span, StatusCode

from ttwcore.contracts.chat import Completion

CAPTURE = "OTEL_INSTRUMENTATION_GENAI_CAPTURE_MESSAGE_CONTENT"


def note_request(span: Span, url: httpx.URL, body: Mapping[str, Any]) -> None:
    if not span.is_recording():
        return
    attributes = {
        "gen_ai.operation.name": "chat",
        # The conventions name the protocol here, whoever serves it.
        "gen_ai.provider.name": "openai",
        "gen_ai.request.model": body["model"],
        "gen_ai.request.max_tokens": body.get("max_tokens") or body.get("max_completion_tokens"),
        "gen_ai.request.temperature": body.get("temperature"),
        "gen_ai.output.type": "json" if "response_format" in body else "text",
        "server.address": url.host,
        "server.port": url.port or (443 if url.scheme == "https" else 80),
    }
    span.set_attributes({name: value for name, value in attributes.items() if value is not None})
    if _captures():
        span.set_attribute("gen_ai.input.messages", _as_parts(body["messages"]))


def note_reply(span: Span, completion: Completion) -> None:
    if not span.is_recording():
        return
    span.set_attributes(
        {
            "gen_ai.response.finish_reasons": [completion.finish_reason[:32]],
            "gen_ai.usage.input_tokens": completion.prompt_tokens,
            "gen_ai.usage.output_tokens": completion.completion_tokens,
        }
    )
    if _captures():
        reply = {"role": "assistant", "content": completion.text}
        span.set_attribute("gen_ai.output.messages", _as_parts([reply]))


def note_fault(span: Span, fault: str, status: int | None) -> None:
    """Our own sentence alone, since a server's words may quote the prompt."""
    span.set_attribute("ttw.fault", f"{fault} (HTTP {status})" if status else str(fault))
    span.set_attribute("error.type", str(status or "_OTHER"))
    span.set_status(StatusCode.ERROR)


def _captures() -> bool:
    return os.environ.get(CAPTURE, "").strip().lower() == "true"


def _as_parts(messages: Iterable[Mapping[str, str]]) -> str:
    return orjson.dumps(
        [
            {"role": message["role"], "parts": [{"type": "text", "content": message["content"]}]}
            for message in messages
        ]
    ).decode()
