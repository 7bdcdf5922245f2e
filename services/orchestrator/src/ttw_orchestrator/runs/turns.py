"""The turn: open it, gather decisions, close it. Any replica can finish one that is open."""

import asyncio
import logging
import time
import uuid

from nats.aio.msg import Msg

from ttw_orchestrator import metrics
from ttw_orchestrator.jobs import decisions
from ttw_orchestrator.jobs.admission import Admission
from ttw_orchestrator.jobs.dispatcher import Dispatcher
from ttw_orchestrator.storage.records import Change, Once, Opening, Run
from ttw_orchestrator.storage.store import Store, check_repeat
from ttw_orchestrator.storage.writer import RunWriter
from ttwcore.contracts.base import Refusal
from ttwcore.contracts.patron import PatronView
from ttwcore.engines.council import Council
from ttwcore.mesh import subjects
from ttwcore.mesh.bus import BUS_ERRORS, Bus
from ttwcore.run.inputs import OpenTurn
from ttwcore.run.state import table_of
from ttwcore.run.step import check_turn
from ttwcore.run.views import creature_views, patron_view

log = logging.getLogger(__name__)


def view_of(run: Run) -> PatronView:
    return patron_view(run.state, run.id)


class Turns:
    def __init__(
        self,
        bus: Bus,
        council: Council,
        store: Store,
        writer: RunWriter,
        dispatcher: Dispatcher,
        admission: Admission,
    ) -> None:
        self._bus, self._council, self._store = bus, council, store
        self._writer, self._dispatcher, self._admission = writer, dispatcher, admission
        self._replica = uuid.uuid4().hex
        self._requested: list[str] = []
        self._finishing: dict[tuple[str, int], asyncio.Task[bytes]] = {}

    async def start(self) -> None:
        await self._bus.client.subscribe(f"{subjects.ALIVE}.{self._replica}", cb=self._on_alive)

    async def play(self, run: Run, current: int | None, wait: bool, once: Once | None) -> bytes:
        """Plays the turn after `current`, and gives the Patron's view of it as JSON."""
        if (first := await self._store.recall(run.id, once)) is not None:
            return first
        snapshot = run.state.snapshot
        number = (snapshot.turn if current is None else current) + 1
        if run.opening and number == snapshot.turn + 1:
            return await self._join(run, run.opening, once)
        table = table_of(run.state.setup, snapshot)
        check_turn(table, snapshot, number)

        engines = sorted({self._council.seat(name, run.header.cast) for name in table.present()})
        stand_ins = await self._admission.stand_ins(run, engines, wait)
        with self._admission.place([name for name in engines if name not in stand_ins]):
            deadline = time.time() + self._council.turn_deadline_s
            opening = Opening(
                deadline=deadline, owner=self._replica, once=once, stand_ins=stand_ins
            )
            change = Change(inputs=[OpenTurn(turn=number)], opening=opening)
            self._requested.append(run.id)
            try:
                opened = await self._writer.submit(run, lambda _: change)
                return await self._finish(opened.run, opening, resumed=False)
            except Refusal:
                if once is None:
                    raise
            finally:
                self._requested.remove(run.id)
        # Another request opened the turn first, and it may be this very one, repeated.
        return await self.play(await self._store.load(run.id), number - 1, wait, once)

    async def finish_if_overdue(self, run: Run) -> Run:
        if run.opening and time.time() >= run.opening.deadline:
            await self._finish(run, run.opening, resumed=True)
            return await self._store.load(run.id)
        return run

    async def adopt(self, run: Run) -> None:
        """Takes over, in the background, an open turn that is overdue or has lost its request."""
        opening = run.opening
        if opening and (time.time() >= opening.deadline or not await self._is_owned(run, opening)):
            self._task(run, opening, resumed=True)

    async def drain(self) -> None:
        await asyncio.gather(*self._finishing.values(), return_exceptions=True)

    async def _join(self, run: Run, opening: Opening, once: Once | None) -> bytes:
        if once and opening.once and once.key == opening.once.key:
            check_repeat(once.body, opening.once.body)
            return await self._finish(run, opening, resumed=True)
        has_rival = await self._is_owned(run, opening)
        answer = await self._finish(run, opening, resumed=True)
        if has_rival:
            played = run.state.snapshot.turn + 1
            raise Refusal(f"turn: another request played turn {played}; read the run again")
        if once:
            view = PatronView.model_validate_json(answer)
            await self._writer.submit(run, lambda _: Change(), lambda _: view, once)
        return answer

    async def _finish(self, run: Run, opening: Opening, *, resumed: bool) -> bytes:
        # Shielded, because a player who goes away must not leave the turn open.
        return await asyncio.shield(self._task(run, opening, resumed=resumed))

    def _task(self, run: Run, opening: Opening, *, resumed: bool) -> asyncio.Task[bytes]:
        key = (run.id, run.state.snapshot.turn)

        def forget(task: asyncio.Task[bytes]) -> None:
            del self._finishing[key]
            if not task.cancelled() and (error := task.exception()):
                log.warning("turn %d of %s is still open: %r", key[1] + 1, run.id, error)

        if key not in self._finishing:
            self._finishing[key] = asyncio.create_task(self._close(run, opening, resumed))
            self._finishing[key].add_done_callback(forget)
        return self._finishing[key]

    async def _close(self, run: Run, opening: Opening, resumed: bool) -> bytes:
        started, number = time.monotonic(), run.state.snapshot.turn + 1
        views = creature_views(run.state)
        traces = await decisions.gather(
            self._dispatcher, self._council, run, opening, views, resumed=resumed
        )

        def plan(latest: Run) -> Change:
            if latest.state.snapshot.turn >= number:
                raise _Closed(latest)
            return decisions.closing(number, creature_views(latest.state), traces)

        try:
            closed = await self._writer.submit(run, plan, view_of, opening.once)
        except _Closed as elsewhere:
            return view_of(elsewhere.run).model_dump_json().encode()
        metrics.TURN_SECONDS.observe(time.monotonic() - started)
        return closed.answer

    async def _is_owned(self, run: Run, opening: Opening) -> bool:
        """Whether the request that opened the turn is still there to finish it."""
        if opening.owner == self._replica:
            return run.id in self._requested or self._store.newest(run).opening != opening
        try:
            subject = f"{subjects.ALIVE}.{opening.owner}"
            return bool((await self._bus.client.request(subject, run.id.encode(), 1)).data)
        except BUS_ERRORS:
            return False

    async def _on_alive(self, message: Msg) -> None:
        await message.respond(b"yes" if message.data.decode() in self._requested else b"")


class _Closed(Exception):
    """Another replica closed the turn first."""

    def __init__(self, run: Run) -> None:
        self.run = run
