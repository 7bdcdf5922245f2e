"""Rules about the source tree as a whole."""

import ast
from collections import defaultdict

from testbed.servers import ROOT


def nodes_under(*folders):
    for folder in folders:
        for file in sorted((ROOT / folder).rglob("*.py")):
            for node in ast.walk(ast.parse(file.read_text())):
                yield str(file.relative_to(ROOT)), node


def test_benchmarks_and_the_testbed_import_no_test():
    importing = {
        file
        for file, node in nodes_under("bench", "testbed")
        if isinstance(node, ast.Import | ast.ImportFrom)
        for name in [getattr(node, "module", None) or alias.name for alias in node.names]
        if name.partition(".")[0] == "tests"
    }
    assert importing == set()


def test_no_two_classes_share_a_name():
    """A mirror may keep a released class beside the one that has replaced it."""
    places = defaultdict(list)
    for file, node in nodes_under("libs", "services"):
        if isinstance(node, ast.ClassDef) and "/_released/" not in file:
            places[node.name].append(file)
    assert {name: files for name, files in places.items() if len(files) > 1} == {}
