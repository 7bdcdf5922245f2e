"""The limits on one run, and what its forks share."""

import json
from concurrent.futures import ThreadPoolExecutor

import pytest

from testbed.board_api import BoardClient
from testbed.memory import MemoryMesh, fake_mesh
from testbed.player import Player, client_of, ok
from testbed.stack import wait_for
from tests.services.orchestrator.api.test_runs import LOAN, refused
from ttw_orchestrator import aside
from ttwcore.client import Invalid

pytestmark = pytest.mark.usefixtures("capped")

PAPERS = {
    f"paper-{n}.md": "\n\n".join(f"Loaf {n}-{m} rises. " * 40 for m in range(40)) for n in range(20)
}
READING = {"id": "read", "at": [0, 0], "phase": "research", "task": "Which loaf rises?"}
BOARD = {"units": ["rif"], "nodes": [READING | {"sources": list(PAPERS)}]}


def stored_bytes(mesh):
    def size(held):
        values = held.values() if isinstance(held, dict) else held if isinstance(held, list) else ()
        return sum(len(one) for one in values if isinstance(one, bytes))

    return sum(map(size, list(mesh.store._keys.values())))


def workshop(mesh):
    board = BoardClient(mesh, board=BOARD, sources=PAPERS)
    return board, Player.of(mesh, vars(board))


def test_queueing_and_cancelling_for_ever_meets_a_limit_that_a_turn_lifts():
    with MemoryMesh(max_commands_per_turn=9) as mesh:
        player = Player(mesh)
        for _ in range(5):
            ok(player.delete(f"/moves/{player.move(**LOAN)['id']}"))
        refused(player.post("/moves", LOAN), 409, "9 moves and other commands between turns")
        assert player.turn()["turn"] == 1 and player.move(**LOAN)


def test_a_run_at_its_limit_is_refused_before_a_model_is_asked(tmp_path):
    with fake_mesh(tmp_path, settings={"max_commands_per_turn": 1}) as mesh:
        player = Player(mesh)
        player.move(**LOAN)
        refused(player.post("/talk", {"target": "pip", "text": "Hello"}), 409, "between turns")
        refused(player.post("/autopilot", {"engine": "fake"}), 409, "between turns")
        assert not mesh.fake.requests


def test_a_full_run_takes_no_more_but_is_still_read_saved_and_forked():
    with MemoryMesh(max_run_mb=0.1) as mesh:
        player, played = Player(mesh, turns=1000), 0
        while (answer := player.post("/turns", key=f"turn-{played}")).is_success:
            played += 1
        for one in (answer, player.post("/moves", LOAN)):
            refused(one, 409, "limit for a run's size is 0.1 MB (TTW_MAX_RUN_MB)")
        assert 2 < played < 30 and 100_000 < stored_bytes(mesh) < 160_000
        assert ok(player.post("/turns", key="turn-0"))["turn"] == 1
        assert player.export()["digest"] == player.view()["digest"]
        assert player.fork(1).turn()["turn"] == 2


def test_forks_are_limited_through_every_generation():
    with MemoryMesh(max_forks=3) as mesh:
        parent = Player(mesh)
        parent.fork(0)
        grandchild = parent.fork(0).fork(0)
        refused(grandchild.post("/forks", {"turn": 0}), 409, "limit is 3 (TTW_MAX_FORKS)")
        assert parent.fork(0).turn()["turn"] == 1


def test_forks_share_their_parents_texts_and_outlive_it():
    with MemoryMesh() as mesh:
        _, parent = workshop(mesh)
        alone, texts = stored_bytes(mesh), parent.export()["texts"]
        with ThreadPoolExecutor(4) as pool:
            forks = list(pool.map(lambda _: parent.fork(0), range(4)))
        forks.append(forks[0].fork(0))
        assert alone > 500_000 and stored_bytes(mesh) - alone < alone
        assert parent.export()["texts"] == texts
        for gone in (parent, *forks[:-1]):
            assert gone.delete().status_code == 204
        last = forks[-1]
        assert last.export()["texts"] == texts
        ok(last.post("/board/assignments", {"unit": "rif", "node": "read"}))
        wait_for(lambda: ok(last.get("/board"))["nodes"]["read"]["done"], "the work")
        last.delete()
        assert stored_bytes(mesh) == 0


def test_what_a_run_stores_after_a_fork_is_its_own(faked):
    parent = Player(faked, seed=1)
    parent.turn()
    parent.narration(1)
    fork = parent.fork(1)
    before = fork.export()
    parent.turns(2)
    assert fork.export() == before and fork.traces() == parent.traces()[: len(fork.traces())]
    later = parent.fork(3)
    parent.delete()
    assert len(later.traces("creature")) == 15


def test_a_bulky_import_is_checked_in_another_process_and_written_whole(mesh, monkeypatch):
    board, player = workshop(mesh)
    board.work("read", "rif")
    export, operator = player.export(), client_of(mesh.api).with_token(mesh.operator_token)
    monkeypatch.setattr(aside, "BULKY_BYTES", 1000)
    body = json.dumps(export).encode()
    assert Player.of(mesh, dict(operator.import_run(body))).export() == export
    with pytest.raises(Invalid, match="does not match the digest"):
        operator.import_run(json.dumps(export | {"digest": "0"}).encode())
    assert not [key for key in list(mesh.store._keys) if key.startswith("ttw:staged")]
