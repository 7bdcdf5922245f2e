"""Answers a market job: one decision for each creature on this engine."""

import asyncio
import time

from ttwcore.contracts.creature import MarketJob, MarketReply
from ttwcore.engines import mind
from ttwcore.engines.client import Model

# Left for the reply to be stored and collected, so that a fallback carries its true reason.
REPLY_MARGIN_S = 0.5


class MarketWork:
    def __init__(self, engine: str, model: Model | None) -> None:
        self._engine = engine
        self._model = model
        self.job_s = 0.0

    async def answer(self, job: MarketJob) -> MarketReply:
        if self._model is None:
            return MarketReply(traces=tuple(mind.by_instinct(v, self._engine) for v in job.views))
        started = time.time()
        deadline = job.deadline - min(REPLY_MARGIN_S, (job.deadline - started) / 5)
        # Sent together, so that the server can batch them.
        traces = await asyncio.gather(
            *(mind.by_model(view, self._engine, self._model, deadline) for view in job.views)
        )
        took = time.time() - started
        self.job_s = (3 * self.job_s + took) / 4 if self.job_s else took
        return MarketReply(traces=tuple(traces))
