"""One repository's API, in the calls that both Forgejo and Gitea accept."""

import base64
import itertools
from collections.abc import Container
from typing import Any

import httpx

from ttwcore import proxies
from ttwcore.contracts.base import plain_line

PAGE = 50
# A write that is given up on may still land, so waiting is safer than trying again.
TIMEOUT = httpx.Timeout(180, connect=10)
Json = dict[str, Any]
_MENDS = {
    401: "the token was refused; mend TTW_FORGE_TOKEN",
    403: "the token may not do this; it needs the scopes write:repository and write:issue",
    413: "the forge's quota is spent",
    423: "the repository is archived",
}


class ForgeFault(Exception):
    """The forge is away, or refused. The message never holds the token."""

    def __init__(self, message: str, status: int | None = None, retry_after_s: int = 0) -> None:
        super().__init__(message)
        self.status, self.retry_after_s = status, retry_after_s


def encoded(text: str) -> str:
    return base64.b64encode(text.encode()).decode()


def _reason(response: httpx.Response) -> str:
    try:
        return str(response.json()["message"])
    except (ValueError, LookupError, TypeError):
        return response.text


class Forge:
    def __init__(self, url: str, repo: str, token: str) -> None:
        self.repo = repo
        self.writes = 0
        self._base = f"{url.rstrip('/')}/api/v1/repos/{repo}"
        headers = {"Authorization": f"token {token.strip()}"}
        self._http = proxies.async_client(url, headers=headers, timeout=TIMEOUT)

    async def get(self, path: str, **query: str | int) -> Any:
        return self._json(await self._call("GET", path, (), params=query))

    async def find(self, path: str, **query: str | int) -> Any:
        """None for what does not exist."""
        response = await self._call("GET", path, (404,), params=query)
        return None if response.status_code == 404 else self._json(response)

    async def every(self, path: str, **query: str | int) -> list[Json]:
        """All pages. A server may cap a page below `PAGE`, so a short page is not the last."""
        found: dict[int, Json] = {}
        for number in itertools.count(1):
            paging = {"page": number, "limit": PAGE}
            response = await self._call("GET", path, (), params=query | paging)
            count = len(found)
            found |= {one["id"]: one for one in self._json(response) or ()}
            if len(found) == count or str(len(found)) == response.headers.get("x-total-count"):
                break
        return [found[key] for key in sorted(found)]

    async def write(self, method: str, path: str, body: Json | None = None) -> Any:
        self.writes += 1
        return self._json(await self._call(method, path, (), json=body))

    async def _call(
        self, method: str, path: str, allowed: Container[int], **options: Any
    ) -> httpx.Response:
        try:
            response = await self._http.request(method, self._base + path, **options)
        except httpx.HTTPError as error:
            raise ForgeFault(f"the forge does not answer ({type(error).__name__})") from error
        status = response.status_code
        if response.is_success or status in allowed:
            return response
        if status == 404 and not path:
            cause = f"the token sees no repository {self.repo}; create it, or mend TTW_FORGE_REPO"
        elif response.is_redirect:
            cause = "the address has moved; mend TTW_FORGE_URL or TTW_FORGE_REPO"
        else:
            cause = _MENDS.get(status) or plain_line(_reason(response), 200)
        wait = response.headers.get("retry-after", "")
        message = f"{method} {path or self.repo} gave {status}: {cause}"
        raise ForgeFault(message, status, min(int(wait), 3600) if wait.isdecimal() else 0)

    @staticmethod
    def _json(response: httpx.Response) -> Any:
        try:
            return response.json() if response.content else {}
        except ValueError:
            raise ForgeFault("the answer is not a forge's; mend TTW_FORGE_URL") from None
