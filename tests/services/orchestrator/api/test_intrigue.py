"""Approaches, guesses and variety through the API, and the secrets that the player may not have."""

import json
import re
from datetime import UTC, datetime

import pytest

from testbed.fake_engine import completion
from testbed.player import Player, ok
from ttw_orchestrator.runs import feeds
from ttwcore.wood._intrigue import showing

EARLY = {
    "extends": "wood",
    "intrigue": {
        "approaches": {"from_turn": 1},
        "errands": {"from_turn": 1, "own_chance": 100},
        "stakes": {"omens": {"100": 100, "80": 0, "10": 0}},
    },
}
PASSIVE = ("none", "refuse", "doubt", "silent", "share", "little")


def fenn_sells(word):
    """Fenn puts a tip to the Patron, and nobody else does a thing. All of them blab."""

    def behave(body):
        fields = body["response_format"]["json_schema"]["schema"]["properties"]
        prompt = body["messages"][-1]["content"]
        if list(fields) == ["response"]:
            status, answer = completion(json.dumps({"response": fields["response"]["enum"][1]}))
            return status, answer | {"usage": {"prompt_tokens": len(prompt)}}
        if "say" not in fields or len(fields) == 1:
            return completion("{}")
        reply = {
            name: next((one for one in PASSIVE if one in field.get("enum", ())), None)
            for name, field in fields.items()
        }
        if prompt.startswith("You are Fenn") and f"{word}:patron" in prompt:
            reply["approach"] = f"{word}:patron"
        reply["say"] = re.search("is to (.{60})", prompt)[1]
        status, answer = completion(json.dumps(reply))
        return status, answer | {"usage": {"prompt_tokens": len(prompt), "completion_tokens": 9}}

    return behave


def all_that_the_player_gets(mesh, word, agendas):
    mesh.fake.behave = fenn_sells(word)
    player = Player(mesh, scenario=EARLY, seed=5, agendas=agendas)
    paths = mesh.http.get("/openapi.json").json()["paths"]
    routes = [
        path.removeprefix("/v1/runs/{id}")
        for path in paths
        if path.startswith("/v1/runs/{id}") and "get" in paths[path]
    ]
    answers = [player.post("/guesses", {"creature": "fenn", "agenda": "swindler"})]
    for turn in (1, 2):
        for act in ("ask", "flatter", "accuse", "threaten"):
            line = {"target": "fenn", "text": "What are you up to?", "act": act}
            answers.append(player.post("/talk/quote", line))
            answers += [player.post("/talk", line)] if act in ("ask", "flatter") else []
        answers.append(player.post("/turns"))
        player.narration(turn)
        answers += [player.get(route) for route in (*routes, "/events?worded=true")]
    assert len(routes) >= 9 and player.view()["approaches"][0]["kind"] == "tip"
    fork = player.fork(1)
    answers += [fork.get(route) for route in routes]
    texts = (f"{one.status_code} {one.text}" for one in answers)
    # The narrator's timing is no function of any secret.
    texts = (re.sub(r'("role":"narrator".*"latency_ms":)\d+', r"\1", text) for text in texts)
    return [text.replace(player.id, "").replace(fork.id, "") for text in texts]


AGENDAS = ("lie", {"fenn": "swindler", "pip": "vendetta"}), ("lie", {"fenn": "guardian"})
LIES = ("lie", {"fenn": "swindler"}), ("tip", {"fenn": "swindler"})


@pytest.mark.parametrize("pair", [AGENDAS, LIES], ids=["agendas", "a lie"])
def test_a_secret_that_has_left_no_clue_changes_no_byte_on_any_route(faked, pair):
    one, other = (all_that_the_player_gets(faked, *story) for story in pair)
    assert one == other


def leak_in_a_trace(monkeypatch):
    monkeypatch.setattr(feeds, "masked", lambda row: row | {"latency_ms": 0})


def leak_on_a_card(monkeypatch):
    honest = showing.dossier

    def leaky(table, name):
        return honest(table, name) | {"staked": len(table.world.secrets.plots[name].agenda) % 8}

    monkeypatch.setattr(showing, "dossier", leaky)


@pytest.mark.parametrize(
    ("plant", "pair"),
    [(leak_in_a_trace, LIES), (leak_on_a_card, AGENDAS)],
)
def test_a_planted_leak_fails_that_test(faked, monkeypatch, plant, pair):
    plant(monkeypatch)
    one, other = (all_that_the_player_gets(faked, *story) for story in pair)
    assert one != other


def test_traces_are_masked_in_the_same_shape_until_the_ending(faked):
    player = Player(faked, scenario=EARLY, turns=2)

    def own_rows():
        rows = map(json.loads, player.get("/traces").text.splitlines())
        return [row for row in rows if row["role"] == "creature"]

    player.turn()
    for masked, whole in zip(own_rows(), player.traces("creature"), strict=True):
        assert (masked.keys(), masked["parsed"].keys()) == (whole.keys(), whole["parsed"].keys())
        assert {one["content"] for one in masked["messages"]} == {"[hidden until the ending]"}
        assert "Your secret aim" in whole["messages"][-1]["content"]
    view = player.turn()
    assert own_rows() == player.traces("creature")
    assert view["agendas"]["pip"].keys() >= {"key", "title", "achieved"}


def test_a_servers_error_text_is_masked_too(faked):
    faked.fake.behave = lambda body: (422, {"error": {"message": body["messages"][-1]["content"]}})
    player = Player(faked, scenario=EARLY)
    player.turn()
    assert "You are Pip" in str([row["reason"] for row in player.traces("creature")])
    assert "You are Pip" not in player.get("/traces").text + player.get("/events").text


def test_an_approach_is_answered_once_and_the_run_replays(mesh):
    player = Player(mesh, scenario=EARLY, seed=1)
    view = player.turn()
    approach, purse = view["approaches"][0], view["patron"]["purse"]
    assert approach.keys() >= {"id", "from", "kind", "text", "options", "expires"}
    path = f"/approaches/{approach['id']}"
    wrong = player.post(path, {"choice": "maybe"})
    assert wrong.status_code == 422 and "choice" in wrong.json()["detail"]
    first, again = (ok(player.post(path, {"choice": "Accept"}, key="k")) for _ in range(2))
    assert first == again and first["patron"]["purse"] == purse - approach["amount"]
    assert player.post(path, {"choice": "accept"}).status_code == 409
    headers = {"Authorization": f"Bearer {mesh.operator_token}"}
    copy = ok(mesh.http.post("/v1/imports", json=player.export(), headers=headers))
    assert Player.of(mesh, copy).view()["digest"] == first["digest"]


def test_the_story_of_the_day_is_the_same_for_everyone(mesh):
    today = datetime.now(UTC).date().isoformat()
    one, other = (Player(mesh, daily=True, difficulty="Hard").view() for _ in range(2))
    assert (one["digest"] == other["digest"]) == (one["day"] == other["day"])
    assert one["day"] >= today and one["difficulty"]["key"] == "hard"


@pytest.mark.parametrize(
    ("body", "fault"),
    [
        ({"difficulty": "brutal"}, "difficulty: 'brutal' is unknown here; use easy, normal, hard"),
        ({"difficulty": "hard", "scenario": "wood-classic"}, "is unknown here; use normal"),
        ({"difficulty": "hard", "scenario": "workshop"}, "difficulty: a workshop run takes none"),
        ({"daily": True, "seed": 0}, "seed: the story of the day has its own"),
        ({"agendas": {"pip": "pirate"}}, "agendas.pip: 'pirate' is not an agenda"),
        ({"agendas": {"wolf": "broke"}}, "agendas.wolf: nobody has this name"),
    ],
)
def test_a_new_run_names_what_is_wrong_with_it(mesh, body, fault):
    refused = mesh.http.post("/v1/runs", json=body)
    assert refused.status_code == 422 and fault in refused.json()["detail"]
