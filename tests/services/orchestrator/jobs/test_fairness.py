"""No run can starve another: limits at the door, turns in the queues, and a free event loop."""

import asyncio
import json
import threading
import zlib
from concurrent.futures import ThreadPoolExecutor

import pytest

from testbed.board_api import BoardClient, noting
from testbed.boards import SOURCES, example
from testbed.large_boards import Workbench, chain, dense, hub, laid_out, research
from testbed.memory import MemoryMesh, fake_mesh
from testbed.player import Player, client_of, ok
from testbed.stack import wait_for
from ttw_curator.curation import CurationWork
from ttw_orchestrator.jobs.owed import CURATIONS_AT_ONCE
from ttw_orchestrator.runs import board as board_play
from ttw_orchestrator.runs import creation
from ttw_orchestrator.storage import repository, writer
from ttw_orchestrator.storage.keys import keys_of
from ttwcore.board import compiler
from ttwcore.contracts.board import BoardView
from ttwcore.mesh import subjects
from ttwcore.mesh._memory import MemoryBus

pytestmark = pytest.mark.usefixtures("capped")


def workshop(mesh, board, sources=SOURCES):
    return BoardClient(mesh, board=board, sources=sources)


def completed(board, node):
    return board.call("GET", "/board?texts=false").json()["nodes"][node]["depth"]


def queued(mesh, queue):
    progress = mesh.call(MemoryBus(mesh.bus, ack_wait_s=1).progress(queue))
    return progress.waiting + progress.in_hand


@pytest.fixture
def curator(monkeypatch):
    """A mesh whose curator answers only the runs in `allowed`, and notes whose jobs it took."""
    allowed, answer = set(), CurationWork.answer

    async def when_allowed(self, job):
        while job.run not in allowed:
            await asyncio.sleep(0.01)
        mesh.curated.append(job.id.split(":")[2])
        return await answer(self, job)

    monkeypatch.setattr(CurationWork, "answer", when_allowed)
    with MemoryMesh() as mesh:
        mesh.allowed, mesh.curated = allowed, []
        yield mesh


def test_a_node_that_500_others_read_puts_no_other_run_behind_them(curator):
    large, small = workshop(curator, hub(500)), workshop(curator, hub(3))
    large.post("/board/assignments", unit="u0", node="hub")
    wait_for(lambda: queued(curator, subjects.CURATION), "the large run's jobs")
    curator.allowed.add(small.id)
    small.work("hub", "u0")
    assert small.work("n2", "u0", "proceed_with_default")["done"]
    assert queued(curator, subjects.CURATION) <= CURATIONS_AT_ONCE + 1

    # Within its own run, the node that a unit waits on goes first.
    curator.curated.clear()
    large.post("/board/assignments", unit="u0", node="n499", proceed=True)
    curator.allowed.add(large.id)
    wait_for(lambda: completed(large, "n499"), "the last node")
    assert "n499" in curator.curated[: 2 * CURATIONS_AT_ONCE + 1]


def test_every_curation_is_made_even_when_those_in_the_queue_have_gone_stale(curator):
    board = workshop(curator, hub(12))
    board.work("hub", "u0")
    board.post("/board/edits", node="hub", text="Pinia holds state.")
    curator.allowed.add(board.id)

    def states():
        return {one["hub"]["state"] for one in board.view()["curation"].values()}

    wait_for(lambda: states() == {"ready"}, "every curation")
    assert len(curator.curated) == 12 + CURATIONS_AT_ONCE


def test_a_run_with_many_units_neither_fills_an_engines_queue_nor_gets_ahead(tmp_path):
    with fake_mesh(tmp_path, narrator="instinct", engine={"concurrency": 2}) as mesh:
        mesh.fake.behave = noting
        nodes = [research(f"n{n}", "notes.md") for n in range(12)]
        busy, other = workshop(mesh, laid_out(nodes, units=12)), workshop(mesh, example())
        mesh.fake.hang()
        answers = [
            busy.call("POST", "/board/assignments", unit=f"u{n}", node=f"n{n}") for n in range(12)
        ]
        assert [one.status_code for one in answers] == [200] * 6 + [429] * 6
        other.post("/board/assignments", unit="rif", node="hex_1")
        wait_for(lambda: queued(mesh, subjects.work("fake")) == 3, "two jobs and then one")
        mesh.fake.released.set()
        wait_for(lambda: completed(other, "hex_1") and completed(busy, "n5"), "both runs")


def test_a_board_past_a_limit_is_refused_as_a_new_run_a_revision_or_a_story(mesh):
    shared = laid_out([research(f"n{n}", "big.md") for n in range(200)])
    earlier = workshop(mesh, example())
    for body, limit in (
        ({"board": dense(400)}, "79,800 edges, and the limit is 10,000"),
        ({"board": shared, "sources": {"big.md": "state " * 100_000}}, "routed text is 100 MB"),
    ):
        for answer in (
            mesh.http.post("/v1/runs", json=body),
            earlier.call("POST", "/board/revisions", **body),
            earlier.call("POST", "/board/revisions/plan", **body),
        ):
            assert answer.status_code == 422 and limit in answer.json()["detail"]
    names = [f"r{n}" for n in range(50)]
    nodes = [research(name, "big") for name in names] + [
        {"id": f"n{n}", "context": names} for n in range(50)
    ]
    story = {
        "extends": "wood",
        "board": {"nodes": laid_out(nodes)["nodes"]},
        "papers": {"big": "state " * 10_000},
    }
    answer = mesh.http.post("/v1/runs", json={"scenario": story})
    assert answer.status_code == 422 and "routed text is 100 MB" in answer.text


def test_a_run_that_is_older_than_the_limits_is_imported_worked_and_forked(mesh, monkeypatch):
    board = dense(145)
    for one in board["nodes"]:
        one["requires"] = one.pop("context")
    with monkeypatch.context() as unlimited:
        unlimited.setattr(compiler, "check_size", lambda _: None)
        bench = Workbench(board, {})
    bench.work("n0")
    export, client = bench.export(), client_of(mesh.api).with_token(mesh.operator_token)
    run = ok(client.request("POST", "/v1/imports", json=export.model_dump(mode="json")))["id"]
    fork = ok(client.request("POST", f"/v1/runs/{run}/forks", json={"turn": 0}))["id"]
    assert client.view(fork).digest == export.digest
    client.assign(fork, "u0", "n1", instinct=True)
    wait_for(lambda: client.board(fork, texts=False).nodes["n1"].done, "the next node")


def test_a_story_plays_on_while_a_large_board_is_stepped_or_shown(mesh, monkeypatch):
    """Each piece of the board's work waits for a turn, which it could not do on the loop."""
    board, player, played = workshop(mesh, chain(100)), Player(mesh), []

    def after_a_turn(function):
        def wrapped(first, *rest):
            if getattr(first, "id", None) != player.id:
                assert threading.current_thread() is not mesh._thread
                played.append(player.turn()["turn"])
            return function(first, *rest)

        return wrapped

    monkeypatch.setattr(writer, "advanced", after_a_turn(writer.advanced))
    for name in ("_chunk", "_compile", "wanted_texts"):
        monkeypatch.setattr(board_play, name, after_a_turn(getattr(board_play, name)))
    board.post("/disputes", node="n0", reason="Wrong.")
    board.post("/board/revisions", board=chain(101), sources=SOURCES)
    assert len(board.view()["nodes"]) == 101
    assert played == [1, 2, 3, 4, 5]


def test_a_long_view_comes_in_chunks_and_a_command_may_do_without_its_view(mesh):
    text = "\n\n".join(f"State {n}. {'It is stored. ' * 40}Yes." for n in range(300))
    board = workshop(mesh, chain(3), {"notes.md": text})
    headers = {"Authorization": f"Bearer {board.token}", "Prefer": "wait=5, return=minimal"}
    for _ in range(2):
        answer = mesh.http.post(
            f"/v1/runs/{board.id}/board/assignments",
            json={"unit": "u0", "node": "n0"},
            headers=headers | {"Idempotency-Key": "once"},
        )
        assert (answer.status_code, answer.content) == (204, b"")
    assert board.finish("n0")["depth"] == 1
    answer = board.call("GET", "/board")
    view = BoardView.model_validate_json(answer.content)
    assert answer.headers["transfer-encoding"] == "chunked"
    assert len(view.units["u0"].trail) == 300 and view.routed_context["n1"]["n0"].startswith(text)


def test_large_boards_that_wait_to_be_compiled_hold_up_no_small_one(mesh, monkeypatch):
    begun, released, new_run = threading.Event(), threading.Event(), creation.new_run

    def held(request, *rest):
        if "big.md" in request.sources:
            begun.set()
            released.wait(120)
        return new_run(request, *rest)

    monkeypatch.setattr(creation, "new_run", held)
    large = laid_out([research("n0", "big.md")]), {"big.md": "It is stored. " * 10_000}
    with ThreadPoolExecutor(3) as pool:
        waiting = [pool.submit(workshop, mesh, *large) for _ in range(3)]
        begun.wait(120)
        assert workshop(mesh, chain(2)).work("n0", "u0")["done"]
        assert not any(one.done() for one in waiting)
        released.set()
    assert all(one.result().id for one in waiting)


def test_results_that_arrive_together_share_a_commit_and_none_is_lost(mesh, monkeypatch):
    monkeypatch.setattr(writer, "BULKY_SNAPSHOT", 0)
    monkeypatch.setattr(writer, "REST", 1000)
    monkeypatch.setattr(writer, "LONGEST_REST_S", 0.2)
    board = workshop(mesh, hub(40))
    board.work("hub", "u0")

    def states():
        return [one["hub"]["state"] for one in board.view()["curation"].values()]

    wait_for(lambda: states() == ["ready"] * 40, "every curation")
    [version] = mesh.call(mesh.store.fields(keys_of(board.id).head, ["version"]))
    assert int(version) < 40


def test_a_large_snapshot_is_stored_packed_and_is_opened_forked_and_restored(monkeypatch):
    monkeypatch.setattr(repository, "LARGE_BYTES", 100)
    with MemoryMesh() as mesh:
        board = workshop(mesh, chain(3))
        board.work("n0", "u0")
        [stored] = mesh.call(mesh.store.fields(keys_of(board.id).head, ["snapshot"]))
        assert json.loads(zlib.decompress(stored))["board"]["hexes"]["n0"]["depth"] == 1
        with client_of(mesh.api, mesh.operator_token) as client:
            digest, saved = client.view(board.id).digest, client.back_up_run(board.id)
            with mesh.without("orchestrator"):
                pass
            assert client.view(board.id).digest == digest
            assert client.view(client.fork(board.id, 0).id).digest == digest
            client.delete_run(board.id)
            assert client.restore_run(board.id, saved).digest == digest
        assert board.work("n1", "u0", "proceed_with_default")["done"]
