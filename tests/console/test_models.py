"""The console on real small models."""

import pytest
from playwright.sync_api import expect

from testbed.player import Player

pytestmark = pytest.mark.model
TURN_LIMIT_MS = 300_000
SAGE, SCHEMER = "ttw-sage-135m", "ttw-schemer-135m"


def test_a_player_tips_shorts_and_reads_the_headline_on_real_models(model_stack, terminal):
    screen = terminal(model_stack)
    for words in ("Commit: True tip", "Commit: Short", "Play turn 1"):
        screen.button(words).click()
    expect(screen["#turn"]).to_contain_text("Turn 1 of", timeout=TURN_LIMIT_MS)
    player = Player.of(model_stack, screen.run)
    expect(screen["#ledger"]).to_contain_text("True tip")
    expect(screen["#ledger"]).to_contain_text("Short")
    expect(screen[".model"]).to_contain_text([SAGE, SCHEMER, SCHEMER, SCHEMER, SAGE])
    expect(screen["#headline"]).to_have_text(player.narration(1)["headline"])

    trace = next(row for row in player.traces("creature") if row["outcome"] != "fallback")
    screen[f"#creature-{trace['actor']}"].click()
    expect(screen["#masked"]).to_contain_text("The prompt, the reply")
    assert screen.errors == []
