"""Public Python names, with their signatures and members.

A record lists what each module defines, and not what it merely imports. The check then imports each
name as a user's program would, so a mirror or an alias keeps the promise as well as the original.
"""

import ast
import inspect
import re
from enum import Enum
from functools import cache
from importlib import import_module
from pathlib import Path

from tests.compat import signatures
from tests.compat.source import docs_text

PUBLIC_PACKAGES = ("ttwcore", "ttwlab")


def record():
    found = {}
    for package in PUBLIC_PACKAGES:
        found |= record_package(package)
    for module, listed in re.findall(r"^from (ttwcli\S*) import (.+)$", docs_text(), re.MULTILINE):
        for name in listed.split(", "):
            value = getattr(import_module(module), name)
            found.setdefault(module, {})[name] = _describe(value, "ttwcli")
    return found


def record_package(package):
    folder, found = Path(import_module(package).__file__).parent, {}
    for file in sorted(folder.rglob("*.py")):
        parts = file.relative_to(folder).with_suffix("").parts
        parts = parts[:-1] if parts[-1] == "__init__" else parts
        if not any(part.startswith("_") for part in parts):
            module = import_module(".".join([package, *parts]))
            defined = [*_defined(_tree(file).body), *getattr(module, "__all__", ())]
            found[module.__name__] = {
                name: _describe(getattr(module, name), package)
                for name in defined
                if not name.startswith("_") and hasattr(module, name)
            }
    return found


@cache
def _tree(file):
    return ast.parse(Path(file).read_text())


def _defined(statements):
    for one in statements:
        match one:
            case ast.FunctionDef() | ast.AsyncFunctionDef() | ast.ClassDef():
                yield one.name
            case ast.Assign() | ast.AnnAssign():
                for target in one.targets if isinstance(one, ast.Assign) else [one.target]:
                    stored = (node for node in ast.walk(target) if isinstance(node, ast.Name))
                    yield from (node.id for node in stored if isinstance(node.ctx, ast.Store))
            case ast.If():
                yield from _defined(one.body + one.orelse)


def _describe(value, package):
    """A function is its signature, a class is a mapping, and any other value is only present."""
    if not (inspect.isclass(value) and _is_ours(value, package)):
        return signatures.written(value) if _is_function(value) else ""
    members = sorted(_members(value, package))
    methods = [name for name in members if _is_function(getattr(value, name, None))]
    bases = [base for base in value.__mro__[1:] if issubclass(base, Exception)]
    described = {
        "call": _constructor(value),
        "has": " ".join(name for name in members if name not in methods),
        "methods": {name: signatures.written(getattr(value, name)) for name in methods},
        "caught_as": [
            f"{base.__module__}:{base.__name__}" for base in bases if base.__name__[0] != "_"
        ],
    }
    return {key: entry for key, entry in described.items() if entry}


def _is_ours(kind, package):
    return kind.__module__.startswith((package, *PUBLIC_PACKAGES))


def _is_function(value):
    return callable(value) and (inspect.isroutine(value) or hasattr(value, "__wrapped__"))


def _constructor(kind):
    if issubclass(kind, Enum) or getattr(kind, "_is_protocol", False):
        return None
    if issubclass(kind, Exception) and not inspect.isfunction(kind.__init__):
        return "(*args)"
    if issubclass(kind, dict | str | int) and not inspect.isfunction(kind.__init__):
        return None
    return signatures.written(kind, defaults=False)


def _members(kind, package):
    """What our own classes in its ancestry declare, or set on `self`."""
    found = set()
    for base in (base for base in kind.__mro__ if _is_ours(base, package)):
        for node in ast.walk(_tree(inspect.getfile(base))):
            if isinstance(node, ast.ClassDef) and node.name == base.__name__:
                found |= {*_defined(node.body), *_set_on_self(node)}
    return {name for name in found if not name.startswith("_")} - {"model_config"}


def _set_on_self(node):
    for one in ast.walk(node):
        match one:
            case ast.Attribute(value=ast.Name(id="self"), ctx=ast.Store()):
                yield one.attr


def breaks(recorded):
    for path, entries in recorded.items():
        try:
            module = import_module(path)
        except ImportError as error:
            yield f"{path} cannot be imported ({error})"
            continue
        for name, before in entries.items():
            if hasattr(module, name):
                faults = _differences(before, getattr(module, name), path.partition(".")[0])
                yield from (f"{path}.{name}{fault}" for fault in faults)
            else:
                yield f"{path}.{name} is gone"


def _differences(before, value, package):
    if isinstance(before, str):
        if before and not callable(value):
            yield " can no longer be called"
        elif before:
            yield from (
                f" {one}" for one in signatures.differences(before, signatures.written(value))
            )
        return
    if not inspect.isclass(value):
        yield " is no longer a class"
        return
    if "call" in before:
        now = _constructor(value) or "()"
        yield from (f" {one}" for one in signatures.differences(before["call"], now))
    members = {*dir(value), *getattr(value, "model_fields", ()), *_members(value, package)}
    yield from (f".{name} is gone" for name in before.get("has", "").split() if name not in members)
    for name, signature in before.get("methods", {}).items():
        if hasattr(value, name):
            faults = _differences(signature, getattr(value, name), package)
            yield from (f".{name}{fault}" for fault in faults)
        else:
            yield f".{name} is gone"
    for base in before.get("caught_as", ()):
        module, name = base.split(":")
        if not issubclass(value, getattr(import_module(module), name, ())):
            yield f" is no longer caught as {name}"
