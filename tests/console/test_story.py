"""The market screen, played on instinct."""

import re

import pytest
from playwright.sync_api import expect

from testbed.player import Player
from tests.console.audit import probe
from ttwcore.contracts.patron import PatronView
from ttwlab import demo
from ttwlab.story import make_moves

pytestmark = pytest.mark.stack
SIX = {"lend", "whisper", "short", "bribe", "broker", "corner"}


def test_a_whole_story_has_six_moves_a_hex_a_trial_and_an_ending(stack, terminal, check):
    player = Player(stack, seed=demo.SEED)
    screen = terminal(stack, player)
    by_hand, stages, warnings = set(), [], set()

    def queue(move):
        """The first of each kind is entered on the screen, and the rest arrive over the stream."""
        terms = move.model_dump(mode="json")
        if move.kind in by_hand:
            return player.post("/moves", terms).is_success
        if not (quote := player.post("/moves/quote", terms)).is_success:
            return False
        expect(screen[".slots li:not(.empty)"]).to_have_count(len(player.view()["queued"]))
        screen.set_up(**terms)
        for shown in (
            f"{quote.json()['purse']} pebbles",
            *map(quote.json().get, ("effect", "risk")),
        ):
            expect(screen["#quote"]).to_contain_text(shown)
        assert probe(screen.page, "overflow", True) == []
        screen.commit()
        assert player.view()["queued"][-1]["move"] == terms
        by_hand.add(move.kind)
        return True

    while not (view := player.view())["finished"]:
        if view["turn"] == 27:
            work_a_hex_with_its_pause(screen, player)
        make_moves(demo.patron, lambda: PatronView.model_validate(player.view()), queue)
        screen.play()
        view = player.view()
        for gauge in ("purse", "reputation", "heat"):
            expect(screen[f"#{gauge}"]).to_have_text(str(view["patron"][gauge]))
        warnings.add(screen[".heat"].get_attribute("data-level"))
        while screen[".stages"].count():
            stages.append(screen[".stages [aria-current]"].text_content())
            if len(stages) <= 4:
                check(screen, stages[-1])
            screen.button("Continue").click()
        if view["turn"] == 11:
            check(screen, "mid-story")
            assert screen[".played"].count() == len(player.events("move"))
            assert screen[".plot .legend"].count() == len(player.events("legend")) > 0
            assert screen[".debt"].count() == len(view["loans"])

    assert by_hand >= SIX
    assert stages[:4] == ["Summons", "Testimony", "Evidence", "Verdict"]
    assert warnings >= {"cool", "trial"} and warnings & {"watched", "near"}
    expect(screen["#sheet-title"]).to_have_text(view["ending"]["title"])
    expect(screen.sheet).to_contain_text(f"Score{view['score']['total']}")
    expect(screen[".recap li"]).to_have_count(5)
    check(screen, "ending")
    assert screen.errors == []
    assert screen.hosts == {stack.info["console"].removeprefix("http://")}


def work_a_hex_with_its_pause(screen, player):
    screen.button("Board").click()
    free = [name for name, one in player.view()["creatures"].items() if not one["exiled_until"]]
    screen.send(free[0].title(), "hex_1")
    screen.expect_hex("hex_1", "in_progress")
    screen.play()
    screen.send(free[1].title(), "hex_2")
    expect(screen["#pause .answer"]).to_have_count(4)
    screen.button("Proceed").click()
    screen.expect_hex("hex_2", "in_progress")
    screen.play()
    screen.expect_hex("hex_2", "completed")
    screen.button("Market").click()


def on_screen(stack, screen):
    return Player.of(stack, screen.run)


def assert_the_short_paid(player):
    assert [move["kind"] for move in player.events("move")] == ["whisper", "short", "cover"]
    assert player.events("short_closed")[0]["profit"] > 0


def test_a_first_visit_wins_the_tip_then_short_loop_in_seven_clicks(stack, terminal, check):
    screen = terminal(stack)
    screen.expect_turn(0)
    check(screen, "fresh")
    for words in (
        *("Commit: True tip", "Commit: Short"),
        *("Play turn 1", "Play turn 2", "Play turn 3"),
        *("Commit: Cover", "Play turn 4"),
    ):
        screen.button(words).click()
    screen.expect_turn(4)
    expect(screen["#dialogue"]).to_contain_text("pebbles richer")
    assert_the_short_paid(on_screen(stack, screen))
    assert screen.errors == []


def test_the_loop_can_be_played_with_tab_and_enter_or_with_shortcuts(stack, terminal):
    screen = terminal(stack)
    keyboard = screen.page.keyboard

    def press(words, key):
        expect(screen.button(words)).to_be_enabled()
        keyboard.press(key)

    for _ in range(30):
        if not screen["#commit:focus"].count():
            keyboard.press("Tab")
    press("Commit: True tip", "Enter")
    press("Commit: Short", "Enter")
    for turn in (1, 2, 3):
        press(f"Play turn {turn}", "p")
    press("Commit: Cover", "c")
    press("Play turn 4", "p")
    screen.expect_turn(4)
    assert_the_short_paid(on_screen(stack, screen))


def test_a_blocked_move_gives_its_reason_and_a_queued_one_can_be_cancelled(stack, terminal):
    player = Player(stack, seed=1)
    screen = terminal(stack, player)
    screen.set_up("short", good="honey", qty=5, leverage=5)
    expect(screen["#quote"]).to_contain_text(re.compile("Blocked Leverage 5 needs a reputation"))
    expect(screen["#commit"]).to_be_disabled()
    screen.move("whisper", target="pip", truth=False, legend="jam_lake")
    assert player.view()["queued"][0]["move"]["legend"] == "jam_lake"
    screen.button("Cancel: False tip to Pip").click()
    expect(screen[".slots .empty"]).to_have_count(2)
    assert player.view()["queued"] == []
    assert screen.errors == []


def test_the_how_to_fits_one_screen(stack, terminal, check):
    screen = terminal(stack)
    screen.page.keyboard.press("?")
    for kind in SIX:
        expect(screen[".six"]).to_contain_text(kind.title())
    assert screen["#sheet .body"].evaluate("(box) => box.scrollHeight <= box.clientHeight")
    check(screen, "how-to")


def test_the_audits_catch_planted_faults_and_outside_styles_change_no_ink(stack, terminal):
    page = terminal(stack, bypass_csp=True).page
    page.add_style_tag(content=".panel.paper *, body * { color: #fff !important }")
    assert probe(page, "contrast") == []
    page.add_style_tag(content="#headline { --ink: #ba9; white-space: nowrap; width: 900px }")
    page.evaluate("""() => document.body.append(
        Object.assign(document.createElement("p"), {className: "paper", textContent: "stray"}))""")
    faults = "\n".join(probe(page, "contrast") + probe(page, "overflow", True))
    for fault in ("has a contrast of 1.", '"stray" has no id-scoped rule', "is too wide"):
        assert fault in faults
