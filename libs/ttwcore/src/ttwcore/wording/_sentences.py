"""Fills in an event's words. Every value passes through the reader's style, so none is markup."""

import textwrap
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cache

from jinja2 import Environment, StrictUndefined, Template, pass_context
from jinja2.runtime import Context

from ttwcore.contracts.base import plain_line
from ttwcore.contracts.events import Event
from ttwcore.contracts.names import PATRON
from ttwcore.contracts.words import Detail, Words
from ttwcore.wording._entries import entries


@dataclass(frozen=True)
class Style:
    """How a reader wants values written. Both functions must give a single line."""

    text: Callable[[str], str] = lambda text: plain_line(text, len(text))
    name: Callable[[str], str] = lambda name: plain_line(name, len(name)).title()
    """For a creature or a unit, which a wiki makes into a link."""


PLAIN = Style()


class _Styled(str):
    """Already in the reader's style."""


@pass_context
def _as_text(context: Context, value: object) -> object:
    is_raw = isinstance(value, str) and not isinstance(value, _Styled)
    return context["style"].text(value) if is_raw else value


@pass_context
def _who(context: Context, names: str | Iterable[str]) -> _Styled:
    """One name, or several as "Pip, Fenn and Oona"."""
    *others, last = (
        "the Patron" if name == PATRON else context["style"].name(name)
        for name in ([names] if isinstance(names, str) else names)
    )
    return _Styled(f"{', '.join(others)} and {last}" if others else last)


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


_JINJA = Environment(
    finalize=_as_text, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True
)
_JINJA.filters |= {"who": _who, "counted": counted}


@cache
def _templates(kind: str) -> dict[str, Template]:
    return {field: _JINJA.from_string(text) for field, text in entries()[kind].words.items()}


def words_for(event: Event, style: Style = PLAIN) -> Words:
    """An event that has no entry is only named."""
    if event.type not in entries():
        return Words(title=style.text(event.type.replace("_", " ").capitalize()))
    values = {**dict(event), "style": style}
    filled = {field: one.render(values).strip() for field, one in _templates(event.type).items()}
    details = _outline(filled.get("details", ""))
    return Words.model_validate(filled | {"details": details, "beat": entries()[event.type].beat})


def _outline(text: str) -> tuple[Detail, ...]:
    """An indented line belongs to the line above it."""
    items: list[list[str]] = []
    for line in text.splitlines():
        if line.startswith(" "):
            items[-1].append(line)
        elif line:
            items.append([line])
    return tuple(
        Detail(text=head, details=_outline(textwrap.dedent("\n".join(rest))))
        for head, *rest in items
    )
