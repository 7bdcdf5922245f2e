"""The blocks of a reStructuredText file, by docutils.

Only the blocks are parsed. As in Markdown, the words inside a block stay as they were typed. No
directive is run, so none can include a file or fetch an address.
"""

import re
import textwrap
import threading
from collections.abc import Iterator
from functools import cache
from typing import Any

from docutils import frontend, nodes, utils
from docutils.parsers import rst
from docutils.parsers.rst import states
from docutils.statemachine import string2lines

from ttwcore.documents._blocks import LONGEST_HEADING, TextBlock
from ttwcore.documents._formats.markup import fenced, one_line, table

_CODE = frozenset(("code", "code-block", "sourcecode", "math", "parsed-literal", "csv-table"))
_NO_TEXT = re.compile(
    "contents|toctree|index|image|include|literalinclude|raw|meta|highlight|sectnum|role"
    "|default-role|currentmodule|module|title"
)
_OPTIONS = re.compile(r"\A(?::[\w-]+:(?!\S).*\n?(?: +\S.*\n?)*)+")
_ROLE = re.compile(r"(?<![\w`]):[\w:+-]{1,40}:(?=`)")
_TARGET = re.compile(r"`([^`<]{1,300}?)\s*<([^`<>]{1,500})>`__?")
_Labelled = (
    nodes.definition_list_item
    | nodes.field
    | nodes.option_list_item
    | nodes.footnote
    | nodes.citation
)


class _Verbatim(states.Inliner):
    def parse(self, text: str, *_: Any, **__: Any) -> Any:
        return [nodes.Text(text)], []

    def init_customizations(self, settings: Any) -> None:
        """There are no patterns to compile."""

    def adjust_uri(self, uri: str) -> str:
        return uri


class _Directive(nodes.General, nodes.Element):
    """A directive that was not run, with its `name` and its indented `block`."""


def _unrun(self: Any, match: re.Match[str], **_: Any) -> Any:
    line = self.state_machine.abs_line_number()
    block, _, _, blank_finish = self.state_machine.get_first_known_indented(
        match.end(), strip_top=False
    )
    node = _Directive(name=match[1].lower(), block="\n".join(block))
    node.line = line
    return [node], blank_finish


class _Inert:
    """Mixed into each state of the parser, in place of its way with directives."""

    def explicit_construct(self: Any, match: re.Match[str]) -> Any:
        for method, pattern in self.explicit.constructs:
            found = pattern.match(match.string)
            if found and method is states.Body.directive:
                return _unrun(self, found)
            if found and method is states.Body.substitution_def:
                return self.comment(match)
        return super().explicit_construct(match)  # type: ignore[misc]


class _Machines(threading.local):
    """They are slow to make. The library keeps its own in a list that every thread shares."""

    def __init__(self) -> None:
        self.nested: list[Any] = []
        self.outer: Any = None


_MACHINES = _Machines()


@cache
def _states() -> list[Any]:
    made: list[Any] = []

    def start(self: Any, state_machine: Any, debug: bool = False) -> None:
        states.RSTState.__init__(self, state_machine, debug)
        self.nested_sm_kwargs = {"state_classes": made, "initial_state": "Body"}
        self.nested_sm_cache = _MACHINES.nested

    made += (type(one.__name__, (_Inert, one), {"__init__": start}) for one in states.state_classes)
    return made


@cache
def _settings() -> Any:
    settings = frontend.get_default_settings(rst.Parser)
    settings.report_level = settings.halt_level = 5
    settings.file_insertion_enabled = settings.raw_enabled = False
    return settings


def blocks(text: str, first_line: int = 1, depth: int = 0) -> Iterator[TextBlock]:
    return _children(_parsed(text), first_line - 1, depth)


def _parsed(text: str) -> Any:
    document = utils.new_document("", _settings())
    machine = _MACHINES.outer or states.RSTStateMachine(_states(), initial_state="Body")
    _MACHINES.outer = None
    machine.run(string2lines(text, convert_whitespace=True), document, inliner=_Verbatim())
    _MACHINES.outer = machine
    return document


def _children(parent: Any, offset: int, depth: int) -> Iterator[TextBlock]:
    for place, node in enumerate(parent.children):
        if isinstance(parent, nodes.enumerated_list):
            node["mark"] = f"{parent.get('start', 1) + place}."
        yield from _blocks_of(node, offset, depth)


def _blocks_of(node: Any, offset: int, depth: int) -> Iterator[TextBlock]:
    line = offset + _line(node)
    if isinstance(node, nodes.section):
        title = _words(node[0])
        level = min(depth + 1, 6) if len(title) <= LONGEST_HEADING else 0
        yield TextBlock(offset + (node[0].line or 2) - 1, "prose", title, level, title)
        for child in node.children[1:]:
            yield from _blocks_of(child, offset, depth + 1)
    elif isinstance(node, _Directive):
        yield from _directive(node["name"], node["block"], line, depth)
    elif isinstance(node, nodes.list_item | _Labelled):
        yield from _item(node, offset, depth)
    elif isinstance(node, nodes.table):
        rows = node.findall(nodes.row)
        yield from table([(offset + _line(row), [*map(_words, row)]) for row in rows])
    elif isinstance(node, nodes.literal_block | nodes.doctest_block):
        yield TextBlock(line, "code", fenced(node.astext()))
    elif isinstance(node, nodes.system_message):
        # What the parser could not make out is kept as it stands, unless it was only a doubt.
        for lost in node.findall(nodes.literal_block) if node["level"] > 2 else ():
            yield TextBlock(offset + node.get("line", 1), "prose", lost.astext())
    elif isinstance(node, nodes.Invisible):
        return
    elif isinstance(node, nodes.TextElement | nodes.line_block | nodes.option_group):
        if words := _words(node):
            yield TextBlock(line, "prose", words)
    else:
        yield from _children(node, offset, depth)


def _item(node: Any, offset: int, depth: int) -> Iterator[TextBlock]:
    """Its first paragraph and the items nested in it are one passage, as in Markdown."""
    inner = list(_children(node, offset, depth))
    if not inner:
        return
    text, rest = inner[0].text, inner[1:]
    if not isinstance(node, nodes.list_item) and rest and rest[0].form == "prose":
        text = f"{text}: {rest.pop(0).text}"
    nested = next((n for n, block in enumerate(rest) if block.form != "item"), len(rest))
    text = textwrap.indent("\n".join([text, *(block.text for block in rest[:nested])]), "  ")
    mark = node.get("mark", "-")
    # The parser gives a command's option no line, so that of its description counts.
    first = inner[:2][-1] if isinstance(node, nodes.option_list_item) else inner[0]
    yield TextBlock(first.line, "item", f"{mark} {text.lstrip()}")
    yield from rest[nested:]


def _directive(name: str, block: str, line: int, depth: int) -> Iterator[TextBlock]:
    argument, _, rest = block.partition("\n")
    body = _OPTIONS.sub(lambda options: "\n" * options[0].count("\n"), rest)
    if name in _CODE:
        language = one_line(argument) if "code" in name and argument.strip().isalnum() else ""
        code = body.strip("\n") if body.strip() or language else argument
        yield TextBlock(line, "code", fenced(code, language))
    elif name == "list-table" and (rows := _listed_rows(body, line)):
        yield from blocks(argument, line, depth)
        yield from table(rows)
    elif not _NO_TEXT.fullmatch(name):
        yield from blocks(f"{'' if name == 'figure' else argument}\n{body}", line, depth)


def _listed_rows(body: str, offset: int) -> list[tuple[int, list[str]]]:
    """Nothing, unless the body is one list whose items each hold only a list of cells."""

    def items(parent: Any) -> Any:
        return parent[0] if len(parent) == 1 and isinstance(parent[0], nodes.bullet_list) else []

    rows = [(offset + _line(row), [*map(_words, items(row))]) for row in items(_parsed(body))]
    return rows if all(cells for _, cells in rows) else []


def _line(node: Any) -> int:
    inner = (one.line for one in node.findall(nodes.Element) if one.line)
    return int(next(inner, node.parent.line or 1))


def _words(node: Any) -> str:
    return _TARGET.sub(r"\1 (\2)", _ROLE.sub("", node.astext())).strip()
