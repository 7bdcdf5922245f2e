"""The orchestrator's public API, called on behalf of one player."""

import re
from dataclasses import dataclass
from typing import Any

import httpx

Answer = dict[str, Any]
"""`{status, body}`. A refusal's body is a problem, whose `detail` names the cause."""

UNREACHABLE = "the orchestrator cannot be reached"
_SEGMENT = re.compile(r"[A-Za-z0-9_][A-Za-z0-9_.:@-]{0,199}")
_HEADER = re.compile(r"[!-~]{0,512}")
# A turn may take as long as its council's deadline, and a stream is pinged every 15 seconds.
_PATIENCE = httpx.Timeout(900, connect=5)


class Unsendable(ValueError):
    """A value that would not stay in its place in a path or a header."""


def refusal(status: int, detail: str) -> Answer:
    return {"status": status, "body": {"status": status, "detail": detail}}


def path_of(*segments: object) -> str:
    if not all(_SEGMENT.fullmatch(str(segment)) for segment in segments):
        raise Unsendable("an id may hold only letters, digits and _ . : @ -")
    return "/".join(map(str, segments))


@dataclass(frozen=True)
class Caller:
    address: str
    token: str = ""
    key: str = ""

    def headers(self) -> dict[str, str]:
        given = {"X-Forwarded-For": self.address, "Idempotency-Key": self.key}
        if not all(_HEADER.fullmatch(str(value)) for value in (*given.values(), self.token)):
            raise Unsendable("a token or a key may hold only printable ASCII")
        given["Authorization"] = self.token and f"Bearer {self.token}"
        return {name: str(value) for name, value in given.items() if value}


class Orchestrator:
    def __init__(self, url: str) -> None:
        self.http = httpx.AsyncClient(
            base_url=f"{url.rstrip('/')}/v1/",
            timeout=_PATIENCE,
            limits=httpx.Limits(max_connections=None),
        )

    async def ask(self, caller: Caller, method: str, *path: object, body: Any = None) -> Answer:
        try:
            response = await self.http.request(
                method, path_of(*path), headers=caller.headers(), json=body
            )
            return {"status": response.status_code, "body": response.text and response.json()}
        except Unsendable as error:
            return refusal(422, str(error))
        except (httpx.HTTPError, ValueError):
            return refusal(502, UNREACHABLE)

    async def open(
        self, caller: Caller, *path: str, query: str = "", accept: str = "*/*"
    ) -> httpx.Response:
        """A GET whose body is still to be read. The caller closes it."""
        request = self.http.build_request(
            "GET", path_of(*path), params=query, headers=caller.headers() | {"Accept": accept}
        )
        return await self.http.send(request, stream=True)
