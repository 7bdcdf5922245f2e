"""What a stranger's request may cost."""

import json
import socket
import subprocess
import sys
import uuid
from contextlib import ExitStack
from functools import partial

import httpx
import pytest
from hypothesis import given
from hypothesis import strategies as st

from testbed.memory import MemoryMesh
from testbed.player import Player
from testbed.stack import wait_for
from tests.services.orchestrator.api.test_runs import refused
from ttw_orchestrator.api.body_shape import BodyShape
from ttwcore.mesh import _uploads

pytestmark = pytest.mark.usefixtures("capped")


def begun(opened, mesh, path, length, token=None, method="POST"):
    """A connection that has sent a request's headers, and no byte of its body."""
    address = httpx.URL(mesh.api)
    line = opened.enter_context(socket.create_connection((address.host, address.port), 30))
    head = [f"{method} {path} HTTP/1.1", "Host: wood", f"Content-Length: {length}"]
    head += [f"Authorization: Bearer {token}"] if token else []
    line.sendall(("\r\n".join(head) + "\r\n\r\n").encode())
    return line


def status_of(line):
    return int(line.recv(4096).split()[1])


def test_a_token_is_checked_on_every_route_before_a_byte_of_the_body_comes(mesh):
    mine, theirs = Player(mesh), Player(mesh)
    paths = mesh.http.get("/openapi.json").json()["paths"]
    routes = [(m, p) for p in paths for m in paths[p] if "requestBody" in paths[p][m]]
    routes += [("post", "/internal/runs/{id}/texts")]
    routes.remove(("post", "/v1/runs"))
    assert len(routes) > 20
    with ExitStack() as opened:
        for method, route in routes:
            path = route.format(id=theirs.id, approach=1, pause="p")
            for token in (None, mine.token):
                line = begun(opened, mesh, path, 900_000, token, method.upper())
                assert status_of(line) in (401, 404), route


def test_the_rate_and_the_size_are_checked_from_the_headers_and_a_repeat_is_free():
    with MemoryMesh(create_limit="2/minute") as mesh, ExitStack() as opened:
        assert status_of(begun(opened, mesh, "/v1/runs", 33_000_000)) == 413
        keyed = {"Idempotency-Key": str(uuid.uuid4())}
        first = mesh.http.post("/v1/runs", headers=keyed).json()
        refused(mesh.http.post("/v1/runs", json={"seed": "x"}), 422, "seed")
        assert status_of(begun(opened, mesh, "/v1/runs", 30_000_000)) == 429
        forks = f"/v1/runs/{first['id']}/forks"
        assert status_of(begun(opened, mesh, forks, 100, first["token"])) == 429
        assert mesh.http.post("/v1/runs", headers=keyed).json() == first


def test_stalled_uploads_are_capped_and_then_cut_off(mesh, monkeypatch):
    monkeypatch.setattr(_uploads, "STALL_S", 1)
    monkeypatch.setattr(_uploads, "LINGER_S", 0.1)
    with ExitStack() as opened:
        lines = [begun(opened, mesh, "/v1/runs", 5_000_000) for _ in range(12)]
        lines.append(begun(opened, mesh, "/v1/runs", 50))
        Player(mesh).turn()
        assert sorted(map(status_of, lines)) == [408] * 9 + [429] * 4
        for line in lines:
            while line.recv(4096):
                pass
    made = mesh.http.post("/v1/runs", content=b" " * 300_000 + b"{}", headers=AS_JSON)
    assert made.status_code == 201


def test_a_body_with_no_stated_length_meets_the_same_limit(mesh):
    player = Player(mesh)
    refused(player.request("POST", "/moves", content=iter([b" " * 100_000] * 11)), 413, "1 MB")


AS_JSON = {"Content-Type": "application/json"}
NODE = {"id": "a", "at": [0, 0], "phase": "research", "task": "Read."}
WRONG = {f"k{number}": 0 for number in range(900)}


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        (WRONG, "k0: is not a known field"),
        ({"sources": WRONG}, "sources.k0: input should be a valid string"),
        ({"deck": ["?"] * 900}, "deck[0]: use up to 48"),
        ({"board": {"nodes": [NODE] * 99 + [NODE | WRONG] * 99}}, "board.nodes[99].k0: is not"),
        ({"scenario": {"extends": "wood", "creatures": WRONG}}, "scenario.creatures.k0"),
    ],
)
def test_of_very_many_faults_the_first_few_are_named(mesh, body, cause):
    answer = mesh.http.post("/v1/runs", json=body)
    refused(answer, 422, cause)
    assert answer.json()["detail"].count(": ") <= 20


def test_a_move_with_many_faults_or_too_many_values_is_refused_briefly(mesh):
    player = Player(mesh)
    refused(player.post("/moves", {"kind": "bribe"} | WRONG), 422, "target: is missing")
    refused(player.post("/moves", {"kind": [0] * 1000}), 413, "this route's 1,000 values")


def test_a_refused_request_takes_at_most_20_times_its_size_in_memory():
    argv = [sys.executable, "-m", "bench.refusals", "--megabytes", "8"]
    argv += ["--only", "unknown fields", "wrong nodes", "one wide name"]
    done = subprocess.run(argv, capture_output=True, text=True, timeout=200)
    assert (done.returncode, done.stdout.count("ok ")) == (0, 3), done.stdout + done.stderr


_TRICKY = st.text('"\\,[{a', max_size=6)
_JSON = st.recursive(
    _TRICKY,
    lambda one: st.lists(one, min_size=1) | st.dictionaries(_TRICKY, one, min_size=1),
    max_leaves=12,
)


def _values(tree):
    inner = tree.values() if isinstance(tree, dict) else tree if isinstance(tree, list) else ()
    return sum(1 + _values(one) for one in inner)


@given(_JSON, st.integers(1, 7))
def test_values_are_counted_alike_wherever_the_body_is_cut(tree, step):
    body, shape = json.dumps(tree).encode(), BodyShape(1000)
    for start in range(0, len(body), step):
        shape.take(body[start : start + step])
    assert shape.values == _values(tree)


def test_one_address_gets_only_its_share_of_the_streams():
    with MemoryMesh(max_streams_per_address=3) as mesh, httpx.Client(timeout=30) as client:

        def stream(player, token):
            headers = {"Authorization": f"Bearer {token}", "Accept": "text/event-stream"}
            url = f"{mesh.api}/v1/runs/{player.id}/events"
            return client.send(client.build_request("GET", url, headers=headers), stream=True)

        players = [Player(mesh) for _ in range(4)]
        streams = [stream(player, player.token) for player in players]
        assert [one.status_code for one in streams] == [200, 200, 200, 429]
        assert b"from this address" in streams[-1].read()
        assert stream(players[3], mesh.operator_token).status_code == 200
        streams[0].close()
        wait_for(lambda: stream(players[3], players[3].token).is_success, "the freed stream")


def test_streams_that_are_asked_for_at_the_same_moment_meet_the_limit_too():
    with MemoryMesh(max_streams_per_run=2) as mesh, ExitStack() as opened:
        player, address = Player(mesh), httpx.URL(mesh.api)
        connect = partial(socket.create_connection, (address.host, address.port), 30)
        lines = [opened.enter_context(connect()) for _ in range(20)]
        head = f"GET /v1/runs/{player.id}/events HTTP/1.1\r\nHost: wood\r\n"
        head += f"Accept: text/event-stream\r\nAuthorization: Bearer {player.token}\r\n\r\n"

        async def all_before_the_server_looks():
            for line in lines:
                line.sendall(head.encode())

        mesh.call(all_before_the_server_looks())
        assert sorted(map(status_of, lines)) == [200] * 2 + [429] * 18


def test_a_key_that_made_a_run_is_no_way_round_the_rate():
    with MemoryMesh(create_limit="1/minute") as mesh:
        keyed = {"Idempotency-Key": str(uuid.uuid4())}
        answers = [mesh.http.post("/v1/runs", headers=keyed) for _ in range(32)]
        assert all(one.is_success for one in answers[:-1])
        refused(answers[-1], 429, "repeated requests are limited")
