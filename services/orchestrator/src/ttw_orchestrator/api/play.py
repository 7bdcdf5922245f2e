"""Moves, answers to approaches, guesses, and turns."""

from typing import Annotated

from fastapi import APIRouter, Body, Response

from ttw_orchestrator.api.caller import Asking, IdempotencyKey, json_response
from ttw_orchestrator.api.gate import GatedRoute
from ttwcore.contracts.api import Accepted, TurnRequest
from ttwcore.contracts.autopilot import AutopilotRequest, PlanReport
from ttwcore.contracts.desk import Desk
from ttwcore.contracts.intrigue import ApproachAnswer, Guess
from ttwcore.contracts.moves import AnyMove, Quote
from ttwcore.contracts.patron import PatronView

router = APIRouter(prefix="/v1/runs/{id}", tags=["play"], route_class=GatedRoute)
MoveBody = Annotated[AnyMove, Body(discriminator="kind")]


@router.post("/turns", response_model=PatronView)
async def play_turn(
    id: str, caller: Asking, body: TurnRequest | None = None, key: IdempotencyKey = None
) -> Response:
    """Plays one turn, and gives the new view."""
    run, body = await caller.run(id), body or TurnRequest()
    once = caller.once(key, body)
    return json_response(await caller.orchestrator.turns.play(run, body.turn, body.wait, once))


@router.post("/autopilot", response_model=PlanReport)
async def autopilot(
    id: str, caller: Asking, body: AutopilotRequest | None = None, key: IdempotencyKey = None
) -> Response:
    """An engine makes the Patron's choices for the next turn, and says why. It plays no turn."""
    run, body = await caller.run(id), body or AutopilotRequest()
    return json_response(
        await caller.orchestrator.autopilot.plan(run, body, caller.once(key, body))
    )


@router.get("/desks")
async def list_desks(id: str, caller: Asking) -> list[Desk]:
    """For each kind of move: what it is for, its controls, and a draft that suits the moment."""
    return caller.orchestrator.moves.desks(await caller.run(id))


@router.post("/moves", response_model=Accepted)
async def queue_move(
    id: str, move: MoveBody, caller: Asking, key: IdempotencyKey = None
) -> Response:
    """Queues a move for the next turn."""
    run, once = await caller.run(id), caller.once(key, move)
    return json_response(await caller.orchestrator.moves.add(run, move, once))


@router.post("/moves/quote")
async def quote_move(id: str, move: MoveBody, caller: Asking) -> Quote:
    """What the move would cost and do, or the refusal that it would get. Changes nothing."""
    return caller.orchestrator.moves.quote(await caller.run(id), move)


@router.delete("/moves/{move}", response_model=PatronView)
async def cancel_move(id: str, move: int, caller: Asking, key: IdempotencyKey = None) -> Response:
    """Takes a move back before it plays."""
    run, once = await caller.run(id), caller.once(key)
    return json_response(await caller.orchestrator.moves.cancel(run, move, once))


@router.post("/approaches/{approach}", response_model=PatronView)
async def answer_approach(
    id: str, approach: int, body: ApproachAnswer, caller: Asking, key: IdempotencyKey = None
) -> Response:
    """Answers a creature that has come to the Patron. It takes effect at once, and is no move."""
    run, once = await caller.run(id), caller.once(key, body)
    return json_response(await caller.orchestrator.moves.answer(run, approach, body.choice, once))


@router.post("/guesses", response_model=PatronView)
async def note_guess(id: str, body: Guess, caller: Asking, key: IdempotencyKey = None) -> Response:
    """Notes a guess at a creature's agenda on its card. The ending scores it."""
    run, once = await caller.run(id), caller.once(key, body)
    return json_response(await caller.orchestrator.moves.guess(run, body, once))
