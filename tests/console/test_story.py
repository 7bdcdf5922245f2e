"""The market screen, played on instinct."""

import re

import pytest
from playwright.sync_api import expect

from testbed.browser import SMALL_LAPTOP
from testbed.player import Player, ok
from testbed.terminal import link
from tests.console.audit import layout_faults, probe
from tests.console.positions import first_seed, wood

pytestmark = pytest.mark.stack
SIX = {"lend", "whisper", "short", "bribe", "broker", "corner"}


def test_six_moves_are_made_on_the_desk_at_1280_wide(stack, terminal):
    scenario = wood(start={"purse": 2000, "reputation": 80}, moves_per_turn=3)
    player = Player(stack, seed=1, turns=4, scenario=scenario)
    screen = terminal(stack, player, viewport=SMALL_LAPTOP)

    def by_hand(kind, **terms):
        quote = ok(player.post("/moves/quote", {"kind": kind, **terms}))
        screen.set_up(kind, **terms)
        for shown in (f"{quote['purse']} pebbles", quote["effect"], quote["risk"]):
            expect(screen["#quote"]).to_contain_text(shown)
        assert probe(screen.page, "overflow", True) == []
        screen.commit()
        assert terms.items() <= player.view()["queued"][-1]["move"].items()

    by_hand("whisper", target="pip", truth=True)
    by_hand("short", good="honey", qty=5, leverage=2)
    by_hand("corner", target="oona", good="firewood", amount=100)
    screen.set_up("corner")
    for place in ("#glade .makes", "#desk .goods .option", "#chart .name"):
        for good in player.view()["prices"]:
            expect(screen[place].filter(has_text=good)).to_be_in_viewport(ratio=0.99)
    screen.play()
    by_hand("bribe", target="fenn", amount=40, buys="silence")
    by_hand("broker", targets=["pip", "bramble"])

    # Made on turn 2, it runs for two of its four turns.
    screen.set_up("lend", target="mossback", amount=100, interest=8, term=4)
    expect(screen["#quote"]).to_contain_text("repays 104 on turn 4, when the story ends")
    by_hand("lend", target="mossback", amount=100, interest=8, term=4)
    assert layout_faults(screen.page) == []
    view = player.turns(2)
    screen.expect_turn(3)
    for gauge in ("purse", "reputation", "heat"):
        expect(screen[f"#{gauge}"]).to_have_text(str(view["patron"][gauge]))
    assert screen[".played"].count() == len(player.events("move")) == 6
    assert screen[".plot .legend"].count() == len(player.events("legend")) > 0
    assert screen[".debt"].count() == len(view["loans"])
    assert screen.errors == []
    assert screen.hosts == {stack.info["console"].removeprefix("http://")}


def test_a_corner_shows_the_patrons_gain_and_the_ledger_gives_every_change_its_cause(
    stack, terminal, check
):
    def hoard_that_has_risen(seed):
        scenario = wood(start={"purse": 2000}, whisper={"push": 25, "belief_from": 0})
        player = Player(stack, seed=seed, scenario=scenario)
        player.move("corner", target="fenn", good="berries", amount=600)
        player.move("whisper", target="pip", truth=False, legend="thorn_tariff")
        corners = player.turn()["corners"]
        return corners and corners[0]["gain"] >= 10 and player

    player = first_seed(hoard_that_has_risen)
    view, screen = player.view(), terminal(stack, player)
    (corner,) = view["corners"]
    assert corner["gain"] < corner["value"] - corner["cost"]
    expect(screen["[data-kind=corner] > b"]).to_have_text(f"+{corner['gain']}")

    screen.page.keyboard.press("l")
    for cause in ("A whisper to Pip", "Rot in your hoard of berries"):
        expect(screen.sheet).to_contain_text(f"{cause}-")
    assert 2000 + sum(map(int, screen[".sums b"].all_inner_texts())) == view["patron"]["worth"]
    expect(screen[".figures"]).to_contain_text("At first2000")
    check(screen, "ledger")


def test_advice_names_only_a_move_that_the_rules_would_take(stack, terminal):
    def foresees_a_fall(purse):
        scenario = wood(start={"purse": purse}, whisper={"fee": 15})
        player = Player(stack, seed=1, scenario=scenario, deck=["run_on_the_hoard"])
        player.move("whisper", target="pip", truth=True)
        return player

    screen = terminal(stack, foresees_a_fall(purse=16))
    expect(screen[".advice > span"]).to_have_text("Add a second move, or play the turn.")
    screen.page.goto(link(stack.info["console"], foresees_a_fall(purse=500)))
    expect(screen[".advice > span"]).to_have_text("Short honey before turn 3.")
    screen.set_up("lend")
    screen.button("Set it up").click()
    expect(screen.button("Commit: Short")).to_be_enabled()
    screen.page.goto(link(stack.info["console"], Player(stack, turns=2)))
    expect(screen["#turn"]).to_have_text("Turn 0 of 2")
    expect(screen[".advice"]).to_contain_text("A loan to")


def test_a_first_visit_reads_the_how_to_and_wins_the_loop_in_seven_clicks(stack, terminal, check):
    screen = terminal(stack)
    screen.page.keyboard.press("?")
    for kind in SIX:
        expect(screen[".six"]).to_contain_text(kind.title())
    expect(screen.sheet).to_contain_text(re.compile("Your door .*Agendas "))
    assert screen["#sheet .body"].evaluate("(box) => box.scrollHeight <= box.clientHeight")
    check(screen, "how-to")
    screen.button("Got it").click()
    for words in (
        *("Commit: True tip", "Commit: Short"),
        *("Play turn 1", "Play turn 2", "Play turn 3"),
        *("Commit: Cover", "Play turn 4"),
    ):
        screen.button(words).click()
    screen.expect_turn(4)
    expect(screen["#dialogue"]).to_contain_text("pebbles richer")
    player = Player.of(stack, screen.run)
    assert [move["kind"] for move in player.events("move")] == ["whisper", "short", "cover"]
    assert player.events("short_closed")[0]["profit"] > 0
    assert screen.errors == []


def test_keys_make_moves_a_blocked_one_gives_its_reason_and_a_queued_one_is_cancelled(
    stack, terminal
):
    player = Player(stack, seed=1, deck=["run_on_the_hoard"])
    screen = terminal(stack, player)

    def press(words, key):
        expect(screen.button(words)).to_be_enabled()
        screen.page.keyboard.press(key)

    for _ in range(30):
        if screen["#commit:focus"].count():
            break
        screen.page.keyboard.press("Tab")
    press("Commit: True tip", "Enter")
    press("Commit: Short", "c")
    expect(screen[".slots .empty"]).to_have_count(0)
    press("Play turn 1", "p")
    screen.expect_turn(1)
    assert [move["kind"] for move in player.events("move")] == ["whisper", "short"]

    screen.set_up("short", good="honey", qty=5, leverage=5)
    expect(screen["#quote"]).to_contain_text(re.compile("Blocked Leverage 5 needs a reputation"))
    expect(screen["#commit"]).to_be_disabled()
    other = "fenn" if player.view()["tips"][0]["target"] == "pip" else "pip"
    screen.move("whisper", target=other, truth=False, legend="jam_lake")
    assert player.view()["queued"][0]["move"]["legend"] == "jam_lake"
    screen.button(f"Cancel: False tip to {other.title()}").click()
    expect(screen[".slots .empty"]).to_have_count(2)
    assert player.view()["queued"] == []
    assert screen.errors == []


def test_the_audits_catch_planted_faults_and_outside_styles_change_no_ink(stack, terminal):
    page = terminal(stack, bypass_csp=True).page
    page.add_style_tag(content=".panel.paper *, body * { color: #fff !important }")
    assert probe(page, "contrast") == []
    page.add_style_tag(content="#headline { --ink: #ba9; white-space: nowrap; width: 900px }")
    page.evaluate("""() => document.body.append(
        Object.assign(document.createElement("p"), {className: "paper", textContent: "stray"}))""")
    page.add_style_tag(content=".pitch { width: 30px } #creature-pip .say { margin-top: -16px }")
    faults = "\n".join(probe(page, "contrast") + layout_faults(page))
    for fault in (
        *("has a contrast of 1.", '"stray" has no id-scoped rule'),
        *("is too wide", "is broken", "lies over"),
    ):
        assert fault in faults
