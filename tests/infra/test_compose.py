"""docker-compose.yml, as far as it can be taken with no container engine."""

import json
import re
import signal
import stat
import subprocess
from pathlib import Path
from types import SimpleNamespace

import httpx
import pytest

from testbed import compose
from testbed.fake_engine import FakeEngine
from testbed.player import Player
from testbed.processes import Processes
from testbed.servers import ROOT
from testbed.stack import ttw, wait_for
from ttwcli.stack.ports import Ports
from ttwcore.engines import vllm
from ttwcore.engines.council import load_council

FULL = load_council("full")
SECRETS = re.findall(r"^(\w+)=$", (ROOT / ".env.example").read_text(), re.MULTILINE)


@pytest.fixture(scope="module")
def env_file(tmp_path_factory):
    return compose.new_env(tmp_path_factory.mktemp("env"))


@pytest.fixture(scope="module")
def services(env_file):
    return compose.services_of(env_file, COMPOSE_PROFILES="*")


@pytest.mark.parametrize("secret", SECRETS)
def test_no_secret_has_a_default(env_file, secret):
    done = compose.config(env_file, **{secret: ""})
    assert done.returncode != 0
    assert secret in done.stderr


def test_a_new_env_is_private_and_is_never_overwritten(env_file):
    before = env_file.read_text()
    assert stat.S_IMODE(env_file.stat().st_mode) == 0o600
    assert len(set(re.findall(r"=(w[0-9a-f]{48})$", before, re.MULTILINE))) == len(SECRETS) == 7
    with pytest.raises(subprocess.CalledProcessError):
        compose.new_env(env_file.parent)
    assert env_file.read_text() == before


def test_each_file_that_compose_and_the_dockerfile_name_exists(services):
    named = []
    for service in services.values():
        words = (service["entrypoint"] or []) + (service["command"] or [])
        for bind in (one for one in service.get("volumes", ()) if one["type"] == "bind"):
            inside = [Path(word) for word in words if word.startswith(bind["target"])]
            named += [Path(bind["source"], path.relative_to(bind["target"])) for path in inside]
            named.append(Path(bind["source"]))
    build = services["orchestrator"]["build"]
    dockerfile = Path(build["context"], build["dockerfile"]).read_text()
    copies = re.findall(r"^COPY (?!--from)(.+) \S+$", dockerfile, re.MULTILINE)
    copied = {name for line in copies for name in line.split()}
    assert copied == set(re.findall(r"^!(.+)", (ROOT / ".dockerignore").read_text(), re.MULTILINE))
    assert [path for path in (*named, *(ROOT / name for name in copied)) if not path.exists()] == []
    assert re.findall(r"^USER (.+)", dockerfile, re.MULTILINE) == ["1000:1000"]


def test_services_have_health_checks_stay_on_loopback_and_can_be_scaled(services):
    for name, service in services.items():
        assert ("healthcheck" in service) == (name != "forge-setup")
        assert {port["host_ip"] for port in service.get("ports", ())} <= {"127.0.0.1"}
        if name == "orchestrator" or name.startswith("worker-"):
            assert not {"ports", "container_name"} & service.keys()
            assert service["networks"] == {"default": None}
    proxies = [services[name]["networks"]["default"]["ipv4_address"] for name in ("api", "console")]
    assert services["orchestrator"]["environment"]["TTW_TRUSTED_PROXIES"] == ",".join(proxies)


@pytest.mark.parametrize(
    ("profile", "council"), [("", "instinct"), ("cpu", "local"), ("modal", "full"), ("gpu", "full")]
)
def test_a_profile_has_a_worker_for_each_engine_of_its_council(env_file, profile, council):
    chosen = compose.services_of(env_file, COMPOSE_PROFILES=profile).values()
    engines = {service["environment"].get("TTW_ENGINE") for service in chosen} - {None}
    assert engines == set(load_council(council).engine_names)


def test_local_gpus_get_the_same_vllm_command_as_modal(services):
    for name, served in vllm.hosted_engines(FULL).items():
        service = services[f"vllm-{name}"]
        assert service["command"] == served.arguments()
        assert service["image"].endswith(f":v{vllm.VERSION}")
        assert vllm.ENV.items() <= service["environment"].items()
        url = services[f"worker-{name}"]["environment"][served.engine.url_env]
        assert url == f"http://vllm-{name}:{vllm.PORT}/v1"


@pytest.mark.stack
def test_each_service_starts_on_its_own_command_and_together_they_play(env_file, tmp_path):
    services = compose.services_of(env_file, COMPOSE_PROFILES="modal", TTW_COUNCIL="full")
    with Ports(tmp_path / "ports.json") as ports, Processes(tmp_path) as processes:
        local = compose.LocalCompose(services, processes, ports)
        # One fake stands in for the four vLLM containers.
        local.hosts += [f"vllm-{name}" for name in FULL.engines]
        with FakeEngine(int(local.ports["8000"])):
            local.up(*services)
            token = local.env("orchestrator")["TTW_OPERATOR_TOKEN"]
            front = SimpleNamespace(api=local.url(8080), operator_token=token)
            player = Player(front, mirror=True)
            wait_for(lambda: player.post("/turns", {}).is_success, "a turn")
            assert {row["outcome"] for row in player.traces("creature")} == {"valid"}
            assert player.narration(1)["headline"]

        bearer = {"Authorization": f"Bearer {token}"}
        hidden = httpx.get(f"{front.api}/internal/runs/{player.id}/public", headers=bearer)
        assert hidden.status_code == 404
        page = httpx.get(f"{local.url(8701)}/runtime/{player.id}/index.md", headers=bearer)
        assert page.status_code == 200
        assert httpx.get(local.url(7860)).status_code == 200

        forge = f"{local.url(3000)}/api/v1/repos/patron/wood"
        login = ("patron", local.env("forge")["FORGE_PASSWORD"])
        wait_for(lambda: player.id in httpx.get(f"{forge}/milestones", auth=login).text, "a mirror")
        token_file = Path(local.env("forge-setup")["TTW_FORGE_TOKEN_FILE"])
        first = token_file.read_text()
        local.start("forge-setup")
        assert processes.running["forge-setup"].wait(120) == 0
        assert token_file.read_text() == first

        worker = processes.running["worker-trader"]
        worker.send_signal(signal.SIGTERM)
        assert worker.wait(60) == 0


@pytest.mark.model
def test_the_cpu_profile_serves_the_local_council_and_it_passes_smoke(env_file, tmp_path):
    with Ports(tmp_path / "ports.json") as ports, Processes(tmp_path) as processes:
        local = compose.LocalCompose(compose.services_of(env_file), processes, ports)
        local.up("models")
        processes.wait_for(lambda: "are loaded" in processes.log("models"), "the models", 900)
        url = {"TTW_LOCAL_URL": local.env("worker-trader")["TTW_LOCAL_URL"]}
        done = ttw("smoke", "--council=local", "--engine=trader", "--json", env=url)
        processes.running["models"].terminate()
        assert processes.running["models"].wait(60) == 0
    (trader,) = json.loads(done.stdout)
    assert trader["asked"] == 5
    # A stock model may pad one reply to its token cap.
    assert trader["obeyed"] >= 4
