"""The same rules and five decisions in LangGraph with SQLite, behind the same kind of route."""

import contextlib
import sys
import uuid
from typing import Annotated, Any, TypedDict

import uvicorn
from fastapi import FastAPI, Response
from langgraph.checkpoint.sqlite.aio import AsyncSqliteSaver
from langgraph.graph import END, START, StateGraph

from ttwcore.contracts.creature import CreatureView, Decided
from ttwcore.contracts.names import CREATURES
from ttwcore.engines import mind
from ttwcore.mesh.service import spare_the_collector
from ttwcore.run.header import Header
from ttwcore.run.inputs import CloseTurn, OpenTurn
from ttwcore.run.state import RunState, Snapshot
from ttwcore.run.step import begin, step
from ttwcore.run.views import creature_views, patron_view
from ttwcore.scenarios import setup_of, shipped_scenario

SETUPS = {}


class Turn(TypedDict, total=False):
    run: str
    snapshot: bytes
    views: dict[str, str]
    traces: Annotated[dict[str, Any], lambda old, new: old | new if new else {}]
    events: list[dict[str, Any]]
    view: str


def restored(turn: Turn) -> RunState:
    setup = SETUPS[turn["run"]]
    if "snapshot" not in turn:
        return begin(setup)[0]
    return RunState(setup, Snapshot.model_validate_json(turn["snapshot"]))


async def open_turn(turn: Turn) -> Turn:
    state = restored(turn)
    state, events = step(state, OpenTurn(turn=state.snapshot.turn + 1))
    views = {name: view.model_dump_json() for name, view in creature_views(state).items()}
    return {
        "snapshot": state.serialised,
        "views": views,
        "traces": {},
        "events": [e.flat() for e in events],
    }


def creature(name: str):
    async def decide(turn: Turn) -> Turn:
        if name not in turn["views"]:
            return {}
        trace = mind.by_instinct(CreatureView.model_validate_json(turn["views"][name]))
        return {"traces": {name: trace.model_dump(mode="json")}}

    return decide


async def close_turn(turn: Turn) -> Turn:
    state = restored(turn)
    decisions = {
        name: Decided(decision=row["parsed"], outcome=row["outcome"], engine="e", model="instinct")
        for name, row in turn["traces"].items()
    }
    state, events = step(state, CloseTurn(turn=state.snapshot.turn + 1, decisions=decisions))
    view = patron_view(state, turn["run"]).model_dump_json()
    return {
        "snapshot": state.serialised,
        "views": {},
        "events": [e.flat() for e in events],
        "view": view,
    }


@contextlib.asynccontextmanager
async def lifespan(app: FastAPI):
    graph = StateGraph(Turn).add_node("open", open_turn).add_node("close", close_turn)
    for name in CREATURES:
        graph.add_node(name, creature(name)).add_edge("open", name)
    graph.add_edge(START, "open").add_edge(list(CREATURES), "close").add_edge("close", END)
    async with AsyncSqliteSaver.from_conn_string(sys.argv[2]) as saver:
        app.state.graph = graph.compile(checkpointer=saver)
        yield


app = FastAPI(lifespan=lifespan)


@app.post("/v1/runs")
async def create(body: dict[str, Any]) -> dict[str, str]:
    run = uuid.uuid4().hex
    scenario = shipped_scenario(body["scenario"])
    SETUPS[run] = setup_of(Header(scenario_hash=scenario.hash, **body), scenario)
    return {"id": run}


@app.post("/v1/runs/{run}/turns")
async def play(run: str) -> Response:
    thread = {"configurable": {"thread_id": run}}
    turn = await app.state.graph.ainvoke({"run": run}, thread, durability="sync")
    return Response(turn["view"], media_type="application/json")


if __name__ == "__main__":
    spare_the_collector()
    uvicorn.run(app, port=int(sys.argv[1]), log_level="warning", timeout_keep_alive=600)
