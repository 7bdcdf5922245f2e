"""`ttw board run`: finds a stack, finds or makes the run, works it, and reports."""

import os
import shlex
from dataclasses import dataclass
from pathlib import Path

import orjson
from filelock import FileLock, Timeout
from pydantic import ValidationError

from ttwcli.board.asking import ask, take_default
from ttwcli.board.mirroring import mirror_fault
from ttwcli.board.reading import LoadedBoard, load_board
from ttwcli.board.remote import RemoteBoard, RunLost
from ttwcli.board.results import INDEX, NODES, Results, standing
from ttwcli.board.working import Shift
from ttwcli.stack.background import running_stack
from ttwcli.stack.folders import DataDir
from ttwcli.stack.stackfile import StackFile
from ttwcore.contracts.base import BadInput, Refusal, plain_line, text_ref
from ttwcore.contracts.board import BoardView
from ttwcore.contracts.chat import Profile
from ttwcore.contracts.faults import explain
from ttwcore.engines.council import Council, Engine

LONGEST_JOB_S = 6 * 3600


@dataclass(frozen=True)
class Wishes:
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
        engine = Engine(model=model, url=url, api_key_env=key, profile=profile, params_b=0)
    except ValidationError as error:
        raise BadInput(f"--url: {explain(error.errors()[0])}") from error
    engine.api_key()
    return engine


def sit(file: Path, wishes: Wishes) -> bool:
    """Whether no node failed, no pause went unanswered, and any mirror caught up."""
    loaded = load_board(file)
    _check_places(loaded, file, wishes.out)
    decide, redo = _pairs("--decide", wishes.decide, loaded), _pairs("--redo", wishes.redo, loaded)
    results = Results(wishes.out, say)
    try:
        lock = FileLock(results.private / "lock").acquire(timeout=0)
    except Timeout as error:
        raise Refusal(f"another `ttw board run` is writing to {wishes.out}") from error
    folder = _stack_folder(wishes, results)
    without = ["narrator"] if wishes.mirror else ["narrator", "wiki-sync"]
    if is_passing := not DataDir.of(folder).is_claimed():
        say("Starting a stack for this board.")
    council = _council_file(wishes.engine, results)
    with lock, running_stack(folder, council, forge=wishes.mirror, without=without) as stack:
        if wishes.mirror and stack.forge is None:
            raise Refusal("--mirror: the running stack has no forge; start it with ttw up --forge")
        board = _run_for(loaded, stack, folder, wishes, results)
        for node, option in decide:
            board.send("decisions", node=node, choice=option, write_in=True)
        for node, feedback in redo:
            board.send("redos", node=node, feedback=feedback)
        named = {node.id: node.unit for node in loaded.file.nodes if node.unit}
        answer = take_default if wishes.yes else ask
        shift = Shift(board, results, list(loaded.graph.units), named, answer, say)
        try:
            view = shift.work()
        except EOFError:
            say("")
            say("A pause is waiting. Run this again to answer it, or add --yes for the defaults.")
            return False
        results.write_index(view)
        sound = _report(view, shift)
        if wishes.mirror and stack.forge:
            say(f"Mirroring to {stack.forge.url}/{stack.forge.repo}")
            if is_passing and stack.pids("forge"):
                again = shlex.join(["ttw", "up", "--forge", "--data-dir", str(folder)])
                say(f"This forge stops with the command. To open it, with its login: {again}")
            if fault := mirror_fault(stack, board.run):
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


def _stack_folder(wishes: Wishes, results: Results) -> Path:
    """The one that is named or holds the earlier work, a running one, or one of this board's."""
    usual = DataDir.of(wishes.data_dir)
    named = wishes.data_dir or os.environ.get("TTW_DATA_DIR")
    earlier = results.memory.data_dir
    own = DataDir.of(results.private / "stack")
    if named:
        chosen = usual
    elif results.memory.run:
        chosen = DataDir.of(earlier) if earlier else own
    else:
        chosen = usual if usual.is_claimed() else own
    # A running stack has its own council, and would not use the endpoint that was asked for.
    return (own if wishes.engine and chosen.is_claimed() else chosen).root


def _council_file(engine: Engine | None, results: Results) -> str | None:
    if engine is None:
        return None
    # The flag is the more particular wish.
    os.environ.pop("TTW_DUMMY", None)
    council = Council(engines={"own": engine}, work_deadline_s=LONGEST_JOB_S)
    path = results.private / "council.yaml"
    path.write_text(council.model_dump_json(exclude_unset=True, indent=2), encoding="utf-8")
    return str(path)


def _run_for(
    loaded: LoadedBoard, stack: StackFile, folder: Path, wishes: Wishes, results: Results
) -> RemoteBoard:
    memory, body = results.memory, loaded.body()
    version = text_ref(orjson.dumps(body, option=orjson.OPT_SORT_KEYS).decode())
    board = None
    if memory.run and not wishes.fresh:
        earlier = RemoteBoard(stack.api, memory.run, memory.token)
        try:
            earlier.view()
            is_same = memory.board == version and (memory.mirrored or not wishes.mirror)
            board = earlier if is_same else None
            body["resume"] = {"id": earlier.run, "token": earlier.token}
        except RunLost:
            say(f"The stack in {folder} does not hold the earlier run, so this one starts afresh.")
    if board is None:
        if memory.mirrored:
            sequel = "gets a new milestone" if wishes.mirror else "is mirrored only with --mirror"
            say(f"The forge's milestone for run {memory.run} is out of date. This run {sequel}.")
        body["mirror"] = memory.mirrored = wishes.mirror
        board = RemoteBoard.create(stack.api, stack.operator_token, body)
    memory.run, memory.token, memory.board = board.run, board.token, version
    # The board's own stack moves with its folder.
    memory.data_dir = None if folder.is_relative_to(results.private.resolve()) else folder
    results.remember()
    return board


def _report(view: BoardView, shift: Shift) -> bool:
    left = {name: node for name, node in view.nodes.items() if node.dispute or not node.depth}
    done, worked = len(view.nodes) - len(left), len(set(shift.worked))
    say(
        f"{done} of {len(view.nodes)} nodes are done, {worked} of them just now. "
        f"The results are in {shift.results.folder / INDEX}"
    )
    if any(node.instinct for node in view.nodes.values()):
        say("Work on instinct only quotes the sources. For a model: --url URL --model NAME --fresh")
    failed = {
        name: view.nodes[name] for name in sorted(shift.set_aside) if view.nodes[name].failure
    }
    for name, node in failed.items():
        say(f"{name}: {standing(node)}")
    if left or failed:
        say("Run this again to go on.")
    return not failed
