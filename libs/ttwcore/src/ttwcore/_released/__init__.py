"""Keeps the names that an earlier release made public importable after they have moved.

This folder mirrors the package. `_released/wood/heat.py` is what `import ttwcore.wood.heat` gives
now that the module lives elsewhere. Where a module still exists but has lost some names, it sets
`__getattr__ = moved_from(__name__)`, and those names are looked up in its mirror. Nothing in the
project imports a mirror: they are here for programs that other people wrote.
"""

import sys
from collections.abc import Callable
from importlib import import_module
from importlib.machinery import ModuleSpec, PathFinder
from pathlib import Path
from typing import Any


class _MirrorFinder:
    """Python asks it last, so a module that really exists always wins."""

    @staticmethod
    def find_spec(name: str, *_: object) -> ModuleSpec | None:
        root, *parts = name.split(".")
        if root != "ttwcore" or not parts:
            return None
        return PathFinder.find_spec(name, [str(Path(__file__).parent.joinpath(*parts[:-1]))])


def install() -> None:
    sys.meta_path.append(_MirrorFinder)


def moved_from(module: str, *only: str) -> Callable[[str], Any]:
    """A `__getattr__` for a module, which finds the names that have left it.

    A package lists them in `only`, because Python also asks it about each of its submodules.
    """

    def look_up(name: str) -> Any:
        if name in only if only else not name.startswith("_"):
            mirror = import_module(module.replace("ttwcore", __name__, 1))
            if name in mirror.__all__:
                return getattr(mirror, name)
        raise AttributeError(f"module {module!r} has no attribute {name!r}")

    return look_up
