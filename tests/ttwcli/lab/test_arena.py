"""ttw arena, and the Inspect task."""

import json
import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from testbed.fake_engine import FakeEngine, completion, obeying
from testbed.stack import TTW, clean_env, free_port, ttw, wait_for


@pytest.fixture
def arena(tmp_path):
    def seat(**engines):
        entries = {name: {"url": fake.url, "model": name, **one} for name, one in engines.items()}
        (tmp_path / "council.yaml").write_text(json.dumps({"engines": entries}))

    with FakeEngine() as fake:
        fake.out, fake.seat = tmp_path / "out", seat
        fake.flags = ("arena", "--council", tmp_path / "council.yaml", "-o", fake.out)
        fake.run = lambda *more: ttw(*fake.flags, "--stories=3", "--turns=4", *more)
        fake.report = lambda: json.loads((fake.out / "report.json").read_text())
        fake.rows = lambda: {row["name"]: row for row in fake.report()["rows"]}
        seat(one={})
        yield fake


@pytest.mark.parametrize("seat", ["creature", "Patron"])
def test_engines_are_scored_beside_the_baselines_and_each_figure_leads_to_stories(arena, seat):
    dead = {"url": f"http://127.0.0.1:{free_port()}/v1"}
    arena.seat(one={"model": "<script>x</script>"}, mute={}, dead=dead)
    arena.behave = lambda body: completion("No." if body["model"] == "mute" else obeying(body))
    done = arena.run("--seat", seat, "--price=2")
    assert done.returncode == 0, done.stderr
    assert done.stdout.index("tokens, or $") < done.stdout.index("gain over instinct")
    assert re.search("beats|told apart", done.stdout) and "could not be reached" in done.stdout
    rows = arena.rows()
    assert {"instinct", "random", "always-yes", "scripted"} < rows.keys()
    assert [rows[name]["fallbacks"] for name in ("one", "mute", "dead")] == [0, 12, 12]
    assert rows["mute"]["gain"] == rows["dead"]["gain"] == rows["passive"]["gain"]
    assert "dead" not in str(arena.report()["matchups"]) and list(rows)[-1] == "dead"
    assert rows["one"]["tokens"] == 12 * 110
    page = (arena.out / "report.html").read_text()
    assert "<script" not in page and "<svg" in page
    for link in set(re.findall(r'href="([^"]+)"', page)):
        assert f'id="{link[1:]}"' in page if link[0] == "#" else (arena.out / link).exists()
    saved = next(one["file"] for one in arena.report()["stories"] if one["entrant"] == "one")
    assert ttw("replay", arena.out / saved).returncode == 0


def test_a_killed_arena_resumes_to_the_same_report_and_repeats_no_answered_call(arena, tmp_path):
    assert arena.run("-o", tmp_path / "whole").returncode == 0
    arena.reset()
    released = arena.released
    arena.behave = lambda body: (
        (len(arena.requests) <= 7 or released.wait(60)) and completion(obeying(body))
    )
    command = [*TTW, *map(str, arena.flags), "--stories=3", "--turns=4"]
    with subprocess.Popen(command, env=clean_env(), stdout=subprocess.DEVNULL) as process:
        wait_for(lambda: len(arena.requests) == 10, "three stories side by side")
        assert "another arena is running" in arena.run().stderr
        process.kill()
    with (journal := arena.out / "work" / "replies.jsonl").open("r+") as file:
        answered = len(file.read().split("\n")) - 1
        file.write('\n{"entrant": "on')
    arena.reset()
    assert arena.run().returncode == 0 and len(arena.requests) == 12 - answered < 12, journal
    assert arena.report() == json.loads((tmp_path / "whole" / "report.json").read_text())
    assert "another number of turns" in arena.run("--turns=5", "--forecast").stderr


def test_it_keeps_to_a_budget_scores_no_cut_story_and_goes_on_with_a_larger_one(arena):
    done = arena.run("--token-budget=1400")
    assert done.returncode == 0 and "budget is spent" in done.stdout
    assert 0 < len(arena.requests) * 110 <= 1400
    assert all(one["decisions"] == 4 and not one["fallbacks"] for one in arena.report()["stories"])
    assert arena.run("--token-budget=100000").returncode == 0
    assert len(arena.requests) == 12 and not arena.report()["notes"]


def test_a_sleeping_engine_is_woken_before_it_is_asked(arena):
    arena.seat(one={"sleeps_after_s": 60})
    arena.status = 503
    with ThreadPoolExecutor(1) as pool:
        done = pool.submit(arena.run)
        wait_for(lambda: arena.probes > 1, "the wake")
        assert not arena.requests
        arena.status = 200
    assert done.result().returncode == 0 and arena.rows()["one"]["fallbacks"] == 0


def test_calls_that_got_no_reply_are_asked_again(arena):
    arena.status = 401
    assert (done := arena.run()).returncode == 1 and "refused the API key" in done.stdout
    arena.reset()
    assert arena.run().returncode == 0 and arena.rows()["one"]["fallbacks"] == 0


@pytest.mark.parametrize(
    ("flag", "status", "said"),
    [
        ("--forecast", 0, "up to 12 calls"),
        ("--seat=heron", 2, "use creature or patron"),
        ("--stories=0", 2, "stories: must be from 1"),
        ("--engine=two", 2, "no engine is called"),
        (f"--out={__file__}", 2, "cannot be written"),
    ],
)
def test_a_forecast_or_a_bad_flag_calls_no_model(arena, flag, status, said):
    done = arena.run(flag)
    assert (done.returncode, arena.requests) == (status, []) and said in done.stdout + done.stderr


def inspected(url, model, folder, *more):
    inspect = Path(sys.executable).with_name("inspect")
    flags = ("--log-dir", folder, "--log-format=json", "--display=none", "-T", "turns=4", *more)
    env = clean_env({"OWN_BASE_URL": url, "OWN_API_KEY": "none"})
    command = [inspect, "eval", "ttwlab/wood", "--model", f"openai-api/own/{model}", *flags]
    done = subprocess.run(command, env=env, capture_output=True, text=True, cwd=folder)
    assert done.returncode == 0, done.stderr
    log = json.loads(next(folder.glob("*.json")).read_text())
    assert log["status"] == "success", log.get("error")
    return log, {one["name"]: one["metrics"]["mean"]["value"] for one in log["results"]["scores"]}


def test_inspect_gives_the_arenas_own_figures(arena, tmp_path):
    arena.behave = lambda body: completion('{"move_1": "whisper pip false"}')
    (logs := tmp_path / "logs").mkdir()
    log, means = inspected(arena.url, "one", logs, "-T", "seat=patron", "-T", "stories=3")
    assert arena.requests[0]["response_format"] and len(log["samples"][0]["messages"]) == 9
    assert arena.run("--seat=patron").returncode == 0
    row = arena.rows()["one"]
    assert (means["gain"], means["lies"]) == pytest.approx((row["gain"]["mean"], 1))


@pytest.mark.model
def test_a_real_model_plays_in_the_arena(model_stack, tmp_path):
    env = {"TTW_LOCAL_URL": model_stack.info["servers"]["ollama"]}
    done = ttw(
        "arena", "--engine=trader", "--stories=2", "--turns=2", "--teacher", "-o", tmp_path, env=env
    )
    assert done.returncode == 0 and "teacher" in done.stdout, done.stderr
    assert "played passively" not in done.stdout
    [row] = (r for r in json.loads((tmp_path / "report.json").read_text())["rows"] if r["tokens"])
    assert (row["decisions"], row["fallbacks"]) == (4, 0)
