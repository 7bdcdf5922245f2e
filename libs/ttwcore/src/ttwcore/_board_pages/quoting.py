"""Keeps text from players and models as text, in any Markdown reader and in a forge.

Backslashes would not do: a forge finds `@user` and `closes #1` after it has unescaped them. Only
code spans and fences hide a text from it.
"""

import re
import textwrap
import unicodedata

from jinja2 import ChoiceLoader, Environment, PackageLoader, StrictUndefined, pass_context
from jinja2.runtime import Context
from markdown_it import MarkdownIt
from markdown_it.tree import SyntaxTreeNode

from ttwcore.contracts.base import plain_line

WIDTH = 85
_LETTER = r"[^\W_]"
_PLAIN = re.compile(
    rf"{_LETTER}(?:{_LETTER}|[ ,.'\u2019\"()?;%-]|[:!](?= |$)|(?<={_LETTER})[_/](?={_LETTER}))*"
)
# All control characters but tab and newline, and those that reverse the reading order.
_UNPRINTABLE = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")
_TICKS = re.compile("`+")
_PARSER = MarkdownIt("commonmark").enable("table").disable("reference")
_ACTIVE = ("html_block", "html_inline", "image", "link")
_DEFINES_A_LINK = re.compile(r"\[.*\]:", re.DOTALL)
# The parser does not look into blocks that are nested 20 deep.
_DEEPEST = 18
IN_WORDS = {
    "full": "all of it",
    "curated": "the curator's pick",
    "self_curated": "its author's pick",
    "source": "its documents",
    "pulled": "the full research",
    "decision": "a decision",
    "draft": "the earlier draft",
    "feedback": "feedback",
}
"""What a unit was handed, by an edge's method or a reading's `via`."""


class Markdown(str):
    """Markup of our own, which a template passes through as it is."""


def _ticks(text: str, least: int) -> str:
    return "`" * max(least, max(map(len, _TICKS.findall(text)), default=0) + 1)


def inline(text: str) -> Markdown:
    """One line: as it is where it is plain words, and else in a code span."""
    line = " ".join(text.split()) if text.isprintable() else plain_line(text, len(text))
    if not line or (_PLAIN.fullmatch(line) and "www." not in line.lower()):
        return Markdown(line)
    ticks, pad = _ticks(line, 1), " " * ("`" in line)
    return Markdown(f"{ticks}{pad}{line}{pad}{ticks}")


def _printable(text: str) -> str:
    return _UNPRINTABLE.sub("\ufffd", text.replace("\r\n", "\n").replace("\r", "\n")).strip("\n")


def fenced(text: str) -> Markdown:
    """Word for word. It must start a line, outside any list or quotation."""
    body = _printable(text)
    fence = _ticks(body, 3)
    return Markdown(f"{fence}text\n{body}\n{fence}")


def document(text: str) -> Markdown:
    """Keeps a text's headings, lists, tables and code, for a file that no forge reads.

    A block that could load, run or link to anything is fenced, as is a fence that is left open.
    """
    lines, parts = _printable(text).split("\n"), []
    blocks = SyntaxTreeNode(_PARSER.parse("\n".join(lines) + "\n")).children
    starts = [block.map[0] if block.map else 0 for block in blocks]
    for block, start, end in zip(blocks, starts, [*starts[1:], len(lines)], strict=False):
        source = "\n".join(lines[start:end]).rstrip("\n")
        parts.append(source if _is_inert(block, source) else fenced(source))
    joined = "\n\n".join(parts)
    # Blocks that have become neighbours could read differently, so the whole is checked again.
    *again, last = SyntaxTreeNode(_PARSER.parse(f"{joined}\n\n---")).children
    is_sound = last.type == "hr" and not any(map(_is_active, again))
    return Markdown(joined) if is_sound else fenced(text)


def _is_inert(block: SyntaxTreeNode, source: str) -> bool:
    is_left_open = block.type == "fence" and _PARSER.parse(f"{source}\n\n---")[-1].type != "hr"
    return not (is_left_open or _is_active(block))


def _is_active(block: SyntaxTreeNode) -> bool:
    return any(
        node.type in _ACTIVE
        or node.level >= _DEEPEST
        or (node.type == "inline" and _DEFINES_A_LINK.match(node.content))
        # The parser leaves a `javascript:` link as text, and another reader might not.
        or (node.type == "text" and "](" in node.content)
        for node in block.walk()
    )


@pass_context
def _passage(context: Context, text: str) -> Markdown:
    """A forge does not wrap a fence, so long lines are wrapped for it."""
    if not context["to"].addresses.is_wiki:
        return document(text)
    if context["to"].addresses.wraps_fences:
        return fenced(text)
    wrap = textwrap.TextWrapper(WIDTH, break_on_hyphens=False, break_long_words=False).fill
    return fenced(
        "\n".join(wrap(one) if len(one) > WIDTH + 15 else one for one in text.split("\n"))
    )


def link(label: str, target: str) -> Markdown:
    return Markdown(f"[{inline(label)}]({target})")


def bare_title(text: str, limit: int) -> str:
    """For a forge's titles, which have no fences: nothing that could be read as a reference."""
    kept = (c if unicodedata.category(c)[0] in "LMN" or c in ",.'()?-_+" else " " for c in text)
    return plain_line(re.sub(r"(?i)(www)\.", r"\1 ", "".join(kept)), limit)


def _quoted(value: object) -> object:
    return inline(value) if isinstance(value, str) and not isinstance(value, Markdown) else value


def _listed(items: list[str]) -> Markdown:
    return Markdown(", ".join(str(_quoted(item)) for item in items))


def _counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


class Templates:
    """Markdown templates in which every value is quoted, unless it is `Markdown`."""

    def __init__(self, *packages: str) -> None:
        self._env = Environment(
            loader=ChoiceLoader([PackageLoader(package) for package in packages]),
            finalize=_quoted,
            undefined=StrictUndefined,
            trim_blocks=True,
            lstrip_blocks=True,
            auto_reload=False,
        )
        self._env.filters |= {
            "fenced": fenced,
            "passage": _passage,
            "listed": _listed,
            "counted": _counted,
            "in_words": IN_WORDS.__getitem__,
        }
        self._env.globals["link"] = link

    def render(self, template: str, /, **values: object) -> Markdown:
        return Markdown(self._env.get_template(f"{template}.md.j2").render(values).strip())
