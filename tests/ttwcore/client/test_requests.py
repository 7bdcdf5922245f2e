"""What the client sends, and what it makes of each answer, with no server."""

import json
import pickle

import httpx
import pytest

from ttwcore import client as api
from ttwcore.client import _clients
from ttwcore.contracts.base import BadInput, Refusal
from ttwcore.contracts.board_file import BoardFile

CREATED = {"id": "abc", "token": "secret"}


def problem(status, **headers):
    body = {"title": "No", "status": status, "detail": "the cause", "instance": "/new"}
    return httpx.Response(status, json=body, headers=headers)


def scripted(*answers, kind=api.Client, **options):
    """A client that gets these answers in turn, and the requests that it has sent."""
    heard, left = [], iter(answers)

    def answer(request):
        heard.append(request)
        if isinstance(one := next(left), Exception):
            raise one
        return one

    transport = httpx.MockTransport(answer)
    return kind("http://user:pass@api.test/", "token", transport=transport, **options), heard


@pytest.mark.parametrize(
    ("status", "kinds"),
    [
        (401, [api.Unauthorized]),
        (404, [api.NotFound]),
        (409, [api.Refused, Refusal]),
        (413, [api.Invalid, BadInput]),
        (422, [api.Invalid, BadInput]),
        (429, [api.Busy]),
        (503, [api.Unavailable]),
        (500, [api.ApiError]),
    ],
)
def test_a_problem_is_a_typed_error_with_its_cause_and_its_wait(status, kinds):
    client, _ = scripted(problem(status, **{"Retry-After": "7"}))
    with pytest.raises(api.ApiError) as raised:
        client.view("abc")
    error = pickle.loads(pickle.dumps(raised.value))
    assert all(isinstance(error, kind) for kind in kinds)
    assert (error.status, str(error), error.retry_after_s) == (status, "the cause", 7)


@pytest.mark.parametrize(
    ("answer", "detail"),
    [
        (httpx.Response(504, text="<h1>Gateway</h1>"), "HTTP 504"),
        (httpx.Response(200, text="<h1>Welcome</h1>"), "is not this API's"),
        (httpx.ConnectError("refused"), r"the API at http://api.test does not answer \(refused\)"),
    ],
)
def test_an_answer_that_is_not_the_apis_is_named(answer, detail):
    with pytest.raises(api.ApiError, match=detail):
        scripted(answer)[0].view("abc")


def test_fields_of_a_newer_server_are_ignored_at_any_depth():
    run = {"id": "a", "scenario": "wood", "turn": 1, "finished": False, "created": 0}
    page = {"runs": [run | {"forked_from": None, "owner": "x"}], "next": None, "total": 1}
    assert scripted(httpx.Response(200, json=page))[0].list_runs().runs[0].turn == 1


def test_only_what_is_given_is_sent_and_a_model_is_sent_as_its_file_would_be():
    node = {"id": "b", "at": [0, 0], "phase": "design", "task": "Do.", "context": ["a"]}
    client, heard = scripted(httpx.Response(201, json=CREATED))
    client.create_run(scenario={"extends": "wood"}, board=BoardFile(nodes=[node]), seed=0)
    body = json.loads(heard[0].content)
    assert body.keys() == {"scenario", "board", "seed"} and body["scenario"] == {"extends": "wood"}
    assert body["board"]["nodes"][0]["context"][0]["from"] == "a"
    assert "Idempotency-Key" not in heard[0].headers


def test_an_id_token_or_key_cannot_leave_its_place():
    client, heard = scripted()
    for attempt in (
        lambda: client.view("../engines"),
        lambda: client.answer_pause("abc", "1?x=", "skip"),
        lambda: client.with_token("two\r\nlines").view("abc"),
        lambda: client.play_turn("abc", key="é"),
    ):
        with pytest.raises(api.Unsendable):
            attempt()
    assert heard == []


@pytest.mark.parametrize("kind", [api.Client, api.AsyncClient])
async def test_a_patient_client_repeats_a_request_under_one_key(kind, monkeypatch):
    monkeypatch.setattr(_clients, "RETRY_S", 0)
    answers = [
        httpx.ReadError("lost"),
        problem(503),
        problem(429),
        httpx.Response(201, json=CREATED),
    ]
    client, heard = scripted(*answers, kind=kind, patience_s=60)
    created = await client.create_run() if kind is api.AsyncClient else client.create_run()
    assert created.id == "abc" and len(heard) == 4
    assert len({request.headers["Idempotency-Key"] for request in heard}) == 1


@pytest.mark.parametrize("answer", [problem(409), problem(429, **{"Retry-After": "3600"})])
def test_patience_is_not_spent_on_a_refusal_or_on_a_wait_that_outlasts_it(answer):
    client, heard = scripted(answer, patience_s=60)
    with pytest.raises(api.ApiError, match="the cause"):
        client.play_turn("abc")
    assert len(heard) == 1


def test_a_stream_is_read_however_its_bytes_arrive():
    told = {"turn": 1, "headline": "One\u2028line", "ticker": []}
    text = f": ping\r\n\r\nevent: narration\r\ndata: {json.dumps(told, ensure_ascii=False)}\r\n\r\n"
    text += "event: newer\r\ndata: unknown\r\n\r\n"
    client, _ = scripted(httpx.Response(200, content=(bytes([one]) for one in text.encode())))
    (narration,) = client.stream_events("abc", narration=True)
    assert narration.headline == told["headline"]


async def test_a_stream_that_is_refused_raises():
    with pytest.raises(api.Busy):
        next(scripted(problem(429))[0].stream_events("abc"))
    with pytest.raises(api.NotFound):
        await anext(scripted(problem(404), kind=api.AsyncClient)[0].stream_events("abc"))
