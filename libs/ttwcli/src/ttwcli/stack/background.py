"""A stack for the length of one command."""

import contextlib
import os
import subprocess
import sys
import time
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

from ttwcli.stack.child import StackFault
from ttwcli.stack.folders import DataDir
from ttwcli.stack.plan import make_plan
from ttwcli.stack.services import SERVICES
from ttwcli.stack.stackfile import NoStack, StackFile, read_stack
from ttwcore.contracts.chat import INSTINCT

# Or work that was interrupted would be queued for instinct, and the next start would do it so.
_AT_REST = {"TTW_SWEEP": "false", "TTW_FORGE_URL": "", "TTW_FORGE_REPO": "", "TTW_FORGE_TOKEN": ""}


def stack_to_read(data_dir: Path, *also: str) -> contextlib.AbstractContextManager[StackFile]:
    """The stack that runs in the folder; else its API and `also`, with no model and no work."""
    idle = [name for name in SERVICES if name not in ("orchestrator", "console", *also)]
    return running_stack(data_dir, INSTINCT, without=idle, env=_AT_REST)


@contextlib.contextmanager
def running_stack(
    data_dir: Path | None,
    council: str | None = None,
    *,
    forge: bool = False,
    without: Sequence[str] = (),
    env: Mapping[str, str] | None = None,
) -> Iterator[StackFile]:
    """The stack that runs in the folder, as it is; else a new one, stopped afterwards.

    A new one has no console, and is handed over once its local models are loaded.
    """
    folder = DataDir.of(data_dir)
    while folder.is_claimed():
        try:
            found = read_stack(folder.root)
        except NoStack:
            continue
        yield found
        return
    # Checked here too, so that the caller gets the fault and not an exit status.
    make_plan(council, folder.root, None, without, forge)
    flags = [f"--data-dir={folder.root}", f"--parent={os.getpid()}", "--quiet", "--free-ports"]
    flags += [f"--without={name}" for name in ("console", *without)]
    flags += [f"--council={council}"] if council else []
    flags += ["--forge"] if forge else []
    process = subprocess.Popen(
        [sys.executable, "-P", "-m", "ttwcli", "up", *flags],
        stdin=subprocess.DEVNULL,
        stdout=subprocess.DEVNULL,
        env={**os.environ, **(env or {})},
        start_new_session=True,
    )
    try:
        yield _loaded(process, folder)
    finally:
        process.terminate()
        try:
            process.wait()
        except KeyboardInterrupt:
            process.terminate()
            process.wait()
            raise


def _loaded(process: subprocess.Popen[bytes], folder: DataDir) -> StackFile:
    while process.poll() is None:
        with contextlib.suppress(FileNotFoundError, ValueError):
            info = StackFile.model_validate_json(folder.stack_file.read_bytes())
            if info.pid == process.pid and info.models == "failed":
                raise StackFault(f"{info.models_fault}\nTTW_DUMMY=1 plays with no model")
            if info.pid == process.pid and info.models != "loading":
                return info
        time.sleep(0.05)
    raise StackFault("the stack did not start, for the reason above")
