"""How a service reads from the orchestrator, with the service token."""

from typing import Any

import orjson

from ttwcore import proxies
from ttwcore.mesh import telemetry
from ttwcore.mesh.settings import Settings


class RunGone(Exception):
    """The run, or the text asked of it, does not exist."""


class InternalApi:
    def __init__(self, settings: Settings) -> None:
        token = settings.service_token or settings.operator_token
        self._http = proxies.async_client(
            settings.api_url,
            base_url=f"{settings.api_url.rstrip('/')}/internal/runs/",
            headers={"Authorization": f"Bearer {token.get_secret_value()}"} if token else {},
            timeout=30,
        )

    async def get(self, run: str, path: str, **query: str | int) -> Any:
        return await self._call("GET", f"{run}/{path}", params=query)

    async def post(self, run: str, path: str, body: object) -> Any:
        return await self._call("POST", f"{run}/{path}", json=body)

    async def texts(self, run: str, refs: list[str]) -> dict[str, str]:
        """The texts stored under these hashes. Only who holds a hash can read its text."""
        found: dict[str, str] = {}
        for start in range(0, len(refs), 1000):
            found |= await self.post(run, "texts/read", refs[start : start + 1000])
        return found

    async def store_texts(self, run: str, texts: list[str]) -> list[str]:
        """Stores long texts with the run, and gives their hashes."""
        refs: list[str] = await self.post(run, "texts", texts)
        return refs

    async def aclose(self) -> None:
        await self._http.aclose()

    async def _call(self, method: str, path: str, **options: Any) -> Any:
        response = await self._http.request(method, path, headers=telemetry.carrier(), **options)
        if response.status_code == 404:
            raise RunGone(path)
        return orjson.loads(response.raise_for_status().content)
