"""The game as users get it: installed and run outside the checkout."""

import shutil
import subprocess
import sys
from pathlib import Path

import httpx
import pytest

from testbed.stack import Stack, clean_env

pytestmark = pytest.mark.stack
ROOT = Path(__file__).parents[3]
UV = (sys.executable, "-m", "uv", "--quiet")


def run(*argv, cwd: Path) -> None:
    done = subprocess.run(list(map(str, argv)), cwd=cwd, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr


def as_wheel(source: Path) -> str:
    run(*UV, "build", "--wheel", "--out-dir", source.parent, cwd=source)
    return str(next(source.parent.glob("*.whl")))


def as_git_url(source: Path) -> str:
    author = ("-c", "user.name=test", "-c", "user.email=test@wood.invalid")
    for step in (("init",), ("add", "."), (*author, "commit", "--no-gpg-sign", "-m", "Snapshot")):
        run("git", *step, cwd=source)
    return f"git+{source.as_uri()}"


def installed(tmp_path: Path, package) -> Path:
    """The `ttw` of a new environment. The source that it came from is gone."""
    source, venv = tmp_path / "source", tmp_path / "venv"
    for folder in ("libs", "services"):
        shutil.copytree(ROOT / folder, source / folder)
    for file in ("pyproject.toml", "README.md", ".gitignore"):
        shutil.copy(ROOT / file, source)
    run(sys.executable, "-m", "venv", "--without-pip", venv, cwd=tmp_path)
    install = (*UV, "pip", "install", "--python", venv / "bin" / "python", package(source))
    run(*install, "--constraints", "requirements.txt", cwd=ROOT)
    shutil.rmtree(source)
    return venv / "bin" / "ttw"


def test_a_game_installed_from_git_has_its_data_and_plays_a_story(tmp_path):
    argv = [installed(tmp_path, as_git_url), "scenario", "check", "wood", "--stories=1"]
    said = subprocess.check_output(argv, cwd=tmp_path, env=clean_env({"PYTHONPATH": ""}), text=True)
    assert "creatures traded on 100% of turns" in said


def test_a_game_installed_from_a_wheel_starts_every_service_and_plays_a_turn(tmp_path):
    env, program = (
        {"PYTHONPATH": "", "PYTHONDONTWRITEBYTECODE": ""},
        [str(installed(tmp_path, as_wheel))],
    )
    with Stack(tmp_path / "data", env=env, program=program, cwd=tmp_path) as stack:
        made = httpx.post(f"{stack.api}/v1/runs", json={}, timeout=60).json()
        turn = httpx.post(
            f"{stack.api}/v1/runs/{made['id']}/turns",
            headers={"Authorization": f"Bearer {made['token']}"},
            json={},
            timeout=60,
        )
        assert turn.json()["turn"] == 1
        assert all(stack.pids(name) for name in stack.info["services"] if "worker" not in name)
