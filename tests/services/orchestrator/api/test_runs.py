"""The public routes, in memory."""

import itertools
import json
import socket
import uuid
from concurrent.futures import ThreadPoolExecutor

import httpx
import pytest

from testbed.player import Player, ok
from testbed.wood import HONEY_FALLS
from ttwlab.patrons import move
from ttwlab.story import Story

LOAN = {"kind": "lend", "target": "pip", "amount": 100, "interest": 9, "term": 3}


def refused(response, status, cause):
    assert response.status_code == status, response.text
    assert response.headers["content-type"] == "application/problem+json"
    assert cause in response.json()["detail"]


def at_once(count, call):
    with ThreadPoolExecutor(count) as pool:
        return list(pool.map(lambda _: call(), range(count)))


def test_a_new_run_needs_no_body_and_no_token(mesh):
    created = mesh.http.post("/v1/runs")
    view = Player.of(mesh, ok(created)).view()
    assert created.status_code == 201 and (view["turn"], view["finished"]) == (0, False)
    assert [view["patron"][key] for key in ("purse", "reputation", "heat")] == [500, 50, 0]
    assert "seed" not in view and view["foresight"] == []


def test_the_mesh_plays_the_same_story_as_the_rules_alone(mesh):
    player, story = Player(mesh, seed=5, turns=8), Story.begin(5, 8)
    for fields in (LOAN, {"kind": "whisper", "target": "fenn", "truth": True}):
        player.move(**fields)
        story.queue(move(**fields))
    view = player.turns(8)
    assert view["finished"] and view["digest"] == story.play().state.digest
    assert [event["seq"] for event in player.events()] == list(range(1, len(story.events) + 1))
    assert {row["outcome"] for row in player.traces()} == {"instinct"}
    refused(player.post("/turns"), 409, "ended")
    refused(player.post("/moves", LOAN), 409, "ended")


def test_the_minimal_slice_a_tip_a_short_heat_a_case_and_a_grudge(mesh):
    deck = [HONEY_FALLS, "fairy_ring", "jam_lake", "wilted_bubble", "hollow_log"]
    player = Player(mesh, seed=2, deck=deck)
    goods = iter(("honey", "mushrooms", "berries", "acorns", "firewood"))
    while not (view := player.view())["investigation"]:
        if view["turn"] % 3 == 0:
            for short in view["shorts"]:
                player.move("cover", good=short["good"])
            good = next(goods)
            shown = player.move("whisper", target="bramble", truth=True)["foresight"]
            assert [card["good"] for card in shown] == [good]
        elif view["turn"] % 3 == 1:
            player.move("short", good=good, qty=45, leverage=view["patron"]["leverage"])
        player.turn()
    assert view["patron"]["heat"] >= 70 and view["investigation"]["stage"] == "testimony"
    assert view["creatures"]["fenn"]["relationships"]["patron"]["notes"]
    told = player.narration(view["turn"])
    assert "Heron" in " ".join(told["ticker"]) or told["dialogue"]
    player.turns(3)
    assert len(player.events("verdict")) == 1


@pytest.mark.parametrize(
    ("body", "status", "cause"),
    [
        ({**LOAN, "target": "badger"}, 422, "target: 'badger' is unknown; use one of mossback"),
        ({**LOAN, "amount": -5}, 422, "amount: input should be greater than or equal to 1"),
        ({**LOAN, "amount": True}, 422, "amount: input should be a valid integer"),
        ({**LOAN, "intrest": 5}, 422, "intrest: is not a known field"),
        ({"kind": "short", "good": "honey"}, 422, "qty: is missing"),
        ({"kind": "steal"}, 422, "'kind' cannot be 'steal'; use one of 'lend'"),
        ({"kind": "broker", "targets": ["pip", "pip"]}, 422, "targets: name two different"),
        ([LOAN], 422, "body"),
        ({**LOAN, "amount": 9000}, 409, "amount: this costs 9000 pebbles"),
    ],
)
def test_a_bad_move_names_the_field_and_changes_nothing(mesh, body, status, cause):
    player = Player(mesh)
    before = player.view(), player.events()
    for route in ("/moves", "/moves/quote"):
        refused(player.post(route, body), status, cause)
    assert (player.view(), player.events()) == before


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ({"scenario": "moor"}, "scenario: 'moor' is unknown"),
        ({"deck": ["tulips"]}, "deck: 'tulips' is not a legend"),
        ({"cast": {"pip": "gpt"}}, "cast.pip: no engine is called 'gpt'"),
        ({"cast": {"toad": "instinct"}}, "cast.toad"),
        ({"turns": 10_001}, "turns: input should be less than or equal to 10000"),
    ],
)
def test_a_bad_new_run_names_the_field(mesh, body, cause):
    refused(mesh.http.post("/v1/runs", json=body), 422, cause)


def test_a_body_that_is_too_large_too_deep_or_not_json_is_refused(mesh):
    player, as_json = Player(mesh), {"Content-Type": "application/json"}
    for content, status, cause in (
        (b'"' + b"x" * 1_000_001 + b'"', 413, "limit of 1 MB"),
        (b"[" * 40 + b"]" * 40, 422, "nested deeper"),
        (b"{kind: lend}", 422, "is not JSON"),
    ):
        refused(player.request("POST", "/moves", content=content, headers=as_json), status, cause)
    marked = json.dumps(LOAN).encode("utf-8-sig")
    assert player.request("POST", "/moves", content=marked, headers=as_json).is_success


def test_a_quote_changes_nothing_and_a_cancelled_move_never_plays(mesh):
    player = Player(mesh)
    quote = ok(player.post("/moves/quote", LOAN))
    assert (quote["purse"], quote["reputation"], quote["heat"]) == (100, 0, 0)
    assert player.view()["queued"] == []
    queued = player.move(**LOAN)
    assert ok(player.delete(f"/moves/{queued['id']}"))["queued"] == []
    refused(player.delete(f"/moves/{queued['id']}"), 409, "not queued")
    assert player.turn()["patron"]["purse"] == 500


def test_one_runs_token_opens_nothing_of_anothers(mesh):
    mine, theirs = Player(mesh), Player(mesh)
    paths = mesh.http.get("/openapi.json").json()["paths"]
    of_a_run = [p for p in paths if p.startswith("/v1/runs/")]
    routes = [(m, p.removeprefix("/v1/runs/{id}")) for p in of_a_run for m in paths[p]]
    before = theirs.view()
    assert len(routes) > 15
    for method, route in routes:
        path = route.format(move=1, approach=1, pause="p", unit="pip", ref="0" * 64)
        for token, status in ((mine.token, 404), (mesh.info["service_token"], 404)):
            response = theirs.request(method, path, token=token, json={})
            assert response.status_code == status, (method, route)
    assert theirs.view() == before
    assert mesh.http.get(f"/v1/runs/{theirs.id}").status_code == 401
    for path in ("/v1/runs", "/v1/engines", f"/internal/runs/{mine.id}/public"):
        headers = {"Authorization": f"Bearer {mine.token}"}
        assert mesh.http.get(path, headers=headers).status_code == 401


def test_a_player_cannot_export_the_deck_before_the_ending(mesh):
    player = Player(mesh, turns=1)
    refused(player.get("/export"), 409, "reveals the deck")
    player.turn()
    assert ok(player.get("/export"))["digest"] == player.view()["digest"]


def test_a_repeated_key_gives_the_first_answer_and_a_changed_body_is_refused(mesh):
    player, other = Player(mesh), Player(mesh)
    first = player.post("/moves", LOAN, key="k").content
    turn = player.post("/turns", key="k").content
    player.turn()
    assert player.post("/moves", LOAN, key="k").content == first
    assert player.post("/turns", key="k").content == turn
    refused(player.post("/moves", LOAN | {"amount": 5}, key="k"), 422, "Idempotency-Key")
    assert (player.view()["turn"], len(player.events("move"))) == (2, 1)
    assert ok(other.post("/turns", key="k"))["id"] == other.id


def test_creating_a_run_is_idempotent_under_a_uuid_alone(mesh):
    def create(key, seed=1):
        return mesh.http.post("/v1/runs", json={"seed": seed}, headers={"Idempotency-Key": key})

    key = str(uuid.uuid4())
    assert len({response.text for response in at_once(6, lambda: create(key))}) == 1
    refused(create(key, seed=2), 422, "another body")
    refused(create("my-key"), 422, "must be a UUID")


def test_of_requests_racing_for_one_turn_exactly_one_plays_it(mesh):
    player = Player(mesh)
    for turn in range(5):
        raced = at_once(6, lambda turn=turn: player.post("/turns", {"turn": turn}))
        assert sorted(response.status_code for response in raced) == [200] + [409] * 5
    refused(player.post("/turns", {"turn": 2}), 409, "the run is at turn 5")
    repeats = at_once(6, lambda: player.post("/turns", key="same"))
    assert {ok(response)["turn"] for response in repeats} == {6}
    assert len(player.events("turn_closed")) == 6


def test_racing_moves_cannot_pass_the_limit_or_the_purse(mesh):
    player = Player(mesh)
    names = iter(["pip", "fenn", "oona", "bramble", "mossback"])
    raced = at_once(5, lambda: player.post("/moves", LOAN | {"target": next(names), "amount": 300}))
    assert sum(response.is_success for response in raced) == 1


def test_the_event_stream_catches_up_then_follows_live(mesh):
    player = Player(mesh)
    player.turn()
    headers = {"Authorization": f"Bearer {player.token}", "Accept": "text/event-stream"}
    url, seen = f"{mesh.api}/v1/runs/{player.id}/events?after=3", []
    with httpx.stream("GET", url, headers=headers, timeout=30) as stream:
        player.turn()
        for line in stream.iter_lines():
            if line.startswith("data:"):
                seen.append(json.loads(line[5:]))
                if (seen[-1]["type"], seen[-1]["turn"]) == ("turn_closed", 2):
                    break
    assert seen == player.events()[3:]


def test_open_streams_are_limited(mesh):
    player = Player(mesh)
    headers = {"Authorization": f"Bearer {player.token}", "Accept": "text/event-stream"}
    with httpx.Client(headers=headers, timeout=30) as client:
        request = client.build_request("GET", f"{mesh.api}/v1/runs/{player.id}/events")
        streams = [client.send(request, stream=True) for _ in range(20)]
        assert streams[0].status_code == 200 and streams[-1].status_code == 429
        assert streams[-1].headers["Retry-After"]


def test_a_stalled_reader_holds_nobody_up_and_misses_nothing(mesh):
    player, address = Player(mesh, seed=1, turns=120), httpx.URL(mesh.api)
    with socket.socket() as reader:
        # Small segments keep both ends' buffers far below the 400 KB of these turns.
        reader.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 2048)
        reader.setsockopt(socket.IPPROTO_TCP, socket.TCP_MAXSEG, 536)
        reader.settimeout(60)
        reader.connect((address.host, address.port))
        head = f"Accept: text/event-stream\r\nAuthorization: Bearer {player.token}"
        reader.sendall(f"GET /v1/runs/{player.id}/events HTTP/1.0\r\n{head}\r\n\r\n".encode())
        assert player.turns(120)["finished"]
        events = player.events()
        assert len(json.dumps(events)) > 300_000
        read = (json.loads(line[5:]) for line in reader.makefile("rb") if line[:5] == b"data:")
        assert list(itertools.islice(read, len(events))) == events


def test_the_operator_pages_through_runs_and_a_deleted_one_is_gone(mesh):
    players = [Player(mesh) for _ in range(3)]
    assert players[1].delete().status_code == 204
    assert players[1].get().status_code == 404
    listed, query = [], {"limit": 7}
    while True:
        headers = {"Authorization": f"Bearer {mesh.operator_token}"}
        page = ok(mesh.http.get("/v1/runs", params=query, headers=headers))
        listed += [run["id"] for run in page["runs"]]
        if not page["next"]:
            break
        query["after"] = page["next"]
    assert listed[:2] == [players[2].id, players[0].id] and len(set(listed)) == len(listed)


def test_a_fork_starts_where_its_parent_stood_and_never_changes_it(mesh):
    parent = Player(mesh, seed=3)
    digests = [parent.turn()["digest"] for _ in range(4)]
    parent.narration(4)
    before = parent.export()
    same, other = parent.fork(2), parent.fork(2)
    assert (same.view()["digest"], same.view()["score"]["total"]) == (digests[1], None)
    other.move("short", good="honey", qty=5)
    assert same.turns(2)["digest"] == digests[3] != other.turns(2)["digest"]
    assert len(same.traces()) == 20 and parent.fork(0).view()["turn"] == 0
    assert parent.export() == before
    refused(parent.post("/forks", {"turn": 5}), 409, "has reached turn 4")
    parent.delete()
    assert other.turn()["turn"] == 5


def test_the_catalogue_and_the_health_routes_need_no_token(mesh):
    legends = ok(mesh.http.get("/v1/legends"))
    assert {"key": HONEY_FALLS, "good": "honey"}.items() <= legends[4].items()
    Player(mesh).turn()
    assert "ttw_turn_seconds_count" in mesh.http.get("/metrics").text
    assert ok(mesh.http.get("/readyz")) == ok(mesh.http.get("/healthz"))


def test_a_run_created_again_under_its_key_inherits_nothing_from_the_deleted_one(mesh):
    headers = {"Idempotency-Key": str(uuid.uuid4())}
    for seed in (5, 6):
        body = {"seed": seed, "turns": 3}
        player = Player.of(mesh, ok(mesh.http.post("/v1/runs", json=body, headers=headers)))
        assert player.turns(3)["digest"] == Story.begin(seed, 3).play().state.digest
        player.delete()


def test_a_number_past_64_bits_is_refused_like_any_other(mesh):
    refused(Player(mesh).post("/turns", {"turn": 10**19}, key="k"), 409, "the run is at turn 0")
    assert Player(mesh).post("/turns", {"turn": 10**20}, key="k").status_code == 409
