"""Every failure, as an RFC 9457 problem whose detail names the cause."""

import logging
from collections.abc import Mapping
from http import HTTPStatus
from typing import Any, get_args

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from redis.exceptions import RedisError, ResponseError
from starlette.exceptions import HTTPException

from ttw_orchestrator.errors import Problem
from ttw_orchestrator.storage.redis_pools import store_outage
from ttw_orchestrator.storage.store import STORE_ERRORS
from ttwcore.contracts.api import ProblemDetails
from ttwcore.contracts.base import BadInput, Refusal, plain_line
from ttwcore.contracts.faults import explain, field_path
from ttwcore.contracts.moves import AnyMove
from ttwcore.mesh.messaging import BUS_ERRORS

log = logging.getLogger(__name__)

MEDIA_TYPE = "application/problem+json"
_MOVE_KINDS = {move.model_fields["kind"].default for move in get_args(AnyMove)}


DOCUMENTED: dict[int | str, dict[str, Any]] = {
    status: {
        "description": HTTPStatus(status).phrase,
        "content": {MEDIA_TYPE: {"schema": ProblemDetails.model_json_schema()}},
    }
    for status in (401, 404, 408, 409, 413, 422, 429, 503)
}


def problem(status: int, detail: str, headers: Mapping[str, str] | None = None) -> Response:
    body = ProblemDetails(
        title=HTTPStatus(status).phrase, status=status, detail=plain_line(detail, 2000)
    )
    challenge = {"WWW-Authenticate": "Bearer"} if status == 401 else {}
    return Response(body.model_dump_json(), status, {**challenge, **(headers or {})}, MEDIA_TYPE)


def _fault(error: Mapping[str, Any]) -> str:
    where, *path = error["loc"]
    if path and path[0] in _MOVE_KINDS:
        del path[0]
    if isinstance(error.get("input"), bytes):
        return "body: send JSON, with Content-Type: application/json"
    if not path and error["type"] == "value_error":
        return explain(error)
    return f"{field_path(path) or where}: {explain(error)}"


async def _handle(_: Request, error: Exception) -> Response:
    match error:
        case RequestValidationError():
            return problem(422, "; ".join(map(_fault, error.errors()[:10])))
        case BadInput():
            return problem(422, str(error).replace("\n", "; "))
        case Refusal():
            return problem(409, str(error))
        case Problem():
            wait = {"Retry-After": str(error.retry_after_s)} if error.retry_after_s else None
            return problem(error.status, str(error), wait)
        case HTTPException():
            return problem(error.status_code, error.detail, error.headers)
        case ResponseError() if str(error).startswith("WRONGTYPE"):
            log.error("a key of a run is damaged: %r", error)
            return problem(500, "a key of this run in Redis is damaged; nothing was written")
    log.warning("a server failed: %s: %s", type(error).__name__, error)
    cause = (
        store_outage(error) if isinstance(error, RedisError) else "Redis or NATS cannot be reached"
    )
    detail = f"{cause}; repeat the request with the same Idempotency-Key"
    return problem(503, detail, {"Retry-After": "1"})


async def _unforeseen(_: Request, error: Exception) -> Response:
    return problem(500, "the orchestrator failed; its log has the cause")


def install(app: FastAPI) -> None:
    app.add_exception_handler(Exception, _unforeseen)
    ours = (RequestValidationError, BadInput, Refusal, Problem, HTTPException)
    for kind in (*ours, *STORE_ERRORS, *BUS_ERRORS):
        app.add_exception_handler(kind, _handle)
