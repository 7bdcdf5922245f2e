"""Turns a parser's complaint into its cause, and a quoted form that has been tried and works."""

import re
from collections.abc import Iterator

from ruamel.yaml import YAML
from ruamel.yaml.error import MarkedYAMLError

from ttwcore._yaml.loading import quoted
from ttwcore.contracts.base import plain_line

LONGEST_LINE = 5000
_BLOCK_VALUE = re.compile(r"\s*(?:- +)*(?:[\w-]+: +|- +)(\S.*?)\s*$")
_FLOW_VALUE = re.compile(r"(?<=[{,]) *[\w-]+: +([^\s\[{].*?) *(?=, *[\w-]+: |\}[\s,\]}]*$|,\s*$)")
_FLOW_ITEM = re.compile(r"(?<=[\[,]) *([^\s,\[\]{}][^,\[\]]*?) *(?=[,\]])")
_ODD_SPACE = re.compile(r" *(?:- *)?(?:[\w-]+:)?[\u00a0\u2007\u202f\u3000]")
_SIGNS = {
    "*": "a leading * for an alias",
    "&": "a leading & for an anchor",
    "!": "a leading ! for a tag",
    "[": "a leading [ for the start of a list",
    "{": "a leading { for the start of a mapping",
    "-": "a leading dash for an item of a list",
    "|": "a leading | for the start of a block of text",
    ">": "a leading > for the start of a block of text",
}


def explained(text: str, error: MarkedYAMLError) -> tuple[int, str]:
    """The line, and what to tell its author."""
    problem = plain_line(str(error.problem), 160)
    marks = [mark for mark in (error.problem_mark, error.context_mark) if mark]
    if "\\t" in problem:
        return marks[0].line + 1, f"{problem}; indent with spaces, not tabs"
    if "another document" in problem:
        return marks[0].line + 1, "--- starts a second document, and a file holds one; remove it"
    lines = text.split("\n")
    if marks and "'`'" in problem and lines[marks[0].line].startswith("```"):
        return marks[
            0
        ].line + 1, "``` is a Markdown fence, copied with the text; remove both fences"
    # The parser stumbles only on the line after a field whose colon it did not see.
    for at in (n for mark in marks[:1] for n in (mark.line - 1, mark.line) if 0 <= n < len(lines)):
        if _ODD_SPACE.match(lines[at]):
            return at + 1, "has a no-break or wide space, as pasted text may; type a plain space"
    for mark in (mark for mark in marks if mark.line < len(lines) and "duplicate" not in problem):
        line = lines[mark.line]
        for start, end in _suspects(line, mark.column, at_fault=mark is marks[0]):
            value = line[start:end]
            is_in_quotes = len(value) > 1 and value[0] == value[-1] and value[0] in "\"'"
            mend = quoted(value[1:-1] if is_in_quotes else value)
            mended = [
                *lines[: mark.line],
                line[:start] + mend + line[end:],
                *lines[mark.line + 1 :],
            ]
            cause = _cause(value)
            passed = max((marks[0].line, marks[0].column), (mark.line, start + len(mend)))
            if cause and _gets_past("\n".join(mended), passed):
                return mark.line + 1, f"{cause}; quote the text: {plain_line(mend, 400)}"
    if "mapping values" in problem or "<block" in problem:
        problem += "; check that this line is indented like the ones beside it"
    elif "expected ',' or" in problem and len(marks) > 1:
        problem += f"; check the commas and the closing bracket, from line {marks[1].line + 1}"
    return marks[0].line + 1 if marks else 1, problem


def _suspects(line: str, column: int, *, at_fault: bool) -> Iterator[tuple[int, int]]:
    """The values that may be at fault, with the narrowest first."""
    if len(line) > LONGEST_LINE:
        return
    if re.match(r"\s*(?:- +)*(?:[\w-]+: +)?[\[{]", line) or line.rstrip().endswith(("}", ",")):
        items = (item for item in _FLOW_ITEM.finditer(line) if ": " not in item[1])
        spans = [found.span(1) for found in (*items, *_FLOW_VALUE.finditer(line))]
        near = [(start, end) for start, end in spans if start <= column <= end or not at_fault]
        yield from [(start, end) for start, end in near if _cause(line[start:end])][:4]
    if (block := _BLOCK_VALUE.match(line)) and not re.match(r"\{\s*[\w-]+:|\[[^\]]*$", block[1]):
        yield block.span(1)


def _cause(value: str) -> str | None:
    if value[0] == '"' and "\\" in value:
        return "inside double quotes, YAML takes a backslash for an escape"
    if value[0] in "\"'":
        return "YAML ends a value that opens with a quotation mark at the next such mark"
    if value[0] in _SIGNS:
        return f"YAML takes {_SIGNS[value[0]]}"
    if value[0] in "`@%,?":
        return f"a value cannot begin with {'a backtick' if value[0] == '`' else value[0]}"
    if ": " in value or value.endswith(":"):
        return "YAML takes a colon before a space for the start of another field"
    if " #" in value:
        return "a # starts a comment, which hides the rest of the line"
    return "inside { }, YAML takes a bracket for its own" if re.search(r"[\[\]{}]", value) else None


def _gets_past(text: str, place: tuple[int, int]) -> bool:
    try:
        YAML(typ="base", pure=True).compose(text)
    except MarkedYAMLError as error:
        mark = error.problem_mark
        return bool(mark and (mark.line, mark.column) > place and mark.index < len(text.rstrip()))
    return True
