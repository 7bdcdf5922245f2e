"""How much a new board may hand from node to node. A stored run is never held to this."""

from collections.abc import Callable

from ttwcore.board.graph import Graph, Source
from ttwcore.contracts.base import BadInput
from ttwcore.contracts.board import Method, Phase
from ttwcore.contracts.board_file import (
    MAX_EDGES,
    MAX_HANDED_DECISIONS,
    MAX_ROUTED_BYTES,
    MAX_ROUTED_PASSAGES,
    MAX_SOURCE_LISTINGS,
    MOST_BUDGET,
    TOO_MANY_EDGES,
    TOO_MANY_LISTINGS,
)

BYTES_IN_A_TOKEN = 3
_READ_LESS = "give each research node only the sources that it needs, or put a synth node between"


def check_size(graph: Graph) -> None:
    _check_edges(graph)
    if (listed := sum(len(node.sources) for node in graph.nodes.values())) > MAX_SOURCE_LISTINGS:
        raise BadInput("board: " + TOO_MANY_LISTINGS.format(listed))
    if (decisions := sum(map(len, graph.defined_upstream.values()))) > MAX_HANDED_DECISIONS:
        raise BadInput(
            f"board: hands on {decisions:,} decisions, counting each once for every node that "
            f"follows from it, and the limit is {MAX_HANDED_DECISIONS:,}; split it"
        )
    if (size := _routed(graph, lambda source: source.size, BYTES_IN_A_TOKEN)) > MAX_ROUTED_BYTES:
        raise BadInput(
            f"board: routes {size:,} bytes of text, counting a source once for every node that "
            f"reads it, and the limit on routed text is 100 MB ({MAX_ROUTED_BYTES:,} bytes); "
            + _READ_LESS
        )
    count = _routed(graph, lambda source: max(1, source.passages.count), 1)
    if count > MAX_ROUTED_PASSAGES:
        raise BadInput(
            f"board: routes {count:,} passages, counting a source once for every node that reads "
            f"it, and the limit on routed text is {MAX_ROUTED_PASSAGES:,} passages; {_READ_LESS}"
        )


def check_edit(graph: Graph, name: str, text: str) -> None:
    """Every reader of a node gets its findings, whatever the edge's method."""
    size, readers = len(text.encode()), len(graph.readers(name))
    if size * readers > MAX_ROUTED_BYTES:
        raise BadInput(
            f"text: {size:,} bytes for each of the {readers:,} nodes that read {name} are past "
            f"the limit on routed text of 100 MB ({MAX_ROUTED_BYTES:,} bytes); shorten it"
        )


def _check_edges(graph: Graph) -> None:
    """An edge that may pull what lies behind a synth node counts once for each node there."""
    edges = 0
    for node in graph.nodes.values():
        edges += len(node.requires)
        opened = (graph.nodes[edge.origin] for edge in node.context if edge.allow_full)
        edges += sum(len(origin.context) for origin in opened if origin.phase is Phase.SYNTH)
    if edges > MAX_EDGES:
        raise BadInput("board: " + TOO_MANY_EDGES.format(edges))


def _routed(graph: Graph, weight: Callable[[Source], int], in_a_token: int) -> int:
    """The most of the sources that units and the curator may read, if each node is worked once."""
    held: dict[str, int] = {}
    total = 0
    for node in map(graph.nodes.__getitem__, graph.order):
        held[node.id] = sum(weight(graph.sources[key]) for key in node.sources)
        read = {
            edge.origin for edge in node.context if node.curates(edge) or edge.method is Method.FULL
        }
        total += held[node.id] + sum(held[name] for name in read.union(graph.pullable(node)))
        if node.phase is Phase.SYNTH:
            held[node.id] = sum(
                min(held[edge.origin], (edge.budget or MOST_BUDGET) * in_a_token)
                for edge in node.context
            )
    return total
