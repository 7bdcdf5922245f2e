"""The board's view of a stored run, with the texts that it names."""

import asyncio
from collections.abc import Mapping

from ttw_orchestrator.errors import NoSuchRun
from ttw_orchestrator.storage.records import Run
from ttw_orchestrator.storage.store import Store
from ttwcore.board.view import Lens, board_view, wanted_texts
from ttwcore.contracts.board import Audience, BoardView
from ttwcore.run.state import board_of


def light_view(run: Run, texts: Mapping[str, str]) -> BoardView:
    """`texts` need hold only what a pause's summary quotes."""
    table = board_of(run.state.setup, run.state.snapshot)
    return board_view(table, Lens(run.id, run.header.cast, texts=False), texts)


async def summary_texts(store: Store, run: Run) -> dict[str, str]:
    """The findings behind every open pause, which an answer may ask to see."""
    table = board_of(run.state.setup, run.state.snapshot)
    standing = (unit.node for unit in table.state.units.values() if unit.node)
    origins = {edge.origin for name in standing for edge in table.graph.nodes[name].context}
    refs = (packet.ref for name in origins for packet in table.findings(name))
    return await store.texts(run.id, filter(None, refs))


async def view_as_json(
    store: Store, run: Run, audience: Audience, texts: bool, node: str | None
) -> bytes:
    table = board_of(run.state.setup, run.state.snapshot)
    only = table.graph.node(node.lower()).id if node else None
    lens = Lens(run.id, run.header.cast, audience, texts, only)
    wanted = wanted_texts(table, lens)
    found = await store.texts(run.id, wanted)
    if len(found) < len(wanted):
        raise NoSuchRun

    def cut() -> bytes:
        return board_view(table, lens, found).model_dump_json().encode()

    return await asyncio.to_thread(cut) if found else cut()
