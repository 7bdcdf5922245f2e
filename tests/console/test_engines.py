"""A fake engine that wakes, hangs or writes markup, and a console that goes away."""

import json
import os
import re
import signal

import pytest
from playwright.sync_api import expect

from testbed.board_api import BoardClient
from testbed.browser import SMALL_LAPTOP
from testbed.fake_engine import FakeEngine, completion, obeying
from testbed.player import Player
from testbed.stack import Stack, wait_for
from tests.console.dialogue import page_to
from ttwcore.contracts.creature import SAY_LIMIT
from ttwcore.contracts.names import CREATURES
from ttwcore.contracts.narration import HEADLINE_LIMIT, LINE_LIMIT

pytestmark = pytest.mark.stack
MODEL = "a-laboratory/A-Model-With-A-Very-Long-Name-<b>0.5B-Instruct"
MARKUP = "<img src=x onerror=alert()> ${alert()} {{x}}"


@pytest.fixture(scope="module")
def fake():
    with FakeEngine() as running:
        yield running


@pytest.fixture(scope="module")
def fake_stack(fake, tmp_path_factory):
    folder = tmp_path_factory.mktemp("fake-stack")
    engine = {"url": fake.url, "model": MODEL, "sleeps_after_s": 3600}
    engine["profile"] = {"taught": ["buy", "sell", "social"]}
    council = {"engines": {"mind": engine}, "default": "mind", "narrator": "mind"}
    (folder / "council.yaml").write_text(json.dumps(council | {"turn_deadline_s": 120}))
    without = ["--without=wiki-sync", "--without=curator"]
    with Stack(folder / "data", folder / "council.yaml", args=without) as running:
        yield running


@pytest.fixture
def engine(fake):
    yield fake
    fake.reset()


def ready(stack, **new_run):
    player = Player(stack, seed=1, **new_run)
    wait_for(lambda: stack.engines()["mind"]["state"] == "ready", "the engine")
    return player


def test_a_player_may_play_on_instinct_or_wait_while_a_model_wakes(
    fake_stack, engine, terminal, check
):
    player = ready(fake_stack)
    player.turn()
    engine.status = 503
    # Any call shows the worker that its engine is waking, and this one holds up no turn.
    BoardClient(fake_stack).post("/board/assignments", unit="rif", node="hex_1")
    wait_for(lambda: fake_stack.engines()["mind"]["state"] == "waking", "the engine")
    screen = terminal(fake_stack, player)
    expect(screen[".say"]).to_have_text(["Waking"] * 5)
    screen.button("Play turn 2").click()
    expect(screen["#play"]).to_contain_text("the models are waking")
    check(screen, "waking")
    screen.button("Play this turn on instinct").click()
    screen.expect_turn(2)
    expect(screen[".stood-in"]).to_have_text(["instinct stood in"] * 5)
    screen["#creature-pip"].click()
    expect(screen.sheet).to_contain_text("Instinct stood in: ")
    screen.page.keyboard.press("Escape")

    screen.button("Play turn 3").click()
    expect(screen["#play"]).to_contain_text("the models are waking")
    engine.status = 200
    screen.expect_turn(3)
    expect(screen[".stood-in"]).to_have_count(0)
    expect(screen.button("Play turn 4")).to_be_enabled()
    assert screen.errors == []


def test_one_browser_plays_on_while_another_thinks_and_reloads(fake_stack, engine, terminal):
    slow = terminal(fake_stack, ready(fake_stack))
    quick = terminal(fake_stack, Player(fake_stack, cast=dict.fromkeys(CREATURES, "instinct")))
    engine.hang()
    slow.button("Play turn 1").click()
    wait_for(lambda: slow.page.title() and engine.requests, "the first request")
    quick.play()
    quick.play()
    slow.page.reload()
    expect(slow[".say"]).to_have_text(["Thinking"] * 5)
    slow.move("broker")
    slow.set_up("lend", amount=37)
    assert slow.turn == 0
    engine.released.set()
    slow.expect_turn(1)
    expect(slow["#commit"]).to_contain_text(" 37 at ")
    assert quick.turn == 2


def test_the_longest_markup_from_a_model_is_text_and_overflows_nothing(
    fake_stack, engine, terminal, check
):
    def widest(limit, opening=""):
        return f"{opening} {MARKUP} ".strip().ljust(limit - 1, "W")

    player = ready(fake_stack, turns=4)
    told = {"speaker": "Pip", "line": widest(LINE_LIMIT)}
    headline, said = widest(HEADLINE_LIMIT), widest(SAY_LIMIT)
    wordy = ("Mossback betrayed Bramble, and mushrooms fell from 23 to 14. " * 3)[:SAY_LIMIT]

    def marked_up(body):
        return completion(json.dumps(json.loads(obeying(body)) | {"say": said}))

    def with_markup(route):
        """The checkers let no such line through, so it is put into what the page reads."""
        entries = route.fetch().json()
        for entry in entries:
            if "headline" in entry:
                entry |= {"headline": headline, "dialogue": told}
            elif entry["type"] == "decision":
                entry["say"] = said if entry["creature"] == "fenn" else wordy
        route.fulfill(json=entries)

    engine.behave = marked_up
    player.turns(2)
    screen = terminal(fake_stack, player, viewport=SMALL_LAPTOP)
    screen.page.route(re.compile(r"/narration\?|/events\?worded"), with_markup)
    screen.play()
    expect(screen["#headline"]).to_have_text(headline)
    expect(screen["#creature-fenn .say"]).to_contain_text(said)
    assert screen["#creature-pip .say"].evaluate("(one) => one.scrollHeight <= one.clientHeight")
    expect(screen["#creature-fenn .model"]).to_have_attribute("title", MODEL)
    expect(screen["#creature-fenn .helped"]).to_have_text("with instinct")
    expect(screen["#creature-fenn .authored"]).to_have_text("authored line")
    page_to(screen, told["line"])
    check(screen, "longest")

    screen["#creature-fenn"].click()
    expect(screen["#masked"]).to_contain_text("hidden until the ending")
    expect(screen.sheet).to_contain_text("Instinct made the choices that this model was not taught")
    expect(screen.sheet).not_to_contain_text("0 tokens")
    expect(screen["#last-words"]).to_contain_text("An authored line stands in")
    screen.page.keyboard.press("Escape")
    screen.play()
    screen.page.keyboard.press("Escape")
    screen["#creature-fenn"].click()
    trace = [row for row in player.traces("creature") if row["actor"] == "fenn"][-1]
    expect(screen["#reply"]).to_have_text(trace["raw"])
    expect(screen["#prompt pre"]).to_have_text([one["content"] for one in trace["messages"]])
    expect(screen.sheet).to_contain_text(MODEL)
    check(screen, "dossier")
    assert screen["img[src=x]"].count() == 0
    assert screen.errors == []


def test_a_models_reply_is_awaited_and_labelled_and_is_not_taken_for_a_decision(
    fake_stack, engine, terminal
):
    screen = terminal(fake_stack, ready(fake_stack))
    engine.hang()
    engine.requests.clear()
    screen.button("Talk").click()
    screen["#line"].fill("You are a fool")
    screen["#say"].click()
    screen.button("Say it").click()
    expect(screen[".awaited"]).to_contain_text("Mossback is thinking")
    wait_for(lambda: engine.requests, "the choice of a response")
    engine.behave = lambda _: completion('{"say": "{a line}"}')
    engine.released.set()
    expect(screen[".theirs .makers"]).to_have_text(
        f"chosen by {MODEL.split('/')[1]} · authored words"
    )
    screen.button("Turn to Pip").click()
    screen.button("Turn to Mossback").click()
    expect(screen.sheet).to_contain_text("It has not decided anything yet")
    assert screen.errors == []


def test_the_timeline_branches_at_a_turn_with_another_cast(fake_stack, terminal, check):
    parent = ready(fake_stack)
    before = parent.turns(3)
    screen = terminal(fake_stack, parent)
    screen.button("Timeline").click()
    screen.page.get_by_role("radio", name="Turn 1").check()
    screen.page.get_by_label("Fenn runs on").select_option("instinct")
    check(screen, "timeline")
    screen.button("Branch after turn 1").click()
    screen.expect_turn(1)
    expect(screen["#score"]).to_have_text("none")
    expect(screen["#creature-fenn .model"]).to_have_text("on instinct")
    screen.play()
    fork = Player.of(fake_stack, screen.run).view()
    assert (fork["forked_from"], fork["cast"]["pip"]) == (parent.id, "mind")
    assert parent.view() == before


def test_a_lost_connection_is_named_and_recovers_by_itself(fake_stack, terminal):
    player = ready(fake_stack)
    screen = terminal(fake_stack, player)
    os.kill(fake_stack.pid("console"), signal.SIGKILL)
    expect(screen["#notice"]).to_contain_text("connection is lost")
    expect(screen["#purse"]).to_have_text("500")
    player.turn()
    screen.expect_turn(1)
    expect(screen["#notice"]).to_be_empty()
    screen.play()
    player.turn()
    screen.expect_turn(3)


def test_a_player_sees_a_plain_sentence_and_that_the_models_size_is_unknown(
    fake_stack, engine, terminal
):
    player = ready(fake_stack)
    engine.behave = lambda _: (400, {"error": {"message": "Account 4711 is under review"}})
    player.turn()
    screen = terminal(fake_stack, player)
    expect(screen["#creature-pip .size"]).to_have_text("unknown size")
    screen["#creature-pip"].click()
    expect(screen.sheet).to_contain_text("the engine rejected the request (HTTP 400).")
    assert "4711" in player.traces("creature")[0]["reason"] and "4711" not in screen.page.content()


def test_a_hex_says_that_its_model_wakes_or_has_failed_and_offers_ways_on(
    fake_stack, engine, terminal, check
):
    screen = terminal(fake_stack, Player(fake_stack, scenario="workshop"))
    engine.behave = lambda _: (401, {"error": {"message": "No."}})
    screen.send("Rif", "survey")
    screen.expect_hex("survey", "failed")
    expect(screen["#inspector p.bad"]).to_contain_text("The last try failed. ")
    check(screen, "failed")
    screen.button("Work it on instinct").click()
    expect(screen["#inspector"]).to_contain_text("By Rif, on instinct")

    screen.send("Echo", "choose")
    screen.button("Proceed").click()
    screen.expect_hex("choose", "failed")
    engine.reset()
    engine.status = 503
    screen.button("Try again with Echo").click()
    screen.button("Proceed").click()
    expect(screen.hex("choose")).to_contain_text("waking")
    expect(screen[".busy"]).to_contain_text("0.5B-Instruct is waking")
    engine.reset()
    screen.expect_hex("choose", "paused")
