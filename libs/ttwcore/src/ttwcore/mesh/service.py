"""The life cycle of a service: settings, telemetry, an event loop, and a drain on SIGTERM."""

import asyncio
import contextlib
import gc
import os
import signal
import sys
from collections.abc import Callable, Coroutine
from pathlib import Path
from typing import Any, TypeVar

import uvloop

from ttwcore.contracts.base import BadInput
from ttwcore.mesh import telemetry
from ttwcore.mesh.settings import Settings

S = TypeVar("S", bound=Settings)
YOUNG_OBJECTS = 20_000
_SWITCH_S = 0.0002
"""The loop waits this long for a busy thread each time that it wakes. Python's own is 5 ms."""
_NICENESS = 8
MISCONFIGURED = 78
"""The exit status of a service whose settings are wrong, so that a restart cannot help."""


def spare_the_collector() -> None:
    """What is imported lives for good, and a turn makes thousands of short-lived objects."""
    gc.freeze()
    # The middle generation is kept small, since nothing else runs while it is collected.
    gc.set_threshold(YOUNG_OBJECTS, 0, 60)


def _give_way() -> None:
    os.nice(_NICENESS)
    # Linux may share the cores out by session first, and `ttw up` gives each service its own.
    if os.getsid(0) == os.getpid():
        with contextlib.suppress(OSError):
            Path("/proc/self/autogroup").write_text(str(_NICENESS))


def run_service(
    name: str,
    kind: type[S],
    serve: Callable[[S, asyncio.Event], Coroutine[Any, Any, None]],
    *,
    gives_way: bool = False,
) -> None:
    """Runs `serve(settings, stop)`. The first signal sets `stop`; a second ends it at once.

    One that `gives_way` has a lower priority, so that its long work does not slow the turns.
    """

    async def main(settings: S) -> None:
        stop = asyncio.Event()
        serving = asyncio.create_task(serve(settings, stop))

        def on_signal() -> None:
            if stop.is_set():
                serving.cancel()
            stop.set()

        for number in (signal.SIGTERM, signal.SIGINT):
            asyncio.get_running_loop().add_signal_handler(number, on_signal)
        await serving

    try:
        settings = kind.read()
        if gives_way:
            _give_way()
        telemetry.start(name, settings.log_level)
        spare_the_collector()
        sys.setswitchinterval(_SWITCH_S)
        uvloop.run(main(settings))
    except BadInput as error:
        print(f"{name}: {error}", file=sys.stderr)
        sys.exit(MISCONFIGURED)
    except asyncio.CancelledError:
        sys.exit(1)
