"""A scenario of the user's own, from `ttw up --scenario` to its replay."""

import os
import signal

import httpx
import pytest
from playwright.sync_api import expect

from testbed.player import Player
from testbed.scenarios import OF_THE_WOOD, SALT_ROAD
from testbed.stack import Stack, ttw, wait_for
from tests.console.audit import layout_faults

pytestmark = pytest.mark.stack


def test_another_cast_plays_to_its_ending_and_replays_after_its_file_is_deleted(tmp_path, terminal):
    file = tmp_path / "scenario.yaml"
    file.write_text(SALT_ROAD.read_text().replace("turns: 24", "turns: 8\n  chapter_turns: 2"))
    with Stack(tmp_path / "stack", args=["--scenario", str(file), "--without=curator"]) as stack:
        file.unlink()
        os.kill(first := stack.pid("orchestrator"), signal.SIGKILL)
        wait_for(lambda: stack.pids("orchestrator") not in ([], [first]), "a restart")

        screen = terminal(stack)
        faces = screen["#glade .portrait"]
        expect(faces).to_have_count(4)
        assert len({face.inner_html() for face in faces.all()}) == 4
        screen.move("whisper", target="tik", truth=True)
        screen.move("lend", target="saffi", amount=60)
        screen.move("short", good="melons", qty=3)
        expect(screen[".slots"]).to_contain_text("Lend Saffi 60 at")
        screen.play()
        assert layout_faults(screen.page) == []
        seen = [screen["body"].inner_text()]
        screen.move("cover", good="melons")
        player = Player.of(stack, screen.run)
        player.turns(7)
        expect(screen.sheet).to_contain_text("The Toll Gate")
        assert not screen.errors

        chronicle = f"{stack.info['wiki']}/runtime/{player.id}/chronicle.md"
        headers = {"Authorization": f"Bearer {player.token}"}
        wait_for(lambda: "The end: " in httpx.get(chronicle, headers=headers).text, "the chronicle")
        seen += [screen["body"].inner_text(), httpx.get(chronicle, headers=headers).text]
        assert "melons" in seen[-1] and not OF_THE_WOOD.search("\n".join(seen))
        digest, saved = player.view()["digest"], tmp_path / "run.json"
        saved.write_bytes(player.get("/export").content)
    replayed = ttw("replay", saved)
    assert replayed.returncode == 0 and digest in replayed.stdout
