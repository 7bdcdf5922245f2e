import json
from pathlib import Path

import pytest
from huggingface_hub import hf_hub_download
from jinja2 import Template
from tokenizers import Tokenizer

from testbed.fake_engine import FakeEngine, completion, obeying
from testbed.player import Player
from testbed.stack import ttw
from ttwcore.engines.council import load_council


@pytest.fixture
def engine(tmp_path):
    with FakeEngine() as fake:
        fake.council = tmp_path / "council.yaml"
        fake.council.write_text(f"engines:\n  one: {{url: {fake.url}, model: fake, params_b: 1}}\n")
        fake.behave = lambda body: completion(obeying(body) if "response_format" in body else "No.")
        yield fake


def test_an_engine_that_needs_the_schema_passes_with_it_and_fails_without(engine, tmp_path):
    saved, flags = tmp_path / "new" / "report.json", ("--council", engine.council, "--decisions=30")
    done = ttw("eval", *flags, "--details", "-o", saved)
    assert done.returncode == 0, done.stderr
    assert "| valid as sent          | 100.0% (89-100)" in done.stdout and "chance" in done.stdout
    assert "| agrees with five rules | " in done.stdout
    model, instinct = json.loads(saved.read_text())["scores"]
    assert model["sensible"]["high"] < instinct["sensible"]["low"]

    done = ttw("eval", *flags, "--no-schema", "--json")
    assert done.returncode == 1 and json.loads(done.stdout)["scores"][0]["fallback"]["count"] == 30
    assert "one is 0.0% valid, under 90%; most often the reply held nothing usable" in done.stderr


@pytest.mark.parametrize(
    ("flag", "fault"), [("--engine=two", "no engine is called"), ("--out=.", "cannot be written")]
)
def test_a_bad_flag_is_refused_before_any_call(engine, flag, fault):
    done = ttw("eval", "--council", engine.council, flag)
    assert (done.returncode, engine.requests) == (2, []) and fault in done.stderr


@pytest.mark.model
def test_a_shipped_mind_is_valid_on_the_first_rules_too(model_stack):
    env = {"TTW_LOCAL_URL": model_stack.info["servers"]["ollama"]}
    done = ttw("eval", "--engine=sage", "--decisions=10", "--json", env=env)
    assert done.returncode == 0, done.stderr
    tuned = json.loads(done.stdout)["scores"][0]
    assert (tuned["model"], tuned["self_buys"]) == ("ttw-sage-135m", 0)


@pytest.mark.model
def test_in_play_the_server_sees_as_many_tokens_as_training_did(model_stack):
    repo = load_council("local").engine("trader").local.repo
    tokenizer = Tokenizer.from_file(hf_hub_download(repo, "tokenizer.json"))
    config = json.loads(Path(hf_hub_download(repo, "tokenizer_config.json")).read_bytes())
    template = Template(config["chat_template"])
    player = Player(model_stack, seed=3, cast={"oona": "trader", "mossback": "trader"})
    player.turn()
    traces = player.traces("creature")
    assert [(row["model"], row["outcome"]) for row in traces] == [("ttw-schemer-135m", "valid")] * 5
    for row in traces:
        trained_on = template.render(messages=row["messages"], add_generation_prompt=True)
        assert row["prompt_tokens"] == len(tokenizer.encode(trained_on).ids)
