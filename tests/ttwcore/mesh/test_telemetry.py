import json
import subprocess
import sys

import httpx
import pytest
from opentelemetry.sdk.trace import TracerProvider

from testbed.fake_engine import FakeEngine
from testbed.otlp import Receiver
from testbed.stack import clean_env
from ttwcore.contracts.base import BadInput
from ttwcore.engines.genai import CAPTURE, note_request
from ttwcore.mesh import telemetry
from ttwcore.mesh.settings import Settings

SERVICE = """
import asyncio, contextlib, logging, sys
from ttwcore.contracts.chat import Message, Question
from ttwcore.engines.client import ChatClient
from ttwcore.engines.council import Engine
from ttwcore.mesh import telemetry

telemetry.start("probe", "info")
question = Question(messages=(Message(role="user", content="the prompt"),), max_tokens=9)
with contextlib.suppress(ValueError), telemetry.span("work"):
    logging.info("two\\nlines")
    asyncio.run(ChatClient(Engine(model="m", url=sys.argv[1]), "").complete(question, 30))
    raise ValueError("redis://:hush@somewhere")
print("opentelemetry.sdk.trace" in sys.modules)
"""


def run_service(env):
    with FakeEngine() as fake:
        argv = [sys.executable, "-c", SERVICE, fake.url]
        return subprocess.run(argv, env=clean_env(env), capture_output=True, text=True, check=True)


def test_logs_carry_the_trace_id_and_prompts_are_exported_only_on_request():
    with Receiver() as receiver:
        done = run_service(receiver.env | {CAPTURE: "true"})
    chat, work = receiver.spans
    line = json.loads(done.stderr)
    assert (line["message"], line["trace_id"]) == ("two\nlines", work.trace)
    assert "the prompt" in chat.attributes["gen_ai.input.messages"]
    assert work.attributes == {"error.type": "ValueError"}
    assert b"hush" not in b"".join(receiver.bodies)


def test_with_no_endpoint_the_sdk_is_never_loaded():
    done = run_service({"OTEL_EXPORTER_OTLP_ENDPOINT": ""})
    assert done.stdout == "False\n"
    assert "trace_id" not in json.loads(done.stderr)
    assert telemetry.span("a") is telemetry.span("b")


@pytest.mark.parametrize(
    ("name", "value"), [("TTW_TRUSTED_PROXIES", "*"), ("TTW_SECRETS_DIR", "no-such-folder")]
)
def test_a_wrong_setting_is_named(monkeypatch, name, value):
    monkeypatch.setenv(name, value)
    with pytest.raises(BadInput, match=name):
        Settings.read()


def test_a_span_records_a_request_with_no_temperature_and_the_other_cap():
    span = TracerProvider().get_tracer("test").start_span("chat")
    body = {"model": "m", "messages": [], "max_completion_tokens": 120}
    note_request(span, httpx.URL("http://127.0.0.1/v1"), body)
    assert span.attributes["gen_ai.request.max_tokens"] == 120
    assert "gen_ai.request.temperature" not in span.attributes
