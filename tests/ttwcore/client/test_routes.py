"""The client against the real API."""

import re
import subprocess
import sys
import uuid
from contextlib import aclosing, closing

import pytest

from testbed.boards import SOURCES, example
from testbed.servers import ROOT
from testbed.stack import clean_env, wait_for
from ttwcore.client import AsyncClient, Client, NotFound, Refused
from ttwcore.contracts.narration import Narration

pytestmark = pytest.mark.stack
SHORT = {"kind": "short", "good": "honey", "qty": 2}


def play_a_story(client):
    key = str(uuid.uuid4())
    run = client.create_run(seed=3, key=key).id
    assert client.create_run(seed=3, key=key).id == run
    assert client.list_runs(limit=1).runs[0].id == run
    quote, queued = client.quote_move(run, SHORT), client.queue_move(run, SHORT)
    assert queued.cost.purse == quote.purse
    assert client.cancel_move(run, queued.id).queued == ()
    view = client.play_turn(run, turn=0)
    assert client.view(run) == view and view.turn == 1
    assert {trace.actor for trace in client.traces(run)} >= set(view.creatures)
    assert [told.turn for told in client.narration(run)] == [1]
    assert client.council(run).seats["pip"].engine in client.engines()
    assert client.scenario(run).creatures.keys() == view.creatures.keys()
    assert client.desks(run)[0].draft.kind == "whisper"
    events = client.events(run)
    assert events[-1].seq == len(events) and events[-1].event.prices == view.prices
    with closing(client.stream_events(run, after=1)) as stream:
        assert [next(stream) for _ in events[1:]] == events[1:]
    assert client.note_guess(run, "pip", "broke").creatures["pip"].dossier.guess == "broke"
    assert client.quote_talk(run, "pip", "Hello").act == client.talk(run, "pip", "Hello").act
    assert client.autopilot(run).reason
    while not (view := client.view(run)).approaches:
        client.play_turn(run)
    waiting = client.answer_approach(run, view.approaches[0].id, "refuse").approaches
    assert waiting == view.approaches[1:]
    for copy in (client.fork(run, view.turn), client.import_run(client.export_run(run))):
        assert client.with_token(copy.token).view(copy.id).prices == view.prices
    saved = client.back_up_run(run)
    client.delete_run(run)
    with pytest.raises(NotFound):
        client.view(run)
    assert client.restore_run(run, saved).digest == client.view(run).digest


def work_a_board(client):
    run = client.create_run(board=example(), sources=SOURCES).id

    def finish(node, *choices):
        for choice in choices:
            (pause,) = wait_for(lambda: client.board(run, texts=False).pauses, "a pause", 120)
            client.answer_pause(run, pause.id, choice)
        wait_for(lambda: not client.board(run, texts=False).nodes[node].unit, node, 120)

    client.assign(run, "rif", "hex_1")
    finish("hex_1")
    client.redo(run, "hex_1", "Shorter.")
    finish("hex_1")
    assert client.edit(run, "hex_1", "Mine.").nodes["hex_1"].edited
    assert client.board(run, node="hex_1").node_output["hex_1"].findings == "Mine."
    assert client.assign(run, "echo", "hex_2").units["echo"].node == "hex_2"
    assert client.release(run, "echo").units["echo"].node is None
    assert client.revoke(run, "echo", "hex_1/full").units["echo"].revoked == ["hex_1/full"]
    assert client.grant(run, "echo", "hex_1/full").units["echo"].revoked == []
    client.assign(run, "echo", "hex_2")
    finish("hex_2", "proceed_with_default", "React")
    assert client.decide_again(run, "hex_2", "Solid", write_in=True).decisions[0].choice == "Solid"
    assert client.dispute(run, "hex_1", "Stale.").nodes["hex_1"].dispute == "Stale."
    with pytest.raises(Refused, match="has not failed"):
        client.retry(run, "hex_1", instinct=True)
    with pytest.raises(Refused, match="has no check"):
        client.report_check(run, "hex_1", 0)
    edited = {"notes.md": "Other notes."}
    assert list(client.plan_revision(run, example(), edited).stale) == ["hex_1", "hex_2"]
    assert client.revise(run, example(), edited).nodes["hex_1"].stale
    assert client.seat_guest(run, "mine").units["rif"].engine == "mine"


def test_every_route_of_the_api_has_a_method_that_works(stack):
    heard = []
    hooks = {"request": [lambda request: heard.append(f"{request.method} {request.url.path}")]}
    with Client(stack.api, stack.operator_token, event_hooks=hooks) as client:
        play_a_story(client)
        work_a_board(client)
        client.check_health()
        client.check_ready()
        assert "# TYPE" in client.metrics() and client.legends()[0].title
        paths = client.request("GET", "/openapi.json").json()["paths"]
    routes = [f"{method.upper()} {path}" for path in paths for method in paths[path]]
    patterns = {route: re.compile(re.sub(r"\{\w+\}", "[^/]+", route)) for route in routes}
    assert [route for route in routes if not any(map(patterns[route].fullmatch, heard))] == []


async def test_the_async_client_plays_and_follows_a_story(stack):
    async with AsyncClient(stack.api, stack.operator_token) as client:
        run = (await client.create_run(seed=3)).id
        async with aclosing(client.stream_events(run, narration=True)) as stream:
            assert await anext(stream) == (await client.events(run, limit=1))[0]
            assert (await client.play_turn(run)).turn == 1
            told = await anext(one async for one in stream if isinstance(one, Narration))
    assert told.turn == 1


def test_the_examples_in_the_docs_run(stack):
    examples = re.findall(r"```python\n(.*?)```", (ROOT / "docs/client.md").read_text(), re.DOTALL)
    env = clean_env({"TTW_API_URL": stack.api})
    argv = [sys.executable, "-c", "\n".join(examples)]
    done = subprocess.run(argv, env=env, capture_output=True, text=True, timeout=300)
    assert done.returncode == 0, done.stderr
    assert all(said in done.stdout for said in ("turn 3:", "409", "story_opened"))
