"""A model that thinks gets room for it, and its thinking is never taken for its answer."""

import json

import pytest

from testbed.dialects import answer_to, cap_of, error, thinking_for
from testbed.fake_engine import completion
from ttwcore.engines._dialect import prompt_estimate

FORMS = ("hidden", "apart", "tagged", "untagged")
DRAFT = '{"buy": "none", "sell": "none", "social": "none", "say": "Hello."}'


@pytest.mark.parametrize("form", FORMS)
async def test_the_cap_is_raised_within_the_turn_and_stays_raised(form, fake, connect):
    fake.behave, client = thinking_for(400, form), connect(fake)
    first, second = await client.decide(), await client.decide()
    assert first.parsed["say"] == second.parsed["say"] == "Good morning."
    assert list(map(cap_of, fake.requests)) == [120, 1144, 1144]
    assert first.completion_tokens == second.completion_tokens + 120


@pytest.mark.parametrize("form", FORMS)
async def test_endless_thinking_stops_at_the_context_and_names_the_cap(form, fake, connect):
    fake.behave, client = thinking_for(10**6, form), connect(fake)
    trace = await client.decide()
    cap = cap_of(fake.requests[-1])
    assert cap == 4096 - prompt_estimate(trace)
    assert trace.outcome == "fallback" and f"token cap of {cap}" in trace.reason
    fake.requests.clear()
    await client.decide()
    assert list(map(cap_of, fake.requests)) == [cap]


async def test_thinking_gets_no_more_than_the_budget_has_left(fake, connect):
    fake.behave, client = thinking_for(10**6, "apart"), connect(fake)
    trace = await client.decide(allowance=700)
    assert trace.outcome == "fallback" and 120 < trace.completion_tokens <= 700 + 120


async def test_a_profile_can_bound_the_room(fake, connect):
    fake.behave = thinking_for(10**6, "apart")
    await connect(fake, max_reasoning_tokens=300).decide()
    assert list(map(cap_of, fake.requests)) == [120, 420]


async def test_a_cap_that_runs_out_as_an_error_is_raised_too(fake, connect):
    refusal = error("Could not finish the message because max_tokens or output limit was reached.")
    fake.behave = lambda body: refusal if cap_of(body) < 500 else completion(answer_to(body))
    client = connect(fake)
    assert ((await client.decide()).outcome, client.learned) == (
        "valid",
        {"reasoning_tokens": 1024},
    )


async def test_an_answer_that_thinking_left_no_room_for_is_asked_for_again(fake, connect):
    cut = completion('{"buy": "no', "length", reasoning="Hmm.")
    fake.behave = lambda body: cut if cap_of(body) < 500 else completion(answer_to(body))
    assert (await connect(fake).decide()).outcome == "valid"


@pytest.mark.parametrize(
    "text",
    [
        f"I need food. Maybe {DRAFT} but no, that would leave me",
        f"Je dois choisir. {DRAFT} Non, c'est faux, je",
        f"Let me draft it:\n```json\n{DRAFT}\n```\nThe social field should",
        f"{DRAFT}\nWait, that sells nothing. I should",
        f"{DRAFT}\n{DRAFT.replace('Hello', 'Bye')[:-3]}",
        f"The owl hoards. One option is {DRAFT}",
        f"The owl hoards. One option is {DRAFT[:30]}",
        f"<thinking>{DRAFT}",
        f"[THINK]{DRAFT}",
        f"<think>a</think>{DRAFT}<think>That is wrong",
        f"Okay, let me try a draft:\n```json\n{DRAFT}\n```\n\n   \n",
    ],
)
async def test_a_draft_in_thinking_that_was_cut_off_is_never_played(text, fake, connect):
    fake.behave = lambda _: completion(text, "length")
    trace = await connect(fake).decide()
    assert trace.outcome == "fallback" and "token cap" in trace.reason


@pytest.mark.parametrize(
    "text",
    [
        DRAFT + " \n" * 500,
        DRAFT[:-4],
        f"```json\n{DRAFT}\n``",
        f"Sure! Here is my decision:\n```json\n{DRAFT[:-4]}",
        f"{DRAFT}\n{DRAFT}\n{DRAFT[:20]}",
        f"{DRAFT}\nI hold my goods today, since the market is",
        f"I will hold.\n{DRAFT}" + "\n" * 50,
    ],
)
async def test_an_answer_that_is_only_padded_or_cut_is_repaired_with_one_call(text, fake, connect):
    fake.behave = lambda _: completion(text, "length")
    trace = await connect(fake).decide()
    assert trace.parsed["say"].startswith("Hell") and len(fake.requests) == 1


@pytest.mark.parametrize(
    "tags",
    [
        ("<thinking>", "</thinking>"),
        ("[THINK]", "[/THINK]"),
        ("", "</think>"),
        ("\u25c1think\u25b7", "\u25c1/think\u25b7"),
    ],
)
async def test_the_answer_after_long_thinking_is_played_and_not_its_draft(tags, fake, connect):
    thought = f"{tags[0]}{DRAFT} {'No, again. ' * 2000}{tags[1]}"
    fake.behave = lambda _: completion(thought + json.dumps(json.loads(DRAFT) | {"say": "Final."}))
    assert (await connect(fake).decide()).parsed["say"] == "Final."


MUSING = f"We could do {DRAFT} but that is wrong, since the"


@pytest.mark.parametrize(
    ("message", "finish", "usage"),
    [
        ({"reasoning_content": MUSING}, "length", {}),
        ({}, "length", {"completion_tokens_details": {"reasoning_tokens": 120}}),
        ({}, None, {"completion_tokens": 10**5}),
    ],
)
async def test_a_draft_is_not_played_however_the_server_reports_the_cut(
    message, finish, usage, fake, connect
):
    choice = {"message": {"content": MUSING, **message}, "finish_reason": finish}
    fake.behave = lambda _: (200, {"choices": [choice], "usage": usage})
    trace = await connect(fake).decide()
    assert trace.outcome == "fallback" and "token cap" in trace.reason
