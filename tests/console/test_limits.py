"""What a request may cost the console, and that an answered call costs it nothing."""

import asyncio
import json
import tracemalloc

import httpx
import pytest
from starlette.routing import Mount

from testbed.stack import free_port
from ttw_console.app import build_app
from ttw_console.wiki import Wiki
from ttwcore.client import AsyncClient
from ttwcore.mesh import _uploads
from ttwcore.mesh.http import serve_http
from ttwcore.mesh.settings import Settings

pytestmark = pytest.mark.usefixtures("capped")

FORM = "multipart/form-data; boundary=b"
COMMAND = "/gradio_api/run/talk"


@pytest.fixture
async def console():
    """On a real port, in front of an orchestrator that agrees to everything."""
    agreeing = httpx.MockTransport(lambda _: httpx.Response(200, json={"turn": 1}))
    stop, port = asyncio.Event(), free_port()
    app = build_app(Settings(), AsyncClient("http://api", transport=agreeing), Wiki(None), stop)
    serving = asyncio.create_task(serve_http(app, "127.0.0.1", port, stop, grace_s=0))
    transport = httpx.AsyncHTTPTransport(retries=8)
    async with httpx.AsyncClient(base_url=f"http://127.0.0.1:{port}", transport=transport) as http:
        await http.get("/healthz")
        http.gradio = next(one.app for one in reversed(app.routes) if isinstance(one, Mount))
        yield http
    stop.set()
    await serving


async def begin(console, path, length, kind="application/json"):
    """Sends the headers and one byte."""
    reader, writer = await asyncio.open_connection("127.0.0.1", console.base_url.port)
    head = f"POST {path} HTTP/1.1\r\nHost: a\r\nContent-Type: {kind}\r\nContent-Length: {length}"
    writer.write(f"{head}\r\n\r\n-".encode())
    return reader, writer


async def status_of(connection):
    reader, writer = connection
    try:
        return int((await asyncio.wait_for(reader.readline(), 20)).split()[1])
    finally:
        writer.close()


async def test_a_large_body_is_refused_from_its_headers_or_as_it_passes_the_limit(console):
    for path in (COMMAND, "/gradio_api/queue/join", "/gradio_api/upload", "/nowhere"):
        assert await status_of(await begin(console, path, 64_001)) == 413
    assert await status_of(await begin(console, "/boards", 120_000_001, FORM)) == 413

    async def unmeasured():
        for _ in range(100):
            yield b" " * 10_000

    kind = {"Content-Type": "application/json"}
    answer = await console.post(COMMAND, content=unmeasured(), headers=kind)
    assert answer.status_code == 413 and "limit of 0.064 MB" in answer.text


async def test_uploads_that_stall_are_few_and_are_ended(console, monkeypatch):
    monkeypatch.setattr(_uploads, "STALL_S", 1.0)
    most = _uploads.MAX_LARGE_PER_ADDRESS
    stalled = [await begin(console, "/boards", 10**6, FORM) for _ in range(most + 1)]
    stalled.append(await begin(console, COMMAND, 100))
    statuses = await asyncio.gather(*map(status_of, stalled))
    assert sorted(statuses) == [408] * (most + 1) + [429]


async def test_a_refusal_is_short_and_takes_little_memory(console):
    for body in ({"data": "x" * 60_000}, ["x"] * 10_000, {"data": ["x" * 60_000]}):
        answer = await console.post(COMMAND, json=body)
        assert answer.is_error and len(answer.content) < 300

    async def upload(order, board=b"name: a"):
        parts = [("part", json.dumps(order, separators=(",", ":")).encode()), ("part", board)]
        tracemalloc.start()
        try:
            answer = await console.post("/boards", files=parts)
            return answer, tracemalloc.get_traced_memory()[1] / sum(len(one) for _, one in parts)
        finally:
            tracemalloc.stop()

    order = {"do": "list", "board": "b.yaml", "sizes": {}}
    for wrong in ({"sent": [{}] * 500_000}, {"sizes": dict.fromkeys(map(str, range(90_000)), "x")}):
        answer, times = await upload(order | wrong)
        assert answer.json()["status"] == 400 and len(answer.content) < 300 and times < 20

    sources = [f"missing-{n}.md" for n in range(40)]
    node = {"id": "a", "at": [0, 0], "phase": "research", "task": "Read.", "sources": sources}
    board = json.dumps({"name": "b", "units": ["rif"], "nodes": [node]}).encode()
    answer, _ = await upload(order | {"do": "start"}, board)
    assert answer.json()["body"]["faults"][30:] == ["and 10 more"]


async def test_nothing_is_kept_of_the_turns_that_were_answered(console):
    async def play(turn):
        data = {"data": ["run", "token", turn, True]}
        call = (await console.post("/gradio_api/call/play_turn", json=data)).json()
        return (await console.get(f"/gradio_api/call/play_turn/{call['event_id']}")).text

    for answer in [*await asyncio.gather(*map(play, range(30))), await play(30)]:
        assert 'event: complete\ndata: [{"status": 200' in answer
    queue = console.gradio.get_blocks()._queue
    kept = (*vars(queue).values(), *vars(console.gradio).values())
    kept += tuple(vars(console.gradio.state_holder).values())
    assert max(len(one) for one in kept if isinstance(one, dict | set)) <= 10
