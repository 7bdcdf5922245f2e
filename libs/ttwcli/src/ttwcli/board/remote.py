"""A workshop run, through the public API."""

import uuid
from typing import Any, Self

import httpx
from tenacity import retry, retry_if_exception_type, stop_after_delay, wait_fixed

from ttwcore.contracts.base import BadInput, Refusal
from ttwcore.contracts.board import BoardView

PATIENCE_S = 60


class RunLost(Refusal):
    """The stack does not know this run."""


class _Unavailable(Refusal):
    """Worth another try, since the stack restarts what dies."""


class _Full(Refusal):
    """Worth waiting for without a limit, since every job in a queue has a deadline."""


def _call(http: httpx.Client, method: str, path: str, **options: Any) -> Any:
    headers = {"Idempotency-Key": str(uuid.uuid4())} if method == "POST" else {}

    @retry(retry=retry_if_exception_type(_Full), wait=wait_fixed(2))
    @retry(
        retry=retry_if_exception_type(_Unavailable),
        stop=stop_after_delay(PATIENCE_S),
        wait=wait_fixed(0.5),
        reraise=True,
    )
    def attempt() -> Any:
        try:
            response = http.request(method, path, headers=headers, **options)
        except httpx.TransportError as error:
            raise _Unavailable(f"the stack at {http.base_url} does not answer") from error
        if response.is_success:
            return response.json()
        is_problem = "json" in response.headers.get("content-type", "")
        detail = response.json().get("detail") if is_problem else f"HTTP {response.status_code}"
        faults = {401: RunLost, 404: RunLost, 409: Refusal, 429: _Full, 503: _Unavailable}
        raise faults.get(response.status_code, BadInput)(detail)

    return attempt()


class RemoteBoard:
    def __init__(self, api: str, run: str, token: str) -> None:
        self.run, self.token = run, token
        self._http = _client(f"{api}/v1/runs/{run}", token)

    @classmethod
    def create(cls, api: str, operator_token: str, body: dict[str, Any]) -> Self:
        with _client(api, operator_token) as http:
            made = _call(http, "POST", "/v1/runs", json={"scenario": "workshop", **body})
        return cls(api, made["id"], made["token"])

    def view(self, *, texts_of: str | None = None) -> BoardView:
        query = {"node": texts_of} if texts_of else {"texts": "false"}
        return BoardView.model_validate(_call(self._http, "GET", "/board", params=query))

    def send(self, path: str, **body: object) -> BoardView:
        return BoardView.model_validate(_call(self._http, "POST", f"/board/{path}", json=body))


def _client(base_url: str, token: str) -> httpx.Client:
    headers = {"Authorization": f"Bearer {token}"}
    return httpx.Client(base_url=base_url, headers=headers, timeout=120, trust_env=False)
