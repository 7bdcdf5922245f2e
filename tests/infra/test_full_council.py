"""The shipped `full` council under `ttw up`, with a fake behind each engine's variable."""

import contextlib
import json
import time
from types import SimpleNamespace

import httpx
import pytest
from prometheus_client.parser import text_string_to_metric_families

from testbed.fake_engine import FakeEngine, completion, obeying
from testbed.otlp import Receiver
from testbed.player import Player, ok
from testbed.stack import Stack, wait_for
from ttwcore.engines.council import load_council

pytestmark = pytest.mark.stack
FULL = load_council("full")
KEY = "wk-hush.ws-hush"
TURNS = "POST /v1/runs/{id}/turns"


@pytest.fixture(scope="module")
def mesh(tmp_path_factory):
    with contextlib.ExitStack() as opened:
        fakes = {name: opened.enter_context(FakeEngine()) for name in FULL.engines}
        receiver = opened.enter_context(Receiver())
        env = {FULL.engines[name].url_env: fake.url for name, fake in fakes.items()}
        env |= receiver.env | {"TTW_ENGINE_KEY": KEY, "TTW_CREATE_LIMIT": "2/hour"}
        env |= {"TTW_TRUSTED_PROXIES": "127.0.0.1"}
        folder = tmp_path_factory.mktemp("full")
        stack = opened.enter_context(Stack(folder, "full", env, ["--without=console"]))
        yield SimpleNamespace(stack=stack, fakes=fakes, receiver=receiver)


def states(stack):
    return {name: one["state"] for name, one in stack.engines().items() if name in FULL.engines}


def calls(mesh):
    return sum(fake.probes + len(fake.requests) for fake in mesh.fakes.values())


def warm_player(mesh):
    player = Player(mesh.stack)
    mesh.stack.wait_for_engines()
    return player


def test_engines_sleep_until_a_run_wakes_them_and_a_cold_start_loses_no_turn(mesh):
    stack, cold = mesh.stack, mesh.fakes["gpt-oss"]
    httpx.get(f"{stack.api}/metrics").raise_for_status()
    assert (set(states(stack).values()), calls(mesh)) == ({"asleep"}, 0)

    cold.status = 503
    player = Player(stack)
    expected = dict.fromkeys(FULL.engines, "ready") | {"gpt-oss": "waking"}
    wait_for(lambda: states(stack) == expected, "all but one engine")
    refused = player.post("/turns", {})
    assert (refused.status_code, refused.headers["Retry-After"]) == (503, "3")
    assert refused.json()["detail"].startswith("waking: gpt-oss")
    assert ok(player.get("/council"))["seats"]["oona"]["state"] == "waking"
    assert player.view()["turn"] == 0

    cold.status = 200
    stack.wait_for_engines()
    assert player.turn()["turn"] == 1
    seated = {row["actor"]: (row["model"], row["outcome"]) for row in player.traces("creature")}
    assert seated == {who: (FULL.engines[on].model, "valid") for who, on in FULL.cast.items()}

    player.narration(1)
    idle = calls(mesh)
    # Longer than a worker's heartbeat and the orchestrator's sweep.
    for _ in range(5):
        time.sleep(0.5)
        assert (set(states(stack).values()), calls(mesh)) == ({"ready"}, idle)


def test_one_trace_follows_a_turn_through_every_service_and_holds_no_secret(mesh):
    stack, spans = mesh.stack, mesh.receiver.spans
    player = warm_player(mesh)
    httpx.get(f"{stack.info['wiki']}/runtime/{player.id}/index", params={"token": player.token})
    player.turn()
    player.narration(1)

    def whole_trace():
        commits = [s for s in spans if s.attributes.get("ttw.run") == player.id]
        trace = [s for s in spans if s.trace in {commit.trace for commit in commits}]
        names, ids = {s.name for s in trace}, {s.id for s in trace}
        ends = {TURNS, "process narrator", "process wiki_sync"}
        # Each worker exports on a timer of its own, and a job's span ends after its calls.
        ends |= {f"process market_{on}" for on in FULL.cast.values()}
        return ends <= names and all(s.parent in ids for s in trace if s.parent) and trace

    trace = wait_for(whole_trace, "the turn's spans")
    by_id = {span.id: span for span in trace}
    assert len({span.trace for span in trace}) == 1
    assert [span.name for span in trace if not span.parent] == [TURNS]
    assert [span.name for span in trace].count("commit") == 2
    assert {s.service for s in trace} == {
        "orchestrator",
        "creature-worker",
        "narrator",
        "wiki-sync",
    }
    chats = [span for span in trace if span.name.startswith("chat ")]
    asked = [(by_id[s.parent].name, s.attributes["gen_ai.request.model"]) for s in chats]
    expected = [(f"process market_{on}", FULL.engines[on].model) for on in FULL.cast.values()]
    assert sorted(asked) == sorted([*expected, ("process narrator", "openai/gpt-oss-20b")])
    for chat in chats:
        assert chat.attributes["gen_ai.operation.name"] == "chat"
        assert chat.attributes["gen_ai.usage.input_tokens"] == 100
        assert chat.attributes["gen_ai.response.finish_reasons"] == ["stop"]

    sent = b"".join(mesh.receiver.bodies).decode(errors="replace")
    row = player.traces("creature")[0]
    words = [row["messages"][-1]["content"][:30], json.loads(row["raw"])["say"]]
    secrets = [KEY, player.token, stack.operator_token, stack.info["service_token"]]
    assert [text for text in (*words, *secrets) if text in sent + stack.logs()] == []


def test_null_content_is_a_labelled_fallback_and_the_metrics_count_it(mesh):
    def sample(name, **labels):
        families = text_string_to_metric_families(httpx.get(f"{mesh.stack.api}/metrics").text)
        found = (s for family in families for s in family.samples)
        return sum(s.value for s in found if (s.name, s.labels) == (name, labels))

    player, fake = warm_player(mesh), mesh.fakes["gpt-oss"]
    turns, tokens = sample("ttw_turn_seconds_count"), {"engine": "trader", "kind": "prompt"}
    spent, fell = (
        sample("ttw_tokens_total", **tokens),
        sample("ttw_fallbacks_total", engine="gpt-oss"),
    )
    fake.behave = lambda _: completion(None, "length", reasoning='{"buy": "acorns"} or not')
    player.turn()
    player.narration(1)
    fake.behave = lambda body: completion(obeying(body))

    (oona,) = [row for row in player.traces() if row["actor"] == "oona"]
    assert oona["outcome"] == "fallback" and "reached the token cap of" in oona["reason"]
    assert sample("ttw_turn_seconds_count") == turns + 1
    assert sample("ttw_tokens_total", **tokens) == spent + 200
    assert sample("ttw_fallbacks_total", engine="gpt-oss") > fell
    assert sample("ttw_workers", engine="gpt-oss") == 1
    assert 'ttw_queue_depth{engine="gpt-oss"}' in httpx.get(f"{mesh.stack.api}/metrics").text


def test_a_run_that_has_spent_its_token_budget_calls_no_model(mesh):
    def costly(body):
        status, answer = completion(obeying(body))
        return status, answer | {"usage": {"prompt_tokens": FULL.token_budget}}

    player, fake = warm_player(mesh), mesh.fakes["nemotron"]
    fake.behave = costly
    player.turn()
    player.narration(1)
    fake.reset()
    before = calls(mesh)
    player.turn()
    player.narration(2)
    assert calls(mesh) == before
    reasons = {row["reason"] for row in player.traces("creature") if row["turn"] == 2}
    assert reasons == {"the run's token budget is spent"}


def test_new_runs_are_limited_for_each_address_that_a_proxy_names_but_not_the_operator(mesh):
    def create(address, **headers):
        headers["X-Forwarded-For"] = address
        return httpx.post(f"{mesh.stack.api}/v1/runs", json={}, headers=headers, timeout=60)

    one_subscriber = [create(f"2001:db8::{n}") for n in range(3)]
    assert [answer.status_code for answer in one_subscriber] == [201, 201, 429]
    assert int(one_subscriber[-1].headers["Retry-After"]) > 0
    assert create("192.0.2.7").status_code == 201
    operator = f"Bearer {mesh.stack.operator_token}"
    assert create("2001:db8::1", Authorization=operator).status_code == 201
