"""The HTTP side: /v1/models and /v1/chat/completions. A model is loaded when it is first asked."""

import asyncio
import logging
import sys
import time
import uuid
from pathlib import Path
from typing import Any

import uvicorn
from pydantic import ValidationError
from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import JSONResponse
from starlette.routing import Route

from ttwcli._serving import building
from ttwcli._serving.batcher import Batcher
from ttwcli._serving.chat import ChatRequest
from ttwcli.stack.weights import local_engines, threads_each
from ttwcore.contracts.base import BadInput, plain_line
from ttwcore.contracts.chat import Completion
from ttwcore.engines.council import load_council

MAX_BODY = 1_000_000
RETRY_S = 30
"""For so long a load that has failed gives its reason again, and is not tried again."""


class ModelShelf:
    def __init__(self, source: str) -> None:
        self._source, self._engines = source, local_engines(load_council(source))
        self.names = {engine.model: name for name, engine in self._engines.items()}
        """The engine that stands for each model."""
        self._loading: dict[str, asyncio.Task[Batcher]] = {}

    async def batcher(self, model: str) -> Batcher:
        if model not in self.names:
            raise HTTPException(404, f"model {plain_line(model, 80)!r} not found")
        if model not in self._loading:
            weights = self._engines[self.names[model]].local
            assert weights
            folder = building.built_folder(weights)
            if not (weights.on_demand or folder.exists()):
                raise HTTPException(503, "the model is still being fetched")
            self._loading[model] = asyncio.create_task(self._load_or_say_why(model, folder))
        return await asyncio.shield(self._loading[model])

    async def _load_or_say_why(self, model: str, folder: Path) -> Batcher:
        try:
            return await self._load(self.names[model], folder)
        except Exception as error:  # ONNX Runtime's own have no other base
            asyncio.get_running_loop().call_later(RETRY_S, self._loading.pop, model)
            raise HTTPException(502, plain_line(str(error), 400)) from error

    async def _load(self, name: str, folder: Path) -> Batcher:
        engine = self._engines[name]
        if not folder.exists():
            await self._build(name)
        at_once = {one.model for one in self._engines.values() if not one.waits_for_demand}
        threads = threads_each(1 if engine.waits_for_demand else len(at_once))
        return await asyncio.to_thread(Batcher, folder, engine.quirks, threads)

    async def _build(self, name: str) -> None:
        """In another process, so that the memory which it takes is given back."""
        command = sys.executable, "-P", "-m", building.__name__, self._source, name
        builder = await asyncio.create_subprocess_exec(*command, stdout=asyncio.subprocess.PIPE)
        said, _ = await builder.communicate()
        if builder.returncode:
            raise BadInput(said.decode() or "the build was ended")


async def _read(request: Request) -> ChatRequest:
    body = b""
    async for part in request.stream():
        if len(body := body + part) > MAX_BODY:
            raise HTTPException(413, f"the request is over {MAX_BODY:,} bytes")
    try:
        return ChatRequest.model_validate_json(body)
    except ValidationError as error:
        first = error.errors()[0]
        raise BadInput(f"{'.'.join(map(str, first['loc'])) or 'body'}: {first['msg']}") from error


def _answer(model: str, completion: Completion) -> dict[str, Any]:
    message = {"role": "assistant", "content": completion.text}
    usage = completion.model_dump(include={"prompt_tokens", "completion_tokens"})
    return {
        "id": f"chatcmpl-{uuid.uuid4().hex}",
        "object": "chat.completion",
        "created": int(time.time()),
        "model": model,
        "choices": [{"index": 0, "message": message, "finish_reason": completion.finish_reason}],
        "usage": usage | {"total_tokens": sum(usage.values())},
    }


def _refusal(_: Request, error: Exception) -> JSONResponse:
    if isinstance(error, HTTPException):
        return JSONResponse({"error": {"message": error.detail}}, error.status_code)
    return JSONResponse({"error": {"message": str(error)}}, 400)


def app_for(source: str) -> Starlette:
    shelf = ModelShelf(source)

    async def models(_: Request) -> JSONResponse:
        listed = [{"id": model, "object": "model"} for model in shelf.names]
        return JSONResponse({"object": "list", "data": listed})

    async def complete(request: Request) -> JSONResponse:
        """A caller who hangs up frees its slot, which is how a stale thought ahead is dropped."""
        chat = await _read(request)
        reply = asyncio.wrap_future((await shelf.batcher(chat.model)).submit(chat))
        hung_up: asyncio.Future[Any] = asyncio.ensure_future(request.receive())
        await asyncio.wait([reply, hung_up], return_when=asyncio.FIRST_COMPLETED)
        hung_up.cancel()
        if reply.cancel():
            raise HTTPException(408, "the caller has gone")
        return JSONResponse(_answer(chat.model, reply.result()))

    routes = [
        Route("/v1/models", models),
        Route("/v1/chat/completions", complete, methods=["POST"]),
    ]
    return Starlette(
        routes=routes, exception_handlers={HTTPException: _refusal, BadInput: _refusal}
    )


if __name__ == "__main__":
    council, host, port = sys.argv[1:]
    logging.basicConfig()
    uvicorn.run(
        app_for(council),
        host=host,
        port=int(port),
        access_log=False,
        timeout_keep_alive=75,
        timeout_graceful_shutdown=2,
    )
