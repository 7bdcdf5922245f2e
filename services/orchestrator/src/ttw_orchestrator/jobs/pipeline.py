"""The one life cycle of every job: send what is owed, collect the replies, apply them.

Nothing is kept here but which rounds are in flight. After a crash, `advance` on any replica finds
the same rounds, and their jobs have the same ids, so stored replies are used and not made again.
"""

import asyncio
import contextlib
import logging
import secrets
import time
from collections.abc import Mapping
from typing import Any

from ttw_orchestrator import metrics
from ttw_orchestrator.errors import NoSuchRun
from ttw_orchestrator.jobs.ahead import ThinkAhead
from ttw_orchestrator.jobs.closing import closing
from ttw_orchestrator.jobs.deliveries import Deliveries
from ttw_orchestrator.jobs.dispatcher import Dispatcher
from ttw_orchestrator.jobs.handlers.base import JobHandler, TextsLost
from ttw_orchestrator.jobs.owed import JobTask, Round, allowance, curation_round, owed, turn_round
from ttw_orchestrator.jobs.shares import QueueShares
from ttw_orchestrator.storage.in_turn import in_turn
from ttw_orchestrator.storage.records import Change, Once, Opening, Run, merged
from ttw_orchestrator.storage.repository import RunRepository
from ttw_orchestrator.storage.writer import Answer, Committed, Plan, RunWriter, advanced
from ttwcore.contracts.base import Refusal
from ttwcore.contracts.jobs import Job
from ttwcore.engines.council import Council

log = logging.getLogger(__name__)

Flight = asyncio.Task[Committed]


class JobPipeline:
    def __init__(
        self,
        council: Council,
        runs: RunRepository,
        writer: RunWriter,
        dispatcher: Dispatcher,
        handlers: Mapping[type[JobTask], JobHandler[Any, Any]],
        shares: QueueShares,
        ahead: ThinkAhead | None = None,
    ) -> None:
        self._shares, self._ahead = shares, ahead
        self._council, self._runs, self._writer = council, runs, writer
        self._dispatcher, self._handlers = dispatcher, handlers
        self._deliveries = Deliveries(writer)
        self._flights: dict[tuple[str, str], tuple[Round, Flight]] = {}

    async def submit(
        self, run: Run, plan: Plan, answer: Answer, once: Once | None, *, heavy: bool = False
    ) -> Committed:
        """Commits a player's command, and sends the jobs that follow from it."""
        done = await self._writer.submit(run, plan, answer, once, heavy=heavy)
        self.advance(done.run)
        return done

    def advance(self, run: Run) -> bool:
        """Starts what is owed and not in flight, up to the run's share. False: nothing is owed."""
        run = self._runs.newest(run)
        if self._ahead:
            self._ahead.follow(run)
        life, is_story = run.life, run.state.setup.terms
        flying = 0 if is_story else sum(key[0] == life for key in self._flights)
        rounds = owed(run, self._council, flying)
        for one in rounds:
            if (run.life, one.name) not in self._flights and self._shares.take(run, one):
                self._start(run, one)
        return bool(rounds)

    async def finish_turn(self, run: Run, opening: Opening, *, resumed: bool = True) -> bytes:
        """Waits for the open turn to close, and gives the Patron's view of it as JSON.

        Only the request that has just opened the turn knows that no reply is stored yet.
        """
        if self._ahead:
            self._ahead.follow(run)
        flight = self._start(run, turn_round(run, opening, self._council), resumed)
        # Shielded, because a player who goes away must not leave the turn open.
        return (await asyncio.shield(flight)).answer

    async def finish_curations(self, run: Run) -> Run:
        """Between a story's turns, waits for what its board has asked of the curator."""
        between_turns = run.state.setup.terms and not run.opening
        if between_turns and (curations := curation_round(run, self._council)).tasks:
            with contextlib.suppress(Refusal):
                await asyncio.shield(self._start(run, curations))
        return self._runs.newest(run)

    async def ask(self, run: Run, round_: Round) -> Change:
        """The results of a round that its caller commits."""
        self._writer.check_room(run)
        return await self._collect(run, round_)

    def rounds_of_others(self, run: Run) -> list[Round]:
        return [one for (life, _), (one, _) in self._flights.items() if life != run.life]

    async def drain(self) -> None:
        """Waits for the open turns. The next sweep, on any replica, picks up the other rounds."""
        turns = [flight for one, flight in self._flights.values() if one.opening]
        await asyncio.gather(*turns, return_exceptions=True)

    def cancel(self) -> None:
        for _, flight in self._flights.values():
            flight.cancel()

    def _start(self, run: Run, round_: Round, resumed: bool = True) -> Flight:
        key = (run.life, round_.name)
        if key not in self._flights:
            flight = asyncio.create_task(self._see_through(run, round_, resumed))
            flight.add_done_callback(lambda _: _report(run, round_, flight))
            self._flights[key] = (round_, flight)
        return self._flights[key][1]

    async def _see_through(self, run: Run, round_: Round, resumed: bool) -> Committed:
        try:
            started = time.monotonic()
            try:
                results = await self._collect(run, round_, resumed)
            finally:
                self._shares.give_back(run, round_)
            if not run.state.setup.terms:
                self.advance(run)  # Its next job need not wait for this commit.
                done = await self._deliveries.commit(run, results)
            elif round_.opening:
                done = await self._close_turn(run, round_.opening, results, started)
            elif results.narration:
                done = Committed(await self._writer.add_narration(run, results), b"")
            else:
                done = await self._writer.submit(run, lambda _: results)
        finally:
            del self._flights[run.life, round_.name]
        self.advance(done.run)
        return done

    async def _collect(self, run: Run, round_: Round, resumed: bool = True) -> Change:
        """The results of the round's tasks in their own order, whichever came back first."""
        deadline, share = round_.deadline(time.time()), allowance(self._council, run, round_)

        async def answered(task: JobTask, name: str) -> Change:
            handler, reply = self._handlers[type(task)], None
            if task.skip is None:
                bare = Job(id=f"{run.life}:{name}", run=run.id, deadline=deadline, allowance=share)
                async with self._shares.turn_of(run, task):
                    queue, job = await handler.request(run, task, bare)
                    kind = handler.reply_type
                    reply = await self._dispatcher.ask(queue, job, kind, resumed=resumed)
            return await handler.result(run, task, reply)

        async def result_of(task: JobTask) -> Change:
            with contextlib.suppress(TextsLost):
                return await answered(task, task.name)
            try:
                # Under its own id, the job would get the same stored reply.
                return await answered(task, f"{task.name}:{secrets.token_hex(4)}")
            except TextsLost as again:
                return again.failure

        return merged(await asyncio.gather(*map(result_of, round_.tasks)))

    async def _close_turn(
        self, run: Run, opening: Opening, results: Change, started: float
    ) -> Committed:
        curated = Change()
        if run.state.snapshot.board.hexes:
            # Without the curations that the close calls for, a hex that unlocks now would take a
            # second turn to enter.
            closed, _ = await in_turn(run, advanced, run, closing(run, results))
            curated = await self._collect(closed, curation_round(closed, self._council))

        def plan(latest: Run) -> Change:
            if latest.state.snapshot.turn > run.state.snapshot.turn:
                raise _ClosedElsewhere(latest)
            return merged([closing(latest, results), curated])

        try:
            done = await self._writer.submit(run, plan, Run.view, opening.once)
        except _ClosedElsewhere as elsewhere:
            return Committed(elsewhere.run, elsewhere.run.view().model_dump_json().encode())
        metrics.TURN_SECONDS.observe(time.monotonic() - started)
        return done


class _ClosedElsewhere(Exception):
    """Another replica closed the turn first."""

    def __init__(self, run: Run) -> None:
        self.run = run


def _report(run: Run, round_: Round, flight: Flight) -> None:
    error = None if flight.cancelled() else flight.exception()
    if isinstance(error, Refusal | NoSuchRun):
        log.info("%s of %s is stale, or another replica applied it first", round_.name, run.id)
    elif error:
        log.error(
            "%s of %s is still owed, and will be resumed", round_.name, run.id, exc_info=error
        )
