"""One lasting run, through the API."""

import pytest

from testbed.board_api import BoardClient
from testbed.boards import SOURCES, example, node
from testbed.player import Player
from testbed.stack import wait_for
from ttwcore.client import Client, Invalid, Refused, Unauthorized


@pytest.fixture
def operator(mesh):
    with Client(mesh.api, mesh.operator_token) as client:
        yield client


def test_a_revised_run_replays_forks_and_imports(mesh, operator):
    board, file = BoardClient(mesh), example()
    board.work("hex_1", "rif")
    board.work("hex_2", "rif", "proceed_with_default", "Vue")
    wait_for(lambda: board.view()["routed_context"].get("hex_3"), "the curator")
    digest = operator.view(board.id).digest
    file["nodes"][1]["options"].append("Solid")
    file["units"].append("ada")
    assert operator.plan_revision(board.id, file, SOURCES).stale == {"hex_2": "its options changed"}
    assert operator.view(board.id).digest == digest

    assert operator.revise(board.id, file, SOURCES).units["ada"].engine == "instinct"
    assert board.work("hex_2", "ada", "proceed_with_default", "Solid")["done"]
    operator.revise(board.id, file, SOURCES)
    assert [one.event.type for one in operator.events(board.id)].count("board_revised") == 1
    for copy in (operator.import_run(operator.export_run(board.id)), operator.fork(board.id, 0)):
        assert operator.board(copy.id).nodes["hex_2"] == operator.board(board.id).nodes["hex_2"]


def test_a_bad_revision_changes_nothing_and_a_story_cannot_be_revised(mesh, operator):
    board = BoardClient(mesh)
    before = board.view()
    with pytest.raises(Invalid, match=r"notes\.md' is missing"):
        operator.revise(board.id, example(), {})
    assert board.view() == before
    with pytest.raises(Refused, match="only a workshop"):
        operator.revise(Player(mesh).id, example(), SOURCES)


def test_a_mirror_may_begin_later_and_binds_no_copy(mesh, operator):
    def is_mirrored(run):
        service = operator.with_token(mesh.info["service_token"])
        return service.request("GET", f"/internal/runs/{run}/public").json()["mirror"]

    board = BoardClient(mesh)
    operator.start_mirror(board.id)
    operator.seat_guest(board.id, "mine")
    copy = operator.import_run(operator.export_run(board.id)).id
    assert is_mirrored(board.id) and not is_mirrored(copy)
    assert operator.board(copy).units["rif"].engine == "instinct"
    with pytest.raises(Unauthorized):
        operator.with_token(board.token).seat_guest(board.id, "theirs")


def test_one_of_several_files_is_edited_and_must_parse(mesh, operator):
    board = BoardClient(mesh, board={"nodes": [node("a", 0, "build", artifacts=["a.py", "b.py"])]})
    first = board.work("a", "rif")["artifacts"][0]
    for text, path, fault in (("x", None, "name one"), ("x = (", "b.py", "does not parse")):
        with pytest.raises(Invalid, match=fault):
            operator.edit(board.id, "a", text, path=path)
    operator.edit(board.id, "a", "x = 1", path="b.py")
    files = board.view()["nodes"]["a"]["artifacts"]
    assert [one["content"] for one in files] == [first["content"], "x = 1"]


def test_a_hex_whose_model_fails_is_retried_on_instinct_and_labelled(faked):
    faked.fake.behave = lambda _: (402, {"error": {"message": "No funds left"}})
    board = BoardClient(faked)
    assert board.work("hex_1", "rif")["failed_unit"] == "rif"
    board.post("/board/retries", node="hex_1", instinct=True)
    wait_for(lambda: board.view()["nodes"]["hex_1"]["done"], "the retry")
    assert board.view()["nodes"]["hex_1"]["instinct"]
    assert board.traces()[-1]["outcome"] == "instinct"
