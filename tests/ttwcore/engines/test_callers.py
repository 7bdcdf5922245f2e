"""The narrator, the board's units and the curator meet a server as the creatures do."""

import asyncio
import json
import time
from types import SimpleNamespace

import pytest

from testbed.boards import Desktop, compiled, node
from testbed.dialects import DialectServer, answer_to, error, thinking_for
from testbed.fake_engine import completion
from ttwcore.board.owed import brief, owed
from ttwcore.contracts.narration import Scene
from ttwcore.documents import split
from ttwcore.engines import narration
from ttwcore.mesh.board_jobs import calls_for, work_kit
from ttwcore.minds.work.calls import CallFailed
from ttwcore.minds.work.curation import rate
from ttwcore.minds.work.curator import second_opinion
from ttwcore.minds.work.unit import UnitTask

FACTS = [f"Fact number {n} is about state, and is worth keeping in mind." for n in range(650)]
SCENE = Scene(turn=1, events=())
SAID = "Your account has run dry"


def calls_to(client, role="unit"):
    job = SimpleNamespace(deadline=time.time() + 60, allowance=None)
    return calls_for(role, "rif", 0, "engine", client, job)


def task_for(client, phase, source="Vue is small.", **more):
    """The work on a board's only node."""
    more |= {"sources": ["s.md"]} if phase == "research" else {}
    board = Desktop(*compiled({"nodes": [node("a", 0, phase, **more)]}, {"s.md": source}))
    board.do("assign", unit="rif", node="a")
    given = brief(board.table, owed(board.table)[0], 0)
    return UnitTask(given, board.texts, calls_to(client), work_kit())


def keeping(fake, kept, refusal=None):
    """A server whose context holds `kept` tokens. Gives the prompts that it read whole."""
    read = []

    def behave(body):
        prompt = "".join(message["content"] for message in body["messages"])
        if len(prompt) // 4 <= kept:
            read.append(prompt)
        elif refusal:
            return refusal
        status, reply = completion(answer_to(body))
        return status, reply | {"usage": {"prompt_tokens": min(len(prompt) // 4, kept)}}

    fake.behave = behave
    return read


@pytest.mark.parametrize("name", ["azure", "anthropic", "openrouter", "lm-studio"])
async def test_each_caller_learns_a_dialect_by_itself(name, connect):
    with DialectServer(name) as server:
        told, _ = await narration.by_model(SCENE, "engine", connect(server), 60)
        assert told.source == "model"
        work = await task_for(connect(server), "define", options=["Vue", "React"]).by_model()
        assert work.advice == "Vue"
        calls, kit = calls_to(connect(server), "curator"), work_kit()
        ratings = rate(split("Vue is small.", "s"), "Choose.", (), kit.lexicon)
        assert await second_opinion(ratings, "Choose.", calls, kit.prompts) == []
        assert calls.traces[0].parsed == {"needed": True}


async def test_only_the_trace_quotes_the_server(fake, connect):
    fake.behave = lambda _: error(SAID, 402)
    told, trace = await narration.by_model(SCENE, "engine", connect(fake), 60)
    task = task_for(connect(fake), "research")
    with pytest.raises(CallFailed) as failure:
        await task.by_model()
    plain = "the engine's account is out of credit (HTTP 402)"
    assert told.reason == str(failure.value) == plain
    assert trace.reason == task.calls.traces[0].reason == f"{plain}; cause: {SAID}"


async def test_the_narrator_and_the_advice_are_found_inside_a_wrapper(fake, connect):
    fake.behave = lambda body: completion(json.dumps({"output": json.loads(answer_to(body))}))
    assert (await narration.by_model(SCENE, "engine", connect(fake), 60))[1].outcome == "repaired"
    work = await task_for(connect(fake), "define", options=["Vue", "React"]).by_model()
    assert (work.advice, work.advice_reason) == ("Vue", "It is small.")


@pytest.mark.parametrize("form", ["hidden", "apart", "tagged", "untagged"])
async def test_thinking_that_was_cut_off_is_never_advice_a_file_or_a_headline(form, fake, connect):
    fake.behave = thinking_for(10**6, form)
    for phase, more in {
        "define": {"options": ["Vue", "React"]},
        "build": {"artifact": "a.js"},
    }.items():
        with pytest.raises(CallFailed, match="token cap of"):
            await task_for(connect(fake), phase, **more).by_model()
    assert (
        "token cap of" in (await narration.by_model(SCENE, "engine", connect(fake), 60))[0].reason
    )


async def test_once_a_model_is_known_to_think_untagged_any_cut_text_is_thought(fake, connect):
    fake.behave, client = thinking_for(10, "untagged"), connect(fake)
    await client.decide()
    fake.behave = lambda _: completion("Il faut un fichier qui", "length")
    with pytest.raises(CallFailed, match="finished thinking"):
        await task_for(client, "build", artifact="a.js").by_model()


async def test_a_file_after_thinking_holds_none_of_it(fake, connect):
    fake.behave = thinking_for(1500, "untagged")
    task = task_for(connect(fake), "build", artifact="a.js")
    assert task.out[(await task.by_model()).artifact] == "A finding on state.\n"


@pytest.mark.parametrize(
    ("kept", "facts", "refusal"),
    [
        (4096, 650, None),
        (2050, 650, None),
        (4096, 290, None),
        (6000, 650, None),
        (4096, 650, error("This model's maximum context length is 4096 tokens. You sent 9000.")),
        (4096, 650, error("too big", 500, type="exceed_context_size_error", n_ctx=4096)),
        (4096, 650, error("prompt is too long: 9000 tokens > 4096 maximum")),
        (4096, 650, (413, b"Payload Too Large")),
    ],
)
async def test_material_past_the_servers_real_context_is_split_again(
    kept, facts, refusal, fake, connect
):
    read, client = keeping(fake, kept, refusal), connect(fake, context=32768)
    task = task_for(client, "research", "\n\n".join(FACTS[:facts]))
    work = await task.by_model()
    assert all(fact in "".join(read) for fact in FACTS[:facts])
    assert task.calls.traces[0].outcome == "fallback" and "context" in task.calls.traces[0].reason
    assert "OLLAMA_CONTEXT_LENGTH" in work.notes[0] and client.learned["context"] < 32768


async def test_jobs_that_meet_the_limit_together_learn_the_same_context(fake, connect):
    keeping(fake, 4096)
    client = connect(fake, context=32768)
    await asyncio.gather(
        *(task_for(client, "research", "\n\n".join(FACTS)).by_model() for _ in range(3))
    )
    assert client.learned == {"context": 4096}


@pytest.mark.parametrize(
    "count", [lambda _: None, lambda _: 0, lambda _: 100, lambda _: 1000, lambda size: size // 6]
)
async def test_a_count_that_is_absent_tiny_or_merely_low_is_no_evidence(count, fake, connect):
    def behave(body):
        usage = {"prompt_tokens": count(len(body["messages"][-1]["content"]))}
        return 200, completion(answer_to(body))[1] | {"usage": usage}

    fake.behave, client = behave, connect(fake, context=32768)
    task = task_for(client, "research", "\n\n".join(FACTS))
    await task.by_model()
    assert ([row.outcome for row in task.calls.traces], client.learned) == (["valid"], {})


async def test_a_market_prompt_that_does_not_fit_says_how_to_raise_the_limit(fake, connect):
    fake.behave = lambda _: error("the request exceeds the available context size")
    reason = (await connect(fake).decide()).reason
    assert "does not fit" in reason and "--max-model-len" in reason and len(fake.requests) == 1


@pytest.mark.parametrize(
    ("count", "is_cut"),
    [
        (lambda size, cap: {"prompt_tokens": min(size, 4096) + 300 * (cap > 16)}, True),
        (lambda size, cap: {"prompt_tokens": min(size, 4096 - min(cap, 1024))}, True),
        (lambda size, cap: {"prompt_tokens": min(size, 2048 + size % 2048)}, True),
        (lambda size, cap: {"prompt_tokens": 1024, "cache_read_input_tokens": size - 1024}, False),
    ],
    ids=["with thinking", "less the cap", "by blocks", "cached"],
)
async def test_a_cut_is_told_from_the_other_ways_of_counting(count, is_cut, fake, connect):
    def behave(body):
        size = sum(len(message["content"]) for message in body["messages"]) // 4
        return 200, completion(answer_to(body))[1] | {"usage": count(size, body["max_tokens"])}

    fake.behave, client = behave, connect(fake, context=32768)
    await task_for(client, "research", "\n\n".join(FACTS)).by_model()
    assert ("context" in client.learned) == is_cut


async def test_prose_that_reaches_its_cap_is_not_taken_for_thinking(fake, connect):
    fake.behave = lambda _: completion("The user guide lists three frameworks, of", "length")
    task = task_for(connect(fake), "design")
    await task.by_model()
    assert len(fake.requests) == 1 and "its cap" in task.calls.traces[0].reason
