"""Builds the HTTP application."""

import asyncio
from importlib.metadata import version

from fastapi import FastAPI

from ttw_orchestrator.api import board, feeds, internal, operations, play, problems, runs, talk
from ttw_orchestrator.api.body_limits import BodyLimits
from ttw_orchestrator.wiring import Orchestrator


def build_app(orchestrator: Orchestrator, stop: asyncio.Event) -> FastAPI:
    app = FastAPI(
        title="Thousand Token Wood",
        version=version("thousand-token-wood"),
        responses=problems.DOCUMENTED,
        # The stock pages load their scripts from another host.
        docs_url=None,
        redoc_url=None,
    )
    app.state.orchestrator, app.state.stop = orchestrator, stop
    for module in (play, talk, board, internal, runs, feeds, operations):
        app.include_router(module.router)
    problems.install(app)
    app.add_middleware(BodyLimits)
    return app
