"""Compiles a board file and its sources into a frozen graph."""

import re
import unicodedata
from collections.abc import Mapping, Sequence

from ttwcore.board._limits import check_size
from ttwcore.board.checks import checked_order, prerequisites
from ttwcore.board.graph import Graph, Node, Source, Unit
from ttwcore.contracts.base import BadInput, plain_line, text_ref
from ttwcore.contracts.board_file import (
    MAX_SOURCE_BYTES,
    MAX_SOURCES,
    BoardFile,
    NodeEntry,
    UnitEntry,
)
from ttwcore.contracts.board_jobs import Candidate, Stored
from ttwcore.contracts.dice import draw
from ttwcore.documents import check_load, pack, split, split_source

MAX_LINES = 250_000
_UNREAD = Stored(ref=text_ref(""), count=0)
"""Lets a board be refused for its size before any source is split."""


def compile_board(
    file: BoardFile,
    sources: Mapping[str, str],
    *,
    placeholders: Sequence[UnitEntry] = (),
    played: bool = False,
) -> tuple[Graph, dict[str, str]]:
    """The graph, and the texts that it names by hash. A source's name is never opened as a path."""
    sizes = _sizes(sources)
    units = _units(file.units, placeholders)
    order = checked_order(file, sources, units, played=played)
    names = [name for node in file.nodes for name in node.sources]
    # A story's papers are compiled again from its stored scenario, so their reading is fixed.
    ids = source_ids(names, taken=order, any_script=not played)
    graph = Graph(
        name=file.name,
        nodes={entry.id: _node(entry, ids) for entry in file.nodes},
        order=tuple(order),
        units=units,
        sources={
            key: Source(name=name, size=sizes[name], passages=_UNREAD) for name, key in ids.items()
        },
        curator_model=file.curator_model,
        played=played,
    )
    # A stored scenario may be older than the limits, so whoever begins a story checks its board.
    if not played:
        check_size(graph)
    passages = {
        key: split(sources[name], key) if played else split_source(name, sources[name], key)
        for name, key in ids.items()
    }
    check_load("sources", [passage for some in passages.values() for passage in some])
    texts: dict[str, str] = {}
    registered = {
        key: Source(name=name, size=sizes[name], passages=pack(passages[key], texts))
        for name, key in ids.items()
    }
    graph = graph.model_copy(update={"sources": registered})
    if not played:
        check_size(graph)
    return graph, texts


def with_rewards(graph: Graph, file: BoardFile, seed: int) -> Graph:
    """The graph for one story, whose seed picks what each hex pays."""
    nodes = dict(graph.nodes)
    for entry in (entry for entry in file.nodes if entry.rewards):
        reward = entry.rewards[draw(len(entry.rewards), seed, "hex reward", entry.id)]
        nodes[entry.id] = nodes[entry.id].model_copy(update={"reward": reward})
    return Graph(**{name: getattr(graph, name) for name in Graph.model_fields} | {"nodes": nodes})


def source_ids(
    names: Sequence[str], taken: Sequence[str], *, any_script: bool = True
) -> dict[str, str]:
    """For each name, an id that is safe in a path and that no node has."""
    ids: dict[str, str] = {}
    used = set(taken)
    for name in sorted(set(names)):
        if any_script:
            letters = unicodedata.normalize("NFKC", name).lower()
            dashed = "".join(c if unicodedata.category(c)[0] in "LMN" else "-" for c in letters)
        else:
            dashed = re.sub(r"[^a-z0-9]", "-", name.lower())
        key = re.sub("-+", "-", dashed)[-38:].strip("-") or "source"
        ids[name] = f"{key}-{text_ref(name)[:8]}" if key in used else key
        used.add(ids[name])
    return ids


def _sizes(sources: Mapping[str, str]) -> dict[str, int]:
    if len(sources) > MAX_SOURCES:
        raise BadInput(f"sources: {len(sources):,} files are past the limit of {MAX_SOURCES:,}")
    try:
        sizes = {name: len(text.encode()) for name, text in sources.items()}
    except UnicodeEncodeError as error:
        raise BadInput("sources: a text holds half of a surrogate pair; send UTF-8") from error
    if (total := sum(sizes.values())) > MAX_SOURCE_BYTES:
        raise BadInput(
            f"sources: {total:,} bytes are past the limit of 10 MB ({MAX_SOURCE_BYTES:,} bytes) "
            "for a board; leave some out, or split the board"
        )
    # Every passage carries its place, so millions of one-word lines would cost gigabytes.
    lines = sum(1 for text in sources.values() for line in text.splitlines() if line.strip())
    if lines > MAX_LINES:
        raise BadInput(f"sources: {lines:,} lines of text are past the limit of {MAX_LINES:,}")
    return sizes


def _units(listed: Sequence[UnitEntry], placeholders: Sequence[UnitEntry]) -> dict[str, Unit]:
    known = {entry.name: entry for entry in placeholders}
    units = {}
    for entry in listed or placeholders:
        usual = known.get(entry.name, entry)
        units[entry.name] = Unit(
            title=entry.title or usual.title or entry.name.capitalize(),
            profile=entry.profile or usual.profile or "",
        )
    return units


def _node(entry: NodeEntry, source_id: Mapping[str, str]) -> Node:
    aliases = {option.casefold(): names for option, names in entry.aliases.items()}
    return Node(
        id=entry.id,
        title=entry.title or plain_line(entry.task, 60),
        at=entry.at,
        phase=entry.phase,
        task=entry.task,
        requires=prerequisites(entry),
        context=entry.context,
        sources=tuple(dict.fromkeys(source_id[name] for name in entry.sources)),
        options=tuple(
            Candidate(name=name, aliases=aliases.get(name.casefold(), ())) for name in entry.options
        ),
        artifact=next(iter(entry.paths), None),
        artifacts=entry.paths if len(entry.paths) > 1 else (),
        check=entry.check,
        unit=entry.unit,
        chapter=entry.chapter,
        cost=entry.cost,
        sealed=entry.sealed,
    )
