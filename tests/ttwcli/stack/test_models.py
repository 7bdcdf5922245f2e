import asyncio

import httpx
import pytest

from testbed.player import Player
from testbed.stack import Stack, alive, only, ttw, wait_for
from ttwcli.stack.ollama import local_models
from ttwcli.stack.weights import fingerprint
from ttwcore.contracts.creature import NONE
from ttwcore.engines.council import LocalWeights, load_council
from ttwlab.evaluation import situations
from ttwlab.evaluation.inference import ask
from ttwlab.story import by_instinct

SMALL, LARGE = "HuggingFaceTB/SmolLM2-135M-Instruct", "HuggingFaceTB/SmolLM2-360M-Instruct"
OLDER = "HuggingFaceTB/SmolLM-135M-Instruct"
RELEASED = f"""
engines:
  one: {{model: mine, profile: tuned, local: {{repo: {SMALL}, adapter: ttw-trader-135m}}}}
"""


def council_of(path, repo: str, context: int = 1024) -> str:
    engine = f"model: mine, params_b: 1, profile: {{context: {context}}}, local: {{repo: {repo}}}"
    path.write_text(f"engines:\n  one: {{{engine}}}\n")
    return str(path)


def loaded(url: str) -> list[tuple[str, str, int]]:
    models = httpx.get(f"{url.removesuffix('/v1')}/api/ps", timeout=30).json()["models"]
    return [(m["name"], m["details"]["parameter_size"][:3], m["context_length"]) for m in models]


def test_a_model_is_rebuilt_when_repo_quantisation_or_adapter_changes(tmp_path):
    def tuned(content: bytes) -> str:
        (tmp_path / "adapter_model.safetensors").write_bytes(content)
        return fingerprint(LocalWeights(repo=SMALL, adapter=str(tmp_path)))

    plain = [{"repo": SMALL}, {"repo": LARGE}, {"repo": SMALL, "quantize": "q4_K_M"}]
    prints = [*(fingerprint(LocalWeights(**fields)) for fields in plain), tuned(b"a"), tuned(b"b")]
    assert len(set(prints)) == 5
    assert tuned(b"b") == prints[-1]


@pytest.mark.model
def test_a_released_council_plays_on_ollama_beside_another_that_gives_its_name_away(tmp_path):
    (released := tmp_path / "a.yaml").write_text(RELEASED)
    with (
        local_models(str(released)) as first,
        local_models(council_of(tmp_path / "b.yaml", OLDER, 2048)) as second,
    ):
        assert loaded(first) == [("mine:latest", "134", 4096)]
        assert loaded(second) == [("mine:latest", "134", 2048)]
        views = [view for view in situations.unseen(200) if by_instinct(view).social != NONE][:6]
        traces = asyncio.run(ask(load_council(str(released)), "one", first, views))
        assert {trace.outcome for trace in traces} == {"valid"}
        assert any(trace.parsed["social"] != NONE for trace in traces)

        url = first.removesuffix("/v1")
        (file := tmp_path / "council.yaml").write_text(
            f"engines:\n  right: {{url: '{url}', model: mine, profile: tuned}}\n"
            f"  wrong: {{url: '{url}', model: absent}}\nturn_deadline_s: 600\n"
        )
        done = ttw("doctor", "--council", file, "--data-dir", tmp_path / "no-stack")
    right, wrong = (line for line in done.stdout.splitlines() if " engine " in line)
    assert right.startswith("ok") and "one decision" in right and "add_v1: true" in right
    assert wrong.startswith("FAIL") and "'absent' not found" in wrong and done.returncode == 1
    assert "mine" in wrong.partition("to what it serves: ")[2]


@pytest.fixture
def unlucky(tmp_path, canned):
    """A stack whose model hub is the canned server."""
    council = council_of(tmp_path / "council.yaml", "nobody/nothing")
    with (tmp_path / "council.yaml").open("a") as file:
        file.write("local_server: onnx\n")
    env = {"HF_ENDPOINT": canned.url, "HF_HOME": str(tmp_path / "hub"), "HF_TOKEN": ""}
    return Stack(tmp_path / "data", council, env=env, args=only())


@pytest.mark.stack
def test_a_failed_download_is_explained_and_the_stack_stays_up(unlucky):
    with unlucky as stack:
        wait_for(lambda: stack.info["models"] == "failed", "the failure", 300)
        assert "engines.one: nobody/nothing could not be fetched" in stack.output()
        assert "play on instinct" in stack.output()
        assert stack.pids("redis")


@pytest.mark.stack
def test_the_mesh_is_ready_during_a_download_and_ctrl_c_ends_both(unlucky, canned):
    canned.status = None
    with unlucky as stack:
        assert canned.asked.wait(300)
        assert stack.info["models"] == "loading"
        family = stack.family()
        assert stack.stop() == 0
    assert list(filter(alive, family)) == []


@pytest.mark.stack
def test_a_model_on_demand_is_left_alone_until_needed_and_then_says_why_it_failed(tmp_path, canned):
    (council := tmp_path / "council.yaml").write_text(
        "engines: {one: {model: m, local: {repo: nobody/nothing, on_demand: true}}}\n"
        "local_server: onnx\nlistener: instinct\n"
    )
    env = {"HF_ENDPOINT": canned.url, "HF_HOME": str(tmp_path / "hub"), "HF_TOKEN": ""}
    args = only("orchestrator", "creature-worker")
    with Stack(tmp_path / "data", council, env=env, args=args) as stack:
        stack.wait_for_engines()
        assert stack.engines()["one"]["state"] == "asleep" and not canned.asked.is_set()
        Player(stack)
        wait_for(lambda: stack.engines()["one"]["state"] == "down", "the failure", 120)
        assert "nobody/nothing could not be fetched" in stack.engines()["one"]["reason"]
