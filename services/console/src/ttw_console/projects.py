"""The routes by which a player's own board comes in, and what was built goes out."""

import asyncio
import io
import tempfile
import zipfile
from collections.abc import AsyncGenerator
from typing import IO, Annotated, Literal

from fastapi import APIRouter, Request, Response
from pydantic import BaseModel, Field
from starlette.datastructures import Headers, UploadFile
from starlette.formparsers import MultiPartException, MultiPartParser
from starlette.requests import ClientDisconnect

from ttw_console.relay import problem
from ttw_console.uploads import UploadedBoard
from ttw_console.visitor import Answer, Visitor, failure, refusal
from ttwcore.client import ApiError, AsyncClient, path_of
from ttwcore.contracts.base import BadInput, plain_line
from ttwcore.contracts.board import BoardView
from ttwcore.contracts.board_file import MAX_SOURCES

UPLOAD_PATH = "/boards"
MAX_UPLOAD = 100_000_000
MAX_LISTED = 100_000
MAX_ORDER = 18_000_000
MAX_FORM = 120_000_000
"""The files, the board, and the order that lists the whole folder."""
MAX_FAULTS = 30
TOO_MUCH = (
    f"the board names more than {MAX_SOURCES:,} files or {MAX_UPLOAD // 10**6} MB; leave some out"
)
# A long PDF keeps a core busy, and stories are being played beside it.
READ_AT_ONCE = 2


class UploadOrder(BaseModel):
    """The first part of the form. The board file follows, and then the files in `sent`."""

    do: Literal["list", "start", "plan", "revise"]
    board: str
    sizes: dict[str, Annotated[int, Field(ge=0)]] = Field(max_length=MAX_LISTED, fail_fast=True)
    sent: list[str] = Field(default=[], fail_fast=True)
    run: str = ""
    key: str = ""


def _faults(lines: list[str]) -> Answer:
    shown = [line if len(line) <= 1000 else plain_line(line, 1000) for line in lines[:MAX_FAULTS]]
    if more := len(lines) - len(shown):
        shown.append(f"and {more:,} more")
    return {"status": 422, "body": {"detail": shown[0], "faults": shown}}


def _order(text: bytes) -> UploadOrder:
    """A parsed value takes many times its bytes, so they are counted first."""
    if len(text) > MAX_ORDER or sum(map(text.count, b",[{")) > 2 * MAX_LISTED:
        raise ValueError("the order is too long")
    return UploadOrder.model_validate_json(text)


async def _parts(headers: Headers, body: IO[bytes]) -> list[bytes]:
    async def chunks() -> AsyncGenerator[bytes, None]:
        body.seek(0)
        while chunk := await asyncio.to_thread(body.read, 2**20):
            yield chunk

    form = await MultiPartParser(headers, chunks(), max_files=MAX_SOURCES + 2, max_fields=0).parse()
    try:
        return [await part.read() for part in form.getlist("part") if isinstance(part, UploadFile)]
    finally:
        await form.close()


def project_routes(client: AsyncClient, *, mirror: bool) -> APIRouter:
    router, reading = APIRouter(), asyncio.Semaphore(READ_AT_ONCE)

    async def send(
        request: Request, order: UploadOrder, data: bytes, contents: list[bytes]
    ) -> Answer:
        upload = await asyncio.to_thread(UploadedBoard, order.board, data, order.sizes)
        needs = upload.needs()
        if len(needs) > MAX_SOURCES or sum(order.sizes[name] for name in needs) > MAX_UPLOAD:
            raise BadInput(TOO_MUCH)
        if order.do == "list":
            return {"status": 200, "body": {"needs": needs}}
        read = await asyncio.to_thread(upload.read, dict(zip(order.sent, contents, strict=True)))
        path, body = {
            "start": ((), {"scenario": "workshop", "mirror": mirror}),
            "plan": ((order.run, "board", "revisions", "plan"), {}),
            "revise": ((order.run, "board", "revisions"), {}),
        }[order.do]
        answer = (
            await Visitor.of(request)
            .using(client)
            .request("POST", path_of("v1", "runs", *path), key=order.key, json=read.body() | body)
        )
        if answer.status_code == 422:
            return _faults(upload.placed(answer.json()["detail"]))
        return {"status": answer.status_code, "body": answer.json() | {"warnings": read.warnings}}

    @router.post(UPLOAD_PATH)
    async def boards(request: Request) -> Answer:
        if "content-type" not in request.headers:
            return refusal(400, "send the upload as multipart/form-data")
        try:
            # On disk until its turn, so that slow and waiting uploads hold no memory.
            with tempfile.TemporaryFile() as body:
                async for chunk in request.stream():
                    body.write(chunk)
                async with reading:
                    first, data, *contents = await _parts(request.headers, body)
                    return await send(request, _order(first), data, contents)
        except BadInput as error:
            return _faults(str(error).splitlines())
        except ApiError as error:
            return failure(error)
        except (ValueError, MultiPartException, ClientDisconnect):
            return refusal(400, f"the upload is incomplete, or lists over {MAX_LISTED:,} files")

    @router.get("/built/{run}")
    async def built(run: str, request: Request) -> Response:
        try:
            board = await Visitor.of(request).using(client).board(run)
        except ApiError as error:
            return problem(failure(error))
        archive = await asyncio.to_thread(_zipped, board)
        return Response(archive, 200, {"Cache-Control": "no-store"}, "application/zip")

    return router


def _zipped(board: BoardView) -> bytes:
    with zipfile.ZipFile(packed := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for node in board.nodes.values():
            for file in node.artifacts:
                if file.content is not None:
                    archive.writestr(file.path, file.content)
                    archive.getinfo(file.path).external_attr = 0o100644 << 16
    return packed.getvalue()
