"""Reads the YAML files that people write, and reports faults by file, line and field."""

import codecs
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeVar

from pydantic import BaseModel, ValidationError
from ruamel.yaml import YAML
from ruamel.yaml.comments import CommentedMap, CommentedSeq
from ruamel.yaml.error import MarkedYAMLError, YAMLError

from ttwcore.contracts.base import BadInput, plain_line
from ttwcore.contracts.faults import explain, field_path

M = TypeVar("M", bound=BaseModel)
MAX_BYTES = 2_000_000
MAX_VALUES = 200_000
MAX_FAULTS = 10


def read_text(path: Path, max_bytes: int = MAX_BYTES) -> str:
    """A text file as editors save it: UTF-8, UTF-16 or Windows-1252, with any line ending."""
    try:
        with path.open("rb") as file:
            data = file.read(max_bytes + 1)
    except OSError as error:
        raise BadInput(f"{path}: cannot be read ({error.strerror}); check the path") from error
    if len(data) > max_bytes:
        raise BadInput(f"{path}: is larger than the limit of {max_bytes:,} bytes")
    wide = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    for encoding in ("utf-16",) if wide else ("utf-8-sig", "cp1252"):
        try:
            text = data.decode(encoding)
        except UnicodeDecodeError:
            continue
        if "\0" not in text:
            return text.replace("\r\n", "\n").replace("\r", "\n")
    raise BadInput(f"{path}: is not text; save it as UTF-8")


@dataclass(frozen=True)
class Document:
    """A parsed file that remembers where each value stood."""

    name: str
    tree: Any

    @classmethod
    def parse(cls, text: str, name: str) -> "Document":
        try:
            return cls(name, YAML().load(text))
        except MarkedYAMLError as error:
            line = error.problem_mark.line + 1 if error.problem_mark else 1
            problem = plain_line(str(error.problem), 160)
            hint = "; indent with spaces, not tabs" if "\\t" in problem else ""
            raise BadInput(f"{name}:{line}: {problem}{hint}") from error
        except (YAMLError, RecursionError, ValueError) as error:
            raise BadInput(f"{name}: is not YAML ({plain_line(str(error), 160)})") from error

    @classmethod
    def read(cls, path: Path) -> "Document":
        return cls.parse(read_text(path), str(path))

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

    def plain(self, *, lower_keys: bool = False) -> Any:
        """The content as dicts, lists and scalars."""
        budget = MAX_VALUES

        def convert(node: Any, at: tuple[int | str, ...]) -> Any:
            nonlocal budget
            budget -= 1
            if budget < 0 or len(at) > 32:
                raise BadInput(f"{self.name}: is too large or too deep once its aliases expand")
            if isinstance(node, dict):
                mapping: dict[str, Any] = {}
                for key, value in node.items():
                    name = str(key).strip().lower() if lower_keys else str(key)
                    if name in mapping:
                        raise BadInput(self.fault((*at, name), "is given twice; keep one"))
                    mapping[name] = convert(value, (*at, name))
                return mapping
            if isinstance(node, list):
                return [convert(item, (*at, index)) for index, item in enumerate(node)]
            for scalar in (bool, int, float):
                if isinstance(node, scalar):
                    return scalar(node)
            return None if node is None else str(node)

        return convert(self.tree, ())

    def validate(self, model: type[M], *, lower_keys: bool = False) -> M:
        if self.tree is None:
            raise BadInput(f"{self.name}: is empty")
        try:
            return model.model_validate(self.plain(lower_keys=lower_keys))
        except ValidationError as error:
            faults = [self.fault(entry["loc"], explain(entry)) for entry in error.errors()]
            raise BadInput("\n".join(faults[:MAX_FAULTS])) from error
