"""The limits on a body that is sent to the wiki."""

import asyncio

import httpx
import pytest
from starlette.responses import JSONResponse
from starlette.routing import Route

from ttw_wiki_sync.web.app import build_app
from ttw_wiki_sync.web.bodies import form_of
from ttwcore.mesh import _uploads


@pytest.mark.parametrize(("length", "status"), [(10**9, 413), (100, 408)])
async def test_a_body_that_is_too_large_or_stalls_is_refused(length, status, monkeypatch):
    async def echo(request):
        return JSONResponse(await form_of(request))

    async def stalling():
        yield b"r"
        await asyncio.Event().wait()

    monkeypatch.setattr(_uploads, "STALL_S", 0.05)
    monkeypatch.setattr(_uploads, "LINGER_S", 0.05)
    transport = httpx.ASGITransport(build_app([Route("/", echo, methods=["POST"])]))
    async with httpx.AsyncClient(transport=transport, base_url="http://wiki") as wiki:
        answer = await wiki.post("/", content=stalling(), headers={"Content-Length": str(length)})
        assert (answer.status_code, answer.json()["status"]) == (status, status)
        assert (await wiki.post("/", data={"a": "b"})).json() == {"a": "b"}
