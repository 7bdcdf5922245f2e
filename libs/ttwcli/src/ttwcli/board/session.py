"""`ttw board run`: finds a stack, finds or makes the run, works it, and reports."""

import contextlib
import shlex
from collections.abc import Callable
from pathlib import Path

from filelock import FileLock, Timeout

from ttwcli.board import _stacks
from ttwcli.board._checks import BuildChecks, allowed_checks, has_failed
from ttwcli.board._options import (
    BoardOptions,
    check_places,
    decisions_of,
    names_of_options,
    own_engine,
    pairs_of,
)
from ttwcli.board._project import new_plan, open_run
from ttwcli.board.loader import LoadedBoard
from ttwcli.board.mirror_wait import mirror_fault
from ttwcli.board.pauses import ask, leave_decisions, take_default
from ttwcli.board.results import INDEX, Results, standing
from ttwcli.board.scheduler import NodeScheduler, once_there_is_room, tally
from ttwcli.board.starter import load_aloud
from ttwcli.runs.operator import console_link
from ttwcli.stack.background import running_stack, stack_to_read
from ttwcli.stack.stackfile import StackFile
from ttwcore.client import Client
from ttwcore.contracts.api import Created
from ttwcore.contracts.base import Refusal, plain_line
from ttwcore.contracts.board import BoardView
from ttwcore.contracts.chat import CAUSE

__all__ = ["BoardOptions", "own_engine", "run_board", "say", "work_run"]

# Long enough for the stack to restart a service that has died.
PATIENCE_S = 60
RECENT_COMMITS = 20


def say(line: str) -> None:
    """Text from models and files reaches the terminal without its control characters."""
    print(plain_line(line, 2000), flush=True)


def run_board(file: Path, options: BoardOptions) -> bool:
    """Whether no node or check failed, no question went unanswered, and any mirror caught up."""
    loaded = load_aloud(file)
    check_places(loaded, file, options.out)
    decisions_of(options, loaded)
    pairs_of("--redo", options.redo, loaded)
    results = Results(options.out, say)
    try:
        lock = FileLock(results.private / "lock").acquire(timeout=0)
    except Timeout as error:
        raise Refusal(f"another `ttw board run` is writing to {options.out}") from error
    with lock:
        if options.plan:
            _show_plan(loaded, options, results)
            return True
        try:
            asks = options.checks
            checks = allowed_checks(loaded.graph, results, options.yes, say) if asks else {}
        except EOFError:
            say("")
            say("Nobody answered. Add --yes to run the checks, or --no-checks to build without.")
            return False
        return _on_a_stack(loaded, options, results, checks)


def _show_plan(loaded: LoadedBoard, options: BoardOptions, results: Results) -> None:
    """It needs no model, and before the first run no stack."""
    home = _stacks.home_of(results).root
    if options.fresh or not (results.progress.run and home.is_dir()):
        say(new_plan(loaded))
        return
    with stack_to_read(home) as stack, Client(stack.api, stack.operator_token) as client:
        open_run(client, loaded, options, results, say)


def _on_a_stack(
    loaded: LoadedBoard, options: BoardOptions, results: Results, checks: dict[str, str]
) -> bool:
    folder, engine, council = _stacks.stack_folder(options, results), options.engine, None
    if is_temporary := not folder.is_claimed():
        say("Starting a stack for this board.")
        council = str(_stacks.council_file("own", engine, results)) if engine else None
    without = ["narrator"] if options.mirror else ["narrator", "wiki-sync"]
    with (
        running_stack(folder.root, council, forge=options.mirror, without=without) as stack,
        Client(stack.api, stack.operator_token, patience_s=PATIENCE_S, timeout_s=120) as client,
        contextlib.ExitStack() as lent,
    ):
        if options.mirror and stack.forge is None:
            raise Refusal("--mirror: the running stack has no forge; start it with ttw up --forge")
        if not options.fresh:
            _stacks.bring_run(client, folder, results, say)
        if (run := open_run(client, loaded, options, results, say)) is None:
            return True
        _stacks.remember(folder, results)
        if link := console_link(stack, Created(id=run, token=results.progress.token)):
            say(f"In the console: {link}")
        if options.mirror and stack.forge:
            say(f"Mirroring to {stack.forge.url}/{stack.forge.repo}")
        tend = None
        if engine and not is_temporary:
            tend = lent.enter_context(_stacks.lent_worker(stack, client, run, engine, results))
        else:
            client.seat_guest(run, None)
        sound = work_run(client, run, loaded, options, results, checks, tend)
        lent.close()
        if is_temporary:
            _say_how_to_reopen(stack, folder.root)
        if options.mirror and (fault := mirror_fault(stack, run)):
            say(f"The mirror is behind: {fault}. Mend any cause, and run this again.")
            return False
        return sound


def work_run(
    client: Client,
    run: str,
    loaded: LoadedBoard,
    options: BoardOptions,
    results: Results,
    checks: dict[str, str],
    tend: Callable[[], None] | None = None,
) -> bool:
    """Steers the run as the flags say, and works it until nothing is left that can be done."""
    for name, option in decisions_of(options, loaded):
        once_there_is_room(client.decide_again, run, name, option, write_in=True)
        if option.casefold() not in map(str.casefold, names_of_options(loaded, name)):
            say(f"{name}: {option} is written in, so every listed option is rejected.")
    for name, feedback in pairs_of("--redo", options.redo, loaded):
        once_there_is_room(client.redo, run, name, feedback)
    key = options.engine.api_key_env if options.engine else None
    checking = BuildChecks(client, run, results, checks, say, options.check_timeout_s, (key or "",))
    answer = take_default if options.yes else leave_decisions if options.follow else ask
    scheduler = NodeScheduler(client, run, results, answer, say, checking, list(loaded.graph.units))
    scheduler.follows, scheduler.while_waiting = options.follow, tend or scheduler.while_waiting
    try:
        view = scheduler.work()
    except EOFError:
        say("")
        say("A pause is waiting. Run this again to answer it, or add --yes for the defaults.")
        return False
    except KeyboardInterrupt:
        if not options.follow:
            raise
        scheduler.write_results(view := scheduler.look())
    if not (sound := _report(view, scheduler)):
        _say_causes(client, run)
    return sound


def _say_how_to_reopen(stack: StackFile, folder: Path) -> None:
    forge = ["--forge"] if stack.pids("forge") else []
    again = shlex.join(["ttw", "up", *forge, "--data-dir", str(folder)])
    if forge:
        say(f"This forge stops with the command. To open it, with its login: {again}")
    else:
        say(f"For a link to the console, start `{again}` and run this again.")


def _say_causes(client: Client, run: str) -> None:
    """A node's failure is a plain sentence. The server's own words are only in the traces."""
    reasons = (row.reason or "" for row in client.traces(run, last=RECENT_COMMITS))
    for reason in dict.fromkeys(reason for reason in reasons if CAUSE in reason):
        say(f"A call failed: {reason}")


def _report(view: BoardView, scheduler: NodeScheduler) -> bool:
    worked = sum(view.nodes[name].done for name in view.nodes.keys() & scheduler.worked)
    say(
        f"{tally(view)}, {worked} "
        f"of them just now. The results are in {scheduler.results.folder / INDEX}"
    )
    nodes = view.nodes
    if any(node.instinct for node in nodes.values()):
        say("Work on instinct only quotes the sources. For a model: --url URL --model NAME --fresh")
    built = (name for name, node in nodes.items() if node.done and node.check)
    if unchecked := [name for name in built if nodes[name].check_passed is None]:
        say(f"Built but not checked: {', '.join(unchecked)}")
    tried = (name for name in sorted(scheduler.set_aside) if name in nodes)
    failed = [name for name in tried if nodes[name].failure or has_failed(nodes[name])]
    for name in failed:
        say(f"{name}: {standing(nodes[name])}")
    if failed or not all(node.done for node in nodes.values()):
        say("Run this again to go on.")
    return not failed
