import pytest

from testbed.stack import ttw
from ttwcli.stack.services import SERVICES, WORKER, Wiring
from ttwcore.engines.council import Council, Engine

BUS = {"TTW_NATS_URL", "TTW_SERVICE_TOKEN"}
FORGE = {"TTW_FORGE_TOKEN", "TTW_FORGE_WEBHOOK_SECRET"}
STACK_SECRETS = BUS | FORGE | {"TTW_REDIS_URL", "TTW_OPERATOR_TOKEN"}
COUNCIL = Council(
    engines={
        "big": Engine(model="b", url="http://b.invalid", api_key_env="BIG_KEY"),
        "small": Engine(model="s", url="http://s.invalid", api_key_env="SMALL_KEY"),
    },
    narrator="big",
    curator="small",
)


@pytest.mark.parametrize(
    ("service", "engine", "expected"),
    [
        ("orchestrator", None, BUS | {"TTW_REDIS_URL", "TTW_OPERATOR_TOKEN"}),
        (WORKER, "small", BUS | {"SMALL_KEY"}),
        (WORKER, "instinct", BUS),
        ("narrator", None, BUS | {"BIG_KEY"}),
        ("curator", None, BUS | {"SMALL_KEY"}),
        ("wiki-sync", None, BUS | FORGE | {"TTW_OPERATOR_TOKEN"}),
        ("console", None, set()),
    ],
)
def test_a_process_holds_only_the_secrets_that_it_needs(monkeypatch, service, engine, expected):
    for name in STACK_SECRETS | {"BIG_KEY", "SMALL_KEY", "HF_TOKEN"}:
        monkeypatch.setenv(name, "hush-inherited")
    wiring = Wiring(COUNCIL, dict.fromkeys(STACK_SECRETS, "hush-given"), "127.0.0.1", {})
    command = wiring.command(SERVICES[service], engine)
    assert {name for name, value in command.env.items() if "hush-" in value} == expected
    assert "hush-" not in " ".join(command.argv)


def test_tuning_variables_reach_a_service_and_its_calls_bypass_a_proxy(monkeypatch):
    monkeypatch.setenv("TTW_ACK_WAIT_S", "2")
    monkeypatch.setenv("http_proxy", "http://proxy.invalid")
    env = Wiring(COUNCIL, {}, "127.0.0.1", {}).command(SERVICES[WORKER], "instinct").env
    assert env["TTW_ACK_WAIT_S"] == "2"
    assert {"127.0.0.1", "localhost"} <= set(env["no_proxy"].split(","))


def test_serve_names_the_services():
    done = ttw("serve", "redis")
    assert done.returncode == 2
    assert "use console, creature-worker, curator" in done.stderr
