"""Why a call to a model failed, and what the server said about it."""

import re
import time
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass
from email.utils import mktime_tz, parsedate_tz
from enum import StrEnum
from itertools import islice
from typing import Any, Self

import orjson

from ttwcore.contracts.base import plain_line
from ttwcore.contracts.chat import CAUSE

QUOTE_LIMIT = 200
READ_LIMIT = 4000
# A stretch of a key this long is a part of the key, wherever it stands.
KEY_STRETCH = 8


class Fault(StrEnum):
    """The kinds of failure, each as the plain sentence that a player sees."""

    TIMEOUT = "the engine did not answer before the deadline"
    UNREACHABLE = "the engine could not be reached"
    DROPPED = "the engine closed the connection before it answered"
    WAKING = "the engine is waking"
    UNAVAILABLE = "the engine is not available"
    BUSY = "the engine is overloaded"
    NO_CAPACITY = "the engine's provider is overloaded"
    BAD_GATEWAY = "the model behind the engine did not answer"
    UNAUTHORISED = "the engine refused the API key"
    NO_CREDIT = "the engine's account is out of credit"
    NO_MODEL = "the engine does not serve this model at this URL"
    TOO_LONG = "the prompt does not fit the model's context"
    REJECTED = "the engine rejected the request"
    BROKEN = "the engine failed"
    GARBLED = "the engine's answer is not a chat completion"


class EngineError(Exception):
    """Its message is the fault, then any `cause`, which is for the operator and never a prompt."""

    def __init__(
        self,
        fault: Fault,
        status: int | None = None,
        *,
        advice: str = "",
        cause: str = "",
        retry_after_s: float | None = None,
    ) -> None:
        plain = f"{fault}{advice}" + (f" (HTTP {status})" if status else "")
        super().__init__(f"{plain}{CAUSE}{cause}" if cause else plain)
        self.fault, self.status, self.cause = fault, status, cause
        self.retry_after_s = retry_after_s


def fault_in(reason: str) -> Fault | None:
    """The fault that a reason begins with."""
    return next((fault for fault in Fault if reason.startswith(fault)), None)


_BY_STATUS = {
    401: Fault.UNAUTHORISED,
    402: Fault.NO_CREDIT,
    403: Fault.UNAUTHORISED,
    404: Fault.NO_MODEL,
    405: Fault.NO_MODEL,
    408: Fault.BAD_GATEWAY,
    413: Fault.TOO_LONG,
    429: Fault.BUSY,
    502: Fault.BAD_GATEWAY,
    503: Fault.UNAVAILABLE,
    504: Fault.BAD_GATEWAY,
    529: Fault.NO_CAPACITY,
}
_OVERFLOW = re.compile(
    r"context[ _-]?(?:length|size|window|limit|overflow)|n_ctx|max_model_len|input token count"
    r"|(?:prompt|input) (?:is )?too (?:long|large)|exceed\w* .{0,30}context|tokens \+ \W?max_",
    re.IGNORECASE,
)
_STATED_CONTEXT = re.compile(
    r"(?:context[ _-]?(?:length|size|window|limit)|n_ctx|max_model_len|tokens allowed)"
    r"(?: is| of| only|[\s:=('\"])*(\d[\d,]{2,9})|> (\d{3,9}) maximum"
    r"|tokens \+ \S+ must be <= (\d{3,9})",
    re.IGNORECASE,
)
_WORDS = {
    "",
    "error",
    "errors",
    "message",
    "msg",
    "detail",
    "details",
    "description",
    "raw",
    "reason",
}
_PLACES = {"param", "parameter", "argument", "field", "fields", "loc", "path"}
# These repeat our own request, and so name every field in it.
_ECHOES = {"input", "body", "request", "ctx", "failed_generation"}
_ECHO = re.compile(r"\{\W{1,3}model\W(?:.*\}|.*)", re.DOTALL)


@dataclass(frozen=True)
class ErrorReply:
    """A server's error, whatever its shape. The text still holds any key that was echoed."""

    status: int
    """The HTTP status. For an error inside a 200, the code that the error gives."""
    words: str = ""
    places: str = ""
    """The fields that the error points to apart from its words, as `param` and `loc` do."""
    rest: str = ""
    """Every other value, with its key."""
    retry_after_s: float | None = None
    is_garbled: bool = False

    @classmethod
    def read(cls, status: int, headers: Mapping[str, str], body: bytes) -> Self:
        try:
            leaves = list(islice(_leaves(orjson.loads(body)), 200))
        except orjson.JSONDecodeError:
            leaves = [("", _untagged(body[: 4 * READ_LIMIT].decode(errors="replace")))]
        leaves = [(key, _ECHO.sub("{...}", text)) for key, text in leaves]
        if status == 200:
            codes = (text for key, text in leaves if key in ("code", "status", "status_code"))
            status = next((int(code) for code in codes if re.fullmatch("[45][0-9]{2}", code)), 200)
        words = ": ".join(dict.fromkeys(text for key, text in leaves if key in _WORDS and text))
        places = " ".join(text for key, text in leaves if key in _PLACES)
        rest = " ".join(f"{key} {text}" for key, text in leaves if key not in _WORDS | _PLACES)
        words, places, rest = (text[:READ_LIMIT] for text in (words, places, rest))
        # A 200 that is not an error either, such as a web page.
        is_garbled = status == 200 and not (body.lstrip()[:1] in b"{[" and words)
        return cls(status, words, places, rest, _retry_after_s(headers), is_garbled)

    @property
    def fault(self) -> Fault:
        if self.is_garbled:
            return Fault.GARBLED
        if "insufficient_quota" in self.rest:
            return Fault.NO_CREDIT
        if self.status in _BY_STATUS:
            return _BY_STATUS[self.status]
        if _OVERFLOW.search(f"{self.words} {self.rest}"):
            return Fault.TOO_LONG
        return Fault.BROKEN if self.status >= 500 else Fault.REJECTED

    @property
    def stated_context(self) -> int | None:
        found = _STATED_CONTEXT.search(f"{self.words} {self.rest}")
        return int((found[1] or found[2] or found[3]).replace(",", "")) if found else None

    def quoted(self, secrets: Collection[str]) -> str:
        """One short line that is safe to show."""
        said = self.words or self.rest
        if self.places and self.places not in said:
            said = f"{self.places}: {said}"
        return plain_line(without_keys(said, secrets), QUOTE_LIMIT)


def _leaves(value: Any, key: str = "", depth: int = 0) -> Iterator[tuple[str, str]]:
    """Every string and number in a JSON value, with the key that it stands under."""
    if depth > 12 or key in _ECHOES:
        return
    if isinstance(value, dict):
        for name, inner in value.items():
            yield from _leaves(inner, name.lower(), depth + 1)
    elif isinstance(value, list):
        for inner in value:
            yield from _leaves(inner, key, depth + 1)
    elif isinstance(value, str) and key in _WORDS and value.lstrip()[:1] in ("{", "["):
        # A gateway passes on its provider's error as JSON inside a string.
        try:
            yield from _leaves(orjson.loads(value), key, depth + 1)
        except orjson.JSONDecodeError:
            yield key, value
    elif value is not None:
        yield key, str(value)


def _untagged(text: str) -> str:
    """A gateway's error is a page of HTML, whose title and first lines say all."""
    parts = re.findall(r"<(?:title|h1|p|pre)>([^<]+)", text, re.IGNORECASE)
    return ": ".join(dict.fromkeys(part.strip() for part in parts[:3])) or text


def _retry_after_s(headers: Mapping[str, str]) -> float | None:
    for name, unit_s in (("retry-after-ms", 0.001), ("retry-after", 1)):
        if re.fullmatch(r"[0-9]{1,12}(\.[0-9]+)?", given := headers.get(name, "").strip()):
            return float(given) * unit_s
    if (then := _moment(headers.get("retry-after", ""))) is None:
        return None
    # The server's own clock is used where it differs from ours by more than its rounding.
    now, theirs = time.time(), _moment(headers.get("date", ""))
    return max(0, then - (theirs if theirs and abs(theirs - now) > 2 else now))


def _moment(date: str) -> float | None:
    try:
        return mktime_tz(parts) if (parts := parsedate_tz(date)) else None
    except (ValueError, OverflowError):
        return None


_TOKEN = re.compile(r"[\w*+/=%~-]+(?:(?:\.+|\N{HORIZONTAL ELLIPSIS})[\w*+/=%~-]+)*")
_LOOKS_LIKE_A_KEY = re.compile(r"(?:^|=)(?:sk|gsk|hf|wk|ws|xai)[-_].{6}|AIza.{8}|[\w-]\*{3,}\w")


def without_keys(text: str, secrets: Collection[str]) -> str:
    """Takes out each secret, whole or in part, and whatever else has the form of an API key."""
    for secret in secrets:
        edge = r"\b" if len(secret) < KEY_STRETCH and secret.isalnum() else ""
        text = re.sub(f"{edge}{re.escape(secret)}{edge}", "[key]", text)
    stretches = {
        secret[start : start + KEY_STRETCH]
        for secret in secrets
        for start in range(len(secret) - KEY_STRETCH + 1)
    }

    def masked(token: re.Match[str]) -> str:
        is_key = _LOOKS_LIKE_A_KEY.search(token[0]) or any(one in token[0] for one in stretches)
        return "[key]" if is_key else token[0]

    return re.sub(
        r"(Bearer (?=\S{16})|Basic (?=\w*[A-Z0-9]))[\w.+/=-]+", r"\1[key]", _TOKEN.sub(masked, text)
    )
