"""What the worker and the curator both need for a board job: its texts, a model, and a reply."""

import time
from functools import cache
from typing import Literal, TypeVar

from pydantic import BaseModel

from ttwcore.contracts.board_jobs import TRACES, BoardJob, BoardReply, Failure, Selection, Work
from ttwcore.contracts.chat import INSTINCT, Completion, Profile, Question
from ttwcore.documents import keep
from ttwcore.engines.client import EngineError, Model
from ttwcore.engines.mind import complete
from ttwcore.mesh.internal import InternalApi
from ttwcore.minds.work.calls import Ask, CallFailed, Calls
from ttwcore.minds.work.kit import Kit
from ttwcore.shipped import data_document

B = TypeVar("B", bound=BaseModel)
REPLY_MARGIN_S = 1.0
"""A call gives up this long before the deadline, so that the reason still arrives in time."""
GONE = BoardReply(result=Failure(reason="the run was deleted"))


@cache
def work_kit() -> Kit:
    parts = {name: data_document("prompts", "work", f"{name}.yaml") for name in Kit.model_fields}
    return Kit.model_validate({name: part.plain() for name, part in parts.items()})


async def read_brief(api: InternalApi, job: BoardJob, kind: type[B]) -> B:
    return kind.model_validate_json((await api.texts(job.run, [job.brief]))[job.brief])


def asking(model: Model, deadline: float) -> Ask:
    last_moment = deadline - min(REPLY_MARGIN_S, (deadline - time.time()) / 5)

    async def ask(question: Question) -> Completion:
        try:
            return await complete(model, question, last_moment)
        except EngineError as error:
            raise CallFailed(str(error)) from error

    return ask


def calls_for(
    role: Literal["unit", "curator"],
    actor: str,
    turn: int,
    engine: str,
    model: Model | None,
    job: BoardJob,
) -> Calls:
    if model is None:
        return Calls(role, actor, turn, engine, INSTINCT, Profile(), None)
    ask = asking(model, job.deadline)
    calls = Calls(role, actor, turn, engine, model.name, model.profile, ask)
    calls.latest_profile, calls.allowance = lambda: model.profile, job.allowance
    return calls


async def stored_reply(
    api: InternalApi,
    job: BoardJob,
    result: Work | Selection | Failure,
    calls: Calls,
    made: dict[str, str],
) -> BoardReply:
    """Stores what the job made, and its traces, and gives a reply that names them by hash."""
    traces = keep(TRACES.dump_json(calls.traces).decode(), made)
    await api.store_texts(job.run, list(made.values()))
    return BoardReply(result=result, traces=traces)
