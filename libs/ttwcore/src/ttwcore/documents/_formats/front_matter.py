"""The blocks of a Markdown file that may open with metadata, of which only the title counts."""

import re
import tomllib
from collections.abc import Iterator
from dataclasses import replace

from ruamel.yaml import YAML
from ruamel.yaml.error import YAMLError

from ttwcore.contracts.base import plain_line
from ttwcore.documents import _blocks
from ttwcore.documents._blocks import LONGEST_HEADING, TextBlock

LONGEST = 20_000
_FENCED = re.compile(r"\s*(---|\+\+\+)[ \t]*\n(.*?)^(?:\1|\.\.\.)[ \t]*$", re.DOTALL | re.MULTILINE)


def blocks(text: str) -> Iterator[TextBlock]:
    found = _FENCED.match(text[:LONGEST])
    if not found or (fields := _fields(found[1], found[2])) is None:
        yield from _blocks.blocks(text)
        return
    given = fields.get("title")
    title = plain_line(given, LONGEST_HEADING) if isinstance(given, str) else ""
    body = list(_blocks.blocks("\n" * found[0].count("\n") + text[found.end() :]))
    if not title or (body and body[0].title.casefold() == title.casefold()):
        yield from body
        return
    yield TextBlock(1, "prose", title, 1, title)
    yield from (replace(block, level=block.level + 1) if block.level else block for block in body)


def _fields(fence: str, text: str) -> dict[str, object] | None:
    """None if this is ordinary text between two rules."""
    try:
        fields = tomllib.loads(text) if fence == "+++" else YAML(typ="base", pure=True).load(text)
    except (YAMLError, ValueError, RecursionError, TypeError):
        # People leave a colon in a title unquoted, and mean it as metadata all the same.
        pairs = [re.match(r"([\w-]+): *(.*)|\s|$", line) for line in text.splitlines()]
        fields = {pair[1]: pair[2] for pair in pairs if pair and pair[1]} if all(pairs) else None
    if not isinstance(fields, dict):
        return None
    lowered = {str(key).lower(): value for key, value in fields.items()}
    return None if text.startswith("\n") and "title" not in lowered else lowered
