"""Talk on a creature's card, played on instinct."""

import pytest
from playwright.sync_api import expect

from testbed.browser import PHONE
from testbed.player import Player, ok
from tests.console.audit import layout_faults
from tests.console.dialogue import page_to
from tests.console.positions import first_seed, play_until, wood

pytestmark = pytest.mark.stack
MARKUP = "<img src=x onerror=alert()> ${alert()} {{ 7 * 7 }} {% raw %}"
SAID = ".exchange:not(.awaited)"
AT_ONCE = {"errands": {"from_turn": 1}}


def test_a_line_is_heard_corrected_and_said_once_by_keyboard(stack, terminal, check):
    player = Player(stack, seed=1)
    screen = terminal(stack, player)
    keys, line = screen.page.keyboard, screen["#line"]
    screen["#creature-pip"].focus()
    keys.press("/")
    expect(line).to_be_focused()
    keys.press("Enter")
    expect(screen["#unsaid"]).to_have_text("Type something to say.")
    line.fill("x" * 281)
    keys.press("Enter")
    expect(screen["#unsaid"]).to_contain_text("too long by 1")

    line.fill("")
    keys.type("Stupid pest")
    keys.press("Enter")
    expect(screen["#heard"]).to_have_text("Heard as an insult by instinct")
    keys.insert_text(f" {MARKUP}")
    expect(screen["#hearing"]).to_have_count(0)
    text = f"Stupid pest {MARKUP}"
    player.turn()
    screen.expect_turn(1)
    expect(line).to_have_value(text)
    expect(screen["#room"]).to_have_text(f"{len(text)}/280 · 3 lines left")

    keys.press("Enter")
    screen.choose("Meant to", "Promise")
    screen.page.get_by_label("About").select_option("quiet")
    meant = {"text": text, "act": "promise", "about": "quiet"}
    quote = ok(player.post("/talk/quote", {"target": "pip", **meant}))
    for words in ("Meant as a promise", quote["effect"], quote["risk"]):
        expect(screen["#hearing"]).to_contain_text(words)
    check(screen, "hearing")

    # The first answer is lost on its way back, so the page sends the line again.
    screen.page.route("**/run/talk", lambda route: (route.fetch(), route.abort()), times=1)
    line.press("Enter")
    keys.press("Enter")
    expect(screen["#room"]).to_have_text("0/280 · 2 lines left")
    expect(line).to_be_editable()
    (event,) = player.events("talk")
    assert meant.items() <= event.items()

    screen.page.reload()
    expect(screen[".speech"]).to_contain_text(event["reply"])
    keys.press("/")
    expect(screen[f"{SAID} .serif"]).to_have_text([text, event["reply"]])
    expect(screen[SAID]).to_contain_text("chosen by instinct · authored words")
    expect(screen[".rapport"]).to_contain_text("You promised not to accuse Pip")
    assert screen["img[src=x]"].count() == 0
    assert [error for error in screen.errors if "ERR_FAILED" not in error] == []


def test_on_a_phone_a_line_outlasts_a_waking_listener_and_a_refusal_and_an_offer_opens_its_desk(
    stack, terminal
):
    player = Player(stack, seed=1)
    screen = terminal(stack, player, viewport=PHONE, has_touch=True)

    def refuse(command, status, detail):
        answer = {"data": [{"status": status, "body": {"detail": detail}}]}
        screen.page.route(f"**/run/{command}", lambda route: route.fulfill(json=answer))

    screen["#creature-oona"].tap()
    expect(screen["#line"]).not_to_be_focused()
    screen["#line"].fill("Lovely weather")
    refuse("quote_talk", 503, "the listener is waking; try again")
    screen["#say"].tap()
    expect(screen["#heard"]).to_contain_text("The listener is waking")
    screen.page.unroute_all()
    screen.choose("Meant to", "Chat")
    refuse("talk", 409, "the story moved on while oona answered; say it again")
    screen.button("Say it").click()
    expect(screen["#unsaid"]).to_contain_text("The story moved on")
    expect(screen["#line"]).to_have_value("Lovely weather")

    screen["#line"].fill("I'll lend you 100 at five percent")
    screen["#say"].click()
    expect(screen.button("Open the desk: Lend")).to_be_in_viewport()
    assert layout_faults(screen.page) == []
    screen["#say"].click()
    expect(screen["#commit"]).to_contain_text("Lend Oona 100 at 5%")
    expect(screen["#desk .move[aria-pressed=true]"]).to_be_focused()
    expect(screen["#commit"]).to_be_in_viewport()
    assert (player.events("talk"), player.view()["queued"], screen.errors) == ([], [], [])


def test_a_card_shows_what_words_have_won_and_a_fourth_line_waits_for_the_turn(
    stack, terminal, check
):
    player = Player(stack, seed=1, scenario=wood(intrigue=AT_ONCE), agendas={"pip": "hoarder"})
    player.turn()
    for act, about in (("flatter", None), ("promise", "lend"), ("accuse", "hoarder")):
        ok(player.post("/talk", {"target": "pip", "text": "Well, Pip", "act": act, "about": about}))
    rapport = player.view()["creatures"]["pip"]["rapport"]
    (promise,) = rapport["promises"]
    screen = terminal(stack, player)
    screen.button("Talk").click()
    expect(screen[".rapport li"]).to_contain_text(
        [
            f"Until turn {promise['due']} {promise['text']}",
            f"Leverage Until turn {rapport['leverage_until']}",
            f"Goodwill It adds {rapport['goodwill']}%",
        ]
    )
    screen["#line"].fill("One more thing")
    screen["#line"].press("Enter")
    expect(screen["#unsaid"]).to_contain_text("You have said all that you may this turn")
    expect(screen["#hearing"]).to_have_count(0)
    check(screen, "rapport")

    player.turn()
    expect(screen["#room"]).to_have_text("14/280 · 3 lines left")
    expect(screen["#unsaid"]).to_be_empty()
    assert (len(player.events("talk")), screen.errors) == (3, [])


def test_the_heron_quotes_a_boast_and_an_exiles_log_can_still_be_read(stack, terminal):
    boast = f"I own this wood {MARKUP} ".ljust(280, "W")

    def keeper_exiled(seed):
        heron = {"watch_from": 30, "opens_at": 50, "convict_from": 1, "harsh_from": 2}
        scenario = wood(
            whisper={"heat": 60}, heron=heron, story={"chapter_turns": 4}, intrigue=AT_ONCE
        )
        # One who would be the Patron's partner never testifies, and so is exiled as an accomplice.
        player = Player(stack, seed=seed, scenario=scenario, agendas={"pip": "partner"})
        ok(player.post("/talk", {"target": "pip", "text": boast, "act": "boast"}))
        player.move("corner", target="pip", good="honey", amount=100)
        player.move("whisper", target="fenn", truth=False)
        play_until(player, lambda view: view["turn"] and not view["investigation"])
        return player.view()["creatures"]["pip"]["exiled_until"] and player

    player = first_seed(keeper_exiled)
    screen = terminal(stack, player)
    screen.button("Evidence").click()
    expect(screen["#ruling"]).to_contain_text(boast)
    expect(screen[".quotations li"]).to_contain_text([boast])
    screen.page.set_viewport_size(PHONE)
    assert layout_faults(screen.page) == []
    screen.button("Continue").click()

    screen["#creature-pip"].click()
    expect(screen[SAID]).to_contain_text(boast)
    expect(screen["#talk"]).to_contain_text("Pip is in exile until turn")
    expect(screen["#line"]).to_have_count(0)
    assert layout_faults(screen.page) == []
    screen.page.keyboard.press("Escape")

    recap = " ".join(player.narration(4)["recap"])
    page_to(screen, recap)
    screen.button("Chronicle").click()
    expect(screen[".in-brief p"]).to_have_text(recap)
    assert screen["img[src=x]"].count() == 0
    assert screen.errors == []
