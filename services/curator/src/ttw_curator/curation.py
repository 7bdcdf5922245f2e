"""Answers a curation job. It sees one source, one task and the decisions upstream."""

import asyncio

from ttw_curator.encoding import EncoderSupply
from ttwcore.contracts.board_jobs import BoardJob, BoardReply, CurationBrief
from ttwcore.documents import refs_of, unpack
from ttwcore.engines.client import Model
from ttwcore.mesh.board_jobs import GONE, calls_for, read_brief, stored_reply, work_kit
from ttwcore.mesh.internal import InternalApi, RunGone
from ttwcore.minds.work.curation import rate
from ttwcore.minds.work.curator import second_opinion, selection


class CurationWork:
    def __init__(
        self,
        api: InternalApi,
        engine: str,
        model: Model | None,
        encoders: EncoderSupply | None = None,
    ) -> None:
        """Without `encoders` it ranks by words."""
        self._encoders = encoders
        self._api, self._engine, self._model = api, engine, model
        self._kit = work_kit()

    async def answer(self, job: BoardJob) -> BoardReply:
        try:
            return await self._curate(job)
        except RunGone:
            return GONE

    async def _curate(self, job: BoardJob) -> BoardReply:
        brief = await read_brief(self._api, job, CurationBrief)
        texts = await self._api.texts(job.run, refs_of(brief.packets))
        calls = calls_for("curator", "curator", brief.turn, self._engine, self._model, job)
        # In threads, so that a large source does not hold up the heartbeats.
        passages = await asyncio.to_thread(unpack, brief.packets, texts)
        lexicon = self._kit.lexicon
        encoder, notes = await self._encoders.by(job.deadline) if self._encoders else (None, [])
        ratings = await asyncio.to_thread(
            rate, passages, brief.task, brief.decisions, lexicon, encoder
        )
        if brief.ask_model and self._model:
            notes += await second_opinion(ratings, brief.task, calls, self._kit.prompts)
        made: dict[str, str] = {}
        result = await asyncio.to_thread(
            selection, brief, ratings, notes, calls, made, by_meaning=encoder is not None
        )
        return await stored_reply(self._api, job, result, calls, made)
