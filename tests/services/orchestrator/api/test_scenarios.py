import pytest

from testbed.memory import MemoryMesh
from testbed.player import Player, ok
from testbed.scenarios import OF_THE_WOOD, SALT_ROAD, harbour
from ttwcore.contracts.events import EVENT_TYPES
from ttwcore.run.export import Export, replay
from ttwcore.scenarios import load_setup, scenario_from

HARBOUR = ["gull", "clinker", "weevil", "selkie"]


def test_a_run_keeps_the_scenario_that_it_was_sent_through_forks_restarts_and_imports(mesh):
    player = Player(mesh, scenario=harbour(), seed=4, deck=["glut"], turns=6)
    assert player.move("whisper", target="Gull", truth=True)["foresight"][0]["legend"] == "glut"
    fork = player.turns(2) and player.fork(1)
    mesh.start(replica := "orchestrator:scenarios")
    headers = {"Authorization": f"Bearer {fork.token}"}
    elsewhere = ok(mesh.http_of(replica).get(f"/v1/runs/{fork.id}", headers=headers))
    mesh.kill(replica)
    assert (elsewhere["scenario"], [*elsewhere["creatures"]]) == ("harbour", HARBOUR)
    view = player.turns(4)
    assert view["finished"] and view["prices"].keys() == {"coal", "herring", "biscuit", "kelp"}

    saved = player.export()
    export = Export.model_validate(saved)
    assert export.header.scenario_hash == scenario_from(harbour()).hash
    assert replay(load_setup(export.header, export.texts), export).mismatch is None
    operator = {"Authorization": f"Bearer {mesh.operator_token}"}
    copy = Player.of(mesh, ok(mesh.http.post("/v1/imports", json=saved, headers=operator)))
    assert copy.view()["digest"] == view["digest"]
    assert [*ok(copy.get("/scenario"))["creatures"]] == HARBOUR

    del saved["texts"][export.header.scenario_hash]
    refused = mesh.http.post("/v1/imports", json=saved, headers=operator)
    assert refused.status_code == 422 and "'harbour' is not among them" in refused.text


def test_no_model_hears_of_the_woods_cast_in_another_scenario(faked):
    player = Player(faked, scenario=harbour())
    ok(player.post("/board/assignments", {"unit": "gull", "node": "hex_1"}))
    player.move("lend", target="weevil", amount=50, interest=4, term=3)
    player.narration(player.turns(3)["turn"])
    traces = player.traces()
    assert {row["role"] for row in traces} >= {"creature", "unit", "narrator"}
    assert {row["outcome"] for row in traces if row["role"] == "creature"} == {"valid"}
    assert not OF_THE_WOOD.search(str([traces, player.events(), ok(player.get("/board"))]))


@pytest.mark.parametrize(
    ("scenario", "cause"),
    [
        (harbour(legend_every=0), "scenario.legend_every: input should be greater"),
        ({"extends": str(SALT_ROAD)}, "does not ship"),
        (str(SALT_ROAD), "is unknown; use one of wood, wood-classic, workshop"),
        (7, "scenario: should be a scenario's name, or"),
    ],
)
def test_a_wrong_scenario_is_refused_with_its_cause_and_no_file_is_opened(mesh, scenario, cause):
    refused = mesh.http.post("/v1/runs", json={"scenario": scenario})
    assert refused.status_code == 422 and cause in refused.json()["detail"]


def test_a_servers_default_scenario_is_for_runs_that_name_none():
    with MemoryMesh(scenario=str(SALT_ROAD)) as mesh:
        named = [Player(mesh, scenario=name).view() for name in (None, "Salt-Road", "wood")]
        assert [view["scenario"] for view in named] == ["salt-road", "salt-road", "wood"]
        assert named[0]["turns"] == 24 and "pip" in named[2]["creatures"]
        assert ok(mesh.http.get("/v1/legends"))[0]["key"] == "closed_pass"


def test_wood_is_of_the_third_rules_and_wood_classic_of_the_first(mesh):
    players = [Player(mesh, scenario=name, seed=9) for name in ("wood", "wood-classic")]
    assert [player.export()["header"]["rules"] for player in players] == [3, 1]
    view = players[1].turns(4)
    assert (view["twist"], view["approaches"], view["creatures"]["pip"]["dossier"]) == (
        None,
        [],
        None,
    )


def test_a_desks_draft_can_be_queued_and_follows_what_the_patron_foresees(mesh):
    player = Player(mesh, deck=["jam_lake"])
    desks = {desk["draft"]["kind"]: desk for desk in ok(player.get("/desks"))}
    assert desks["short"]["draft"]["good"] == "firewood"
    ok(player.post("/moves", desks["whisper"]["draft"]))
    assert ok(player.get("/desks"))[1]["draft"]["good"] == "berries"


def test_events_are_typed_in_the_openapi_document_and_worded_on_request(mesh):
    document = ok(mesh.http.get("/openapi.json"))
    answer = document["paths"]["/v1/runs/{id}/events"]["get"]["responses"]["200"]
    schemas = answer["content"]["application/json"]["schema"]["items"]["discriminator"]["mapping"]
    assert schemas.keys() == EVENT_TYPES.keys()
    player = Player(mesh, seed=2)
    player.move("lend", target="pip", amount=50, interest=4, term=3)
    player.turns(3)
    worded = ok(player.get("/events?worded=true"))
    for event in worded:
        schema = document["components"]["schemas"][schemas[event["type"]].rpartition("/")[2]]
        assert set(schema["required"]) <= event.keys() <= schema["properties"].keys()
    titles = [event.pop("words")["title"] for event in worded]
    assert "Lend Pip 50 at 4%" in titles and worded == player.events()


def test_a_workshop_has_no_cast_or_desks(mesh):
    player = Player(mesh, scenario="workshop")
    assert [player.get(path).status_code for path in ("/scenario", "/desks")] == [409, 409]
