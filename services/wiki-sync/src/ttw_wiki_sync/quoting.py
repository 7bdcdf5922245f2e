"""Keeps text from players and models as text, in any Markdown reader and in a forge.

Backslashes would not do: a forge finds `@user` and `closes #1` after it has unescaped them. Only
code spans and fences hide a text from it.
"""

import re
import textwrap
import unicodedata

from jinja2 import ChoiceLoader, Environment, PackageLoader, StrictUndefined, pass_context
from jinja2.runtime import Context

from ttwcore.contracts.base import plain_line

WIDTH = 85
_LETTER = r"[^\W_]"
_PLAIN = re.compile(
    rf"{_LETTER}(?:{_LETTER}|[ ,.'\u2019\"()?;%-]|[:!](?= |$)|(?<={_LETTER})[_/](?={_LETTER}))*"
)
# All control characters but tab and newline, and those that reverse the reading order.
_UNPRINTABLE = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")
_TICKS = re.compile("`+")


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


def fenced(text: str) -> Markdown:
    """Word for word. It must start a line, outside any list or quotation."""
    body = _UNPRINTABLE.sub("\ufffd", text.replace("\r\n", "\n").replace("\r", "\n")).strip("\n")
    fence = _ticks(body, 3)
    return Markdown(f"{fence}text\n{body}\n{fence}")


@pass_context
def _passage(context: Context, text: str) -> Markdown:
    """A forge does not wrap a fence, so long lines are wrapped for it."""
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
        }
        self._env.globals["link"] = link

    def render(self, template: str, /, **values: object) -> Markdown:
        return Markdown(self._env.get_template(f"{template}.md.j2").render(values).strip())
