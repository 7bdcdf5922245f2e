"""A failure keeps its cause for the operator, and a passing one is tried again."""

import json
import time
from email.utils import formatdate

import pytest

from testbed.dialects import KEY, answer_to, error
from testbed.fake_engine import completion
from ttwcore.contracts.chat import plain_reason
from ttwcore.engines import mind
from ttwcore.engines._errors import ErrorReply, without_keys

pytestmark = pytest.mark.usefixtures("no_backoff")
SAID = "Your account has run dry"


def failing_once(fake, answer):
    """Gives the time of each request."""
    times = []

    def behave(body):
        times.append(time.time())
        return answer() if len(times) == 1 else completion(answer_to(body))

    fake.behave = behave
    return times


async def test_each_status_has_a_sentence_of_its_own_and_quotes_the_server(fake, connect):
    sentences = set()
    for status in (statuses := (400, 401, 402, 404, 429, 500, 502, 503, 529)):
        fake.behave = lambda _, status=status: error(SAID, status)
        reason = (await connect(fake).decide()).reason
        assert reason == f"{plain_reason(reason)}; cause: {SAID}"
        assert "waking" not in reason and SAID not in plain_reason(reason)
        sentences.add(plain_reason(reason).removesuffix(f" (HTTP {status})"))
    assert len(sentences) == len(statuses)


@pytest.mark.parametrize(
    "answer",
    [
        (200, {"error": {"message": SAID}}),
        (200, {"error": SAID}),
        (200, [{"error": {"message": SAID}}]),
        (
            200,
            {
                "choices": [
                    {
                        "message": {"content": "{"},
                        "finish_reason": "error",
                        "error": {"message": SAID},
                    }
                ]
            },
        ),
        (200, {"choices": [], "error": {"message": SAID, "code": 402}}),
        (402, {"detail": SAID}),
        (402, {"why": SAID}),
        (402, SAID.encode()),
        (502, f"<html><head><title>{SAID}</title></head><body>...</body></html>".encode()),
    ],
)
async def test_the_servers_words_are_found_in_an_error_of_any_shape(answer, fake, connect):
    fake.behave = lambda _: answer
    trace = await connect(fake).decide()
    assert trace.outcome == "fallback" and SAID in trace.reason


async def test_a_quote_is_one_short_line_with_no_control_characters(fake, connect):
    fake.behave = lambda _: error("first\n\x1b[31msecond\u202e " + "and on " * 50_000, 402)
    reason = (await connect(fake).decide()).reason
    assert reason.isprintable() and "second" in reason and len(reason) < 280


@pytest.mark.parametrize(
    "echo",
    [
        KEY,
        f"Bearer {KEY}",
        f"'{KEY}'.",
        f"?key={KEY}&a=b",
        f"{KEY[:12]}...",
        f"{KEY[:4]}****{KEY[-4:]}",
        "x" * 185 + KEY,
        "sk-proj-someoneElsesKey123",
    ],
)
async def test_a_key_that_the_server_echoes_is_taken_out(echo, fake, connect):
    fake.behave = lambda _: error(f"Bad key {echo}", 401)
    reason = (await connect(fake).decide()).reason
    assert "Bad key" in reason
    assert not any(part in reason for part in (KEY[:4], KEY[-4:], KEY[8:14], "someoneElses"))


def test_a_short_key_is_taken_out_only_as_a_whole_word():
    assert without_keys("max is not x", ["x"]) == "max is not [key]"


async def test_a_key_in_the_address_is_taken_out_too(fake, connect):
    fake.url += "?key=hushhush"
    fake.behave = lambda _: error("hushhush has expired", 403)
    assert (await connect(fake).decide()).reason.endswith("[key] has expired")


async def test_the_servers_words_reach_no_later_prompt(fake, connect):
    client, fake.behave = connect(fake), lambda _: error(f"seed: {SAID}")
    await client.turn()
    await client.turn()
    assert SAID not in json.dumps(fake.requests)


@pytest.mark.parametrize(
    "answer",
    [
        *(error("Later", status) for status in (408, 429, 500, 502, 503, 504, 529)),
        error("Later", 200, code=502),
    ],
)
async def test_one_passing_fault_costs_no_decision(answer, fake, connect):
    times = failing_once(fake, lambda: answer)
    assert ((await connect(fake).decide()).outcome, len(times)) == ("valid", 2)


async def test_503_from_an_engine_that_does_not_sleep_is_not_tried_to_the_deadline(fake, connect):
    fake.behave = lambda _: error("No provider meets your routing requirements", 503)
    assert "No provider" in (await connect(fake).decide()).reason
    assert len(fake.requests) == mind.ATTEMPTS + 1


async def test_an_empty_account_that_is_sent_as_429_is_not_tried_again(fake, connect):
    fake.behave = lambda _: error("You exceeded your quota", 429, code="insufficient_quota")
    assert "out of credit" in (await connect(fake).decide()).reason
    assert len(fake.requests) == 1


@pytest.mark.parametrize("status", [429, 503])
async def test_no_try_comes_before_retry_after(status, fake, connect):
    times = failing_once(fake, lambda: (status, {}, {"Retry-After": "0.4"}))
    assert (await connect(fake).decide()).outcome == "valid"
    assert times[1] - times[0] >= 0.4


async def test_a_wait_past_the_deadline_falls_back_at_once_and_holds_later_calls(fake, connect):
    times = failing_once(fake, lambda: (*error(SAID, 429), {"Retry-After": "300"}))
    client = connect(fake)
    for _ in range(2):
        assert SAID in (await client.decide(limit_s=200)).reason
    assert len(times) == 1


@pytest.mark.parametrize(
    ("headers", "wait_s"),
    [
        (lambda now: {"retry-after": "4"}, 4),
        (lambda now: {"retry-after-ms": "9000", "retry-after": "1"}, 9),
        (lambda now: {"retry-after": formatdate(now + 30, usegmt=True)}, 30),
        (lambda now: {"retry-after": formatdate(1030), "date": formatdate(1000)}, 30),
        (lambda now: {"retry-after": formatdate(now - 30, usegmt=True)}, 0),
        (lambda now: {"retry-after": "soon"}, None),
        (lambda now: {"retry-after": "-5"}, None),
    ],
)
def test_retry_after_is_read_as_seconds_or_as_a_date(headers, wait_s):
    read = ErrorReply.read(429, headers(time.time()), b"").retry_after_s
    assert read == (wait_s and pytest.approx(wait_s, abs=2))


async def test_a_refused_key_holds_no_call_back(fake, connect):
    failing_once(fake, lambda: (*error("Bad key", 401), {"Retry-After": "3600"}))
    client = connect(fake)
    assert [(await client.decide()).outcome for _ in range(2)] == ["fallback", "valid"]


def test_an_echoed_login_is_taken_out():
    assert without_keys("Basic auth failed: Basic bWU6aHVu", []) == "Basic auth failed: Basic [key]"
