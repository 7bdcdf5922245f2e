"""Knows whether an engine is ready, asleep, waking or down, without polling it while idle."""

import asyncio
import time

from ttwcore.contracts.chat import Completion, Message, Question
from ttwcore.contracts.jobs import EngineState
from ttwcore.engines.client import ChatClient, EngineError, Fault
from ttwcore.engines.council import Engine

PROBE_S = 10
MAX_PAUSE_S = 5
_FAULTS_OF_THE_SERVER = (Fault.UNREACHABLE, Fault.UNAUTHORISED, Fault.NO_MODEL)
_WARM_UP = Question(messages=(Message(role="user", content="Hello."),), max_tokens=1)


class WatchedModel:
    """A Model that learns the engine's state from the calls that pass through it."""

    def __init__(self, client: ChatClient, engine: Engine) -> None:
        self.name, self.profile = client.name, client.profile
        self.reason: str | None = None
        self.changed = asyncio.Event()
        self._client, self._engine = client, engine
        self._state = EngineState.ASLEEP
        self._answered = 0.0
        self._waking: asyncio.Task[None] | None = None

    @property
    def state(self) -> EngineState:
        idle_s, sleeps_after_s = time.monotonic() - self._answered, self._engine.sleeps_after_s
        if self._state == EngineState.READY and sleeps_after_s and idle_s > sleeps_after_s:
            return EngineState.ASLEEP
        return self._state

    async def complete(self, question: Question, timeout_s: float) -> Completion:
        try:
            completion = await self._client.complete(question, timeout_s)
        except EngineError as error:
            if self._is_starting(error):
                self._start_waking()
            elif error.fault in _FAULTS_OF_THE_SERVER:
                self._become(EngineState.DOWN, str(error))
            raise
        self._become(EngineState.READY)
        return completion

    def wake(self) -> None:
        if self.state != EngineState.READY:
            self._start_waking()

    def close(self) -> None:
        if self._waking:
            self._waking.cancel()

    def _start_waking(self) -> None:
        if self._waking is None or self._waking.done():
            self._become(EngineState.WAKING)
            self._waking = asyncio.create_task(self._wait_for_engine())

    def _become(self, state: EngineState, reason: str | None = None) -> None:
        if (state, reason) != (self.state, self.reason):
            self.changed.set()
        self._state, self.reason = state, reason
        if state == EngineState.READY:
            self._answered = time.monotonic()

    def _is_starting(self, error: EngineError) -> bool:
        """A local engine is absent until `ttw up` has fetched and loaded it."""
        if self._engine.local and error.fault in (Fault.UNREACHABLE, Fault.NO_MODEL):
            return True
        return error.fault == Fault.WAKING

    async def _wait_for_engine(self) -> None:
        give_up, pause = time.monotonic() + self._engine.wake_timeout_s, 0.1
        while (left := give_up - time.monotonic()) > 0:
            try:
                if self._engine.local:
                    # A listed model is not yet a loaded one.
                    await self._client.complete(_WARM_UP, left)
                else:
                    await self._client.models(min(PROBE_S, left))
            except EngineError as error:
                queued = error.fault == Fault.TIMEOUT and self._engine.sleeps_after_s
                if self._is_starting(error) or queued:
                    await asyncio.sleep(min(pause, left))
                    pause = min(2 * pause, 1 if self._engine.local else MAX_PAUSE_S)
                    continue
                if error.fault in (Fault.UNREACHABLE, Fault.UNAUTHORISED, Fault.TIMEOUT):
                    self._become(EngineState.DOWN, str(error))
                    return
            # A server that answers at all is awake, even if it lists no models.
            self._become(EngineState.READY)
            return
        waited = f"the engine did not wake within {self._engine.wake_timeout_s:g} s"
        self._become(EngineState.DOWN, waited)
