"""`ttw board run`: finds a stack, finds or makes the run, works it, and reports."""

import os
import shlex
from dataclasses import dataclass
from pathlib import Path

import orjson
from filelock import FileLock, Timeout
from pydantic import ValidationError

from ttwcli.board.loader import LoadedBoard, load_board
from ttwcli.board.mirror_wait import mirror_fault
from ttwcli.board.pauses import ask, take_default
from ttwcli.board.results import INDEX, NODES, Results, standing
from ttwcli.board.scheduler import NodeScheduler, once_there_is_room
from ttwcli.stack.background import running_stack
from ttwcli.stack.folders import DataDir
from ttwcore.client import Client, NotFound, Unauthorized
from ttwcore.contracts.base import BadInput, Refusal, plain_line, text_ref
from ttwcore.contracts.board import BoardView
from ttwcore.contracts.chat import CAUSE, Profile
from ttwcore.contracts.faults import explain
from ttwcore.engines.council import Council, Engine

LONGEST_JOB_S = 6 * 3600
# Long enough for the stack to restart a service that has died.
PATIENCE_S = 60
RECENT_COMMITS = 20


@dataclass(frozen=True)
class BoardOptions:
    engine: Engine | None
    out: Path
    yes: bool
    decide: list[str]
    redo: list[str]
    fresh: bool
    mirror: bool
    data_dir: Path | None


def say(line: str) -> None:
    """Text from models and files reaches the terminal without its control characters."""
    print(plain_line(line, 2000), flush=True)


def own_engine(url: str | None, model: str | None, key: str | None, context: int) -> Engine | None:
    if not (url or model or key):
        return None
    if not (url and model):
        raise BadInput("--url and --model go together: --url http://127.0.0.1:8000/v1 --model NAME")
    try:
        profile = Profile(context=context, temperature=0.3)
        engine = Engine(model=model, url=url, api_key_env=key, profile=profile)
    except ValidationError as error:
        raise BadInput(f"--url: {explain(error.errors()[0])}") from error
    engine.api_key()
    return engine


def run_board(file: Path, options: BoardOptions) -> bool:
    """Whether no node failed, no pause went unanswered, and any mirror caught up."""
    loaded = load_board(file)
    _check_places(loaded, file, options.out)
    decide, redo = (
        _pairs("--decide", options.decide, loaded),
        _pairs("--redo", options.redo, loaded),
    )
    results = Results(options.out, say)
    try:
        lock = FileLock(results.private / "lock").acquire(timeout=0)
    except Timeout as error:
        raise Refusal(f"another `ttw board run` is writing to {options.out}") from error
    folder = _stack_folder(options, results)
    without = ["narrator"] if options.mirror else ["narrator", "wiki-sync"]
    if is_temporary := not DataDir.of(folder).is_claimed():
        say("Starting a stack for this board.")
    council = _council_file(options.engine, results)
    with (
        lock,
        running_stack(folder, council, forge=options.mirror, without=without) as stack,
        Client(stack.api, stack.operator_token, patience_s=PATIENCE_S, timeout_s=120) as client,
    ):
        if options.mirror and stack.forge is None:
            raise Refusal("--mirror: the running stack has no forge; start it with ttw up --forge")
        run = _run_for(loaded, client, folder, options, results)
        for node, option in decide:
            once_there_is_room(client.decide_again, run, node, option, write_in=True)
        for node, feedback in redo:
            once_there_is_room(client.redo, run, node, feedback)
        named = {node.id: node.unit for node in loaded.file.nodes if node.unit}
        answer = take_default if options.yes else ask
        scheduler = NodeScheduler(
            client, run, results, list(loaded.graph.units), named, answer, say
        )
        try:
            view = scheduler.work()
        except EOFError:
            say("")
            say("A pause is waiting. Run this again to answer it, or add --yes for the defaults.")
            return False
        results.write_index(view)
        sound = _report(view, scheduler)
        if not sound:
            _say_causes(client, run)
        if options.mirror and stack.forge:
            say(f"Mirroring to {stack.forge.url}/{stack.forge.repo}")
            if is_temporary and stack.pids("forge"):
                again = shlex.join(["ttw", "up", "--forge", "--data-dir", str(folder)])
                say(f"This forge stops with the command. To open it, with its login: {again}")
            if fault := mirror_fault(stack, run):
                say(f"The mirror is behind: {fault}. Mend any cause, and run this again.")
                return False
        return sound


def _check_places(loaded: LoadedBoard, file: Path, out: Path) -> None:
    read = {(file.parent / name).resolve() for name in (file.name, *loaded.sources)}
    pages = {INDEX, *(f"{NODES}/{name}.md" for name in loaded.graph.order)}
    artifacts = [node.artifact for node in loaded.graph.nodes.values() if node.artifact]
    for path in artifacts:
        if path.lower() in pages | {NODES}:
            raise BadInput(
                f"{file}: the artifact {path} is where a page of results goes; rename it"
            )
    for path in (*pages, *artifacts):
        if (out / path).resolve() in read:
            raise BadInput(f"--out: {out / path} is read by this board; give another folder")


def _pairs(flag: str, given: list[str], loaded: LoadedBoard) -> list[tuple[str, str]]:
    pairs = [
        (node.strip().lower(), said) for node, _, said in (one.partition("=") for one in given)
    ]
    for node, said in pairs:
        if node not in loaded.graph.nodes or not said.strip():
            nodes = plain_line(", ".join(loaded.graph.order), 200)
            raise BadInput(f"{flag}: write NODE=TEXT, where NODE is one of {nodes}")
    return pairs


def _stack_folder(options: BoardOptions, results: Results) -> Path:
    """The one that is named or holds the earlier work, a running one, or one of this board's."""
    usual = DataDir.of(options.data_dir)
    named = options.data_dir or os.environ.get("TTW_DATA_DIR")
    earlier = results.progress.data_dir
    own = DataDir.of(results.private / "stack")
    if named:
        chosen = usual
    elif results.progress.run:
        chosen = DataDir.of(earlier) if earlier else own
    else:
        chosen = usual if usual.is_claimed() else own
    # A running stack has its own council, and would not use the endpoint that was asked for.
    return (own if options.engine and chosen.is_claimed() else chosen).root


def _council_file(engine: Engine | None, results: Results) -> str | None:
    if engine is None:
        return None
    # The flag is more specific than the variable.
    os.environ.pop("TTW_DUMMY", None)
    council = Council(engines={"own": engine}, work_deadline_s=LONGEST_JOB_S)
    path = results.private / "council.yaml"
    path.write_text(council.model_dump_json(exclude_unset=True, indent=2), encoding="utf-8")
    return str(path)


def _run_for(
    loaded: LoadedBoard, client: Client, folder: Path, options: BoardOptions, results: Results
) -> str:
    progress, body = results.progress, loaded.body()
    version = text_ref(orjson.dumps(body, option=orjson.OPT_SORT_KEYS).decode())
    is_same = False
    if progress.run and not options.fresh:
        try:
            client.with_token(progress.token).board(progress.run, texts=False)
            is_same = progress.board == version and (progress.mirrored or not options.mirror)
            body["resume"] = {"id": progress.run, "token": progress.token}
        except (NotFound, Unauthorized):
            say(f"The stack in {folder} does not hold the earlier run, so this one starts afresh.")
    if not (is_same and progress.run):
        if progress.mirrored:
            sequel = "gets a new milestone" if options.mirror else "is mirrored only with --mirror"
            say(f"The forge's milestone for run {progress.run} is out of date. This run {sequel}.")
        created = client.create_run(scenario="workshop", mirror=options.mirror, **body)
        progress.run, progress.token, progress.board = created.id, created.token, version
        progress.mirrored = options.mirror
    # The board's own stack moves with its folder.
    progress.data_dir = None if folder.is_relative_to(results.private.resolve()) else folder
    results.save_progress()
    return progress.run


def _say_causes(client: Client, run: str) -> None:
    """A node's failure is a plain sentence. The server's own words are only in the traces."""
    reasons = (row.reason or "" for row in client.traces(run, last=RECENT_COMMITS))
    for reason in dict.fromkeys(reason for reason in reasons if CAUSE in reason):
        say(f"A call failed: {reason}")


def _report(view: BoardView, scheduler: NodeScheduler) -> bool:
    left = {name: node for name, node in view.nodes.items() if node.dispute or not node.depth}
    done, worked = len(view.nodes) - len(left), len(set(scheduler.worked))
    say(
        f"{done} of {len(view.nodes)} nodes are done, {worked} of them just now. "
        f"The results are in {scheduler.results.folder / INDEX}"
    )
    if any(node.instinct for node in view.nodes.values()):
        say("Work on instinct only quotes the sources. For a model: --url URL --model NAME --fresh")
    failed = {
        name: view.nodes[name] for name in sorted(scheduler.set_aside) if view.nodes[name].failure
    }
    for name, node in failed.items():
        say(f"{name}: {standing(node)}")
    if left or failed:
        say("Run this again to go on.")
    return not failed
