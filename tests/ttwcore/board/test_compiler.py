import pytest
from pydantic import ValidationError

from testbed.boards import compiled, example, node
from ttwcore.board.graph import Graph
from ttwcore.contracts.base import BadInput


@pytest.mark.parametrize(
    ("index", "change", "fault"),
    [
        (0, {"requires": ["hex_3"]}, r"requires: is in a cycle \(hex_\d needs"),
        (0, {"requires": ["hex_1"]}, "hex_1 needs hex_1"),
        (2, {"requires": ["hex_9"]}, r"nodes\[2\].requires\[0\]: .* unknown node hex_9"),
        (2, {"context": ["nowhere"]}, r"nodes\[2\].context\[0\].from: .* unknown node nowhere"),
        (3, {"at": [0, 0]}, r"nodes\[3\].at: hex_4 shares the hex \[0, 0\] with hex_1"),
        (3, {"id": "HEX_1"}, r"nodes\[3\].id: hex_1 is a duplicate"),
        (0, {"sources": ["other.md"]}, r"sources\[0\]: the source 'other.md' is missing"),
        (1, {"options": []}, "list the options"),
        (1, {"options": ["Vue", "vue"]}, "listed twice"),
        (1, {"aliases": {"Ember": ["EmberJS"]}}, "is not one of this node's options"),
        (2, {"artifact": "a.txt"}, "belongs on a build node"),
        (2, {"cost": 5}, "only for the wood"),
        (2, {"unit": "nobody"}, "no unit is called nobody"),
    ],
)
def test_a_fault_names_its_place(index, change, fault):
    board = example()
    board["nodes"][index] |= change
    with pytest.raises(BadInput, match=fault):
        compiled(board)


@pytest.mark.parametrize(
    "path",
    ["../x", "/x", "a/../../x", "~/x", "C:/x", "a\\b", ".git/config", "a//b", "a\nb", "", "NUL"],
)
def test_an_unsafe_artifact_path_is_refused(path):
    with pytest.raises(BadInput, match=r"nodes\[0\].artifact: the path .* is unsafe"):
        compiled({"nodes": [node("a", 0, "build", artifact=path)]})


@pytest.mark.parametrize("second", ["SRC/a.js", "src", "src/a.js/b"])
def test_two_artifacts_cannot_collide(second):
    nodes = [node("a", 0, "build", artifact="src/a.js"), node("b", 1, "build", artifact=second)]
    with pytest.raises(BadInput, match="collides with a's artifact"):
        compiled({"nodes": nodes})


def test_a_board_holds_a_thousand_nodes_and_no_more():
    chain = [node(f"n{n}", n, "design", requires=[f"n{n - 1}"] * bool(n)) for n in range(1001)]
    assert compiled({"nodes": chain[999::-1]})[0].order[-1] == "n999"
    with pytest.raises(ValidationError, match="the limit is 1,000"):
        compiled({"nodes": chain})


def test_sources_past_ten_megabytes_are_refused():
    with pytest.raises(BadInput, match="past the limit of 10 MB"):
        compiled(example(), {"notes.md": "é" * 5_000_001})


def test_sources_whose_names_look_alike_get_ids_of_their_own():
    sources = {"a b.md": "One.", "a-b.md": "Two.", "../x": "Three."}
    graph, _ = compiled({"nodes": [node("x", 0, "research", sources=list(sources))]}, sources)
    assert len({*graph.sources, "x"}) == 4
    assert all(key.replace("-", "").isalnum() for key in graph.sources)


def test_a_graph_is_frozen_and_survives_storage():
    graph, _ = compiled(example())
    assert Graph.model_validate_json(graph.model_dump_json()) == graph
    with pytest.raises(ValidationError):
        graph.nodes["hex_3"].requires = {}


def test_a_small_source_cannot_swell_through_its_headings():
    headings = "".join(f"{'#' * level} {'h' * 190}\n" for level in range(1, 7))
    with pytest.raises(BadInput, match="shorten the headings"):
        compiled(example(), {"notes.md": headings + "x\n\n" * 30_000})
