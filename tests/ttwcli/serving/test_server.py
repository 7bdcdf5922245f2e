"""The default council's own server, on the real models."""

import json
from concurrent.futures import ThreadPoolExecutor

import httpx
import pytest

from ttwcore.engines import mind
from ttwcore.engines.client import request_body
from ttwcore.engines.council import load_council
from ttwlab.story import Story

pytestmark = pytest.mark.model
ENGINE = load_council("local").engine("trader")
HELLO = {"model": ENGINE.model, "messages": [{"role": "user", "content": "Hello."}]}


@pytest.fixture
def ask(model_stack):
    with httpx.Client(base_url=model_stack.info["servers"]["ollama"], trust_env=False) as http:
        yield lambda body, timeout=120: http.post("/chat/completions", json=body, timeout=timeout)


def said(response):
    return response.raise_for_status().json()["choices"][0]["message"]["content"]


def test_a_reply_is_the_same_alone_and_in_a_batch_larger_than_the_slots(ask):
    story = Story.begin(5)
    story.play_turn()
    questions = (
        mind.market_prompt().question(v, ENGINE.quirks) for v in story.open_turn().values()
    )
    bodies = [request_body(ENGINE.model, ENGINE.quirks, one) for one in questions][:3]
    alone = [said(ask(body)) for body in bodies]
    with ThreadPoolExecutor(9) as pool:
        assert [said(one) for one in pool.map(ask, bodies * 3)] == alone * 3
    assert all(list(json.loads(one)) == ["do", "say"] for one in alone)
    assert said(ask(bodies[0] | {"seed": 1})) != alone[0]


def test_a_reply_ends_at_its_cap_or_its_stop(ask):
    whole = ask(HELLO | {"max_tokens": 4, "temperature": 0})
    assert whole.json()["usage"]["completion_tokens"] == 4
    assert whole.json()["choices"][0]["finish_reason"] == "length"
    stop = said(whole)[-2:]
    cut = said(ask(HELLO | {"max_tokens": 9, "temperature": 0, "stop": stop}))
    assert cut == said(whole).partition(stop)[0]


@pytest.mark.parametrize(
    ("change", "status", "cause"),
    [
        ({"model": "absent"}, 404, "'absent' not found"),
        ({"messages": []}, 400, "messages: "),
        ({"stream": True}, 400, "stream: "),
        ({"messages": [{"role": "user", "content": "nut " * 900}]}, 400, "context length is 512"),
        ({"messages": [{"role": "user", "content": "x" * 1_000_001}]}, 413, "over 1,000,000"),
        (
            {"response_format": {"type": "json_schema", "json_schema": {"schema": {"type": "x"}}}},
            400,
            "response_format: ",
        ),
    ],
    ids=["model", "empty", "stream", "context", "size", "schema"],
)
def test_a_bad_request_is_told_why(ask, change, status, cause):
    answer = ask(HELLO | change)
    assert answer.status_code == status and cause in answer.json()["error"]["message"]
