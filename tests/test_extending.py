"""Follows docs/extending.md on a copy of ttwcore, block by block."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import ttwcore
from testbed.fake_engine import FakeEngine
from testbed.memory import MemoryMesh
from testbed.player import Player
from testbed.servers import ROOT
from ttwcore.scenarios import CLASSIC, shipped_scenario
from ttwcore.yamlfile import Document

PAGE = (ROOT / "docs/extending.md").read_text()
SECTIONS = dict(re.findall(r"^## (.*?)\n(.*?)(?=^## |\Z)", PAGE, re.DOTALL | re.MULTILINE))
THROUGH_THE_API = """
from testbed.memory import MemoryMesh
from testbed.player import Player, ok
from ttwcore.scenarios import CLASSIC, shipped_scenario

with MemoryMesh(scenario="pond.yaml") as mesh:
    player = Player(mesh, seed=1)
    [draft] = (one["draft"] for one in ok(player.get("/desks")) if one["draft"]["kind"] == "gift")
    gift = draft | {"target": "toad"}
    assert ok(player.post("/moves/quote", gift))["effect"] == "You gain 2 reputation."
    ok(player.post("/moves", gift))
    player.turn()
    assert "The Patron gives Toad 40 pebbles" in player.narration(1)["ticker"]
    told = {one["type"]: one["words"] for one in ok(player.get("/events?worded=true"))}["gift"]
    assert (told["line"], told["beat"]) == ("Toad is given 40 pebbles.", 4)
    assert "GiftEvent" in mesh.http.get("/openapi.json").json()["components"]["schemas"]
    assert "gift" not in Player(mesh, scenario=CLASSIC).get("/desks").text
print(shipped_scenario(CLASSIC).hash)
"""


def run(folder, program):
    env = os.environ | {"PYTHONPATH": os.pathsep.join([str(folder), str(ROOT)])}
    command = [sys.executable, "-c", program]
    done = subprocess.run(command, cwd=folder, env=env, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done.stdout


def patched(text, diff):
    lines = diff.splitlines(keepends=True)
    old, new = ("".join(line[1:] for line in lines if line[0] != sign) for sign in "+-")
    assert text.count(old) == 1, f"the page expects this once:\n{old}"
    return text.replace(old, new)


def follow(section, folder):
    """Gives the files that it changed, and how many programs it ran."""
    changed, programs = set(), 0
    for kind, name, body in re.findall(r"```(\w+)\n(?:# (\S+)\n)?(.*?)```", section, re.DOTALL):
        if name:
            file = folder / name
            file.write_text(patched(file.read_text(), body) if kind == "diff" else body)
            changed.add(name)
        else:
            run(folder, body)
            programs += 1
    return changed, programs


@pytest.fixture(scope="module")
def followed(tmp_path_factory):
    folder = tmp_path_factory.mktemp("extending")
    shutil.copytree(Path(ttwcore.__file__).parent, folder / "ttwcore")
    return folder, {title: follow(section, folder) for title, section in SECTIONS.items()}


def test_a_legend_takes_no_source_file_and_a_move_four(followed):
    _, done = followed
    assert done["A scenario"] == done["A legend"] == ({"pond.yaml"}, 1)
    assert [
        (len(done[title][0] - {"pond.yaml"}), done[title][1]) for title in ("A move", "An event")
    ] == [(4, 1), (3, 1)]


def test_the_api_offers_the_new_move_and_tells_its_event_and_the_classic_rules_stay(followed):
    assert run(followed[0], THROUGH_THE_API).strip() == shipped_scenario(CLASSIC).hash


def test_the_council_file_seats_one_creature_on_the_model(followed):
    folder, _ = followed
    scenario = Document.read(folder / "pond.yaml").plain()
    del scenario["gift"]
    with FakeEngine() as engine:
        council = folder / "council.yaml"
        council.write_text(council.read_text().replace("http://127.0.0.1:8000/v1", engine.url))
        with MemoryMesh(council) as mesh:
            mesh.wait_for_engines()
            player = Player(mesh, scenario=scenario)
            player.turn()
            outcomes = {row["actor"]: row["outcome"] for row in player.traces("creature")}
    assert outcomes == {"newt": "instinct", "coot": "instinct", "toad": "valid"}
