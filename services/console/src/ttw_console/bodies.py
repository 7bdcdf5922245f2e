"""How large a request to the console may be, and the short refusal of one that is not right."""

from collections.abc import Mapping

from fastapi import Request, Response
from fastapi.responses import JSONResponse
from starlette.types import Scope

from ttw_console.projects import MAX_FORM, UPLOAD_PATH
from ttw_console.visitor import refusal
from ttwcore.mesh._uploads import BodyAllowance

# The longest command holds a remark of 2,000 characters.
MAX_COMMAND = 64_000


def allowance(scope: Scope) -> BodyAllowance:
    return BodyAllowance(MAX_FORM if scope["path"] == UPLOAD_PATH else MAX_COMMAND)


def refuse(status: int, detail: str, headers: Mapping[str, str] | None = None) -> Response:
    body = refusal(status, detail)["body"]
    return JSONResponse(body, status, headers, media_type="application/problem+json")


async def refuse_malformed(_: Request, error: Exception) -> Response:
    """FastAPI's own answer would repeat the whole body, once for each fault."""
    return refuse(422, 'the request is malformed; a command\'s body is {"data": [its arguments]}')
