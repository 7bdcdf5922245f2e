"""Built files: whether one parses, and the passages that stand for a node's files."""

import json
import tomllib
import warnings
from collections.abc import Callable, Mapping
from pathlib import PurePosixPath
from xml.etree import ElementTree

from ruamel.yaml import YAML
from ruamel.yaml.error import YAMLError

from ttwcore.contracts.base import plain_line
from ttwcore.contracts.board import Passage
from ttwcore.documents import file_passages


def _python(text: str) -> None:
    """Compiles it, which also finds a `return` outside a function. Nothing is run."""
    with warnings.catch_warnings(action="ignore"):
        compile(text, "", "exec", dont_inherit=True)


def _yaml(text: str) -> None:
    """Composes it, which also finds an alias with no anchor. No tag is looked up."""
    with warnings.catch_warnings(action="ignore"):
        list(YAML(typ="safe", pure=True).compose_all(text))


_PARSERS: dict[str, Callable[[str], object]] = {
    **dict.fromkeys((".py", ".pyi"), _python),
    **dict.fromkeys((".json", ".ipynb"), json.loads),
    **dict.fromkeys((".yaml", ".yml"), _yaml),
    **dict.fromkeys((".xml", ".svg"), ElementTree.fromstring),
    ".toml": tomllib.loads,
}
# Their own tools allow comments or template marks, which the plain format does not.
_DIALECTS = (
    *("tsconfig*.json", "jsconfig*.json", ".vscode/*.json", "*devcontainer.json"),
    *("templates/*.yaml", "templates/*.yml"),
)


def can_be_parsed(path: str) -> bool:
    file = PurePosixPath(path.lower())
    return file.suffix in _PARSERS and not any(map(file.match, _DIALECTS))


def may_be_empty(path: str) -> bool:
    """Whether the file does its job by being there."""
    return PurePosixPath(path).name in ("__init__.py", "py.typed", ".gitkeep", ".keep", ".nojekyll")


def syntax_fault(path: str, text: str) -> str | None:
    """The parser's message. A file of a kind that has no parser here has no fault."""
    if not can_be_parsed(path):
        return None
    try:
        _PARSERS[PurePosixPath(path.lower()).suffix](text.removeprefix("\ufeff"))
    except (SyntaxError, ValueError, YAMLError) as error:
        said = str(error)
        if isinstance(error, SyntaxError) and error.lineno:
            said = f"{error.msg} (line {error.lineno})"
        return f"{path} does not parse: {plain_line(said, 300)}"
    except (RecursionError, MemoryError):
        return f"{path} does not parse: it is nested too deeply"
    return None


def built_passages(node: str, files: Mapping[str, str], labelled: bool = False) -> list[Passage]:
    """Where there are several files, each stands under its path."""
    labelled = labelled or len(files) > 1
    parts = [(path, one) for path, text in files.items() for one in file_passages(node, text)]
    return [
        one.model_copy(update={"id": f"{node}#{n}", "headings": (path,) if labelled else ()})
        for n, (path, one) in enumerate(parts, 1)
    ]
