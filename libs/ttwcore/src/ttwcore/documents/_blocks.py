"""Finds the blocks of a Markdown or plain text: headings, code, table rows, items and prose.

markdown-it-py says where each block lies. The text is then cut from the original lines, so a
passage stays word for word. Any line that no block claims is prose, and so nothing is lost.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from markdown_it import MarkdownIt
from markdown_it.token import Token

from ttwcore.contracts.board import Form

LONGEST_HEADING = 200
# The parser gives up on lists that are nested deeper than it allows.
DEEPEST_INDENT = 100

# Quotations, HTML and link definitions are kept as the prose that they are written in.
_PARSER = MarkdownIt("commonmark", {"maxNesting": 200}).enable("table")
_PARSER.disable(["blockquote", "html_block", "reference"])
_LEAD = re.compile(r"([ \t]*)((?:[-*+\u2022]|\d{1,4}[.)])\s[ \t]*)?")
_MARKUP = re.compile(r"```|~~~|#|(?:=+|-+)[ \t]*$")
_TABLE_RULER = re.compile(r"[ \t|:]*-[ \t|:-]*$")
_OVERLINE = re.compile(r" {0,3}={3,}[ \t]*$")
_ODD_SPACE = re.compile(r"[^\S \t]")


@dataclass(frozen=True)
class TextBlock:
    line: int
    form: Form
    text: str
    level: int = 0
    """From 1 to 6 for a heading, which also has a `title`."""
    title: str = ""
    page: int = 0


class _Openings(list[Token]):
    """Keeps only the tokens that start a block, and each heading's words, to save memory."""

    def append(self, token: Token) -> None:
        opens = token.type in ("fence", "hr", "heading_open", "table_open", "list_item_open")
        if opens or (self and self[-1].type == "heading_open"):
            super().append(token)


def blocks(text: str) -> Iterator[TextBlock]:
    lines = text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n").split("\n")
    skeleton = [_skeleton(line) for line in lines]
    for at, line in enumerate(skeleton):
        # reStructuredText rules a title above as well as below.
        if _OVERLINE.match(line) and not (at and skeleton[at - 1].strip() in ("x", "|x|")):
            skeleton[at] = ""
    tokens, at, form = _Openings(), 0, "prose"
    _PARSER.block.parse("\n".join(skeleton), _PARSER, {}, tokens)
    for index, token in enumerate(tokens):
        if token.map is None or (start := token.map[0]) < at:
            continue
        is_item = token.type == "list_item_open" and token.level == 1
        claim = (start, []) if is_item else _claim(tokens, index, lines, *token.map)
        if claim is not None:
            yield from _prose(lines, at, start, opens_an_item=form == "item")
            (at, found), form = claim, "item" if is_item else "prose"
            yield from found
    yield from _prose(lines, at, len(lines), opens_an_item=form == "item")


def _skeleton(line: str) -> str:
    """The line as the parser sees it: its block markup, with an `x` for its words.

    The parser reads every character and makes tokens for every cell and nested bullet, so this
    bounds its work for each line. It also lets a `\u2022` be a bullet, and any space follow a `#`.
    """
    if not line.strip():
        return ""
    lead = _LEAD.match(line)
    assert lead is not None
    rest = line[lead.end() :]
    if rest.startswith(("```", "~~~")) or (not lead[2] and _MARKUP.match(rest)):
        words = rest
    elif "|" in rest and not lead[2]:
        words = "|-|" if _TABLE_RULER.match(rest) else "|x|"
    else:
        words = "x"
    indent, marker = lead[1].expandtabs(4)[:DEEPEST_INDENT], lead[2] or ""
    return _ODD_SPACE.sub(" ", indent + marker.replace("\u2022", "-") + words)


def _claim(
    tokens: list[Token], index: int, lines: list[str], start: int, end: int
) -> tuple[int, list[TextBlock]] | None:
    """The line after this token's block, and what the block gives. None leaves it as prose."""
    token, first = tokens[index], lines[start]
    if token.type == "fence":
        return end, [TextBlock(start + 1, "code", "\n".join(lines[start:end]).rstrip())]
    if token.type == "hr":
        return end, []
    if token.type == "table_open":
        end = next((at for at in range(start + 2, end) if "|" not in lines[at]), end)
        rows = [TextBlock(at + 1, "row", lines[at]) for at in range(start + 2, end)]
        return end, [TextBlock(start + 1, "head", f"{first}\n{lines[start + 1]}"), *rows]
    if token.type == "heading_open" and len(first) <= LONGEST_HEADING:
        if token.markup.startswith("#"):
            title = first.strip().lstrip("#").lstrip()[: len(tokens[index + 1].content)]
        else:
            # Several lines over a rule are far more often front matter or a note than a heading.
            title = first.strip() if end == start + 2 and token.level == 0 else ""
        if title:
            return end, [TextBlock(start + 1, "prose", first, int(token.tag[1]), title)]
    return None


def _prose(lines: list[str], start: int, end: int, *, opens_an_item: bool) -> Iterator[TextBlock]:
    """A block for each run of lines. An item's first run holds the items nested in it."""
    at = start
    while at < end:
        first, at = at, at + 1
        if not lines[first].strip() or _OVERLINE.match(lines[first]):
            continue
        while at < end and lines[at].strip():
            at += 1
        run = lines[first:at]
        if opens_an_item and first == start:
            yield TextBlock(first + 1, "item", "\n".join(run))
        elif len(run) > 1 and all(line.rstrip()[-1] in ".!?" for line in run):
            # Notes that are kept one to a line, rather than a paragraph that was wrapped.
            yield from (TextBlock(n, "line", line) for n, line in enumerate(run, first + 1))
        else:
            yield TextBlock(first + 1, "prose", "\n".join(run))
