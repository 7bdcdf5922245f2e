"""The console's routes: its page, the relay, and the Gradio app beneath them."""

import asyncio
from pathlib import Path

import gradio as gr
from fastapi import FastAPI, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import FileResponse
from fastapi.staticfiles import StaticFiles
from starlette.types import Scope

from ttw_console import bodies
from ttw_console.commands import Commands
from ttw_console.forgetting import ForgetAnswered, keep_no_history
from ttw_console.projects import project_routes
from ttw_console.relay import relay_routes
from ttw_console.wiki import Wiki
from ttwcore.client import AsyncClient
from ttwcore.mesh._uploads import Uploads
from ttwcore.mesh.settings import Settings

PAGE = Path(__file__).with_name("page")
HEADERS = {
    "Content-Security-Policy": "default-src 'self'; base-uri 'none'; form-action 'none'",
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-cache",
}
# Gradio's queue plays this many turns at once: as many as the orchestrator admits by default.
OPEN_TURNS = 256
IDLE_POLL_S = 0.03


class _PageFiles(StaticFiles):
    """Checked on every load, so that an upgrade never mixes old modules with new."""

    async def get_response(self, path: str, scope: Scope) -> Response:
        response = await super().get_response(path, scope)
        response.headers.update(HEADERS)
        return response


def build_app(settings: Settings, client: AsyncClient, wiki: Wiki, stop: asyncio.Event) -> FastAPI:
    app = FastAPI(openapi_url=None)

    @app.api_route("/", methods=["GET", "HEAD"])
    async def page() -> Response:
        return FileResponse(PAGE / "index.html", headers=HEADERS)

    @app.get("/healthz")
    async def alive() -> dict[str, str]:
        return {"status": "ok"}

    @app.get("/links")
    async def links() -> dict[str, str | None]:
        return {"wiki": settings.wiki_url}

    app.include_router(relay_routes(client, stop))
    app.include_router(project_routes(client, mirror=bool(settings.forge_url)))
    app.mount("/page", _PageFiles(directory=PAGE))
    blocks = Commands(client, wiki, mirror=bool(settings.forge_url)).blocks()
    blocks.max_threads = OPEN_TURNS
    blocks.queue(default_concurrency_limit=None)
    # An idle queue otherwise looks for work a thousand times a second, beside the local models.
    blocks._queue.sleep_when_free = blocks._queue.progress_update_sleep_when_free = IDLE_POLL_S
    keep_no_history(blocks)
    # Gradio takes no uploads here, and it reads a limit of 0 as none.
    gr.mount_gradio_app(
        app,
        blocks,
        "/",
        ssr_mode=False,
        run_history=False,
        mcp_server=False,
        enable_monitoring=False,
        show_error=False,
        max_file_size=1,
        app_kwargs={"exception_handlers": {RequestValidationError: bodies.refuse_malformed}},
    )
    app.add_middleware(ForgetAnswered, blocks=blocks)
    app.add_middleware(Uploads, allowance=bodies.allowance, refuse=bodies.refuse)
    return app
