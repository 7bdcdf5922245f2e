"""An engine learns from a refusal which fields its server takes."""

import itertools
import json

import pytest

from testbed.dialects import DIALECTS, DialectServer, answer_to, cap_of, error, format_of
from testbed.fake_engine import FakeEngine, completion
from ttwcore.contracts.chat import Profile
from ttwcore.engines.council import load_council

LEARNED = {
    "openai": {},
    "openai-reasoning": {
        "cap_field": "max_completion_tokens",
        "omit": ["temperature"],
        "reasoning_tokens": 1024,
    },
    "anthropic": {"response_format": "strict", "omit_keywords": ["maxLength"]},
    "gemini": {"omit": ["seed"]},
    "azure": {
        "cap_field": "max_completion_tokens",
        "omit": ["temperature"],
        "reasoning_tokens": 1024,
    },
    "groq": {"response_format": "json_object"},
    "openrouter": {"response_format": "none"},
    "lm-studio": {"add_v1": True},
    "ollama": {"add_v1": True},
    "llama.cpp": {"reasoning_tokens": 1024},
    "vllm": {"system_role": False},
}


def pydantic_style(field, body):
    entry = {
        "type": "extra_forbidden",
        "loc": ["body", field],
        "msg": "Extra inputs",
        "input": body,
    }
    return 422, {"detail": [entry]}


SHAPES = {
    "a message": lambda field, _: error(f"Unrecognized request argument supplied: {field}"),
    "only param": lambda field, _: error("That is not supported here.", param=field),
    "pydantic, with the request echoed": pydantic_style,
    "a bare string": lambda field, _: (422, {"error": f"`{field}` wird nicht unterstützt"}),
    "plain text": lambda field, _: (400, f"bad key {field.upper()}".encode()),
    "a list": lambda field, _: (400, [{"error": {"message": f'Unknown name "{field}"'}}]),
    "inside a 200": lambda field, _: (200, {"error": {"message": f"{field} is not allowed"}}),
    "a 500": lambda field, _: error(f"Unsupported param: {field}", 500),
    "a map of fields": lambda field, _: (400, {"errors": {field: ["is not allowed"]}}),
    "only a code": lambda field, _: error("Invalid request", code=f"unsupported_{field}"),
    "a web page": lambda field, _: (400, f"<title>Bad</title><p>Unknown: {field}</p>".encode()),
    "after the request": lambda field, body: error(f"In {json.dumps(body)}, {field} is unknown"),
    "with the rest listed": lambda field, _: error(f"{field} is unknown; try model or messages"),
}


def refusing(fake, *fields, shape=SHAPES["a message"]):
    def behave(body):
        refused = [field for field in fields if field in body]
        return shape(refused[0], body) if refused else completion(answer_to(body))

    fake.behave = behave


@pytest.mark.parametrize("name", DIALECTS)
async def test_every_dialect_gives_five_decisions_at_once_and_is_remembered(name, connect):
    with DialectServer(name) as server:
        client = connect(server)
        first = await client.turn()
        refused, asked = server.refused, len(server.requests)
        second = await client.turn()
        assert (server.refused, len(server.requests)) == (refused, asked + 5)
        assert [trace.outcome for trace in (*first, *second)] == ["valid"] * 10
        assert client.learned == LEARNED[name]
        pinned = connect(server, **client.learned)
        await pinned.turn()
        assert (server.refused, pinned.learned) == (refused, {})


@pytest.mark.parametrize("shape", SHAPES)
async def test_a_refused_field_is_found_in_an_error_of_any_shape(shape, fake, connect):
    refusing(fake, "seed", "max_tokens", "stop", "reasoning_effort", shape=SHAPES[shape])
    client = connect(fake, stop=["<end>"], reasoning_effort="none")
    assert (await client.decide()).outcome == "valid"
    kept = {"model", "messages", "max_completion_tokens", "temperature", "response_format"}
    assert (fake.requests[-1].keys(), cap_of(fake.requests[-1])) == (kept, 120)


async def test_refusals_in_any_order_are_all_learned_in_one_turn(fake, connect):
    fields = ("seed", "temperature", "max_tokens", "response_format")
    for order in list(itertools.permutations(fields))[::5]:
        refusing(fake, *order)
        assert {trace.outcome for trace in await connect(fake).turn()} == {"valid"}


@pytest.mark.parametrize(
    ("field", "said", "learned"),
    [
        (
            "max_tokens",
            "use max_completion_tokens instead of max_tokens",
            {"cap_field": "max_completion_tokens"},
        ),
        ("seed", "only temperature and response_format are taken; got seed", {"omit": ["seed"]}),
        (
            "max_tokens",
            "Error code: 400 - max_tokens is unsupported",
            {"cap_field": "max_completion_tokens"},
        ),
        ("seed", "max_tokens is fine, but seed is not", {"omit": ["seed"]}),
        ("temperature", "temperature cannot go with response_format", {"omit": ["temperature"]}),
        (
            "seed",
            "top_p and seed are refused, see https://x.invalid/temperature",
            {"omit": ["seed"]},
        ),
    ],
)
async def test_a_message_that_names_two_fields_costs_only_the_one(
    field, said, learned, fake, connect
):
    refusing(fake, field, shape=lambda *_: error(said))
    client = connect(fake)
    assert ((await client.decide()).outcome, client.learned) == ("valid", learned)


async def test_the_cap_is_never_dropped_and_a_dead_end_teaches_nothing(fake, connect):
    fake.behave = lambda _: error("max_tokens, max_completion_tokens and seed: no")
    client = connect(fake)
    assert "max_tokens" in (await client.decide()).reason
    assert {cap_of(body) for body in fake.requests} == {120} and len(fake.requests) <= 5
    assert client.learned == {}


@pytest.mark.parametrize(
    ("said", "limit"),
    [
        (
            "max_tokens is too large: 2120. This model supports at most 2048 completion tokens.",
            2048,
        ),
        ("max_tokens must be at most 2,048", 2048),
        ("max_tokens: 2120 > 100, which is the maximum", 100),
        ("max_tokens darf höchstens 2048 sein", 2048),
    ],
)
async def test_a_cap_above_the_servers_limit_is_lowered_to_it(said, limit, fake, connect):
    fake.behave = lambda b: error(said) if cap_of(b) > limit else completion(answer_to(b))
    client = connect(fake, reasoning_tokens=2000)
    assert ((await client.decide()).outcome, client.learned) == ("valid", {"longest_reply": limit})


async def test_a_complaint_about_the_caps_size_never_gives_it_a_name_that_is_ignored(fake, connect):
    refusing(fake, "max_tokens", shape=lambda *_: error("max_tokens must be at least 500"))
    assert "at least 500" in (await connect(fake).decide()).reason
    assert len(fake.requests) == 1


@pytest.mark.parametrize(
    "faults",
    [
        [error("Unexpected empty grammar stack", 500)],
        [error("Out of memory; try reducing max_tokens", 500)],
        [error("The provider failed to give structured output", 200)],
        [error("Context size has been exceeded.", 500)],
        [error("The schema could not be compiled"), error("Slow down", 429)],
    ],
)
async def test_a_fault_that_passes_teaches_nothing(faults, fake, connect, no_backoff):
    left, client = iter(faults), connect(fake)
    fake.behave = lambda body: next(left, None) or completion(answer_to(body))
    assert ((await client.decide()).outcome, client.learned) == ("valid", {})


async def test_an_error_that_names_no_field_is_not_asked_again(fake, connect):
    fake.behave = lambda _: error("Your account is under review")
    assert (await connect(fake).decide()).outcome == "fallback"
    assert len(fake.requests) == 1


async def test_what_one_server_refuses_is_still_sent_to_another(fake, connect):
    refusing(fake, "max_tokens", "seed")
    await connect(fake).decide()
    with FakeEngine() as other:
        await connect(other).decide()
        assert {"max_tokens", "seed"} <= other.requests[0].keys()


@pytest.mark.parametrize(
    ("pin", "field"),
    [
        ({"response_format": "json_schema"}, "response_format"),
        ({"cap_field": "max_tokens"}, "max_tokens"),
    ],
)
async def test_a_pinned_choice_is_never_stepped_down(pin, field, fake, connect):
    refusing(fake, field)
    assert field in (await connect(fake, **pin).decide()).reason
    assert len(fake.requests) == 1


async def test_strict_that_is_refused_in_its_turn_gives_way_to_json_object(fake, connect):
    refusal = error("strict json_schema is for other models")
    fake.behave = lambda b: completion(answer_to(b)) if format_of(b) == "json_object" else refusal
    assert (await connect(fake).decide()).outcome == "valid"
    assert list(map(format_of, fake.requests)) == ["json_schema", "strict", "json_object"]


async def test_any_reasoning_effort_is_sent_for_the_server_to_judge(tmp_path, fake, connect):
    file = tmp_path / "council.yaml"
    file.write_text(
        f"engines:\n  a: {{url: '{fake.url}', model: m, profile: {{reasoning_effort: none}}}}"
    )
    assert load_council(str(file)).engine("a").quirks == Profile(reasoning_effort="none")
    await connect(fake, reasoning_effort="none").decide()
    assert fake.requests[0]["reasoning_effort"] == "none"


async def test_a_wrong_address_without_v1_quotes_both_answers(fake, connect):
    fake.url = fake.url.replace("/v1", "/nowhere")
    fake.behave = lambda _: (200, {"error": "Unexpected endpoint or method."})
    reason = (await connect(fake).decide()).reason
    assert "Unexpected endpoint" in reason and "/v1" in reason


async def test_a_redirect_to_another_server_does_not_carry_the_key(fake, connect):
    with DialectServer("azure") as elsewhere:
        fake.url = fake.url.replace("/v1", "/openai/v1")
        route = elsewhere.url.replace("?", "/chat/completions?")
        fake.behave = lambda _: (307, {}, {"Location": route})
        assert "provided: None" in (await connect(fake).decide()).reason


GOOD = {"buy": "none", "sell": "none", "social": "none", "say": "Hello."}
TEXT = json.dumps(GOOD)


@pytest.mark.parametrize(
    "content",
    [
        [{"type": "text", "text": TEXT}],
        [{"type": "text", "text": TEXT[:9]}, {"type": "text", "text": TEXT[9:]}],
        [
            {"type": "thinking", "thinking": [{"text": '{"say": "No."}'}]},
            {"type": "text", "text": TEXT},
        ],
        [TEXT],
        json.dumps({"response": GOOD}),
        json.dumps({"result": {"data": [GOOD]}, "ok": True}),
        json.dumps({"answer": TEXT}),
        json.dumps({"do": GOOD}),
        json.dumps({"name": "reply", "arguments": GOOD, "say": "Calling."}),
        json.dumps({"final": GOOD, "thinking": GOOD | {"say": "No."}}),
        json.dumps([GOOD]),
    ],
)
async def test_an_answer_is_found_in_parts_and_in_wrappers(content, fake, connect):
    fake.behave = lambda _: completion(content)
    trace = await connect(fake).decide()
    assert (trace.parsed["say"], trace.reason) == ("Hello.", None)
    assert isinstance(content, list) or trace.outcome == "repaired"


ODD_COUNTS = (2**63, 10**30, 2**31 - 1, -3, 1e300, float("nan"), float("inf"), "many", "12", True)


@pytest.mark.parametrize(
    "usage",
    [
        None,
        [],
        *({"prompt_tokens": odd, "completion_tokens": odd} for odd in ODD_COUNTS),
        {"prompt_tokens_details": {"cached_tokens": 2**63}, "cache_read_input_tokens": 2**63},
    ],
)
async def test_a_reply_is_not_lost_for_a_strange_count(usage, fake, connect):
    fake.behave = lambda body: (200, completion(answer_to(body))[1] | {"usage": usage})
    trace = await connect(fake).decide()
    assert (trace.outcome, trace.prompt_tokens, trace.completion_tokens) == ("valid", 0, 0)


async def test_a_reply_that_the_server_rejects_itself_is_repaired(fake, connect):
    said = "Generated JSON does not match the expected schema."
    fake.behave = lambda _: error(said, failed_generation=TEXT[:-1])
    client = connect(fake)
    assert ((await client.decide()).outcome, client.learned) == ("repaired", {})
