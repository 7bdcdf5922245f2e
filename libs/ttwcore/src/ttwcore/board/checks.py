"""What makes a board file unfit to compile. Each fault comes with its place in the file."""

import re
from collections.abc import Collection, Iterator
from graphlib import CycleError, TopologicalSorter
from pathlib import PureWindowsPath

from ttwcore.contracts.base import BadInput, plain_line
from ttwcore.contracts.board import Phase
from ttwcore.contracts.board_file import MAX_ARTIFACTS, BoardFile, NodeEntry
from ttwcore.contracts.faults import field_path

Place = tuple[int | str, ...]
Fault = tuple[Place, str]
MAX_FAULTS = 10

_ONLY_FOR = {
    "sources": Phase.RESEARCH,
    "sealed": Phase.RESEARCH,
    "options": Phase.DEFINE,
    "aliases": Phase.DEFINE,
    "artifact": Phase.BUILD,
    "artifacts": Phase.BUILD,
    "check": Phase.BUILD,
}
_OF_THE_WOOD = ("chapter", "cost", "rewards", "sealed")
_ODD_IN_A_PATH = re.compile(r'[\\:*?"<>|]')


class BoardFaults(BadInput):
    def __init__(self, faults: list[Fault]) -> None:
        self.faults = faults[:MAX_FAULTS]
        lines = (f"{field_path(('board', *place))}: {fault}" for place, fault in self.faults)
        super().__init__("\n".join(lines))


def prerequisites(node: NodeEntry) -> dict[str, int]:
    """A node waits for what it reads, whether or not it lists that under `requires`."""
    needed = {entry.node: 2 if entry.status == "deepened" else 1 for entry in node.requires}
    return needed | {edge.origin: needed.get(edge.origin, 1) for edge in node.context}


def checked_order(
    file: BoardFile, sources: Collection[str], units: Collection[str], *, played: bool
) -> list[str]:
    """The nodes in an order that their gates allow, or every fault that was found."""
    ids = {node.id for node in file.nodes}
    faults = [*_repeats(file)]
    for index, node in enumerate(file.nodes):
        found = (*_links(node, ids), *_fields(node, sources, units), *_options(node), *_build(node))
        faults += ((("nodes", index, *place), fault) for place, fault in found)
        for field in (field for field in _OF_THE_WOOD if getattr(node, field) and not played):
            faults.append((("nodes", index, field), "is only for the wood's own board; remove it"))
    if faults:
        raise BoardFaults(faults)
    index_of = {node.id: index for index, node in enumerate(file.nodes)}
    sorter = TopologicalSorter({node.id: prerequisites(node) for node in file.nodes})
    try:
        sorter.prepare()
    except CycleError as error:
        cycle: list[str] = error.args[1][::-1]
        fault = f"is in a cycle ({plain_line(' needs '.join(cycle), 300)}); remove one of these"
        raise BoardFaults([(("nodes", index_of[cycle[0]], "requires"), fault)]) from error
    order: list[str] = []
    while ready := sorted(sorter.get_ready(), key=index_of.__getitem__):
        order += ready
        sorter.done(*ready)
    return order


def _repeats(file: BoardFile) -> Iterator[Fault]:
    names: set[str] = set()
    for index, unit in enumerate(file.units):
        if unit.name in names:
            yield ("units", index), f"{unit.name} is listed twice (a duplicate); keep one"
        names.add(unit.name)
    ids: set[str] = set()
    hexes: dict[tuple[int, int], str] = {}
    files: dict[str, str] = {}
    folders: dict[str, str] = {}
    for index, node in enumerate(file.nodes):
        at = ("nodes", index)
        if node.id in ids:
            yield (*at, "id"), f"{node.id} is a duplicate: an earlier node has this id; rename one"
        ids.add(node.id)
        if (other := hexes.setdefault(node.at, node.id)) != node.id:
            yield (*at, "at"), f"{node.id} shares the hex {list(node.at)} with {other}; move one"
        for place, artifact in (one for one in _paths(node) if not unsafe_path(one[1])):
            parts = artifact.casefold().split("/")
            *above, path = ("/".join(parts[: end + 1]) for end in range(len(parts)))
            if rival := files.get(path) or folders.get(path) or _owner(above, files):
                yield (*at, *place), f"{artifact} collides with {rival}'s artifact; rename one"
            files[path] = node.id
            folders |= dict.fromkeys(above, node.id)


def _owner(keys: list[str], owners: dict[str, str]) -> str | None:
    return next((owners[key] for key in keys if key in owners), None)


def _links(node: NodeEntry, ids: set[str]) -> Iterator[Fault]:
    for index, entry in enumerate(node.requires):
        if entry.node not in ids:
            yield ("requires", index), f"{node.id} requires the unknown node {entry.node}"
    origins: set[str] = set()
    for index, edge in enumerate(node.context):
        if edge.origin not in ids:
            yield ("context", index, "from"), f"{node.id} reads the unknown node {edge.origin}"
        elif edge.origin in origins:
            yield ("context", index, "from"), f"{edge.origin} is routed here twice; keep one"
        origins.add(edge.origin)
    if node.phase is Phase.SYNTH and not node.context:
        yield ("context",), "a synth node needs something to curate; add context: [{from: NODE}]"


def _fields(node: NodeEntry, sources: Collection[str], units: Collection[str]) -> Iterator[Fault]:
    for field, phase in _ONLY_FOR.items():
        if getattr(node, field) and node.phase is not phase:
            yield (field,), f"belongs on a {phase} node, and {node.id} is a {node.phase} node"
    for index, source in enumerate(node.sources):
        if source not in sources:
            yield ("sources", index), f"the source {source!r} is missing; give it under `sources`"
    if node.unit and node.unit not in units:
        yield ("unit",), f"no unit is called {node.unit}; use one of {', '.join(units)}"


def _paths(node: NodeEntry) -> Iterator[tuple[Place, str]]:
    if node.artifact is not None:
        yield ("artifact",), node.artifact
    else:
        yield from ((("artifacts", index), path) for index, path in enumerate(node.artifacts))


def _build(node: NodeEntry) -> Iterator[Fault]:
    if node.artifact is not None and node.artifacts:
        yield ("artifacts",), "is given beside `artifact`; list every file here, and remove that"
    if (count := len(node.artifacts)) > MAX_ARTIFACTS:
        yield ("artifacts",), f"lists {count} files, past the limit of {MAX_ARTIFACTS}; split it"
    for place, path in _paths(node):
        if why := unsafe_path(path):
            shown = plain_line(repr(path), 120)
            yield place, f"the path {shown} is unsafe: {why}; use one like src/store.js"
    if node.check and node.phase is Phase.BUILD and not node.paths:
        yield ("check",), "has no file to check; add `artifact` or `artifacts`"
    # The user must be able to read the whole of a command before agreeing to it.
    if node.check and not node.check.replace("\n", "").isprintable():
        yield ("check",), "holds a character that a terminal does not show; remove it"


def _options(node: NodeEntry) -> Iterator[Fault]:
    if node.phase is Phase.DEFINE and not node.options:
        yield ("options",), f"{node.id} is a define node; list the options to choose between"
    names: set[str] = set()
    for index, option in enumerate(node.options):
        if option.casefold() in names:
            yield ("options", index), f"{option!r} is listed twice; keep one"
        names.add(option.casefold())
    for option in node.aliases:
        if option.casefold() not in names:
            yield ("aliases", option), "is not one of this node's options"


def unsafe_path(path: str) -> str | None:
    """Why a file may not be written at `path`, under an output folder or in a repository."""
    parts = path.split("/")
    if path.startswith(("/", "~")):
        return "it is not relative"
    if ".." in parts:
        return "it leaves its folder"
    if not path.isprintable() or _ODD_IN_A_PATH.search(path):
        return "it holds a character that some systems do not allow in a name"
    if len(path.encode()) > 200:
        return "it is longer than 200 bytes"
    if any(not part or part != part.strip() or part.endswith(".") for part in parts):
        return "a part of it is empty, or ends in a dot or a space"
    if any(
        part.lower() in (".git", ".ttw") or PureWindowsPath(part).is_reserved() for part in parts
    ):
        return "it uses a reserved name"
    return None
