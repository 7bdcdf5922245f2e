"""Moves and turns."""

from typing import Annotated

from fastapi import APIRouter, Body, Response
from pydantic import Field, StrictBool

from ttw_orchestrator.api.caller import Asking, IdempotencyKey, json_response
from ttw_orchestrator.runs.turns import view_of
from ttw_orchestrator.storage.records import Change, Run
from ttwcore.contracts.base import Contract
from ttwcore.contracts.moves import AnyMove, Quote
from ttwcore.contracts.patron import Foresight, PatronView, QueuedMove
from ttwcore.run.inputs import CancelMove, QueueMove
from ttwcore.run.step import quote

router = APIRouter(prefix="/v1/runs/{id}", tags=["play"])
MoveBody = Annotated[AnyMove, Body(discriminator="kind")]


class TurnRequest(Contract):
    turn: int | None = Field(default=None, strict=True, description="The run's current turn.")
    wait: StrictBool = Field(default=True, description="False: instinct plays for a waking engine.")


class Accepted(QueuedMove):
    foresight: tuple[Foresight, ...] = Field(description="With what a true whisper has just shown.")


def _accepted(run: Run) -> Accepted:
    view = view_of(run)
    return Accepted(**dict(view.queued[-1]), foresight=view.foresight)


@router.post("/turns", response_model=PatronView)
async def play_turn(
    id: str, caller: Asking, body: TurnRequest | None = None, key: IdempotencyKey = None
) -> Response:
    """Plays one turn, and gives the new view."""
    run, body = await caller.run(id), body or TurnRequest()
    once = caller.once(key, body)
    return json_response(await caller.orchestrator.turns.play(run, body.turn, body.wait, once))


@router.post("/moves", response_model=Accepted)
async def queue_move(
    id: str, move: MoveBody, caller: Asking, key: IdempotencyKey = None
) -> Response:
    """Queues a move for the next turn."""
    run, change = await caller.run(id), Change(inputs=[QueueMove(move=move)])
    done = await caller.orchestrator.writer.submit(
        run, lambda _: change, _accepted, caller.once(key, move)
    )
    return json_response(done.answer)


@router.post("/moves/quote")
async def quote_move(id: str, move: MoveBody, caller: Asking) -> Quote:
    """What the move would cost and do, or the refusal that it would get. Changes nothing."""
    return quote((await caller.run(id)).state, move)


@router.delete("/moves/{move}", response_model=PatronView)
async def cancel_move(id: str, move: int, caller: Asking, key: IdempotencyKey = None) -> Response:
    """Takes a move back before it plays."""
    run, change = await caller.run(id), Change(inputs=[CancelMove(id=move)])
    done = await caller.orchestrator.writer.submit(run, lambda _: change, view_of, caller.once(key))
    return json_response(done.answer)
