"""What `ttw board run` was asked for, checked before anything starts."""

from dataclasses import dataclass, field
from pathlib import Path

from pydantic import ValidationError

from ttwcli.board._checks import TIMEOUT_S
from ttwcli.board.loader import LoadedBoard
from ttwcli.board.results import INDEX, NODES
from ttwcore._options import near_option
from ttwcore.contracts.base import BadInput, plain_line
from ttwcore.contracts.chat import Profile
from ttwcore.contracts.faults import explain
from ttwcore.engines.council import Engine


@dataclass(frozen=True)
class BoardOptions:
    engine: Engine | None
    out: Path
    yes: bool = False
    decide: list[str] = field(default_factory=list)
    redo: list[str] = field(default_factory=list)
    fresh: bool = False
    mirror: bool = False
    data_dir: Path | None = None
    write_in: bool = False
    plan: bool = False
    follow: bool = False
    checks: bool = True
    check_timeout_s: float = TIMEOUT_S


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


def check_places(loaded: LoadedBoard, file: Path, out: Path) -> None:
    read = {(file.parent / name).resolve() for name in (file.name, *loaded.sources)}
    pages = {INDEX, *(f"{NODES}/{name}.md" for name in loaded.graph.order)}
    artifacts = [path for node in loaded.graph.nodes.values() for path in node.paths]
    for path in artifacts:
        if path.lower() in pages | {NODES}:
            raise BadInput(
                f"{file}: the artifact {path} is where a page of results goes; rename it"
            )
    for path in (*pages, *artifacts):
        if (out / path).resolve() in read:
            raise BadInput(f"--out: {out / path} is read by this board; give another folder")


def pairs_of(flag: str, given: list[str], loaded: LoadedBoard) -> list[tuple[str, str]]:
    pairs = [
        (node.strip().lower(), said) for node, _, said in (one.partition("=") for one in given)
    ]
    for node, said in pairs:
        if node not in loaded.graph.nodes or not said.strip():
            nodes = plain_line(", ".join(loaded.graph.order), 200)
            raise BadInput(f"{flag}: write NODE=TEXT, where NODE is one of {nodes}")
    return pairs


def names_of_options(loaded: LoadedBoard, node: str) -> dict[str, str]:
    """Each name and alias, with the option that it stands for."""
    listed = loaded.graph.nodes[node].options
    return {alias: one.name for one in listed for alias in (one.name, *one.aliases)}


def decisions_of(options: BoardOptions, loaded: LoadedBoard) -> list[tuple[str, str]]:
    """Refuses what looks like a slip for a listed option."""
    pairs = [(node, said.strip()) for node, said in pairs_of("--decide", options.decide, loaded)]
    for name, said in pairs:
        if not (names := names_of_options(loaded, name)):
            raise BadInput(f"--decide: {name} is not a define node, so it has nothing to decide")
        if options.write_in or said.casefold() in map(str.casefold, names):
            continue
        # A pause at the terminal numbers its options.
        numbered = {str(n): one for n, one in enumerate(dict.fromkeys(names.values()), 1)}
        if near := near_option(said, names) or numbered.get(said):
            raise BadInput(
                f"--decide: {said!r} is not an option of {name}; did you mean {names[near]}? "
                "To decide on it as you typed it, add --write-in"
            )
    return pairs
