"""Trials: their scenes, their sums, and the one on the last night."""

import pytest
from playwright.sync_api import expect

from testbed.player import Player
from tests.console.audit import layout_faults
from tests.console.positions import first_seed, play_until, wood

pytestmark = pytest.mark.stack
STAGE = ".stages [aria-current]"


def assert_it_adds_up(screen, case):
    expect(screen["#weight"]).to_have_text(str(case["weight"]))
    shown = [row.rsplit("\n", 1) for row in screen[".sums li"].all_inner_texts()]
    assert sorted((text, int(weight)) for text, weight in shown) == sorted(
        (line["text"], line["weight"]) for line in case["lines"]
    )
    assert sum(int(weight) for _, weight in shown) == case["weight"]
    thresholds = f"convicts from {case['convicts_at']}, and from {case['harsh_at']}"
    expect(screen[".scales"]).to_contain_text(thresholds)


def test_a_trial_adds_up_and_its_scenes_outlast_a_reload_and_escape(stack, terminal, check):
    def two_witnesses_against(seed):
        heron = {"opens_at": 70, "convict_from": 20}
        scenario = wood(whisper={"heat": 20}, heron=heron, moves_per_turn=4)
        player = Player(stack, seed=seed, scenario=scenario)
        player.turns(2)
        for name in ("mossback", "pip", "fenn", "oona"):
            player.move("whisper", target=name, truth=False)
        case = player.turns(2)["investigation"]
        return [*case["statements"].values()].count("testify") > 1 and player

    player = first_seed(two_witnesses_against)
    case, screen = player.view()["investigation"], terminal(stack, player)
    expect(screen[STAGE]).to_have_text("Testimony")
    assert_it_adds_up(screen, case)
    assert layout_faults(screen.page) == []
    screen.button("Summons").click()
    expect(screen[STAGE]).to_have_text("Summons")
    screen.button("Continue").click()
    expect(screen[".heat"]).to_have_attribute("data-level", "trial")

    screen.set_up("bribe")
    weights = dict.fromkeys(case["statements"], 0)
    for line in case["lines"]:
        if line["witness"]:
            weights[line["witness"]] += line["weight"]
    chosen = screen[".faces .chosen"].inner_text().strip().lower()
    # The lines are rounded so as to add up.
    assert case["statements"][chosen] == "testify" and weights[chosen] >= max(weights.values()) - 1
    expect(screen["#quote"]).to_contain_text("off the case")
    expect(screen[".advice"]).to_contain_text(f"A bribe may silence {chosen.title()}")

    play_until(player, lambda view: not view["investigation"])
    expect(screen[STAGE]).to_have_text("Evidence")
    screen.page.reload()
    expect(screen[STAGE]).to_have_text("Evidence")
    screen.page.keyboard.press("Escape")
    expect(screen[STAGE]).to_have_text("Verdict")
    (judgment,) = player.events("judgment")
    assert_it_adds_up(screen, judgment)
    expect(screen[".took li"]).to_have_text(judgment["took"])
    expect(screen[".took"]).to_contain_text("reputation")
    check(screen, "verdict")
    screen.page.keyboard.press("Escape")

    screen.page.reload()
    screen.button("Chronicle").click()
    screen.button("Case 1: Verdict").click()
    assert_it_adds_up(screen, judgment)
    screen.page.keyboard.press("Escape")
    expect(screen["#sheet-title"]).to_have_text("The chronicle")
    check(screen, "chronicle")
    screen.page.keyboard.press("Escape")
    expect(screen.sheet).to_be_hidden()
    assert screen.errors == []


@pytest.mark.parametrize("rules", ["wood", "wood-classic"])
def test_the_last_night_is_foretold_is_one_scene_and_changes_no_objective(stack, terminal, rules):
    # The verdict brings heat under the objective's goal, after that has been missed.
    chapter = {"name": "The End", "objective": "End cool", "measure": "heat", "goal": 30}
    scenario = wood(
        rules,
        whisper={"heat": 60},
        start={"debts": 0},
        heron={"watch_from": 50, "opens_at": 90, "convict_from": 1, "heat_after_conviction": 20},
        story={"turns": 3, "chapter_turns": 3, "chapters": [chapter]},
    )
    player = Player(stack, seed=1, scenario=scenario)
    player.move("whisper", target="pip", truth=False)
    player.turn()
    screen = terminal(stack, player)
    expect(screen["#hint"]).to_contain_text("With heat of 50 or more you are tried then")
    expect(screen[".heat"]).to_have_attribute("data-level", "watched")
    view = player.turns(2)
    assert player.events("investigation")[0]["cause"] == "reckoning"
    assert view["patron"]["heat"] <= chapter["goal"]

    expect(screen[".stages li"]).to_have_text(["The last night"])
    expect(screen[".night"]).to_contain_text("Pip testified")
    expect(screen.sheet).not_to_contain_text("next")
    assert layout_faults(screen.page) == []
    screen.page.keyboard.press("Escape")
    expect(screen["#sheet-title"]).to_have_text(view["ending"]["title"])
    expect(screen[".recap li"]).to_contain_text(["✗ End cool"])
    expect(screen[".objective b"]).to_have_text("✗ missed")
    assert layout_faults(screen.page) == []
    screen.page.keyboard.press("Escape")
    screen["#creature-pip"].click()
    expect(screen.sheet).to_contain_text("As played")
    expect(screen["#talk"]).to_have_count(int(rules == "wood"))
    assert screen.errors == []
