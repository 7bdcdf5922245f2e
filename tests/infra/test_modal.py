"""The Modal app under the real `modal` package, with no account, and its vLLM command."""

import json
import runpy
import subprocess
import sys

import modal
import pytest
from modal._serialization import serialize

from testbed import vllm_terms
from testbed.fake_engine import FakeEngine
from testbed.servers import ROOT
from ttwcore.contracts.base import BadInput
from ttwcore.engines import mind, vllm
from ttwcore.engines.client import request_body
from ttwcore.engines.council import Engine, Hosting, load_council, profiles
from ttwcore.shipped import data_text
from ttwlab.story import Story

FULL = load_council("full")
QWEN = FULL.engines["trader"].model
# What a container does with the class that it is sent. Our packages are not installed there.
CONTAINER = """
import sys
from modal._serialization import deserialize
sys.modules["ttwcore"] = None
server = deserialize(sys.stdin.buffer.read(), None)()
server.start()
server.stop()
print(server.process.returncode)
"""


@pytest.fixture
def deploy(monkeypatch):
    """Imports the app as `modal deploy` does. Gives its names, and each server's options."""
    options, real = {}, modal.App.server

    def noting(app, **given):
        options[given["name"]] = given
        return real(app, **given)

    def run(council=""):
        monkeypatch.setenv("TTW_COUNCIL", str(council))
        return runpy.run_path(str(ROOT / "infra/modal/app.py")), options

    monkeypatch.setattr(modal.App, "server", noting)
    return run


def adapter(folder, base=QWEN):
    (folder / "adapter_config.json").write_text(
        json.dumps({"base_model_name_or_path": base, "r": 12})
    )
    hosting = Hosting(gpu="L4", repo=QWEN, adapter=str(folder))
    return vllm.Served(Engine(model="ttw-trader-0.5b", profile="tuned"), hosting)


def test_each_engine_of_the_full_council_is_a_private_server_that_scales_to_zero(deploy):
    names, servers = deploy()
    assert isinstance(names["app"], modal.App)
    assert list(servers) == ["trader", "minicpm", "nemotron", "gpt-oss"]
    assert FULL.check_wood_budget() == 28.28
    for name, server in servers.items():
        assert (server["gpu"], server["unauthenticated"]) == ("L4", False)
        assert (server["min_containers"], server["max_containers"]) == (0, 1)
        assert server["scaledown_window"] > FULL.engines[name].sleeps_after_s
        assert set(server["volumes"]) == {"/root/.cache/huggingface", "/root/.cache/vllm"}


def test_the_documented_swaps_deploy(deploy, tmp_path):
    adapter(tmp_path)
    swaps = {
        "MiniCPM-2B-sft-bf16\n    params_b: 2.7\n    profile: minicpm": (
            "MiniCPM3-4B\n    params_b: 4\n    profile: minicpm3"
        ),
        f"model: {QWEN}\n": "model: ttw-trader-0.5b\n",
        "profile: qwen": "profile: tuned",
        "memory_gib: 8": f"repo: {QWEN}, adapter: {tmp_path}",
    }
    text = data_text("councils", "full.yaml")
    for old, new in swaps.items():
        text = text.replace(old, new)
    (file := tmp_path / "council.yaml").write_text(text)
    served = deploy(file)[0]["ENGINES"]
    assert load_council(str(file)).check_wood_budget() == 29.58
    assert served["minicpm"].arguments()[0] == "openbmb/MiniCPM3-4B"
    model, *flags = served["trader"].arguments()
    assert model == QWEN
    assert {"--lora-modules=ttw-trader-0.5b=/adapter", "--max-lora-rank=16"} < set(flags)


def test_a_council_with_nothing_to_host_is_refused(deploy):
    with pytest.raises(SystemExit, match="local has no engine with `hosted`"):
        deploy("local")


def test_an_adapter_of_another_base_is_refused_before_a_gpu_starts(tmp_path):
    with pytest.raises(BadInput, match="was trained on SmolLM2, not on Qwen"):
        adapter(tmp_path, "SmolLM2").arguments()


def test_the_pickled_server_starts_and_stops_its_process_and_reports_an_early_death(deploy):
    def in_container(command, fake):
        pickled = serialize(server_class(command, fake.url))
        return subprocess.run([sys.executable, "-c", CONTAINER], input=pickled, capture_output=True)

    server_class = deploy()[0]["server_class"]
    with FakeEngine() as fake:
        assert in_container(["sleep", "60"], fake).stdout == b"-15\n"
        fake.status = 503
        assert b"vLLM exited with status 1" in in_container(["false"], fake).stderr


def test_flags_and_request_bodies_use_only_names_from_the_pinned_vllm(tmp_path):
    terms = vllm_terms.recorded()
    assert terms["version"] == vllm.VERSION, "run `python -m bench.vllm --record`"
    for served in (*vllm.hosted_engines(FULL).values(), adapter(tmp_path)):
        assert vllm_terms.command_faults(terms, served.arguments()) == []
    view = Story.begin(1).open_turn()["oona"]
    for profile in profiles().values():
        body = request_body("model", profile, mind.market_prompt().question(view, profile))
        assert vllm_terms.request_faults(terms, body) == []
    assert vllm_terms.request_faults(terms, body | {"guided_json": {}})
    assert vllm_terms.command_faults(terms, [*served.arguments(), "--guided-decoding-backend=x"])


def test_a_python_that_vllm_cannot_run_on_is_refused_before_anything_is_built(deploy, monkeypatch):
    monkeypatch.setattr("sys.version_info", (3, 15, 0, "final", 0))
    with pytest.raises(SystemExit, match=r"does not run on Python 3\.15.*3\.11 to 3\.14"):
        deploy()


def test_no_sampler_is_left_to_be_compiled_during_a_cold_start():
    assert vllm.ENV["VLLM_USE_FLASHINFER_SAMPLER"] == "0"
