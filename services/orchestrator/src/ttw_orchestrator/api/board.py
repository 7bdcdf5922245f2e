"""The board: reading it, and the player's commands."""

from collections.abc import AsyncIterator
from typing import Annotated

from fastapi import APIRouter, Query, Response
from fastapi.responses import StreamingResponse
from pydantic import BaseModel

from ttw_orchestrator.api.caller import Asking, Caller, IdempotencyKey, json_response
from ttw_orchestrator.api.gate import GatedRoute
from ttw_orchestrator.runs.board import AnswerManner
from ttwcore.board import commands
from ttwcore.contracts import board
from ttwcore.contracts.api import Revision
from ttwcore.contracts.board import Audience, BoardView

router = APIRouter()
player = APIRouter(prefix="/v1/runs/{id}", tags=["board"], route_class=GatedRoute)

Texts = Annotated[bool, Query(description="False leaves out every text, for polling.")]
OneNode = Annotated[str | None, Query(max_length=48, description="Only this node's texts.")]


def _how(caller: Caller, key: str | None, body: BaseModel | None) -> AnswerManner:
    """`Prefer: return=minimal` leaves out the board, whose size grows with its nodes."""
    wishes = ",".join(caller.request.headers.getlist("prefer")).replace(" ", "").split(",")
    return AnswerManner(caller.once(key, body), with_board="return=minimal" not in wishes)


def _answer(view: bytes | AsyncIterator[bytes]) -> Response:
    if not isinstance(view, bytes):
        return StreamingResponse(view, media_type="application/json")
    return json_response(view) if view else Response(status_code=204)


async def _command(
    id: str, caller: Caller, key: str | None, command: commands.Command, body: BaseModel | None
) -> Response:
    run, how = await caller.run(id), _how(caller, key, body)
    return _answer(await caller.orchestrator.board.command(run, command, how))


@player.get("/board", response_model=BoardView)
async def read_board(
    id: str, caller: Asking, texts: Texts = True, node: OneNode = None
) -> Response:
    """The board as the Patron sees it."""
    run = await caller.run(id)
    return _answer(await caller.orchestrator.board.view(run, "patron", texts, node))


@router.get("/internal/runs/{id}/board", include_in_schema=False)
async def read_board_for_service(
    id: str,
    caller: Asking,
    audience: Audience = "public",
    texts: Texts = True,
    node: OneNode = None,
) -> Response:
    run = await caller.run_for_service(id)
    return _answer(await caller.orchestrator.board.view(run, audience, texts, node))


@player.post("/board/assignments", response_model=BoardView)
async def assign(
    id: str, body: board.Assignment, caller: Asking, key: IdempotencyKey = None
) -> Response:
    """Sends a unit to a hex. It deepens a completed node, and completes a disputed one again."""
    command = commands.Assign(**dict(body), completes_again=True)
    return await _command(id, caller, key, command, body)


@player.delete("/board/assignments/{unit}", response_model=BoardView)
async def release(id: str, unit: board.Id, caller: Asking, key: IdempotencyKey = None) -> Response:
    """Takes a unit off its hex. What it has read stays on its trail."""
    return await _command(id, caller, key, commands.Release(unit=unit), None)


@player.post("/board/pauses/{pause}", response_model=BoardView)
async def answer_pause(
    id: str, pause: str, body: board.Answer, caller: Asking, key: IdempotencyKey = None
) -> Response:
    """Answers a pause, once."""
    return await _command(id, caller, key, commands.AnswerPause(pause=pause, **dict(body)), body)


@player.post("/board/decisions", response_model=BoardView)
async def decide_again(
    id: str, body: board.Redecision, caller: Asking, key: IdempotencyKey = None
) -> Response:
    """Decides a node, before, at or after its pause. A change disputes the work downstream."""
    return await _command(id, caller, key, commands.DecideAgain(**dict(body)), body)


@player.post("/board/redos", response_model=BoardView)
async def redo(id: str, body: board.Redo, caller: Asking, key: IdempotencyKey = None) -> Response:
    """Has finished work done again, with feedback."""
    return await _command(id, caller, key, commands.RedoWork(**dict(body)), body)


@player.post("/board/retries", response_model=BoardView)
async def retry(id: str, body: board.Retry, caller: Asking, key: IdempotencyKey = None) -> Response:
    """Repeats the attempt that failed, by the same model or on instinct."""
    return await _command(id, caller, key, commands.RetryWork(**dict(body)), body)


@player.post("/board/checks", response_model=BoardView)
async def report_check(
    id: str, body: board.CheckReport, caller: Asking, key: IdempotencyKey = None
) -> Response:
    """Records how a check went on the caller's machine. A failure disputes the node."""
    return await _command(id, caller, key, commands.ReportCheck(**dict(body)), body)


@player.post("/board/revisions/plan")
async def plan_revision(id: str, body: Revision, caller: Asking) -> board.RevisionPlan:
    """What revising would keep and make stale. It changes nothing."""
    return await caller.orchestrator.board.plan_revision(await caller.run(id), body)


@player.post("/board/revisions", response_model=BoardView)
async def revise(id: str, body: Revision, caller: Asking, key: IdempotencyKey = None) -> Response:
    """Carries a workshop on with an edited board or sources."""
    run, how = await caller.run(id), _how(caller, key, body)
    return _answer(await caller.orchestrator.board.revise(run, body, how))


@player.post("/board/hosting", response_model=BoardView)
async def host(
    id: str, body: board.HostingChange, caller: Asking, key: IdempotencyKey = None
) -> Response:
    """Has a workshop mirrored from now on, or seats its units on a guest engine."""
    run, how = await caller.run(id), _how(caller, key, body)
    if "guest" in body.model_fields_set:
        caller.require_operator()
    return _answer(await caller.orchestrator.board.host(run, body, how))


@player.post("/board/edits", response_model=BoardView)
async def edit(id: str, body: board.Edit, caller: Asking, key: IdempotencyKey = None) -> Response:
    """Replaces a node's findings, or its file."""
    run, how = await caller.run(id), _how(caller, key, body)
    return _answer(await caller.orchestrator.board.edit(run, body, how))


@player.post("/board/grants", response_model=BoardView)
async def grant(
    id: str, body: board.AccessChange, caller: Asking, key: IdempotencyKey = None
) -> Response:
    """Puts a key that the board file allows on a unit's access list."""
    return await _command(id, caller, key, commands.ChangeAccess(do="grant", **dict(body)), body)


@player.post("/board/revocations", response_model=BoardView)
async def revoke(
    id: str, body: board.AccessChange, caller: Asking, key: IdempotencyKey = None
) -> Response:
    """Takes a key off a unit's access list, until it is granted again."""
    return await _command(id, caller, key, commands.ChangeAccess(do="revoke", **dict(body)), body)


@player.post("/disputes", response_model=BoardView)
async def dispute(
    id: str, body: board.Dispute, caller: Asking, key: IdempotencyKey = None
) -> Response:
    """Marks a node as disputed, until it is worked again."""
    return await _command(id, caller, key, commands.DisputeNode(**dict(body)), body)


router.include_router(player)
