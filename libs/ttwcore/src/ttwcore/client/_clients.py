"""The two clients, which differ only in how they wait."""

import contextlib
import copy
import re
import uuid
from collections.abc import AsyncIterator, Callable, Iterator, Mapping
from typing import Any, Self, TypeVar

import httpx
import tenacity
from pydantic import ValidationError
from pydantic_core import to_jsonable_python

from ttwcore import proxies
from ttwcore.client._answers import LoggedEvent, StreamParser
from ttwcore.client._board_routes import BoardRoutes
from ttwcore.client._errors import ApiError, Busy, Unavailable, Unreachable, Unsendable, error_of
from ttwcore.client._operation import Operation
from ttwcore.client._routes import RunRoutes, under
from ttwcore.contracts.narration import Narration

T = TypeVar("T")

# A turn may take as long as its council's deadline.
TIMEOUT_S = 900
CONNECT_S = 5
RETRY_S = 0.5
_HEADER_VALUE = re.compile(r"(?! )[ -~]{0,512}(?<! )")


class _BaseClient(RunRoutes, BoardRoutes):
    _http: httpx.Client | httpx.AsyncClient

    def __init__(
        self,
        url: str,
        token: str | None = None,
        *,
        patience_s: float = 0,
        timeout_s: float = TIMEOUT_S,
        **http_options: Any,
    ) -> None:
        """`url` is the API's address without `/v1`, and `token` is a run's or the operator's.

        For up to `patience_s` seconds, a request that is `Busy` or `Unavailable` is repeated
        under one Idempotency-Key. Any other option goes to the httpx client.
        """
        self.url = url.rstrip("/")
        self._token, self._patience_s = token, patience_s
        self._headers: Mapping[str, str] = {}
        timeout = httpx.Timeout(timeout_s, connect=CONNECT_S)
        usual = {"timeout": timeout, "limits": httpx.Limits(max_connections=None)}
        self._http = self._connect(usual | http_options)

    def _connect(self, options: dict[str, Any]) -> httpx.Client | httpx.AsyncClient:
        raise NotImplementedError

    def with_token(self, token: str | None, *, headers: Mapping[str, str] | None = None) -> Self:
        """A client for another caller. It shares this one's connections, and closes with it."""
        other = copy.copy(self)
        other._token, other._headers = token, headers or {}
        return other

    def _build(
        self, method: str, path: str, key: str | None = None, **options: Any
    ) -> httpx.Request:
        if not all(_HEADER_VALUE.fullmatch(str(value or "")) for value in (self._token, key)):
            raise Unsendable(422, "a token or a key may hold only printable ASCII")
        headers = {"Authorization": self._token and f"Bearer {self._token}", "Idempotency-Key": key}
        sent = {name: str(value) for name, value in headers.items() if value}
        options["headers"] = {**self._headers, **sent, **(options.get("headers") or {})}
        return self._http.build_request(method, self.url + path, **options)

    def _request_for(self, operation: Operation[Any]) -> httpx.Request:
        key, body = operation.key, operation.body
        if key is None and self._patience_s and operation.method != "GET":
            key = str(uuid.uuid4())
        options: dict[str, Any] = {"params": operation.query}
        if isinstance(body, bytes):
            options |= {"content": body, "headers": {"Content-Type": "application/json"}}
        else:
            options["json"] = to_jsonable_python(body, by_alias=True, fallback=dict)
        return self._build(operation.method, operation.path, key, **options)

    def _stream_request(self, run: str, after: int, narration: bool) -> httpx.Request:
        query, accept = {"after": after, "narration": narration}, {"Accept": "text/event-stream"}
        return self._build("GET", under(run, "events"), params=query, headers=accept)

    def _patiently(self, attempt: Callable[[], T]) -> Callable[[], T]:
        if not self._patience_s:
            return attempt
        return tenacity.retry(
            retry=tenacity.retry_if_exception_type((Busy, Unavailable)),
            wait=tenacity.wait_exception(
                lambda error: getattr(error, "retry_after_s", None) or RETRY_S
            ),
            stop=tenacity.stop_before_delay(self._patience_s),
            reraise=True,
        )(attempt)

    @contextlib.contextmanager
    def _reaching(self) -> Iterator[None]:
        try:
            yield
        except httpx.RequestError as error:
            # Without any password that the address holds.
            place = httpx.URL(self.url).copy_with(userinfo=b"")
            cause = str(error) or type(error).__name__
            raise Unreachable(502, f"the API at {place} does not answer ({cause})") from error


def _read(operation: Operation[T], response: httpx.Response) -> T:
    if not response.is_success:
        raise error_of(response)
    try:
        return operation.read(response.content)
    except ValueError as error:
        cause = error.errors()[0]["msg"] if isinstance(error, ValidationError) else error
        raise ApiError(
            502, f"the answer to {operation.path} is not this API's ({cause})"
        ) from error


class Client(_BaseClient):
    """A blocking client, which threads may share. A method that fails raises an `ApiError`."""

    _http: httpx.Client

    def _connect(self, options: dict[str, Any]) -> httpx.Client:
        return proxies.sync_client(self.url, **options)

    def request(
        self, method: str, path: str, *, key: str | None = None, **options: Any
    ) -> httpx.Response:
        """Sends one request as it is, with httpx's options, and gives the answer of any status."""
        return self._send(self._build(method, path, key, **options))

    def stream_events(
        self, run: str, *, after: int = 0, narration: bool = False
    ) -> Iterator[LoggedEvent | Narration]:
        """The events past `after`, and then each new one, until the server ends the stream."""
        response = self._send(self._stream_request(run, after, narration), stream=True)
        with self._reaching(), contextlib.closing(response):
            if not response.is_success:
                response.read()
                raise error_of(response)
            parser = StreamParser()
            for chunk in response.iter_bytes():
                yield from parser.feed(chunk)

    def _send(self, request: httpx.Request, *, stream: bool = False) -> httpx.Response:
        with self._reaching():
            return self._http.send(request, stream=stream)

    def _perform(self, operation: Operation[T]) -> T:
        request = self._request_for(operation)
        return self._patiently(lambda: _read(operation, self._send(request)))()

    def close(self) -> None:
        self._http.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


class AsyncClient(_BaseClient):
    """The same as `Client`, for asyncio."""

    _http: httpx.AsyncClient

    def _connect(self, options: dict[str, Any]) -> httpx.AsyncClient:
        return proxies.async_client(self.url, **options)

    async def request(
        self,
        method: str,
        path: str,
        *,
        key: str | None = None,
        stream: bool = False,
        **options: Any,
    ) -> httpx.Response:
        """As `Client.request`. With `stream`, the caller reads the body and closes the answer."""
        return await self._send(self._build(method, path, key, **options), stream=stream)

    async def stream_events(
        self, run: str, *, after: int = 0, narration: bool = False
    ) -> AsyncIterator[LoggedEvent | Narration]:
        """The events past `after`, and then each new one, until the server ends the stream."""
        response = await self._send(self._stream_request(run, after, narration), stream=True)
        with self._reaching():
            async with contextlib.aclosing(response):
                if not response.is_success:
                    await response.aread()
                    raise error_of(response)
                parser = StreamParser()
                async for chunk in response.aiter_bytes():
                    for item in parser.feed(chunk):
                        yield item

    async def _send(self, request: httpx.Request, *, stream: bool = False) -> httpx.Response:
        with self._reaching():
            return await self._http.send(request, stream=stream)

    async def _perform(self, operation: Operation[T]) -> T:
        request = self._request_for(operation)

        async def attempt() -> T:
            return _read(operation, await self._send(request))

        return await self._patiently(attempt)()

    async def aclose(self) -> None:
        await self._http.aclose()

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.aclose()
