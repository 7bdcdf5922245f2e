"""Who is asking, and what they may open."""

import uuid
from dataclasses import dataclass
from typing import Annotated, Self

from fastapi import Depends, Header, Request, Response
from fastapi.security import HTTPAuthorizationCredentials, HTTPBearer
from pydantic import BaseModel

from ttw_orchestrator.errors import Problem
from ttw_orchestrator.storage.records import Once, Run, body_hash
from ttw_orchestrator.wiring import Orchestrator
from ttwcore.contracts.base import BadInput, text_ref

_bearer = HTTPBearer(auto_error=False, description="A run's token, or the operator's.")
_RUN = "ttw.run"
IdempotencyKey = Annotated[str | None, Header(alias="Idempotency-Key", max_length=255)]


@dataclass(frozen=True)
class Caller:
    request: Request
    token: str | None

    @classmethod
    async def of(cls, request: Request) -> Self:
        given = await _bearer(request)
        return cls(request, given.credentials if given else None)

    @property
    def orchestrator(self) -> Orchestrator:
        orchestrator: Orchestrator = self.request.app.state.orchestrator
        return orchestrator

    @property
    def is_operator(self) -> bool:
        return self.orchestrator.access.is_operator(self.token)

    @property
    def address(self) -> str | None:
        """Whom the limits on new runs and streams count. The operator is not counted."""
        if self.is_operator:
            return None
        return self.request.client.host if self.request.client else ""

    def require_operator(self) -> None:
        if not self.is_operator:
            raise Problem(401, "this route needs the operator's token, as Authorization: Bearer")

    async def run(self, run_id: str) -> Run:
        """The run, for its own token or the operator's. A request loads it once."""
        if (run := self.request.scope.get(_RUN)) is None:
            run = await self.orchestrator.access.for_player(run_id, self.token)
            self.request.scope[_RUN] = run
        return run

    async def run_for_service(self, run_id: str) -> Run:
        if (run := self.request.scope.get(_RUN)) is None:
            run = await self.orchestrator.access.for_service(run_id, self.token)
            self.request.scope[_RUN] = run
        return run

    def once(self, key: str | None, body: BaseModel | None = None) -> Once | None:
        return Once(key=self._scoped(key), body=body_hash(body)) if key else None

    def once_to_create(self, key: str | None, body: BaseModel) -> Once | None:
        scoped = self.key_to_create(key)
        return Once(key=scoped, body=body_hash(body)) if scoped else None

    def key_to_create(self, key: str | None) -> str | None:
        """A repeat of this key gives the run's token, so the key must be hard to guess."""
        try:
            return self._scoped(str(uuid.UUID(key.strip('"')))) if key else None
        except ValueError:
            raise BadInput("Idempotency-Key: a key that creates a run must be a UUID") from None

    def _scoped(self, key: str) -> str:
        """The path holds the run's id, so a key is scoped by run and route."""
        return text_ref(f"{self.request.method} {self.request.scope['path']} {key}")


async def _caller(
    request: Request, given: Annotated[HTTPAuthorizationCredentials | None, Depends(_bearer)]
) -> Caller:
    return Caller(request, given.credentials if given else None)


Asking = Annotated[Caller, Depends(_caller)]


def json_response(body: bytes | BaseModel, status: int = 200) -> Response:
    content = body if isinstance(body, bytes) else body.model_dump_json()
    return Response(content, status, media_type="application/json")
