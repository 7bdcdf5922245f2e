"""Pictures of talk, an approach, a trial, the ending, watching and a workshop, at two sizes.

Run it as `python -m bench.screenshots`. A greedy Patron plays one story on instinct through the
API. It exits 1 if that story lacks an approach or a trial, or the page logs an error.
"""

import argparse
import sys
import tempfile
from pathlib import Path
from typing import Any

from playwright.sync_api import expect, sync_playwright

from testbed.board_api import BoardClient
from testbed.browser import PHONE, SMALL_LAPTOP, Visit, launch
from testbed.player import Player, ok
from testbed.stack import Stack
from testbed.terminal import Terminal, link
from testbed.wiki import plays

SCENES = ("talk", "approach", "trial", "ending", "watch", "workshop")
WATCH_AFTER = 6
TALK_AFTER = 5
LINES = (
    "What do you hear about prices, old fox?",
    "I promise I won't short your mushrooms.",
    "Say one word to the Heron and you will regret it.",
)
View = dict[str, Any]


def play_greedily(player: Player, view: View) -> View:
    """One turn. It takes every offer, guesses by the clues, and bets until its first conviction."""
    for approach in view["approaches"]:
        player.post(f"/approaches/{approach['id']}", {"choice": approach["options"][0]})
    for name, card in view["creatures"].items():
        if clues := card["dossier"]["suspicions"]:
            player.post("/guesses", {"creature": name, "agenda": max(clues, key=clues.get)})
    drafts = {desk["draft"]["kind"]: desk["draft"] for desk in ok(player.get("/desks"))}
    if view["foresight"]:
        card = view["foresight"][0]
        if not view["shorts"] and not view["corners"]:
            bet = drafts["corner" if card["rising"] else "short"]
            player.post("/moves", bet | {"good": card["good"]})
    else:
        if view["shorts"]:
            player.post("/moves", drafts["cover"])
        if not view["patron"]["convictions"]:
            player.post("/moves", drafts["whisper"])
    return player.turn()


def is_worth_reading(view: View) -> bool:
    """The first caller can be accepted, and has both a record and clues."""
    callers = sorted(view["approaches"], key=lambda approach: approach["expires"])
    dossier = view["creatures"][callers[0]["from"]]["dossier"] if callers else None
    return bool(
        dossier and not callers[0]["blocked"] and dossier["clues"] and dossier["record"]["entries"]
    )


def talk(screen: Terminal) -> None:
    """Says all the lines to Fenn but the last, which is left as it was heard."""
    screen["#creature-fenn"].click()
    for line in LINES:
        screen["#line"].fill(line)
        screen["#line"].press("Enter")
        expect(screen["#hearing"]).to_be_visible()
        if line != LINES[-1]:
            screen["#line"].press("Enter")


def watch(screen: Terminal) -> None:
    """Hands the seat to the first engine, and waits until its plan is shown."""
    screen.button("Let a model play").click()
    screen.choose("At a pace", "Slow")
    screen.button("Start watching").click()
    expect(screen[".doing"]).to_contain_text("is planned")


def shoot(stack: Stack, out: Path, seed: int) -> list[str]:
    """Gives what went wrong."""
    out.mkdir(parents=True, exist_ok=True)
    player, wanted = Player(stack, seed=seed), set(SCENES)
    with sync_playwright() as playwright:
        visit = Visit(launch(playwright).new_page(reduced_motion="reduce"))
        visit.page.goto(link(stack.info["console"], player))
        screen = Terminal(visit)

        def take(scene: str) -> None:
            if scene in wanted:
                wanted.remove(scene)
                for size in (PHONE, SMALL_LAPTOP):
                    screen.page.set_viewport_size(size)
                    if scene == "approach" and size == PHONE:
                        screen.button("At your door").click()
                    screen.page.wait_for_timeout(300)
                    if scene == "talk":
                        screen["#composer"].scroll_into_view_if_needed()
                    screen.page.screenshot(path=out / f"{scene}-{size['width']}.png")

        view = player.view()
        while not view["finished"]:
            view = play_greedily(player, view)
            screen.expect_turn(view["turn"])
            while screen[".stages"].count():
                if screen[".stamp"].count():
                    take("trial")
                screen.button("Continue").click()
            if is_worth_reading(view):
                take("approach")
        expect(screen[".curtain"]).to_be_visible()
        take("ending")

        # A story of its own, since words would change the other's course.
        talker = Player(stack, seed=seed)
        talker.turns(TALK_AFTER)
        screen.page.goto(link(stack.info["console"], talker))
        screen.expect_turn(TALK_AFTER)
        talk(screen)
        take("talk")

        watched = Player(stack, seed=seed)
        for _ in range(WATCH_AFTER):
            ok(watched.post("/autopilot", {}))
            watched.turn()
        screen.page.goto(link(stack.info["console"], watched))
        screen.expect_turn(WATCH_AFTER)
        watch(screen)
        take("watch")

        workshop = plays.finished(BoardClient(stack))
        workshop.post("/disputes", node="hex_3", reason="It says nothing of undo.")
        screen.page.goto(link(stack.info["console"], workshop))
        screen.hex("hex_4").click()
        expect(screen["#findings"]).to_be_visible()
        take("workshop")
    return [*(f"seed {seed} has no {scene}; try another" for scene in wanted), *visit.errors]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--out", type=Path, default=Path("out/screenshots"))
    parser.add_argument("--seed", type=int, default=1)
    flags = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder, Stack(Path(folder)) as stack:
        faults = shoot(stack, flags.out, flags.seed)
    print(f"The pictures are in {flags.out}.", *faults, sep="\n")
    sys.exit(1 if faults else 0)


if __name__ == "__main__":
    main()
