"""Refuses before spending: the token and the rate first, and only then the body, with care."""

from collections.abc import Callable, Coroutine
from typing import Annotated, Any

from fastapi import Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.routing import APIRoute
from pydantic import Discriminator, ValidationError
from pydantic_core import from_json
from starlette.requests import ClientDisconnect

from ttw_orchestrator.api.body_limits import has_sources
from ttw_orchestrator.api.body_shape import BodyShape
from ttw_orchestrator.api.caller import Caller
from ttw_orchestrator.aside import aside
from ttw_orchestrator.errors import Problem
from ttwcore.contracts._first_faults import validated

MAX_VALUES = 1000
MAX_RUN_VALUES = 200_000
THOROUGH_VALUES, THOROUGH_BYTES = 50, 100_000
"""In a body with more, only the first fault of each list or mapping is named."""
BOM = b"\xef\xbb\xbf"
_CREATING = ("/v1/runs", "/v1/runs/{id}/forks")
_TAKING_WHOLE_RUNS = ("/v1/imports", "/v1/backups/{id}")


class GatedRoute(APIRoute):
    def get_route_handler(self) -> Callable[[Request], Coroutine[Any, Any, Response]]:
        handle = super().get_route_handler()
        if self.body_field is None:
            return handle

        async def gated(request: Request) -> Response:
            await self._admit(await Caller.of(request))
            try:
                return await handle(await self._read(request))
            except ClientDisconnect:
                raise Problem(
                    400, "body: the connection closed before it had all arrived"
                ) from None

        return gated

    async def _admit(self, caller: Caller) -> None:
        run_id = caller.request.path_params.get("id")
        if self.path in _TAKING_WHOLE_RUNS:
            caller.require_operator()
        elif run_id and self.path.startswith("/internal/"):
            await caller.run_for_service(run_id)
        elif run_id:
            await caller.run(run_id)
        if self.path in _CREATING and caller.address is not None:
            key = caller.key_to_create(caller.request.headers.get("idempotency-key"))
            await caller.orchestrator.lifecycle.admit(caller.address, key)

    async def _read(self, request: Request) -> Request:
        if self.path in _TAKING_WHOLE_RUNS:
            # Its route hands the bytes to another process. FastAPI is shown no body.
            whole = bytearray()
            async for chunk in request.stream():
                whole += chunk
            del whole[: len(BOM) * whole.startswith(BOM)]
            request.state.whole_run = whole
            return _Read(request, b"", None)
        is_bulky = has_sources(self.path) or self.path.startswith("/internal/")
        shape, chunks = BodyShape(MAX_RUN_VALUES if is_bulky else MAX_VALUES), []
        async for chunk in request.stream():
            shape.take(chunk)
            chunks.append(chunk)
        body = b"".join(chunks).removeprefix(BOM)
        chunks.clear()
        if shape.values > THOROUGH_VALUES or len(body) > THOROUGH_BYTES:
            return _Read(request, body, await aside(self._checked, body))
        return _Read(request, body, _parsed(body) if body else None)

    def _checked(self, body: bytes) -> Any:
        """FastAPI takes a model that is made already as it is."""
        assert self.body_field
        field = self.body_field.field_info
        shape: Any = field.annotation
        if field.discriminator:
            shape = Annotated[shape, Discriminator(str(field.discriminator))]
        try:
            return validated(shape, _parsed(body))
        except ValidationError as error:
            faults = error.errors(include_url=False)
            raise RequestValidationError(
                [{**one, "loc": ("body", *one["loc"])} for one in faults]
            ) from None


class _Read(Request):
    """A request whose body has been read and parsed."""

    def __init__(self, request: Request, body: bytes, content: Any) -> None:
        super().__init__(request.scope, request.receive)
        self._whole, self._content = body, content

    async def body(self) -> bytes:
        return self._whole

    async def json(self) -> Any:
        return self._content


def _parsed(body: bytes) -> Any:
    try:
        return from_json(body, allow_inf_nan=False)
    except ValueError as error:
        raise Problem(422, f"body: is not JSON ({error})") from None
