"""The hex board, in the wood and in a workshop."""

import re

import pytest
from playwright.sync_api import expect

from testbed.browser import HANDHELD
from testbed.player import Player, ok
from testbed.terminal import Terminal, link
from testbed.wiki import plays
from tests.console.audit import probe

pytestmark = pytest.mark.stack
MARKUP = "<img src=x onerror=alert(1)> ${alert(2)} {{7*7}} "
INTERNAL = re.compile(r"\w+_\w+|\w/\w+|[Rr]outed|synth|self-curated")
GAMEPAD = """
window.pad = {buttons: Array.from({length: 16}, () => ({pressed: false}))};
navigator.getGamepads = () => [window.pad];
window.tap = async (index) => {
  for (const pressed of [true, false]) {
    window.pad.buttons[index].pressed = pressed;
    for (const _ of [1, 2]) await new Promise(requestAnimationFrame);
  }
};
dispatchEvent(new Event("gamepadconnected"));
"""
A, B, UP, DOWN, LEFT, RIGHT = 0, 1, 12, 13, 14, 15


def test_the_woods_board_shows_gates_access_sealed_context_and_the_wiki(stack, terminal, check):
    player = Player(stack, seed=1)
    screen = terminal(stack, player)
    screen.button("Board").click()
    screen.hex("hex_2").click()
    expect(screen[".lack"]).to_have_text(["The exchange ledgers"])
    expect(screen.hex("hex_1")).to_contain_text("needed")
    screen.send("Pip", "hex_1")
    screen.expect_hex("hex_1", "in_progress")
    screen.play()
    screen.hex("hex_2").click()
    expect(screen.button("Send Pip")).to_be_disabled()
    screen.send("Fenn", "hex_2")
    screen.expect_hex("hex_2", "paused")
    marks = {screen.hex(f"hex_{n}").locator("svg").first.inner_html() for n in (1, 2, 3, 4)}
    assert len(marks) == 4
    screen.button("View a summary").click()
    expect(screen["#summary"]).to_contain_text("are sealed")
    assert not INTERNAL.findall(screen["#board"].aria_snapshot())
    check(screen, "pause")

    screen.button("Curated beside full").click()
    board = ok(player.get("/board"))
    expect(screen["pre.curated"]).to_have_text(board["routed_context"]["hex_2"]["hex_1"])
    expect(screen["pre.full"]).to_have_text(board["node_output"]["hex_1"]["full"])
    expect(screen[".sealed"]).to_contain_text("sealed")
    check(screen, "compare")
    screen.page.keyboard.press("Escape")

    for change, allowed in (("Revoke", False), ("Grant", True)):
        screen["[data-unit=fenn]"].click()
        screen.button(f"{change} The exchange ledgers: all of it").click()
        screen.hex("hex_2").click()
        expect(screen.button("Pull the full research")).to_be_enabled(enabled=allowed)
    screen.button("Pull the full research").click()
    screen["[data-unit=fenn]"].click()
    expect(screen["#inspector"]).to_contain_text("Evidence against you")
    assert not INTERNAL.findall(screen["#board"].aria_snapshot())
    check(screen, "access")

    screen.button("Wiki").click()
    expect(screen[".prose"]).to_contain_text("Fenn")
    expect(screen[".prose"]).not_to_contain_text(re.compile(r"/(curated|full)|pulled"))
    screen.hex("hex_1").click()
    expect(screen[".prose h3"]).to_contain_text("The exchange ledgers")
    with screen.page.expect_popup() as opened:
        screen.page.get_by_role("link", name="Open in the wiki").click()
    expect(opened.value.locator("h1").first).to_contain_text("The exchange ledgers")
    assert screen.errors == []


def test_a_pause_says_what_each_choice_really_pays_and_costs(stack, terminal):
    player = Player(stack, seed=1)
    for unit, name, choice in (("pip", "hex_1", None), ("fenn", "hex_2", plays.PROCEED)):
        plays.work_a_hex(player, unit, name, choice)
    screen = terminal(stack, player)
    screen.button("Board").click()
    screen.send("Fenn", "hex_2")
    expect(screen.button("Proceed")).to_contain_text("Pays nothing more")
    promised = re.search(r"\+(\d+) heat now", screen.button("Pull the full").inner_text())
    before = player.view()["patron"]["heat"]
    screen.button("Pull the full").click()
    expect(screen["#heat"]).to_have_text(str(before + int(promised[1])))


def test_the_arrows_reach_and_leave_every_hex(stack, terminal):
    screen = terminal(stack, Player(stack, seed=1))
    screen.button("Board").click()
    hexes = {one.get_attribute("data-node") for one in screen[".hex"].all()}

    def press(key):
        screen.page.keyboard.press(f"Arrow{key}")
        return screen.page.evaluate("document.activeElement.dataset.node")

    reached = {"hex_1"}
    for key in ("Right", "Left"):
        screen.hex("hex_1").focus()
        while arrived := press(key):
            reached.add(arrived)
    assert reached == hexes
    screen.hex("hex_1").focus()
    while press("Down"):
        continue
    assert any(press("Down") for _ in range(10)), "the units lead back to the map"


def test_a_workshop_is_worked_at_640_by_480_with_each_kind_of_d_pad(stack, terminal):
    player = Player(stack, scenario="workshop")
    screen = terminal(stack, player, viewport=HANDHELD)
    focus = screen[":focus"]

    def keys(*names):
        for name in names:
            screen.page.keyboard.press(name)

    def gamepad(*buttons):
        for index in buttons:
            screen.page.evaluate("(index) => tap(index)", index)

    keys("ArrowDown", "Enter", "ArrowRight")
    expect(focus).to_have_text("Echo")
    keys("Enter")
    screen.expect_hex("survey", "completed")

    screen.page.evaluate(GAMEPAD)
    gamepad(B, RIGHT, A, A)
    expect(focus).to_contain_text("Proceed")
    for choice in screen["#pause .answer"].all():
        expect(choice).to_be_in_viewport(ratio=1)
    gamepad(A)
    expect(focus).to_have_attribute("data-choice", "React")
    gamepad(DOWN, DOWN, UP, A)
    screen.expect_hex("choose", "completed")

    for name in ("B: back", "Move right", "A: act", "A: act"):
        screen.button(name).click()
    expect(focus).to_contain_text("Proceed")
    keys("ArrowDown", "ArrowDown", "ArrowDown", "Enter")
    screen.expect_hex("design", "open")
    board = ok(player.get("/board"))
    assert (board["nodes"]["survey"]["worked_by"], board["decisions"][0]["choice"]) == (
        "echo",
        "Vue",
    )
    assert probe(screen.page, "overflow", True) == []
    assert screen.errors == []


def test_the_longest_markup_in_a_board_file_is_text_and_overflows_nothing(stack, terminal, check):
    def longest(limit, opening=""):
        return f"{opening}{MARKUP}".ljust(limit, "W")

    first, second, unit = "a" * 48, "b" * 48, "u" * 48
    texts = {"title": longest(300), "task": longest(4000)}
    options = [longest(120, f"{number} ") for number in range(20)]
    nodes = [
        {"id": first, "at": [0, 0], "phase": "research", "sources": ["notes.md"]},
        {"id": second, "at": [1, 0], "phase": "define", "options": options, "context": [first]},
    ]
    board = {
        "name": longest(300),
        "units": [{"name": unit, "title": longest(300), "profile": longest(600)}],
        "nodes": [node | texts for node in nodes],
    }
    screen = terminal(stack, Player(stack, board=board, sources={"notes.md": longest(500)}))

    def shows_it_safely(selector):
        expect(screen[selector].first).to_contain_text(MARKUP)
        assert probe(screen.page, "overflow", True) == []
        assert screen["img[src=x]"].count() == 0

    shows_it_safely(".task")
    screen[".send"].click()
    shows_it_safely("#findings")
    screen.page.get_by_label("What is wrong with it").fill(longest(2000))
    screen.button("Dispute").click()
    shows_it_safely("#inspector p.bad")
    screen.hex(second).click()
    screen.button("Curated beside full").click()
    shows_it_safely("pre.full")
    screen.page.keyboard.press("Escape")
    screen[".send"].click()
    screen.button("Proceed").click()
    expect(screen[".answer"]).to_have_count(20)
    shows_it_safely(".answer")
    check(screen, "longest")
    screen[".unit"].click()
    shows_it_safely("#inspector .serif")
    screen.hex(first).click()
    screen.button("Wiki").click()
    shows_it_safely(".prose")
    assert screen.errors == []


def test_a_link_to_a_local_wiki_takes_the_name_by_which_the_browser_came(stack, visit):
    console, player = stack.info["console"], Player(stack, scenario="workshop")
    # Chromium resolves every name under .localhost to this machine by itself.
    screen = Terminal(visit(link(console.replace("127.0.0.1", "wood.localhost"), player)))
    screen.button("Wiki").click()
    wiki = stack.info["wiki"].replace("127.0.0.1", "wood.localhost")
    expect(screen.page.get_by_role("link", name="Open in the wiki")).to_have_attribute(
        "href", f"{wiki}/runtime/{player.id}/nodes/survey?token={player.token}"
    )
