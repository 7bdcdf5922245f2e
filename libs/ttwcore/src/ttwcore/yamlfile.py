"""Reads the YAML files that people write, and reports faults by file, line and field."""

import logging
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from itertools import islice
from pathlib import Path
from typing import Any, TypeVar

from pydantic import BaseModel, ValidationError
from ruamel.yaml.comments import CommentedMap, CommentedSeq
from ruamel.yaml.error import MarkedYAMLError, YAMLError
from ruamel.yaml.reader import ReaderError

from ttwcore._yaml import shapes
from ttwcore._yaml.loading import Misread, Spelled, load, quoted, spelling
from ttwcore._yaml.mending import explained
from ttwcore.contracts.base import BadInput, plain_line
from ttwcore.contracts.faults import explain, field_path
from ttwcore.documents import decode_text

M = TypeVar("M", bound=BaseModel)
MAX_BYTES = 2_000_000
MAX_VALUES = 200_000
MAX_FAULTS = 10
_BLOCK = 65_536


def read_text(path: Path, max_bytes: int = MAX_BYTES) -> str:
    """A text file as editors save it, in any common encoding and with any line ending."""
    try:
        with path.open("rb") as file:
            # In blocks, since one read would set aside the whole limit for the smallest file.
            blocks = iter(lambda: file.read(_BLOCK), b"")
            data = b"".join(islice(blocks, max_bytes // _BLOCK + 1))
    except OSError as error:
        raise BadInput(f"{path}: cannot be read ({error.strerror}); check the path") from error
    return _decoded(str(path), data, max_bytes)


def _decoded(name: str, data: bytes, max_bytes: int) -> str:
    if len(data) > max_bytes:
        raise BadInput(f"{name}: is larger than the limit of {max_bytes:,} bytes")
    return decode_text(name, data)


@cache
def _warn_once(warning: str) -> None:
    """One command may read a council's file several times."""
    logging.getLogger(__name__).warning("warning: %s", warning)


@dataclass(frozen=True)
class Document:
    """A parsed file that remembers where each value stood, and how it was typed."""

    name: str
    tree: Any
    warnings: tuple[str, ...] = ()
    """Each names a line that is sound YAML, but may not say what its author meant."""

    @classmethod
    def parse(cls, text: str, name: str) -> "Document":
        try:
            tree, doubts = load(text)
        except Misread as error:
            raise BadInput(f"{name}:{error.line}: {error}") from error
        except MarkedYAMLError as error:
            line, message = explained(text, error)
            raise BadInput(f"{name}:{line}: {message}") from error
        except ReaderError as error:
            line = text.count("\n", 0, error.position) + 1
            sign = f"U+{error.character:04X}"
            raise BadInput(f"{name}:{line}: has the control character {sign}; remove it") from error
        except (YAMLError, RecursionError, ValueError) as error:
            raise BadInput(f"{name}: is not YAML ({plain_line(str(error), 160)})") from error
        return cls(name, tree, tuple(f"{name}:{line}: {doubt}" for line, doubt in doubts))

    @classmethod
    def from_bytes(cls, data: bytes, name: str) -> "Document":
        return cls.parse(_decoded(name, data, MAX_BYTES), name)

    @classmethod
    def read(cls, path: Path) -> "Document":
        """Also logs the file's warnings."""
        document = cls.parse(read_text(path), str(path))
        for warning in document.warnings:
            _warn_once(warning)
        return document

    def line(self, location: Sequence[int | str]) -> int:
        """The line of the value at `location`, or of the nearest thing that holds it."""
        node, line = self.tree, 0
        for part in location:
            if isinstance(node, CommentedMap):
                key = next((key for key in node if str(key).lower() == str(part).lower()), None)
                if key is None or key not in (node.lc.data or {}):
                    break
                line, node = node.lc.key(key)[0], node[key]
            elif isinstance(node, CommentedSeq) and isinstance(part, int) and part < len(node):
                line, node = node.lc.item(part)[0], node[part]
        return line + 1

    def fault(self, location: Sequence[int | str], message: str) -> str:
        field = f" {field_path(location)}:" if location else ""
        return f"{self.name}:{self.line(location)}:{field} {message}"

    def plain(self, *, lower_keys: bool = False, shape: Any = None) -> Any:
        """The content as dicts, lists and scalars.

        Where the model `shape` expects text, a value stays as it was typed: `3.10` is not 3.1.
        """
        budget = MAX_VALUES

        def convert(node: Any, at: tuple[int | str, ...], shape: Any) -> Any:
            nonlocal budget
            budget -= 1
            if budget < 0 or len(at) > 32:
                raise BadInput(f"{self.name}: is too large or too deep once its aliases expand")
            if isinstance(node, list):
                return [convert(item, (*at, index), shape) for index, item in enumerate(node)]
            if not isinstance(node, dict):
                return _scalar(node, shape, in_a_list=bool(at) and isinstance(at[-1], int))
            if shapes.is_text(shape) and len(node) == 1:
                raise BadInput(self.fault(at, _not_a_mapping(*next(iter(node.items())))))
            mapping: dict[str, Any] = {}
            for key, value in node.items():
                name = spelling(key).strip() if lower_keys else spelling(key)
                name = name.lower() if lower_keys and not name.islower() else name
                if name in mapping:
                    raise BadInput(self.fault((*at, name), "is given twice; keep one"))
                mapping[name] = convert(value, (*at, name), shapes.of_value(shape, name))
            return mapping

        return convert(self.tree, (), shape)

    def validate(self, model: type[M], *, lower_keys: bool = False) -> M:
        if self.tree is None:
            raise BadInput(f"{self.name}: is empty")
        try:
            return model.model_validate(self.plain(lower_keys=lower_keys, shape=model))
        except ValidationError as error:
            faults = [self.fault(entry["loc"], explain(entry)) for entry in error.errors()]
            raise BadInput("\n".join(faults[:MAX_FAULTS])) from error


def _scalar(node: Any, shape: Any, *, in_a_list: bool) -> Any:
    meaning = node.meaning if isinstance(node, Spelled) else node
    # A field that is null is unset, but an option may well be called "null".
    if node is None or (meaning is None and not in_a_list):
        return None
    if shapes.is_text(shape) or shapes.takes_a_name(shape):
        return spelling(node)
    for scalar in (bool, int, float):
        if isinstance(meaning, scalar):
            return scalar(meaning)
    return None if meaning is None else str(meaning)


def _not_a_mapping(key: object, value: object) -> str:
    if isinstance(value, dict | list):
        return "should be text"
    typed = plain_line(f"{{{key}}}" if value is None else f"{key}: {spelling(value)}", 400)
    sign = "braces" if value is None else "a colon"
    return f"should be text, and YAML takes {sign} for a mapping; quote the text: {quoted(typed)}"
