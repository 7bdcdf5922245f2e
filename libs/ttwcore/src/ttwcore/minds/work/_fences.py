"""Finds a file in a model's reply, which may hold talk, other code blocks, or fences of its own."""

import re
import textwrap
from collections.abc import Iterator
from dataclasses import dataclass
from fnmatch import fnmatchcase
from functools import lru_cache
from pathlib import PurePosixPath

from pygments.lexers import get_all_lexers

from ttwcore.minds.work._files import can_be_parsed, may_be_empty, syntax_fault
from ttwcore.minds.work.calls import UnfitReply

_FENCE = re.compile(r"(?P<indent>[ \t]*)(?P<mark>`{3,}|~{3,})[ \t]*(?P<info>[^`~]*?)\s*")
_LABEL = re.compile(r"\W*(?:(?:file(?:name)?|path):\W*)?([\w./-]+\.[a-z]\w*)[`*: ]*", re.IGNORECASE)
_HEREDOC = re.compile(r"""<<[-~]?\s*['"]?([A-Z]\w*)['"]?""")
_MARKDOWN = (".md", ".markdown", ".mdx")
_PROSE = (*_MARKDOWN, ".txt", ".rst", ".adoc")
_NOT_PROSE = (
    *("*requirements*.txt", "requirements/*.txt", "constraints*.txt"),
    *("cmakelists.txt", "robots.txt"),
)
_PLAIN_TAGS = ("", "text", "txt", "plaintext")
_TERMINAL_TAGS = {"bash", "sh", "shell", "zsh", "console", "powershell", "cmd", "pycon", "output"}
MOST_ENDS_TRIED = 20
LONGEST_INTRODUCTION = 3
LABELLED = 4
"""The fit of a block that is labelled with the file's name."""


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
    file = PurePosixPath(path.lower())
    if file.suffix in _PROSE and not any(map(file.match, _NOT_PROSE)):
        return _prose_in(lines, path)
    if _is_bare(lines, first, path):
        return text
    blocks = (block for block in _blocks(lines, path) if block.body.strip() or may_be_empty(path))
    fits = {block: _fit(block, path) for block in blocks}
    best = {block.body for block, fit in fits.items() if fit and fit == max(fits.values())}
    if not best:
        raise UnfitReply(f"the reply held no code block that could be {path}")
    return _the_one(best, path)


def _the_one(bodies: set[str], path: str) -> str:
    if len(bodies) > 1:
        raise UnfitReply(f"the reply held {len(bodies)} code blocks that could each be {path}")
    return bodies.pop()


def _prose_in(lines: list[str], path: str) -> str:
    """A document may hold code blocks, so it is taken out of one only if the rest is talk."""
    suffix, whole = PurePosixPath(path.lower()).suffix, "\n".join(lines)
    kinds = {"md", "markdown", "restructuredtext", "asciidoc", suffix[1:]} - {"txt"}
    blocks, gaps = _outer_blocks(lines, kinds if suffix not in _MARKDOWN else {*kinds, ""})
    # A heading that names a file introduces a block, and any other shows that a document began.
    headed = [any(one[0] == "#" and not _LABEL.fullmatch(one) for one in gap) for gap in gaps]
    is_talk = not any(headed) and max(map(len, gaps)) <= LONGEST_INTRODUCTION
    named = [one for n, one in enumerate(blocks) if one.tag in kinds and not any(headed[: n + 1])]
    if named := [one for one in named if _fit(one, path)]:
        best = max(_fit(one, path) for one in named)
        body = _the_one({one.body for one in named if _fit(one, path) == best}, path)
        if not (is_talk or 3 * len(body) > len(whole)):
            raise UnfitReply(f"{path} could be the whole reply, or only a code block in it")
        return body
    plain = {
        one.body
        for one in blocks
        if one.tag in _PLAIN_TAGS
        and (
            (len(blocks) == 1 and not any(gaps))
            or _fit(one, path) == LABELLED
            or (suffix not in _MARKDOWN and one.above.rstrip()[-1:] in ("", ":"))
        )
    }
    return _the_one(plain, path) if plain and is_talk else whole


def _outer_blocks(lines: list[str], nesting: set[str]) -> tuple[list[_CodeBlock], list[list[str]]]:
    """With the lines before each, and after the last. One tagged in `nesting` may hold others."""
    fences = [(n, found) for n, line in enumerate(lines) if (found := _FENCE.fullmatch(line))]
    blocks, gaps, at = [], [], 0
    while fences:
        (start, opener), *fences = fences
        gaps.append([line for line in lines[at:start] if line.strip()])
        alike = [(n, one) for n, one in fences if one["mark"].startswith(opener["mark"])]
        may_nest = _CodeBlock(opener["info"], "", "").tag in nesting
        # A fence that the next one closes opens an inner block, unless no fence is left after it.
        while may_nest and len(alike) > 1 and not alike[1][1]["info"]:
            if len(alike) == 2 and not alike[0][1]["info"]:
                break
            del alike[:2]
        end = next((n for n, one in alike if not one["info"]), len(lines))
        above = gaps[-1][-1] if gaps[-1] else ""
        blocks.append(_CodeBlock(opener["info"], above, _body(lines[start + 1 : end], opener)))
        fences, at = [(n, one) for n, one in fences if n > end], end + 1
    return blocks, [*gaps, [line for line in lines[at:] if line.strip()]]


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
            yield _CodeBlock(opener["info"], above, _body(lines[at + 1 : end], opener))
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
        return LABELLED if any(named) else 0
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
