import json

import pytest
from typer.testing import CliRunner

from testbed.scenarios import SALT_ROAD, harbour
from ttwcli.main import build_app
from ttwcore.contracts.base import Refusal


def scenario(*arguments):
    return CliRunner().invoke(build_app(), ["scenario", *map(str, arguments)])


def test_the_starter_is_sound_and_is_never_overwritten(tmp_path):
    assert scenario("init", tmp_path / "new").exit_code == 0
    checked = scenario("check", tmp_path / "new" / "scenario.yaml", "--stories", 3)
    assert checked.exit_code == 0 and "harbour is sound: 4 creatures" in checked.stdout
    assert "In 3 stories on instinct" in checked.stdout and "warning" not in checked.stdout
    assert isinstance(scenario("init", tmp_path / "new").exception, Refusal)


@pytest.mark.parametrize("shipped", ["wood", SALT_ROAD])
def test_what_ships_gets_no_warning(shipped):
    checked = scenario("check", shipped, "--stories", 4)
    assert checked.exit_code == 0 and "warning" not in checked.stdout


def test_a_mistake_or_a_missing_file_exits_1_with_its_cause(tmp_path):
    (file := tmp_path / "s.yaml").write_text("extends: wood\n\nlegend_every: 0\n")
    checked = scenario("check", file)
    assert checked.exit_code == 1 and checked.stderr.startswith(f"{file}:3: legend_every: ")
    missing = scenario("check", tmp_path / "none.yaml")
    assert missing.exit_code == 1 and "none.yaml: cannot be read" in missing.stderr
    assert "a story that ships (wood" in scenario("check", "wod").stderr


@pytest.mark.parametrize(
    ("sections", "warning"),
    [
        ({"market": {"full_at": 0, "pedlar_depth": 0}}, "the market is dead"),
        (
            {"goods": harbour()["goods"] | {"gold": {"price": 9000, "rot": 0, "food": True}}},
            "in gold is dead",
        ),
        (
            {"goods": harbour()["goods"] | {"kelp": {"price": 1, "rot": 0, "food": True}}},
            "selkie is ruined",
        ),
        ({"living": {"fire": 20, "winter_fire": 20}}, "gull is hungry or cold"),
        ({"story": {"turns": 12}}, "ends in chapter 2, so it never reaches The Fat Harvest"),
        ({"start": {"purse": 1}}, "stories end early, mostly with: Not a Pebble Left"),
    ],
)
def test_a_scenario_that_plays_badly_gets_a_warning_and_still_passes(tmp_path, sections, warning):
    (file := tmp_path / "s.yaml").write_text(json.dumps(harbour(**sections)))
    checked = scenario("check", file, "--stories", 2)
    assert checked.exit_code == 0 and warning in checked.stdout
