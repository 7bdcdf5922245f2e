"""Limits on a request's body, for any ASGI app: its size, its pace, and how many are held at once.

Nothing is read here. The limits apply as the app reads, so an app that refuses a request from its
headers spends nothing on the body.
"""

import asyncio
import contextlib
import ipaddress
from collections import Counter
from collections.abc import Callable, Mapping
from typing import NamedTuple

from starlette.datastructures import Headers, MutableHeaders
from starlette.exceptions import HTTPException
from starlette.types import ASGIApp, Message, Receive, Scope, Send

MB = 1_000_000
STALL_S = 10.0
LEAST_BYTES_PER_S = 50_000
LINGER_S = 5.0
LARGE_BYTES = 256_000
MAX_LARGE = 24
MAX_LARGE_PER_ADDRESS = 8


class BodyAllowance(NamedTuple):
    most_bytes: int
    is_trusted: bool = False
    """A trusted caller's large bodies are not counted, so strangers cannot keep them out."""


Refuse = Callable[[int, str, Mapping[str, str] | None], ASGIApp]
"""Makes the answer from a status, a detail and headers."""


def household(address: str) -> str:
    """One IPv6 subscriber holds a whole /64, so that is what is counted."""
    try:
        ip = ipaddress.IPv6Address(address)
    except ValueError:
        return address
    return str(ip.ipv4_mapped or ipaddress.IPv6Network((int(ip), 64), strict=False))


class Uploads:
    """A limit that is met in the middle of a body is raised to the app as an HTTPException."""

    def __init__(
        self, app: ASGIApp, allowance: Callable[[Scope], BodyAllowance], refuse: Refuse
    ) -> None:
        self._app, self._allowance, self._refuse = app, allowance, refuse
        self._large: Counter[str] = Counter()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        headers = Headers(scope=scope) if scope["type"] == "http" else Headers()
        declared = int(headers.get("content-length") or 0)
        if not declared and "transfer-encoding" not in headers:
            await self._app(scope, receive, send)
            return
        address = household((scope.get("client") or [""])[0])
        upload = _Upload(receive, send, declared, self._allowance(scope), self._large, address)
        try:
            upload.check_size()
            await self._app(scope, upload.receive, upload.send)
        except HTTPException as refused:
            answer = self._refuse(refused.status_code, refused.detail, refused.headers)
            await answer(scope, receive, upload.send)
        finally:
            upload.leave()


class _Upload:
    def __init__(
        self,
        receive: Receive,
        send: Send,
        declared: int,
        allowance: BodyAllowance,
        large: Counter[str],
        address: str,
    ) -> None:
        self._receive, self._send, self._declared = receive, send, declared
        self._allowance, self._large, self._address = allowance, large, address
        self._now = asyncio.get_running_loop().time
        self._read, self._waited_s = 0, 0.0
        self._is_whole = self._is_counted = self._hangs_up = False

    def check_size(self) -> None:
        if max(self._declared, self._read) > (most := self._allowance.most_bytes):
            raise HTTPException(413, f"body: is larger than this route's limit of {most / MB:g} MB")

    def leave(self) -> None:
        if self._is_counted:
            self._large -= Counter([self._address])

    async def receive(self) -> Message:
        if self._is_whole:
            return await self._receive()
        if max(self._declared, self._read) > LARGE_BYTES:
            self._take_a_place()
        ahead_s, asked = self._read / LEAST_BYTES_PER_S - self._waited_s, self._now()
        try:
            async with asyncio.timeout(STALL_S + min(0, ahead_s)):
                message = await self._receive()
        except TimeoutError:
            pace = f"{LEAST_BYTES_PER_S // 1000} kB a second, with no pause of {STALL_S:g} s"
            raise HTTPException(408, f"body: arrives too slowly; send at least {pace}") from None
        self._waited_s += self._now() - asked
        self._read += len(message.get("body", b""))
        self._is_whole = not message.get("more_body")
        self.check_size()
        return message

    async def send(self, message: Message) -> None:
        """A refusal hangs up on a body that is still coming, once the client has had the answer."""
        if message["type"] == "http.response.start":
            self._hangs_up = message["status"] >= 400 and not self._is_whole
            if self._hangs_up:
                MutableHeaders(scope=message)["Connection"] = "close"
        elif self._hangs_up and not message.get("more_body"):
            await self._send({**message, "more_body": True})
            # Closing a socket that has unread bytes resets it, and the answer may be lost.
            with contextlib.suppress(TimeoutError):
                async with asyncio.timeout(LINGER_S):
                    while (await self._receive()).get("more_body"):
                        await asyncio.sleep(0)
            message = {"type": "http.response.body"}
        await self._send(message)

    def _take_a_place(self) -> None:
        if self._is_counted or self._allowance.is_trusted:
            return
        if self._large[self._address] >= MAX_LARGE_PER_ADDRESS or self._large.total() >= MAX_LARGE:
            detail = "too many large uploads are under way; try again shortly"
            raise HTTPException(429, detail, {"Retry-After": "2"})
        self._large[self._address] += 1
        self._is_counted = True
