"""ttw export, replay, import, compare and demo."""

import json

import pytest

from testbed.player import Player
from testbed.stack import ttw
from ttwlab import demo
from ttwlab.story import Story

pytestmark = pytest.mark.stack


@pytest.fixture(scope="module")
def saved(stack, tmp_path_factory):
    player, file = Player(stack, seed=2), tmp_path_factory.mktemp("export") / "run.json"
    player.turn()
    player.move("short", good="honey", qty=5)
    player.turns(3)
    assert ttw("export", player.id, "-o", file, "--data-dir", stack.data_dir).returncode == 0
    return player, file


def edited(file, tmp_path, change):
    content = json.loads(file.read_bytes())
    change(content)
    (tmp_path / "edited.json").write_text(json.dumps(content))
    return tmp_path / "edited.json"


def test_an_export_replays_to_its_digest_even_when_saved_again_on_windows(saved, tmp_path):
    player, file = saved
    pretty = json.dumps(json.loads(file.read_bytes()), indent=1, sort_keys=True)
    (tmp_path / "again.json").write_bytes(pretty.replace("\n", "\r\n").encode("utf-8-sig"))
    replayed = ttw("replay", tmp_path / "again.json")
    assert (replayed.returncode, replayed.stdout.strip()) == (0, player.view()["digest"])


@pytest.mark.parametrize(
    ("change", "status", "message"),
    [
        (lambda run: run["inputs"][2]["move"].update(qty=6), 1, "(move_queued, turn 1) differs"),
        (lambda run: run.update(digest="0" * 64), 1, "records the digest 0000"),
        (lambda run: run["header"].update(rules=99), 1, "rules version 99, and this release has"),
        (lambda run: run.update(format=99), 2, "format: is 99"),
        (lambda run: run.pop("inputs"), 2, "inputs: is missing"),
    ],
)
def test_a_changed_export_fails_its_replay(saved, tmp_path, change, status, message):
    replayed = ttw("replay", edited(saved[1], tmp_path, change))
    assert replayed.returncode == status and message in replayed.stderr


def test_a_cut_file_and_an_unknown_run_get_a_message_and_spoil_nothing(stack, saved, tmp_path):
    (tmp_path / "cut.json").write_bytes(saved[1].read_bytes()[:500])
    assert "is not a whole export" in ttw("replay", tmp_path / "cut.json").stderr
    failed = ttw("export", "abc", "-o", tmp_path / "cut.json", "--data-dir", stack.data_dir)
    assert "no such run" in failed.stderr and (tmp_path / "cut.json").stat().st_size == 500


def imported(stack, file):
    done = ttw("import", file, "--data-dir", stack.data_dir)
    assert done.returncode == 0, done.stderr
    return Player.of(stack, dict(line.split() for line in done.stdout.splitlines()))


def test_an_imported_run_is_whole_and_continues(stack, saved):
    player, copy = saved[0], imported(stack, saved[1])
    assert (copy.events(), copy.traces()) == (player.events(), player.traces())
    assert copy.turn()["digest"] == player.fork(4).turn()["digest"]


def test_a_run_of_other_rules_imports_forks_and_continues(stack, saved, tmp_path):
    old = imported(stack, edited(saved[1], tmp_path, lambda run: run["header"].update(rules=0)))
    assert (old.turn()["turn"], old.fork(2).turn()["turn"]) == (5, 3)


def test_an_export_that_does_not_replay_is_not_imported(stack, saved, tmp_path):
    file = edited(saved[1], tmp_path, lambda run: run["inputs"][2]["move"].update(qty=6))
    assert "does not replay" in ttw("import", file, "--data-dir", stack.data_dir).stderr


def test_compare_shows_where_two_runs_part_and_how_they_end(stack, saved):
    player, file = saved
    fork = player.fork(1)
    fork.turns(3)
    report = ttw("compare", file, fork.id, "--data-dir", stack.data_dir).stdout
    assert "They part in turn 2." in report and "only in A: Short " in report
    assert any(line.split()[:1] == ["purse"] and line.endswith("*") for line in report.splitlines())
    assert "They never part." in ttw("compare", file, file).stdout


def test_the_rules_cause_every_beat_of_the_seeded_story(stack):
    story = Story.begin(demo.SEED).play(demo.player)
    beats = iter(story.events)
    for beat in ("foresight", "killing", "heat", "investigation", "verdict", "margin_call"):
        assert any(event.type == beat for event in beats), beat
    assert any(story.told("tip_paid")) and any(story.told("exile")) and any(story.told("return"))
    assert any(not event.facts["honest"] for event in story.told("partnership_settled"))
    assert any(event.facts["move"].get("leverage", 1) > 1 for event in story.told("move"))
    played = ttw("demo", "--pace", "0", "--data-dir", stack.data_dir)
    assert f"digest {story.state.digest}" in played.stdout, played.stderr
