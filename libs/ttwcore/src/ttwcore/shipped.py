"""The data files that ship in the package."""

from functools import cache
from importlib.resources import files
from importlib.resources.abc import Traversable

from ttwcore.yamlfile import Document


def data_path(*parts: str) -> Traversable:
    return files("ttwcore").joinpath("data", *parts)


@cache
def data_text(*parts: str) -> str:
    return data_path(*parts).read_text(encoding="utf-8")


def data_document(*parts: str) -> Document:
    return Document.parse(data_text(*parts), "/".join(parts))


def data_names(folder: str) -> list[str]:
    """The YAML files in a data folder, without their ending."""
    names = (entry.name for entry in data_path(folder).iterdir())
    return sorted(name.removesuffix(".yaml") for name in names if name.endswith(".yaml"))
