"""Wires wiki-sync to the notices, the API, the forge and its own port."""

import asyncio

from ttw_wiki_sync.forge.mirror import Mirror
from ttw_wiki_sync.runs import Runs
from ttw_wiki_sync.settings import DEFAULT_PORT, WikiSettings
from ttw_wiki_sync.web.app import build_app
from ttw_wiki_sync.web.operator_routes import OperatorRoutes
from ttw_wiki_sync.web.reader_routes import ReaderRoutes
from ttw_wiki_sync.writer import PageWriter
from ttwcore.contracts.jobs import Notice
from ttwcore.mesh import subjects
from ttwcore.mesh.bus import Bus
from ttwcore.mesh.consume import consume
from ttwcore.mesh.http import require_token_off_loopback, serve_http
from ttwcore.mesh.messaging import MessageBus
from ttwcore.mesh.service import run_service


async def follow(settings: WikiSettings, writer: PageWriter, stop: asyncio.Event) -> None:
    async with Bus.connect(settings, "wiki-sync") as bus, asyncio.TaskGroup() as group:
        watching = group.create_task(catch_up_after_losses(bus, writer))
        await consume(bus, subjects.notices("wiki_sync"), Notice, writer.notice, slots=8, stop=stop)
        watching.cancel()


async def catch_up_after_losses(bus: MessageBus, writer: PageWriter) -> None:
    """The notices in a stream that is lost are never sent again."""
    known = 0
    while True:
        await asyncio.sleep(1)
        if bus.losses != known:
            known = bus.losses
            await writer.catch_up()


async def serve(settings: WikiSettings, stop: asyncio.Event) -> None:
    require_token_off_loopback(settings)
    runs = Runs(settings)
    mirror = Mirror(settings, runs) if settings.has_forge() else None
    writer = PageWriter(settings, runs, mirror)
    routes = OperatorRoutes(settings, writer, mirror).routes()
    routes += ReaderRoutes(runs, writer, settings.wiki_url).routes()
    app = build_app(routes, settings.wiki_url)
    jobs = [follow(settings, writer, stop), writer.catch_up(), writer.work()]
    jobs += [mirror.work(), mirror.watch()] if mirror else []
    async with asyncio.TaskGroup() as group:
        tasks = [group.create_task(job) for job in jobs]
        await serve_http(app, settings.host, settings.port or DEFAULT_PORT, stop)
        # Nothing needs a drain: the next start finds whatever is unfinished.
        for task in tasks:
            task.cancel()


def main() -> None:
    run_service("wiki-sync", WikiSettings, serve, gives_way=True)
