"""A model in the Patron's seat: watching it, reading its reasons, and taking over."""

import json

import pytest
from playwright.sync_api import expect

from bench.screenshots import play_greedily
from testbed.browser import PHONE
from testbed.fake_council import fake_stack
from testbed.fake_engine import completion, obeying
from testbed.player import Player, client_of, ok
from testbed.stack import wait_for
from testbed.terminal import link
from ttwcore.contracts.names import CREATURES

pytestmark = pytest.mark.stack
MODEL = "A-Model-With-A-Very-Long-Name-<b>0.5B-Instruct"
MARKUP = "<img src=x onerror=alert()> <b>Lend</b> ${alert()} while it is cheap. ".ljust(150, "W")
LOAN = {"kind": "lend", "target": "pip", "amount": 20, "interest": 10, "term": 3}
# Longer than a brisk plan is shown, and than the wait between two tries.
QUIET_MS = 3500


@pytest.fixture(scope="module")
def wood(tmp_path_factory):
    engine = {"model": f"a-laboratory/{MODEL}"}
    without = ("--without=wiki-sync", "--without=curator")
    folder = tmp_path_factory.mktemp("watch")
    with fake_stack(folder, args=without, engine=engine, turn_deadline_s=120) as running:
        yield running


@pytest.fixture
def fake(wood):
    yield wood.fake
    wood.fake.reset()


def story(wood, **new_run):
    return Player(wood, seed=1, cast=dict.fromkeys(CREATURES, "instinct"), **new_run)


def planning(*moves, **fields):
    """Every other question, such as the narrator's, gets any reply that fits."""

    def behave(body):
        if "move_1" not in (reply := obeying(body)):
            return completion(reply)
        return completion(json.dumps({"reason": MARKUP, "moves": moves, **fields}))

    return behave


def hold(fake, behave):
    released = fake.released
    fake.behave = lambda body: released.wait(120) and behave(body)


def start(screen, who, pace="Brisk"):
    screen.button("Let a model play").click()
    screen.choose("Who plays", who)
    screen.choose("At a pace", pace)
    screen.button("Start watching").click()


def refuse(screen, command, status, detail):
    answer = {"data": [{"status": status, "body": {"detail": detail}}]}
    screen.page.route(f"**/run/{command}", lambda route: route.fulfill(json=answer))


def stays_at(screen, player, turn):
    screen.page.wait_for_timeout(QUIET_MS)
    assert player.view()["turn"] == turn


def test_instinct_plays_to_the_ending_and_an_import_keeps_its_reasons(wood, terminal, check):
    player = story(wood, turns=3)
    screen = terminal(wood, player)
    expect(screen["#watch"]).to_be_visible()
    screen.page.keyboard.press("w")
    screen.choose("Who plays", "Instinct")
    screen.choose("At a pace", "Brisk")
    check(screen, "choosing")
    screen.button("Start watching").press("Enter")
    expect(screen[".seated"]).to_contain_text("InstinctFixed rules, and no model")
    expect(screen[".curtain"]).to_be_visible()
    expect(screen[".take-over, #watch"]).to_have_count(0)
    reasons = [f"“{plan['reason']}”" for plan in reversed(player.events("plan"))]
    assert len(reasons) == 3 and screen.errors == []

    operator = client_of(wood.api).with_token(wood.operator_token)
    copy = Player.of(wood, ok(operator.request("POST", "/v1/imports", json=player.export())))
    screen = terminal(wood, copy)
    screen.sheet.get_by_role("button", name="Chronicle").click()
    expect(screen[".day .reason"]).to_have_text(reasons)
    expect(screen[".day .plan"].first).to_contain_text("Planned on instinct")


def test_a_plan_is_text_and_taking_over_leaves_its_moves(wood, fake, terminal, check):
    player = story(wood)
    hold(fake, planning(LOAN, {"kind": "cover", "good": "honey"}))
    screen = terminal(wood, player, viewport=PHONE)
    start(screen, MODEL, "Slow")
    expect(screen[".seated"]).to_contain_text(MODEL)
    expect(screen[".doing"]).to_have_text("Thinking about turn 1")
    screen.page.keyboard.press("p")
    # The turn is kept waiting, so that the audits are not raced.
    refuse(screen, "try_turn", 503, "waking: fake; try again")
    fake.released.set()
    expect(screen["#pilot .reason"]).to_have_text(f"“{MARKUP}”")
    expect(screen["#pilot .deeds b"]).to_have_text(["Did", "Refused"])
    expect(screen["#pilot .reason *"]).to_have_count(0)
    expect(screen["#pilot .reason"]).to_be_in_viewport()
    expect(screen.button("Take over")).to_be_in_viewport()
    check(screen, "watching")
    screen.choose("Pace", "Brisk")
    expect(screen[".doing"]).to_have_text("Waiting: a model is waking")
    screen.page.keyboard.press("h")
    expect(screen[".day .reason"]).to_have_text(f"“{MARKUP}”")
    check(screen, "under-a-sheet")
    screen.sheet.get_by_role("button", name="Take over").click()
    screen.page.unroute("**/run/try_turn")
    screen.page.keyboard.press("Escape")
    stays_at(screen, player, 0)
    check(screen, "taken-over")
    screen.button("Cancel: ").click()
    expect(screen[".slots li:not(.empty)"]).to_have_count(0)
    screen.play()
    assert screen.errors == []


def test_taking_over_from_a_thinking_model_frees_the_desk_at_once(wood, fake, terminal):
    player = story(wood)
    hold(fake, planning(LOAN))
    screen = terminal(wood, player)
    start(screen, MODEL)
    wait_for(lambda: screen.page.title() and fake.requests, "the question")
    screen.page.keyboard.press("w")
    expect(screen["#pilot"]).to_contain_text("was already asked")
    screen.move("broker")
    fake.released.set()
    expect(screen["#pilot"]).to_be_hidden()
    stays_at(screen, player, 0)
    assert [one["move"]["kind"] for one in player.view()["queued"]] == ["broker"]


def test_a_planned_turn_is_not_planned_again_and_another_run_ends_it(wood, fake, terminal):
    player, other = story(wood), story(wood)
    ok(player.post("/autopilot", {"engine": "instinct"}))
    hold(fake, planning(LOAN))
    screen = terminal(wood, player)
    start(screen, MODEL)
    expect(screen[".doing"]).to_have_text("Thinking about turn 2")
    expect(screen[".plan.latest"]).to_contain_text("Turn 1 Planned on instinct")
    screen.page.goto(link(wood.info["console"], other))
    screen.expect_turn(0)
    fake.released.set()
    stays_at(screen, player, 1)
    assert other.view()["turn"] == 0 and not other.events("plan")
    expect(screen["#pilot"]).to_be_hidden()


def test_an_overtaken_plan_is_asked_again_and_a_move_by_hand_takes_over(wood, fake, terminal):
    player = story(wood)
    hold(fake, planning(talk="flatter", talk_to="pip", say="What a fine tail."))
    screen = terminal(wood, player)
    start(screen, MODEL, "Slow")
    wait_for(lambda: screen.page.title() and fake.requests, "the question")
    player.move(**LOAN)
    fake.released.set()
    expect(screen[".plan.latest"]).to_contain_text("What a fine tail.")
    screen.page.keyboard.press("2")
    expect(screen["#commit"]).to_be_visible()
    expect(screen.button("Play turn 1")).to_be_visible()


def test_fallbacks_are_labelled_and_errors_stop_it_with_their_cause(wood, fake, terminal, check):
    player = story(wood)
    fake.behave = lambda _: completion("Rubbish.")
    screen = terminal(wood, player)
    start(screen, MODEL)
    expect(screen[".latest .fallback"]).to_contain_text("The Patron does nothing.")
    expect(screen[".stopped"]).to_contain_text("no usable plan for 3 turns in a row")
    assert screen.turn == 2
    check(screen, "stopped")
    screen.play()

    refuse(screen, "plan_turn", 503, "waking: fake; try again")
    start(screen, MODEL)
    expect(screen[".doing"]).to_have_text("Waiting: a model is waking")
    refuse(screen, "plan_turn", 409, "the token budget is spent; play on by hand")
    expect(screen[".stopped"]).to_contain_text("The token budget is spent; play on by hand.")
    expect(screen.button("Play turn 4")).to_be_visible()


def test_a_trial_neither_stalls_nor_covers_the_watching(wood, fake, terminal):
    player = story(wood)
    while not (view := player.view())["investigation"]:
        play_greedily(player, view)
    fake.behave = planning()
    screen = terminal(wood, player)
    screen.button("Continue").click()
    start(screen, MODEL)
    expect(screen[".in-court"]).to_contain_text("Testimony")
    expect(screen.sheet).to_be_hidden()
    screen[".in-court button"].click()
    wait_for(lambda: screen.page.title() and not player.view()["investigation"], "the verdict")
    expect(screen[".watching"]).to_contain_text(MODEL)
    expect(screen[".in-court"]).to_contain_text("Verdict")
    screen.page.keyboard.press("w")
    expect(screen[".watching"]).to_have_count(0)
    assert screen.errors == []
