"""One HTTP exchange with a model server: its address, its key, its limits and its pauses."""

import asyncio
import io
import re
import ssl
import time
from dataclasses import dataclass
from typing import Any, cast

import httpx
import urllib3
from pydantic_core import from_json
from socksio import SOCKSError

from ttwcore import proxies
from ttwcore.contracts.base import plain_line
from ttwcore.engines._errors import QUOTE_LIMIT, EngineError, Fault, without_keys

MAX_REPLY_BYTES = 1_000_000
# However long a server asks to be left alone, it is tried again after this.
LONGEST_HOLD_S = 600


@dataclass(frozen=True)
class HttpAnswer:
    status: int
    headers: httpx.Headers
    body: bytes

    def json(self) -> Any:
        """None if the body is not JSON. A NaN is let through, as Python's servers write one."""
        try:
            return from_json(self.body, allow_inf_nan=True)
        except ValueError:
            return None


async def _read_within_the_limit(response: httpx.Response) -> None:
    """For every answer, a redirect too. httpx would unpack each chunk whole, whatever its size."""
    packed, stream = bytearray(), cast(httpx.AsyncByteStream, response.stream)
    async for chunk in stream:
        packed += chunk
        _check_length(packed, "")
    await stream.aclose()
    packing = {"content-encoding": response.headers.pop("content-encoding", "")}
    try:
        unpacking = urllib3.HTTPResponse(io.BytesIO(packed), packing, preload_content=False)
        body = unpacking.read(MAX_REPLY_BYTES + 1)
    except urllib3.exceptions.DecodeError as error:
        raise EngineError(Fault.GARBLED, advice=": it cannot be unpacked") from error
    _check_length(body, " once unpacked")
    response.stream = httpx.ByteStream(body)


def _check_length(body: bytes | bytearray, when: str) -> None:
    if len(body) > MAX_REPLY_BYTES:
        limit = f"the limit of {MAX_REPLY_BYTES // 10**6} MB"
        raise EngineError(Fault.GARBLED, advice=f": it is longer than {limit}{when}")


class Connection:
    def __init__(self, address: str, key: str | None) -> None:
        self.url = httpx.URL(address)
        # Some consoles hand out the whole address of the route.
        self._base = self.url.path.rstrip("/").removesuffix("/chat/completions")
        in_query = [value for name, value in self.url.params.items() if name != "api-version"]
        self.secrets = tuple(filter(None, (key, self.url.password, *in_query)))
        self._key = key
        self._hold: tuple[float, EngineError] | None = None
        self._http = proxies.async_client(
            self.url,
            headers={"Accept-Encoding": "gzip, deflate"}
            | ({"Authorization": f"Bearer {key}"} if key else {}),
            timeout=None,
            # Modal's web endpoints answer a long call with a 303 to its result.
            follow_redirects=True,
            limits=httpx.Limits(max_connections=None),
            event_hooks={"request": [self._add_key_header], "response": [_read_within_the_limit]},
        )

    @property
    def may_lack_v1(self) -> bool:
        return not (re.search(r"/v\d", self._base) or "api-version" in self.url.params)

    async def exchange(self, route: str, body: object, give_up: float) -> HttpAnswer:
        """A POST of `body`, or a GET without one. `give_up` is on the monotonic clock."""
        if body:
            await self._wait_out_the_hold(give_up)
        url = self.url.copy_with(path=f"{self._base}/{route}")
        try:
            async with asyncio.timeout(give_up - time.monotonic()):
                response = await self._http.request("POST" if body else "GET", url, json=body)
        except TimeoutError as error:
            raise EngineError(Fault.TIMEOUT) from error
        except (httpx.ReadError, httpx.WriteError, httpx.RemoteProtocolError) as error:
            raise EngineError(Fault.DROPPED) from error
        except (httpx.HTTPError, httpx.InvalidURL, SOCKSError, ssl.SSLError) as error:
            raise EngineError(Fault.UNREACHABLE, cause=self._cause(error)) from error
        return HttpAnswer(response.status_code, response.headers, response.content)

    def hold(self, error: EngineError) -> None:
        """Holds back every call from this process until the error's Retry-After has passed."""
        until = time.monotonic() + min(error.retry_after_s or 0, LONGEST_HOLD_S)
        if self._hold is None or until > self._hold[0]:
            self._hold = (until, error)

    async def aclose(self) -> None:
        await self._http.aclose()

    async def _wait_out_the_hold(self, give_up: float) -> None:
        while self._hold and (wait_s := self._hold[0] - time.monotonic()) > 0:
            until, error = self._hold
            if until >= give_up:
                raise EngineError(
                    error.fault, error.status, cause=error.cause, retry_after_s=wait_s
                )
            await asyncio.sleep(wait_s)

    async def _add_key_header(self, request: httpx.Request) -> None:
        """Azure's form of address wants the key in `api-key`, which a redirect must not carry."""
        wanted = "api-version" in self.url.params or self._base.startswith("/openai")
        if self._key and wanted and "Authorization" in request.headers:
            request.headers["api-key"] = self._key
        else:
            request.headers.pop("api-key", None)

    def _cause(self, error: Exception) -> str:
        """Nothing for a plain refusal to connect, which the fault already says."""
        if isinstance(error, httpx.ConnectError) and "attempts failed" in str(error):
            return ""
        said = without_keys(f"{type(error).__name__}: {error}", self.secrets)
        return plain_line(said, QUOTE_LIMIT)
