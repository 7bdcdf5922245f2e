import httpx
import pytest

from testbed.stack import Stack, alive, only, wait_for
from ttwcli.stack.ollama import local_models
from ttwcli.stack.weights import fingerprint
from ttwcore.engines.council import LocalWeights

SMALL, LARGE = "HuggingFaceTB/SmolLM2-135M-Instruct", "HuggingFaceTB/SmolLM2-360M-Instruct"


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
def test_two_stacks_on_one_cache_may_give_one_name_to_different_weights(tmp_path):
    with (
        local_models(council_of(tmp_path / "a.yaml", SMALL, 1024)) as first,
        local_models(council_of(tmp_path / "b.yaml", LARGE, 2048)) as second,
    ):
        assert loaded(first) == [("mine:latest", "134", 1024)]
        assert loaded(second) == [("mine:latest", "361", 2048)]
        body = {"model": "mine", "max_tokens": 4, "messages": [{"role": "user", "content": "Hi"}]}
        reply = httpx.post(f"{first}/chat/completions", json=body, timeout=120).json()
        assert reply["usage"]["completion_tokens"] > 0


@pytest.fixture
def unlucky(tmp_path, canned):
    """A stack whose model hub is the canned server."""
    council = council_of(tmp_path / "council.yaml", "nobody/nothing")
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
