"""A data folder that an earlier release left in a crash opens, continues, replays and restores."""

import json
import tarfile
from pathlib import Path

import pytest

from testbed.fake_council import fake_stack
from testbed.player import Player, ok
from testbed.stack import only, ttw, wait_for
from ttwcli.runs import backups
from ttwcore.run.header import FORMAT_VERSION

FIXTURES = Path(__file__).parents[3] / "fixtures"
SERVICES = only("orchestrator", "creature-worker", "curator", "narrator")


def unpack(version, folder):
    folder.mkdir(mode=0o700)
    with tarfile.open(FIXTURES / f"format-{version}" / "folder.tar.gz") as archive:
        archive.extractall(folder, filter="data")
    # Every write is in Redis's log. Its base file is empty, and no older Redis could read it.
    manifest = folder / "redis" / "appendonlydir" / "appendonly.aof.manifest"
    lines = manifest.read_text().splitlines(keepends=True)
    manifest.write_text("".join(line for line in lines if ".base." not in line))
    return json.loads((folder / "runs.json").read_text())


def replays(player, file):
    file.write_text(json.dumps(export := player.export()))
    replayed = ttw("replay", file)
    return replayed.returncode == 0 and export["digest"] in replayed.stdout


@pytest.mark.stack
@pytest.mark.parametrize("version", range(1, FORMAT_VERSION + 1))
def test_a_story_in_mid_turn_and_a_workshop_at_work_carry_on(tmp_path, version):
    then = unpack(version, tmp_path / "data")
    with fake_stack(tmp_path, args=SERVICES, env={"TTW_ACK_WAIT_S": "1"}) as stack:
        story, workshop = (Player.of(stack, then[name]) for name in ("story", "workshop"))

        wait_for(lambda: len(story.events("turn_closed")) == 3, "the open turn to close unasked")
        played = ok(story.post("/turns", key="turn-3"))
        assert (played["turn"], [short["good"] for short in played["shorts"]]) == (3, ["honey"])
        for log, now in (("events", story.events()), ("traces", story.traces())):
            assert now[: len(then["story"][log])] == then["story"][log]
        assert story.turn()["turn"] == 4 and story.narration(4)["headline"]
        assert {row["outcome"] for row in story.traces("creature")[-3:]} == {"valid"}

        [pause] = wait_for(lambda: ok(workshop.get("/board"))["pauses"], "the unit's advice")
        board = ok(workshop.post(f"/board/pauses/{pause['id']}", {"choice": "React"}))
        assert [board["nodes"][node]["status"] for node in ("hex_1", "hex_2")] == ["completed"] * 2

        assert replays(story, tmp_path / "story.json")
        assert replays(workshop, tmp_path / "workshop.json")

        exports = [run.export() for run in (story, workshop)]
        assert not backups.back_up(tmp_path / "backup.zip", stack.data_dir).faults
        assert story.delete().is_success and workshop.delete().is_success
        assert not backups.restore(tmp_path / "backup.zip", stack.data_dir).faults
        assert [run.export() for run in (story, workshop)] == exports
