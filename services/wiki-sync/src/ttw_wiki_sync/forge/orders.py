"""Reads what a comment or a review asks for: `/decide`, `/redo` or `/dispute`."""

import difflib
import re
from dataclasses import dataclass, replace

from markdown_it import MarkdownIt

from ttw_wiki_sync.forge.markers import marker_of

VERBS = ("decide", "redo", "dispute")
_MARKDOWN = MarkdownIt("commonmark").disable(["code", "lheading"])
# A path, such as /usr/bin or /index.md, is no command.
_COMMAND = re.compile(r"\s*/ ?([^\W\d_]+)(?:[:=]|[.,!](?!\S)|(?!\S))(.*)")
_NEAR = 0.7


@dataclass(frozen=True)
class ForgeOrder:
    verb: str
    """As it was typed, in lower case. It may be none of `VERBS`."""
    words: str
    """All that follows it."""
    is_alone: bool = True

    @property
    def meant(self) -> str | None:
        return next(iter(difflib.get_close_matches(self.verb, VERBS, 1, _NEAR)), None)


def order_in(body: str | None) -> ForgeOrder | None:
    """A command opens a line that is neither quoted nor fenced.

    An unknown one counts too, if it opens the comment or is nearly one of ours.
    """
    if not body or "/" not in body or marker_of(body):
        return None
    text = body.removeprefix("\ufeff").replace("\r\n", "\n").strip()
    lines, found = text.split("\n"), []
    for block in _MARKDOWN.parse(text):
        is_plain = block.type == "paragraph_open" and block.level == 0
        for number in range(*block.map) if is_plain and block.map else ():
            if command := _COMMAND.match(lines[number]):
                words = "\n".join([command[2], *lines[number + 1 :]]).strip()
                order = ForgeOrder(command[1].lower(), words)
                if order.meant or number == 0:
                    found.append(order)
    # Another tool's command beside ours is not ours to answer.
    found = [order for order in found if order.meant] or found
    return replace(found[0], is_alone=len(found) == 1) if found else None
