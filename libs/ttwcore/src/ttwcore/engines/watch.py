"""Knows whether an engine is ready, asleep, waking or down, without polling it while idle."""

import asyncio
import time
from typing import Any

from ttwcore.contracts.chat import Completion, Message, Profile, Question
from ttwcore.contracts.jobs import EngineState
from ttwcore.engines.client import ChatClient, EngineError, Fault
from ttwcore.engines.council import Engine

PROBE_S = 10
MAX_PAUSE_S = 5
_FAULTS_OF_THE_SERVER = (
    Fault.UNREACHABLE,
    Fault.UNAUTHORISED,
    Fault.NO_MODEL,
    Fault.NO_CREDIT,
    Fault.UNAVAILABLE,
)
_NOT_AWAKE = (Fault.UNREACHABLE, Fault.UNAUTHORISED, Fault.TIMEOUT, Fault.UNAVAILABLE)
_NOT_YET_LOADED = (Fault.UNREACHABLE, Fault.DROPPED, Fault.NO_MODEL, Fault.UNAVAILABLE)
_WARM_UP = Question(messages=(Message(role="user", content="Hello."),), max_tokens=1, allowance=0)


class WatchedModel:
    """A Model that learns the engine's state from the calls that pass through it."""

    def __init__(self, client: ChatClient, engine: Engine) -> None:
        self.name = client.name
        self.answered = 0
        """How many calls have had a completion."""
        self.last_fault: str | None = None
        """Why the latest call failed, until one succeeds."""
        self.reason: str | None = None
        self.changed = asyncio.Event()
        self._client, self._engine = client, engine
        self._state = EngineState.ASLEEP
        self._answered_at = 0.0
        self._reported: tuple[bool, bool, Profile] | None = None
        self._waking: asyncio.Task[None] | None = None

    @property
    def profile(self) -> Profile:
        return self._client.profile

    @property
    def learned(self) -> dict[str, Any]:
        return self._client.learned

    @property
    def state(self) -> EngineState:
        idle_s, sleeps_after_s = time.monotonic() - self._answered_at, self._engine.sleeps_after_s
        if self._state == EngineState.READY and sleeps_after_s and idle_s > sleeps_after_s:
            return EngineState.ASLEEP
        return self._state

    async def complete(self, question: Question, timeout_s: float) -> Completion:
        try:
            completion = await self._client.complete(question, timeout_s)
        except EngineError as error:
            if self._is_starting(error):
                self._start_waking()
                raise
            self._note(str(error))
            if error.fault in _FAULTS_OF_THE_SERVER or self._failed_to_load(error):
                self._become(EngineState.DOWN, str(error))
            raise
        self.answered += 1
        self._note(None)
        self._become(EngineState.READY)
        return completion

    def wake(self) -> None:
        if self.state != EngineState.READY:
            self._start_waking()

    def close(self) -> None:
        if self._waking:
            self._waking.cancel()

    def _note(self, fault: str | None) -> None:
        """The first answer, the first fault and anything learned are reported without delay."""
        if (news := (self.answered > 0, fault is None, self.profile)) != self._reported:
            self.changed.set()
        self.last_fault, self._reported = fault, news

    def _start_waking(self) -> None:
        if self._waking is None or self._waking.done():
            self._become(EngineState.WAKING)
            self._waking = asyncio.create_task(self._wait_for_engine())

    def _become(self, state: EngineState, reason: str | None = None) -> None:
        if (state, reason) != (self.state, self.reason):
            self.changed.set()
        self._state, self.reason = state, reason
        if state == EngineState.READY:
            self._answered_at = time.monotonic()

    def _is_starting(self, error: EngineError) -> bool:
        """A local engine is absent until `ttw up` has fetched and loaded it."""
        if self._engine.local and error.fault in _NOT_YET_LOADED:
            return True
        return error.fault == Fault.WAKING

    def _failed_to_load(self, error: EngineError) -> bool:
        """So our own server says that it could not fetch or open the weights."""
        return self._engine.is_served_here and error.fault == Fault.BAD_GATEWAY

    async def _probe(self, timeout_s: float) -> None:
        if self._engine.local:
            # A listed model is not yet a loaded one.
            await self._client.complete(_WARM_UP, timeout_s)
            return
        try:
            await self._client.models(min(PROBE_S, timeout_s))
        except EngineError as error:
            if error.fault != Fault.UNAUTHORISED:
                raise
            # A key may be good for completions, and not for the list of models.
            await self._client.complete(_WARM_UP, min(PROBE_S, timeout_s))

    async def _wait_for_engine(self) -> None:
        give_up, pause = time.monotonic() + self._engine.wake_timeout_s, 0.1
        while (left := give_up - time.monotonic()) > 0:
            try:
                await self._probe(left)
            except EngineError as error:
                queued = error.fault == Fault.TIMEOUT and self._engine.sleeps_after_s
                if self._is_starting(error) or queued:
                    await asyncio.sleep(min(pause, left))
                    pause = min(2 * pause, 1 if self._engine.local else MAX_PAUSE_S)
                    continue
                if error.fault in _NOT_AWAKE or self._failed_to_load(error):
                    self._become(EngineState.DOWN, str(error))
                    return
            # A server that answers at all is awake, even if it lists no models.
            self._become(EngineState.READY)
            return
        waited = f"the engine did not wake within {self._engine.wake_timeout_s:g} s"
        self._become(EngineState.DOWN, waited)
