"""Reloads, links, saved runs and forks."""

import re

import pytest
from playwright.sync_api import expect

from testbed.front_door import FrontDoor
from testbed.player import Player
from testbed.terminal import Terminal, link

pytestmark = pytest.mark.stack


def test_a_reload_resumes_the_run_and_saved_runs_can_be_continued(stack, terminal, check):
    screen = terminal(stack)
    screen.play()
    screen.move("lend")
    first = screen.run["id"]
    screen.button("Switch theme").click()
    screen.page.reload()
    screen.expect_turn(1)
    expect(screen[".slots"]).to_contain_text("Lend")
    expect(screen["html"]).to_have_attribute("data-theme", "light")

    screen.button("Stories").click()
    screen.choose("Difficulty", "Hard")
    screen.button("Story of the day").click()
    screen.expect_turn(0)
    view = Player.of(stack, screen.run).view()
    assert view["id"] != first and view["day"] and view["difficulty"]["key"] == "hard"
    expect(screen[".chapter .chip"]).to_have_text(["daily", "Hard"])
    expect(screen[".twist"]).to_contain_text(view["twist"]["text"])
    screen.button("Stories").click()
    expect(screen[".saved li"]).to_have_count(2)
    check(screen, "stories")
    screen.button("Continue").click()
    screen.expect_turn(1)
    assert screen.run["id"] == first

    screen.button("Stories").click()
    screen.button("Try a workshop board").click()
    screen.expect_hex("survey", "open")
    screen.button("Stories").click()
    screen.choose("Difficulty", "Easy")
    screen.button("New story").click()
    expect(screen[".chapter .chip"]).to_have_text(["Easy"])
    assert screen.errors == []


def test_a_link_opens_its_run_and_a_wrong_token_or_a_lost_run_says_so(stack, terminal):
    player = Player(stack)
    player.turns(2)
    screen = terminal(stack, player)
    screen.expect_turn(2)
    assert screen.page.url == f"{stack.info['console']}/"

    screen.page.goto(link(stack.info["console"], player) + "wrong")
    expect(screen["#notice"]).to_contain_text("its token is wrong")
    assert screen.run["token"] == player.token

    player.delete().raise_for_status()
    screen.page.reload()
    screen.expect_turn(0)
    expect(screen["#notice"]).to_contain_text("not on this server")


def test_a_run_that_was_once_not_found_keeps_its_token(stack, terminal):
    player = Player(stack)
    player.turn()
    screen = terminal(stack, player)
    screen.page.route(f"**/runs/{player.id}", lambda route: route.fulfill(status=404, json={}))
    screen.page.reload()
    expect(screen["#notice"]).to_contain_text("It stays under Stories")
    screen.page.unroute_all()
    screen.button("Stories").click()
    screen.button("Continue").click()
    screen.expect_turn(1)

    screen.button("Timeline").click()
    screen.button("Branch after turn 1").click()
    expect(screen[".chapter .chip"]).to_have_text("fork")
    screen.button("Stories").click()
    expect(screen[".saved b"]).to_contain_text(["Fork 3: ", "Story 1: ", "Story 2: "])
    fork = r"turn 1 of 30 · .*\d{4}.*Branched from Story 1, after turn 1"
    expect(screen[".saved li"].first).to_contain_text(re.compile(fork))


def test_behind_a_proxy_the_console_stays_under_its_path(stack, visit):
    with FrontDoor("/wood/play", stack.info["console"]) as door:
        screen = Terminal(visit(f"{door.url}/"))
        screen.play()
        assert (screen.errors, door.outside) == ([], [])


def test_a_move_is_made_once_though_it_is_clicked_twice_or_its_answer_is_lost(stack, terminal):
    screen = terminal(stack)
    player, mouse = Player.of(stack, screen.run), screen.page.mouse

    def slow_double_click(first, then):
        screen.button(first).click()
        expect(screen.button(then)).to_be_enabled()
        mouse.down(click_count=2)
        mouse.up(click_count=2)

    slow_double_click("Commit: True tip", then="Commit: Short")
    slow_double_click("Play turn 1", then="Play turn 2")
    screen.button("Commit: Short").evaluate("(button) => { button.click(); button.click() }")
    screen.button("Play turn 2").dblclick()
    expect(screen.button("Play turn 3")).to_be_enabled()
    assert player.view()["turn"] == 2
    assert [(move["turn"], move["kind"]) for move in player.events("move")] == [
        (1, "whisper"),
        (2, "short"),
    ]
    expect(screen["#notice"]).to_be_empty()

    def lose_the_answer(route):
        route.fetch()
        route.abort()

    screen.page.route("**/run/queue_move", lose_the_answer, times=1)
    screen.move("lend")
    screen.play()
    expect(screen["#notice"]).to_be_empty()
    assert [move["move"]["kind"] for move in player.events("move_queued")[2:]] == ["lend"]
