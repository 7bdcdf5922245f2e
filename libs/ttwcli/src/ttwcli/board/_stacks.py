"""Finds the stack that a board is worked on, and brings the user's own model to it."""

import contextlib
import os
from collections.abc import Callable, Iterator
from pathlib import Path

from ttwcli.board._options import BoardOptions
from ttwcli.board.pauses import Say
from ttwcli.board.results import Results
from ttwcli.stack.background import stack_to_read
from ttwcli.stack.folders import DataDir
from ttwcli.stack.services import SERVICES, WORKER, Wiring
from ttwcli.stack.stackfile import NoStack, StackFile, read_stack
from ttwcli.stack.supervisor import Supervisor
from ttwcore.client import ApiError, Client, NotFound
from ttwcore.contracts.base import text_ref
from ttwcore.contracts.board import Stage
from ttwcore.engines.council import Council, Engine

LONGEST_JOB_S = 6 * 3600


def home_of(results: Results) -> DataDir:
    """Where the earlier run is kept, or else the board's own stack."""
    return DataDir.of(results.progress.data_dir or results.private / "stack")


def stack_folder(options: BoardOptions, results: Results) -> DataDir:
    """The one that is named or holds the earlier work, a running one, or one of this board's."""
    usual, home = DataDir.of(options.data_dir), home_of(results)
    if options.data_dir or os.environ.get("TTW_DATA_DIR"):
        return usual
    if options.mirror and _has_a_forge(usual) and not _has_a_forge(home):
        return usual
    return usual if usual.is_claimed() and not results.progress.run else home


def remember(folder: DataDir, results: Results) -> None:
    """The board's own stack is not named, so that it moves with its folder."""
    is_own = folder.root.is_relative_to(results.private.resolve())
    results.progress.data_dir = None if is_own else folder.root
    results.save_progress()


def _has_a_forge(folder: DataDir) -> bool:
    try:
        return read_stack(folder.root).forge is not None
    except NoStack:
        return False


def bring_run(client: Client, folder: DataDir, results: Results, say: Say) -> None:
    """Copies the earlier run from the stack that holds it, if that is another one."""
    progress, home = results.progress, home_of(results)
    if progress.run is None or home == folder or not home.root.is_dir():
        return
    with contextlib.suppress(NotFound):
        client.board(progress.run, texts=False)
        return
    with (
        stack_to_read(home.root) as stack,
        Client(stack.api, stack.operator_token) as earlier,
        contextlib.suppress(NotFound),
    ):
        copy = client.import_run(earlier.export_run(progress.run))
        progress.run, progress.token, progress.mirrored = copy.id, copy.token, False
        remember(folder, results)
        say(f"The earlier work was copied here from the stack in {home.root}.")


def council_file(name: str, engine: Engine, results: Results) -> Path:
    # The flag is more specific than the variable.
    os.environ.pop("TTW_DUMMY", None)
    path = results.private / "council.yaml"
    path.write_text(_council(name, engine).model_dump_json(exclude_unset=True, indent=2), "utf-8")
    return path


def _council(name: str, engine: Engine) -> Council:
    return Council(engines={name: engine}, work_deadline_s=LONGEST_JOB_S)


@contextlib.contextmanager
def lent_worker(
    stack: StackFile, client: Client, run: str, engine: Engine, results: Results
) -> Iterator[Callable[[], None]]:
    """Has a stack that is already running send this run's work to the user's model.

    The worker is this command's own process, so the stack never learns the address or the key.
    What is yielded restarts the worker if it has died.
    """
    name = f"own-{text_ref(run)[:8]}"
    variables = {
        "TTW_NATS_URL": stack.servers["nats"],
        "TTW_SERVICE_TOKEN": stack.service_token,
        "TTW_API_URL": stack.api,
        "TTW_COUNCIL": str(council_file(name, engine, results).resolve()),
    }
    wiring = Wiring(_council(name, engine), variables, "127.0.0.1", {})
    with Supervisor(DataDir.of(results.private / "worker")) as supervisor:
        supervisor.start(wiring.command(SERVICES[WORKER], name))
        client.seat_guest(run, name)
        try:
            yield supervisor.tick
        finally:
            with contextlib.suppress(ApiError):
                # Or the stack's own model would finish, unasked, what was begun on this one.
                for node in client.board(run, texts=False).nodes.values():
                    if node.unit and node.stage is Stage.WORKING:
                        client.release(run, node.unit)
                client.seat_guest(run, None)
