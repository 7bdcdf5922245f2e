"""The Space keeps to what Hugging Face documents. The console's tests run the assembled folder."""

import runpy
from importlib.metadata import requires, version
from pathlib import Path

import pytest
from packaging.requirements import Requirement

SPACE = Path(__file__).parents[2] / "infra/space"


def test_no_floor_of_the_space_is_above_a_ceiling_of_gradios_extras():
    assert f"sdk_version: {version('gradio')}" in (SPACE / "README.md").read_text()
    lines = (SPACE / "requirements.txt").read_text().splitlines()
    ours = {one.name: one for one in (Requirement(line) for line in lines if line[0] != "#")}
    shared = [
        theirs
        for theirs in map(Requirement, requires("gradio"))
        if theirs.name in ours
        and any(not theirs.marker or theirs.marker.evaluate({"extra": e}) for e in ("oauth", "mcp"))
    ]
    assert "pydantic" in {one.name for one in shared}
    for theirs in shared:
        both = theirs.specifier & ours[theirs.name].specifier
        assert any(both.contains(bound.version) for bound in both), both


@pytest.fixture
def start(monkeypatch):
    def run(address, **more):
        started = []
        monkeypatch.setattr("ttw_console.main.main", lambda: started.append(address))
        monkeypatch.setattr("os.environ", {"TTW_API_URL": address, **more})
        runpy.run_path(str(SPACE / "app.py"))
        return started

    return run


def test_a_space_refuses_an_address_that_it_cannot_reach(start, capsys):
    with pytest.raises(SystemExit, match=r"TTW_API_URL: .*80, 443 and 8080, and not 8700"):
        start("http://wood.invalid:8700", SPACE_ID="a/b")
    assert start("https://wood.invalid", SPACE_ID="a/b")
    assert start("http://127.0.0.1:8700") and "8080" in capsys.readouterr().err
