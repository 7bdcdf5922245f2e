"""Answers a market job: one decision for each creature on this engine."""

import asyncio
import time

from ttw_creature_worker.foresight import Forethought
from ttw_creature_worker.job_timer import JobTimer
from ttwcore.contracts.creature import MarketJob, MarketReply
from ttwcore.engines import mind
from ttwcore.engines.client import Model

# Left for the reply to be stored and collected, so that a fallback carries its true reason.
REPLY_MARGIN_S = 0.5


def with_a_margin(deadline: float) -> float:
    return deadline - min(REPLY_MARGIN_S, (deadline - time.time()) / 5)


class MarketWork:
    def __init__(
        self, engine: str, model: Model | None, foresight: Forethought | None = None
    ) -> None:
        self._engine = engine
        self._model, self._foresight = model, foresight
        self.timer = JobTimer()

    async def answer(self, job: MarketJob) -> MarketReply:
        if self._model is None:
            return MarketReply(traces=tuple(mind.by_instinct(v, self._engine) for v in job.views))
        deadline = with_a_margin(job.deadline)
        model = self._foresight.for_turn(job) if self._foresight else self._model
        with self.timer.timing():
            # Sent together, so that the server can batch them.
            traces = await asyncio.gather(
                *(
                    mind.by_model(view, self._engine, model, deadline, allowance=job.allowance)
                    for view in job.views
                )
            )
        return MarketReply(traces=tuple(traces))
