import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from testbed.board_api import BoardClient, noting
from testbed.boards import NOTES, SOURCES, example, node
from testbed.player import Player, ok
from testbed.stack import ttw, wait_for

PROCEED, PULL = "proceed_with_default", "pull_full_research"


def decided(mesh, **body):
    run = BoardClient(mesh, **body)
    run.work("hex_1", "rif")
    run.work("hex_2", "rif", PROCEED, "React")
    return run


def race(*calls):
    with ThreadPoolExecutor(len(calls)) as pool:
        return sorted(pool.map(lambda call: call().status_code, calls))


def test_the_example_is_worked_to_its_file_and_replays(mesh, tmp_path):
    run = decided(mesh)
    run.work("hex_3", "echo", "view_research_summary", PROCEED)
    built = run.work("hex_4", "echo", PROCEED)
    view = run.view()
    assert NOTES.strip() in view["node_output"]["hex_1"]["full"]
    assert "useReducer" in built["artifact"]["content"] and built["instinct"]
    assert "Pinia" not in view["routed_context"]["hex_3"]["hex_1"]
    assert {row["role"] for row in run.traces()} == {"unit", "curator"}

    file = tmp_path / "run.json"
    file.write_bytes(run.call("GET", "/export").raise_for_status().content)
    assert run.call("GET", "").json()["digest"] in ttw("replay", file).stdout


def test_a_workshop_is_forked_and_imported_as_it_stands(mesh):
    run = decided(mesh)
    run.work("hex_3", "echo", PROCEED)
    operator = {"Authorization": f"Bearer {mesh.operator_token}"}
    saved = run.call("GET", "/export").json()
    imported = mesh.http.post("/v1/imports", json=saved, headers=operator).json()
    routed = run.view()["routed_context"]
    for copy in (run.post("/forks", turn=0), imported):
        run.id, run.token = copy["id"], copy["token"]
        assert run.view()["routed_context"] == routed
        assert run.work("hex_4", "rif", PROCEED)["status"] == "completed"


def test_only_its_own_token_resumes_a_run(mesh):
    earlier = {"id": decided(mesh).id, "token": "wrong"}
    body = {"board": example(), "sources": SOURCES, "resume": earlier}
    assert mesh.http.post("/v1/runs", json=body).status_code == 404


def test_racing_requests_cannot_share_a_hex_pass_a_gate_or_answer_twice(mesh):
    run = decided(mesh)

    def assign(unit, name):
        return lambda: run.call("POST", "/board/assignments", unit=unit, node=name)

    rush = [assign(unit, name) for unit in ("rif", "echo") for name in ("hex_3", "hex_4")] * 3
    assert race(*rush) == [200] + [409] * 11
    path = f"/board/pauses/{run.pause()['id']}"
    assert race(*[lambda: run.call("POST", path, choice=PROCEED)] * 8) == [200] + [409] * 7


def test_a_pull_that_races_a_revocation_never_reads_past_it(mesh):
    for _ in range(4):
        run = decided(mesh)
        run.post("/board/assignments", unit="echo", node="hex_3")
        path = f"/board/pauses/{run.pause()['id']}"
        race(
            lambda run=run: run.call("POST", "/board/revocations", unit="echo", key="hex_1/full"),
            lambda run=run, path=path: run.call("POST", path, choice=PULL),
        )
        events = run.call("GET", "/events").json()
        order = [e["type"] for e in events if e.get("choice") == PULL or e.get("key")]
        has_read = "Pinia" in str(run.view()["units"]["echo"]["trail"])
        assert order == ["pause_answered"] * has_read + ["access_revoked"]


def test_nothing_is_frozen(mesh):
    run = decided(mesh)
    run.work("hex_3", "echo", PROCEED)
    assert run.post("/board/decisions", node="hex_2", choice="Vue")["nodes"]["hex_3"]["dispute"]
    wait_for(lambda: "Pinia" in str(run.view()["routed_context"].get("hex_3")), "the curator")
    run.post("/board/redos", node="hex_3", feedback="Use the store.")
    assert run.finish("hex_3", PROCEED)["dispute"] is None
    disputed = run.post("/disputes", node="hex_3", reason="Too thin.")
    assert disputed["nodes"]["hex_3"]["page"] == "disputed"
    run.post("/board/edits", node="hex_3", text="One store.")
    assert run.view()["routed_context"]["hex_4"]["hex_3"] == "One store."
    first = run.call("POST", "/board/assignments", once="k", unit="rif", node="hex_4")
    assert (
        run.call("POST", "/board/assignments", once="k", unit="rif", node="hex_4").text
        == first.text
    )
    released = run.call("DELETE", "/board/assignments/rif").json()
    assert released["nodes"]["hex_4"]["status"] == "open"


def test_the_server_never_opens_a_path_that_a_request_names(mesh, tmp_path):
    (file := tmp_path / "notes.md").write_text("Only on disk.")
    board = {"nodes": [node("a", 0, "research", sources=[str(file)])]}
    refused = mesh.http.post("/v1/runs", json={"scenario": "workshop", "board": board})
    assert refused.status_code == 422
    assert "board.nodes[0].sources[0]: the source" in refused.json()["detail"]
    run = BoardClient(mesh, board=board, sources={str(file): "Sent along."})
    run.work("a", "rif")
    assert "Sent along." in str(run.view()) and "Only on disk." not in str(run.view())


def test_sources_far_past_a_message_of_the_bus_are_curated(mesh):
    filler = "".join(f"\n\nFern {n} grows {'slowly and ' * 40}well." for n in range(5000))
    run = decided(mesh, board=example(), sources={"notes.md": NOTES + filler})
    run.work("hex_3", "echo", PROCEED)
    routed = run.call("GET", "/board?node=hex_3").json()["routed_context"]["hex_3"]["hex_1"]
    assert "useReducer" in routed and len(routed) < 10_000


def test_in_the_wood_a_hex_takes_a_turn_and_the_same_seed_gives_the_same_story(mesh):
    def story():
        run = BoardClient(mesh, seed=7)
        run.post("/board/assignments", unit="pip", node="hex_1")
        assert run.view()["nodes"]["hex_1"]["status"] == "in_progress"
        assert run.post("/turns")["digest"] == run.call("GET", "").json()["digest"]
        pause = run.post("/board/assignments", unit="fenn", node="hex_2")["pauses"][0]
        assert "paid the clerk" not in str(run.view()) + str(run.traces())
        run.post(f"/board/pauses/{pause['id']}", choice=PULL)
        return run, run.post("/turns")

    (run, first), (_, second) = story(), story()
    assert first["digest"] == second["digest"] and len(first["foresight"]) == 2
    assert "paid the clerk" in str(run.view()["units"]["fenn"]["trail"])
    headers = {"Authorization": f"Bearer {mesh.info['service_token']}"}
    public = mesh.http.get(f"/internal/runs/{run.id}/board?audience=public", headers=headers)
    assert public.json()["nodes"]["hex_2"]["status"] == "completed"
    assert (
        "paid the clerk" not in public.text + run.call("GET", "/narration").raise_for_status().text
    )


def test_the_curations_that_a_turn_calls_for_are_committed_with_its_close(mesh):
    player = Player(mesh, seed=7)
    ok(player.post("/board/assignments", {"unit": "pip", "node": "hex_1"}))
    player.turn()
    export = player.export()
    _, _, close, *curations = export["inputs"]
    assert [result["node"] for result in close["results"]] == ["hex_1"]
    assert {entry["command"]["result"]["kind"] for entry in curations} == {"selection"}
    assert export["checkpoints"][1]["inputs"] == len(export["inputs"])


def test_work_and_pauses_outlive_a_crash_and_a_failed_call_says_why(faked):
    run, engine = BoardClient(faked), faked.fake
    engine.status, engine.behave = 500, noting
    failed = run.work("hex_1", "rif")
    assert (failed["status"], failed["failure"]) == ("open", "the engine failed (HTTP 500)")

    engine.status = 200
    del engine.requests[1:]  # A 500 is tried several times.
    run.work("hex_1", "rif")
    run.post("/board/assignments", unit="echo", node="hex_2")
    pause = run.pause()
    faked.kill("orchestrator")
    faked.start("orchestrator")
    assert run.pause() == pause

    engine.behave = lambda body: engine.released.wait(120) and noting(body)
    run.post(f"/board/pauses/{pause['id']}", choice=PROCEED)
    wait_for(lambda: len(engine.requests) == 3, "the call")
    with faked.without("orchestrator"):
        engine.released.set()
    assert run.pause()["advice"] == "Vue"
    assert len(engine.requests) == 3


@pytest.mark.parametrize("sweep", [True, False])
def test_an_orchestrator_that_is_started_only_to_be_read_takes_up_no_work(faked, sweep):
    run, engine = BoardClient(faked), faked.fake
    engine.behave = lambda body: engine.released.wait(120) and noting(body)
    run.post("/board/assignments", unit="rif", node="hex_1")
    wait_for(lambda: engine.requests, "the call")
    with faked.without("orchestrator"):
        engine.released.set()
        faked.settings = faked.settings.model_copy(update={"sweep": sweep})
    if sweep:
        assert run.finish("hex_1")["done"]
    else:
        time.sleep(0.5)
        assert run.view()["nodes"]["hex_1"]["unit"] == "rif"


@pytest.mark.stack
@pytest.mark.model
def test_a_real_model_works_from_its_trail_and_nothing_else(model_stack):
    board = example()
    board["nodes"][0]["task"] = "Name the frameworks, in one line."
    board["nodes"][2] |= {"task": "Name the state hook."}
    cast = {"rif": "elder", "echo": "elder"}
    run = decided(model_stack, board=board, sources=SOURCES, cast=cast)
    assert not run.work("hex_3", "echo", PROCEED)["instinct"]
    assert run.view()["node_output"]["hex_3"]["findings"].strip()
    calls = [row for row in run.traces() if row["role"] == "unit"]
    assert [row["outcome"] in ("valid", "repaired") for row in calls] == [True] * 3
    shown = calls[-1]["messages"][-1]["content"].partition("</material>")[0].splitlines()[1:]
    trail = "\n".join(item["text"] for item in run.view()["units"]["echo"]["trail"])
    assert "useReducer" in trail and "Pinia is the official store for state." not in trail
    assert all(line in trail for line in shown if not line.startswith(("#", "---")))
