"""Approaches, clues and guesses, and the ending that scores them."""

import re

import pytest
from playwright.sync_api import expect

from testbed.browser import PHONE
from testbed.player import Player
from tests.console.audit import layout_faults
from tests.console.positions import first_seed, play_until, wood

pytestmark = pytest.mark.stack
HINTS = {"bet": "bet their own pebbles", "approach": "at your door", "clue": "secret agenda"}


def first_caller(view):
    return min(view["approaches"], key=lambda approach: approach["expires"], default=None)


def test_an_approach_stands_beside_its_senders_record_and_is_answered_by_key(
    stack, terminal, check
):
    def is_known(view):
        caller = first_caller(view)
        dossier = caller and not caller["blocked"] and view["creatures"][caller["from"]]["dossier"]
        return dossier and dossier["clues"] and dossier["record"]["entries"] and caller["amount"]

    def caller_with_a_past(seed):
        player = Player(stack, seed=seed, scenario=wood(corner={"max_amount": 10_000}))
        return play_until(player, is_known) and player

    player = first_seed(caller_with_a_past)
    view, screen = player.view(), terminal(stack, player)
    caller = first_caller(view)
    dossier = view["creatures"][caller["from"]]["dossier"]
    for words in (
        *(caller["say"], caller["text"], *caller["outcomes"].values()),
        dossier["record"]["entries"][-1]["text"],
        f"{dossier['record']['true']} true, {dossier['record']['false']} false",
        "Known: " if dossier["agenda"] else "Clues: ",
    ):
        expect(screen["#door"]).to_contain_text(words)
    expect(screen[f"#creature-{caller['from']} .calling"]).to_be_visible()
    check(screen, "door")

    everything = player.move("corner", target="pip", good="honey", amount=view["patron"]["free"])
    expect(screen[".why"]).to_contain_text(first_caller(player.view())["blocked"])
    expect(screen["#accept"]).to_be_disabled()
    player.delete(f"/moves/{everything['id']}").raise_for_status()
    expect(screen["#accept"]).to_be_enabled()
    screen.page.keyboard.press("d")
    expect(screen["#door"]).to_be_focused()
    screen.page.keyboard.press("y")
    expect(screen["#purse"]).to_have_text(str(view["patron"]["purse"] - caller["amount"]))
    closed = player.events("approach_closed")[-1]
    assert (closed["id"], closed["choice"], player.view()["queued"]) == (caller["id"], "accept", [])

    view = play_until(
        player, lambda view: (first_caller(view) or {}).get("expires") == view["turn"] + 1
    )
    screen.expect_turn(view["turn"])
    expect(screen["#play"]).to_contain_text("and ignore")
    assert screen.errors == []


def test_a_whole_story_is_played_on_a_phone_by_its_advice_and_its_guesses_are_scored(
    stack, terminal, check
):
    story = {"turns": 6, "chapter_turns": 3}
    intrigue = {"errands": {"own_chance": 100, "from_turn": 5}, "approaches": {"from_turn": 3}}
    scenario = wood(story=story, intrigue=intrigue, heron={"watch_from": 99, "opens_at": 100})
    player = Player(stack, seed=1, scenario=scenario, agendas={"pip": "hoarder", "oona": "broke"})
    screen = terminal(stack, player, viewport=PHONE)
    hints, replies = [], ["accept", "refuse"]

    def guess(name, title):
        screen[f"#creature-{name}"].click()
        screen.button(title).click()
        expect(screen.button(title)).to_have_attribute("aria-pressed", "true")
        dossier = player.view()["creatures"][name]["dossier"]
        expect(screen[".guess .badge"]).to_have_count(len(dossier["suspicions"]))
        assert layout_faults(screen.page) == []
        screen.button("Close").click()
        expect(screen[f"#creature-{name} .reading"]).to_have_text(f"{title}?")

    while not (view := player.view())["finished"]:
        expect(screen[".advice span"]).not_to_have_text("…")
        assert layout_faults(screen.page) == []
        while screen["#hint button"].count():
            hints.append(screen["#hint"].inner_text())
            screen.button("Got it").click()
        if re.match("Start with|Short|Corner|The fall", screen[".advice"].inner_text()):
            screen.commit()
        if replies and "accept" in (first_caller(player.view()) or {"options": ()})["options"]:
            screen.button("At your door").click()
            expect(screen[f"#{replies[0]}"]).to_be_in_viewport()
            screen[f"#{replies.pop(0)}"].click()
            expect(screen[".speech h2"]).to_contain_text(
                re.compile("^You |tells you|secret is out")
            )
        if view["turn"] == 5:
            guess("pip", "Cornering a good")
            guess("oona", "A swindler")
        screen.play()

    assert replies == []
    firsts = [kind for kind in HINTS if player.events(kind)[0]["turn"] < story["turns"]]
    assert sorted(kind for kind in HINTS for hint in hints if HINTS[kind] in hint) == sorted(firsts)
    assert sum("in your own words" in hint for hint in hints) == 1
    for line in (*view["ending"]["story"], f"Score{view['score']['total']}"):
        expect(screen.sheet).to_contain_text(line)
    for name, agenda in view["agendas"].items():
        told = screen[".bow"].filter(has=screen[".who b"].get_by_text(name.title())).inner_text()
        for words in (agenda["title"], agenda["wanted"], *agenda["deeds"], *agenda["missed"]):
            assert words in told
    expect(screen[".points.good"].first).to_contain_text("You named it +")
    expect(screen[".points.bad"]).to_have_text(
        f"You guessed: A swindler {view['agendas']['oona']['points']}"
    )
    expect(screen[".recap li"]).to_have_count(2)
    check(screen, "ending")

    screen.button("Chronicle").last.click()
    for clue in player.events("clue"):
        assert f"{clue['creature'].title()} {clue['text']}" in screen.sheet.inner_text()
    assert screen.errors == []
