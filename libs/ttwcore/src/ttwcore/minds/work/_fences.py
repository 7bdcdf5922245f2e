"""Finds a file in a model's reply, which may hold talk, other code blocks, or fences of its own."""

import re
import textwrap
from collections.abc import Iterator
from dataclasses import dataclass
from fnmatch import fnmatchcase
from functools import lru_cache
from pathlib import PurePosixPath

from pygments.lexers import get_all_lexers

from ttwcore.minds.work._files import can_be_parsed, syntax_fault
from ttwcore.minds.work.calls import UnfitReply

_FENCE = re.compile(r"(?P<indent>[ \t]*)(?P<mark>`{3,}|~{3,})[ \t]*(?P<info>[^`~]*?)\s*")
_LABEL = re.compile(r"\W*(?:(?:file(?:name)?|path):\W*)?([\w./-]+\.[a-z]\w*)[`*: ]*", re.IGNORECASE)
_HEREDOC = re.compile(r"""<<[-~]?\s*['"]?([A-Z]\w*)['"]?""")
_MARKDOWN = (".md", ".markdown", ".mdx")
_PROSE = (*_MARKDOWN, ".txt", ".rst", ".adoc")
_PLAIN_TAGS = ("", "text", "txt", "plaintext")
_TERMINAL_TAGS = {"bash", "sh", "shell", "zsh", "console", "powershell", "cmd", "pycon", "output"}
MOST_ENDS_TRIED = 20
LONGEST_INTRODUCTION = 3


@dataclass(frozen=True)
class _CodeBlock:
    info: str
    above: str
    """The last line of text before it."""
    body: str

    @property
    def tag(self) -> str:
        return re.split(r"[\s:,{]", self.info.lower())[0]


def file_in(text: str, path: str) -> str:
    """Raises `UnfitReply` where it would have to guess."""
    lines = text.split("\n")
    first = next((n for n, line in enumerate(lines) if _FENCE.fullmatch(line)), None)
    if first is None:
        return text
    if path.lower().endswith(_PROSE):
        return _prose_in(lines, first, path)
    if _is_bare(lines, first, path):
        return text
    fits = {block: _fit(block, path) for block in _blocks(lines, path)}
    best = {block.body for block, fit in fits.items() if fit and fit == max(fits.values())}
    if len(best) > 1:
        raise UnfitReply(f"the reply held {len(best)} code blocks that could each be {path}")
    if not best:
        raise UnfitReply(f"the reply held no code block that could be {path}")
    return best.pop()


def _prose_in(lines: list[str], first: int, path: str) -> str:
    """A document may hold code blocks, so only a fence around the whole of it is taken off."""
    opener, before = lines[first].strip(), [line for line in lines[:first] if line.strip()]
    tag, suffix = opener.strip("` ").lower(), PurePosixPath(path.lower()).suffix
    ends = [n for n in range(first + 1, len(lines)) if re.fullmatch(r"`{3,}\s*", lines[n])]
    after = [line for line in lines[ends[-1] + 1 :] if line.strip()] if ends else []
    is_talk = max(len(before), len(after)) <= LONGEST_INTRODUCTION and not any(
        line.startswith("#") for line in (*before, *after)
    )
    is_its_kind = tag in ("md", "markdown", "restructuredtext", suffix[1:])
    is_introduced = suffix not in _MARKDOWN and (not before or before[-1].rstrip().endswith(":"))
    is_plain = tag in _PLAIN_TAGS and (is_introduced or not (before or after))
    if opener.startswith("`") and is_talk and (is_its_kind or is_plain):
        return "\n".join(lines[first + 1 : ends[-1] if ends else None])
    return "\n".join(lines)


def _is_bare(lines: list[str], first: int, path: str) -> bool:
    """Whether the reply is the file itself, and its fences are part of it."""
    text = "\n".join(lines)
    # Lines of talk around a fence at the margin are one long string to YAML.
    is_talk = path.lower().endswith((".yaml", ".yml")) and not lines[first][0].isspace()
    if can_be_parsed(path) and not is_talk and not syntax_fault(path, text):
        return True
    return _ends_inside_a_string("\n".join(lines[:first])) and not _ends_inside_a_string(text)


def _ends_inside_a_string(code: str) -> bool:
    """Or inside a block comment, in the common languages."""
    heredocs = list(_HEREDOC.finditer(code))[-1:]
    return (
        any(code.count(quotes) % 2 for quotes in ('"' * 3, "'" * 3))
        or bool(re.search(r"(?:^|\s)/\*", code.rpartition("*/")[2]))
        or any(one[1] not in map(str.strip, code[one.end() :].split("\n")) for one in heredocs)
    )


def _blocks(lines: list[str], path: str) -> Iterator[_CodeBlock]:
    at, above = 0, ""
    while at < len(lines):
        if opener := _FENCE.fullmatch(lines[at]):
            end = _end(lines, at, opener, path)
            if (body := _body(lines[at + 1 : end], opener)).strip():
                yield _CodeBlock(opener["info"], above, body)
            at, above = end, ""
        elif lines[at].strip():
            above = lines[at]
        at += 1


def _body(lines: list[str], opener: re.Match[str]) -> str:
    return textwrap.dedent("\n".join(lines)) if opener["indent"] else "\n".join(lines)


def _end(lines: list[str], start: int, opener: re.Match[str], path: str) -> int:
    """The first closing fence that is not inside a string or a comment of the block."""
    closer = re.compile(rf"[ \t]{{0,{len(opener['indent'])}}}{opener['mark']}+\s*")
    later = (n for n in range(start + 1, len(lines)) if closer.fullmatch(lines[n]))
    ends = [end for end, _ in zip(later, range(MOST_ENDS_TRIED), strict=False)]
    for end in ends:
        body = _body(lines[start + 1 : end], opener)
        if (can_be_parsed(path) and not syntax_fault(path, body)) or not _ends_inside_a_string(
            body
        ):
            return end
    if ends and not _ends_inside_a_string("\n".join(lines[start + 1 :])):
        # The string closes after every fence, so the block itself was never closed.
        return len(lines)
    return ends[0] if ends else len(lines)


def _fit(block: _CodeBlock, path: str) -> int:
    """0 if it cannot be the file. Parsing is no part of it: a usage example parses too."""
    name, first = PurePosixPath(path).name, block.body.lstrip().partition("\n")[0]
    comment = first if first.startswith(("#", "//", "--")) and first[:2] != "#!" else ""
    places = (re.split(r"[\s:=]", block.info)[-1].strip("\"'"), block.above, comment)
    labels = [
        found[1] for place in places if len(place) < 300 and (found := _LABEL.fullmatch(place))
    ]
    if labels:
        named = (f"/{path}".endswith(f"/{one}") or one.endswith(f"/{path}") for one in labels)
        return 4 if any(named) else 0
    tags = _tags_for(name)
    if block.tag in tags:
        return 3
    if block.tag in _PLAIN_TAGS:
        return 2
    return 0 if block.tag in _TERMINAL_TAGS and len(tags) > 1 else 1


@lru_cache
def _tags_for(name: str) -> frozenset[str]:
    """The words after a fence that name this file's language."""
    languages = get_all_lexers(plugins=False)
    fitting = (tags for _, tags, globs, _ in languages if any(fnmatchcase(name, g) for g in globs))
    return frozenset({name.rpartition(".")[2].lower()}.union(*fitting))
