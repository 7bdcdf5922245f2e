"""Who is asking, and what they may open."""

import json
import uuid
from dataclasses import dataclass
from typing import Annotated

from fastapi import Depends, Header, Request, Response
from fastapi.security import HTTPAuthorizationCredentials, HTTPBearer
from pydantic import BaseModel

from ttw_orchestrator.errors import Problem
from ttw_orchestrator.storage.records import Once, Run
from ttw_orchestrator.wiring import Orchestrator
from ttwcore.contracts.base import BadInput, text_ref

_bearer = HTTPBearer(auto_error=False, description="A run's token, or the operator's.")
IdempotencyKey = Annotated[str | None, Header(alias="Idempotency-Key", max_length=255)]


@dataclass(frozen=True)
class Caller:
    request: Request
    token: str | None

    @property
    def orchestrator(self) -> Orchestrator:
        orchestrator: Orchestrator = self.request.app.state.orchestrator
        return orchestrator

    @property
    def is_operator(self) -> bool:
        return self.orchestrator.access.is_operator(self.token)

    @property
    def address(self) -> str | None:
        """Whom the limit on new runs counts. The operator is not counted."""
        if self.is_operator:
            return None
        return self.request.client.host if self.request.client else ""

    def require_operator(self) -> None:
        if not self.is_operator:
            raise Problem(401, "this route needs the operator's token, as Authorization: Bearer")

    async def run(self, run_id: str) -> Run:
        """The run, for its own token or the operator's."""
        return await self.orchestrator.access.for_player(run_id, self.token)

    async def run_for_service(self, run_id: str) -> Run:
        return await self.orchestrator.access.for_service(run_id, self.token)

    def once(self, key: str | None, body: BaseModel | None = None) -> Once | None:
        """The path holds the run's id, so a key is scoped by run and route."""
        if not key:
            return None
        fields = body.model_dump(mode="json") if body else None
        return Once(
            key=text_ref(f"{self.request.method} {self.request.scope['path']} {key}"),
            body=text_ref(json.dumps(fields, sort_keys=True)),
        )

    def once_to_create(self, key: str | None, body: BaseModel) -> Once | None:
        """A repeat of this key gives the run's token, so the key must be hard to guess."""
        try:
            return self.once(key and str(uuid.UUID(key.strip('"'))), body)
        except ValueError:
            raise BadInput("Idempotency-Key: a key that creates a run must be a UUID") from None


async def _caller(
    request: Request, given: Annotated[HTTPAuthorizationCredentials | None, Depends(_bearer)]
) -> Caller:
    return Caller(request, given.credentials if given else None)


Asking = Annotated[Caller, Depends(_caller)]


def json_response(body: bytes | BaseModel, status: int = 200) -> Response:
    content = body if isinstance(body, bytes) else body.model_dump_json()
    return Response(content, status, media_type="application/json")
