"""Builds the HTTP application."""

import asyncio
from importlib.metadata import version

from fastapi import FastAPI

from ttw_orchestrator.api import board, feeds, internal, operations, play, problems, runs
from ttw_orchestrator.api.gate import Gate
from ttw_orchestrator.parts import Parts


def build_app(parts: Parts, stop: asyncio.Event) -> FastAPI:
    app = FastAPI(
        title="Thousand Token Wood",
        version=version("thousand-token-wood"),
        responses=problems.DOCUMENTED,
        # The stock pages load their scripts from another host.
        docs_url=None,
        redoc_url=None,
    )
    app.state.parts, app.state.stop = parts, stop
    for module in (play, board, internal, runs, feeds, operations):
        app.include_router(module.router)
    problems.install(app)
    app.add_middleware(Gate)
    return app
