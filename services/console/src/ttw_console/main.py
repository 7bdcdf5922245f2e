"""Wires the console together."""

import asyncio
import os
from contextlib import aclosing
from urllib.parse import urlsplit

from ttw_console.app import build_app
from ttw_console.wiki import Wiki
from ttwcore.client import AsyncClient
from ttwcore.contracts.base import BadInput
from ttwcore.mesh._prefix import prefix_of, under_prefix
from ttwcore.mesh.http import serve_http
from ttwcore.mesh.service import run_service
from ttwcore.mesh.settings import Settings

DEFAULT_PORT = 7860


async def serve(settings: Settings, stop: asyncio.Event) -> None:
    urls = {"API": settings.api_url, "WIKI": settings.wiki_url, "CONSOLE": settings.console_url}
    for name, url in urls.items():
        if url and urlsplit(url).scheme not in ("http", "https"):
            raise BadInput(f"TTW_{name}_URL: must start with http:// or https://")
    async with AsyncClient(settings.api_url) as client, aclosing(Wiki(settings.wiki_url)) as wiki:
        app = under_prefix(build_app(settings, client, wiki, stop), prefix_of(settings.console_url))
        await serve_http(app, settings.host, settings.port or DEFAULT_PORT, stop, grace_s=2)


def main() -> None:
    os.environ["GRADIO_ANALYTICS_ENABLED"] = "False"
    run_service("console", Settings, serve)
