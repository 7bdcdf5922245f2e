"""Talk: the Patron's own words to a creature."""

from fastapi import APIRouter, Response

from ttw_orchestrator.api.caller import Asking, IdempotencyKey, json_response
from ttw_orchestrator.api.gate import GatedRoute
from ttwcore.contracts.talk import TalkAnswer, TalkQuote, TalkRequest

router = APIRouter(prefix="/v1/runs/{id}/talk", tags=["play"], route_class=GatedRoute)


@router.post("/quote")
async def quote_talk(id: str, body: TalkRequest, caller: Asking) -> TalkQuote:
    """The act that a line is heard as, with its effect and risk. Changes nothing."""
    return await caller.orchestrator.talking.quote(await caller.run(id), body)


@router.post("", response_model=TalkAnswer)
async def talk(id: str, body: TalkRequest, caller: Asking, key: IdempotencyKey = None) -> Response:
    """Says a line, and gives the creature's reply. It takes effect at once, and is no move."""
    run, once = await caller.run(id), caller.once(key, body)
    return json_response(await caller.orchestrator.talking.say(run, body, once))
