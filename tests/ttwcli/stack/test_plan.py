import socket

import pytest

from testbed.scenarios import SALT_ROAD
from testbed.stack import ttw
from ttwcli.stack.plan import council_from_flags, make_plan
from ttwcore.contracts.base import BadInput

FORGE = {"TTW_FORGE_URL": "http://forge.invalid", "TTW_FORGE_REPO": "a/b", "TTW_FORGE_TOKEN": "t"}
TWINS = """engines:
  a: {model: m, params_b: 1, local: {repo: a/a}}
  b: {model: m, params_b: 1, local: {repo: b/b}}
"""


@pytest.fixture
def plan(tmp_path):
    def make(council="instinct", host=None, without=(), forge=False):
        if "\n" in council:
            (tmp_path / "council.yaml").write_text(council)
            council = str(tmp_path / "council.yaml")
        return make_plan(council, tmp_path / "data", host, without, forge)

    return make


def one_engine(fields: str) -> str:
    return f"engines:\n  big: {{model: m, {fields}}}\n"


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        ({"council": "nobody"}, "council: 'nobody' is neither a file nor"),
        ({"council": "default: gone\n"}, "council.yaml:1: default: no engine is called 'gone'"),
        ({"council": one_engine("params_b: 1, url_env: NO_URL")}, "engines.big: NO_URL is not set"),
        (
            {"council": one_engine("params_b: 1, url: 'http://m.invalid', api_key_env: NO_KEY")},
            "engines.big: NO_KEY is not set",
        ),
        (
            {"council": one_engine("params_b: 1, local: {repo: a/b, adapter: gone}")},
            "engines.big: adapter: 'gone' is neither a folder",
        ),
        ({"council": TWINS}, "engines.b: model: another engine serves m with other weights"),
        ({"host": "my host"}, "--host: 'my host' is not an IP address"),
        ({"host": ""}, "--host: '' is not an IP address"),
        ({"without": ["redis"]}, "--without: no service is called 'redis'; use console, "),
    ],
)
def test_a_bad_flag_or_council_names_the_field(plan, flags, message):
    with pytest.raises(BadInput, match=message):
        plan(**flags)


@pytest.mark.parametrize(
    ("env", "message"),
    [
        ({"TTW_DUMMY": "perhaps"}, "TTW_DUMMY: input should be a valid boolean"),
        ({"TTW_FORGE_URL": "http://forge.invalid"}, "TTW_FORGE_REPO and TTW_FORGE_TOKEN: not set"),
        (FORGE | {"TTW_FORGE_REPO": "wood"}, "TTW_FORGE_REPO: must be written as owner/name"),
        (FORGE | {"TTW_FORGE_URL": "forge"}, "TTW_FORGE_URL: must be an http"),
        ({"TTW_LOCAL_URL": "ollama"}, "TTW_LOCAL_URL: must be an address"),
        ({"TTW_REDIS_URL": "redis"}, "TTW_REDIS_URL: is not a Redis URL"),
    ],
)
def test_a_bad_variable_is_named(plan, monkeypatch, env, message):
    for name, value in env.items():
        monkeypatch.setenv(name, value)
    with pytest.raises(BadInput, match=message):
        plan()


@pytest.mark.parametrize("scheme", ["redis", "nats"])
def test_a_configured_server_that_is_away_is_named_without_its_password(plan, monkeypatch, scheme):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        url = f"{scheme}://user:hunter2@127.0.0.1:{closed.getsockname()[1]}"
        monkeypatch.setenv(f"TTW_{scheme.upper()}_URL", url)
        with pytest.raises(BadInput, match=r"_URL: \w+ does not answer") as caught:
            plan()
    assert "hunter2" not in str(caught.value)


def test_default_addresses_are_never_adopted(plan):
    assert plan("local").configured == {}
    assert plan("local").needs_ollama


def test_dummy_needs_no_ollama(plan, monkeypatch):
    monkeypatch.setenv("TTW_DUMMY", "1")
    assert plan("local").council.engine_names == ["instinct"]
    assert not plan("local").needs_ollama


def test_a_council_past_the_cap_only_warns(plan):
    (warning,) = plan(one_engine("params_b: 70, url: 'http://m.invalid'")).warnings
    assert "add up to 70B" in warning


def test_a_configured_forge_is_used_in_place_of_a_local_one(plan, monkeypatch):
    for name, value in FORGE.items():
        monkeypatch.setenv(name, value)
    made = plan(forge=True)
    assert (made.outside_forge.repo, made.local_forge) == ("a/b", False)


def test_a_refused_start_changes_nothing(tmp_path):
    env = {"TTW_CACHE_DIR": str(tmp_path / "cache")}
    done = ttw("up", "--council=nobody", "--data-dir", tmp_path / "data", env=env)
    assert done.returncode == 2
    assert done.stderr.startswith("ttw: council: 'nobody'")
    assert list(tmp_path.iterdir()) == []


def test_a_file_is_no_data_folder(tmp_path):
    (tmp_path / "file").write_text("mine")
    done = ttw("up", "--council=instinct", "--data-dir", tmp_path / "file")
    assert (done.returncode, (tmp_path / "file").read_text()) == (2, "mine")
    assert "--data-dir" in done.stderr


def test_url_and_model_seat_everyone_on_one_engine_of_unknown_size(tmp_path):
    own = council_from_flags("http://127.0.0.1:1", "big", None, 8192, 300)
    made = make_plan(None, tmp_path / "data", None, [], False, own=own)
    council, engine = made.council, made.council.engine("own")
    assert council.turn_deadline_s == 300
    assert {council.seat("pip"), council.narrator_engine, council.curator_engine} == {"own"}
    assert (engine.size_b, engine.quirks.context, made.warnings) == (None, 8192, [])
    with pytest.raises(BadInput, match="--council and --url"):
        make_plan("local", tmp_path / "data", None, [], False, own=own)
    assert not (tmp_path / "data").exists()


@pytest.mark.parametrize(
    ("flags", "fault"),
    [
        (("http://127.0.0.1:1", None, None), "--url and --model go together"),
        ((None, "big", None), "--url and --model go together"),
        (("127.0.0.1:1", "big", None), "--url: must be an http"),
        (("http://127.0.0.1:1", "big", "sk-a-pasted-key"), "--api-key-env: must be the name"),
        (("http://127.0.0.1:1", "big", None, None, 0), "--deadline: "),
    ],
)
def test_a_wrong_flag_for_a_server_is_named(flags, fault):
    with pytest.raises(BadInput, match=fault):
        council_from_flags(*flags)


def test_a_cast_that_does_not_fit_the_scenario_is_pointed_out(tmp_path):
    def warnings(council, scenario):
        return make_plan(council, tmp_path, None, (), False, scenario_flag=str(scenario)).warnings

    (warning,) = warnings("local", SALT_ROAD)
    assert "names mossback, " in warning and "elder, seats saffi, tik, ghast, lume" in warning
    assert warnings("local", "wood-classic") == warnings("instinct", SALT_ROAD) == []
