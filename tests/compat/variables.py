"""The `TTW_*` variables. Each is a field of a settings class, or is read somewhere by its name."""

import ast
import re

from tests.compat.source import ROOT, docs_text, python_files

VARIABLE = r"TTW_[A-Z_]*[A-Z]"


def record():
    """Some streams have names like a variable's, so one that is read by name must be documented."""
    documented = set(re.findall(f"`({VARIABLE})", docs_text()))
    found = read_by(_sources())
    return {name: how for name, how in found.items() if how == "setting" or name in documented}


def _sources():
    others = ["docker-compose.yml", "infra/*/*.py", "infra/*/*.sh", "libs/**/councils/*.yaml"]
    files = [*python_files(), *(file for pattern in others for file in ROOT.glob(pattern))]
    return {str(file): file.read_text() for file in files}


def read_by(sources):
    """A name that only a message or a comment mentions does not count."""
    named, settings = set(), set()
    for file, text in sources.items():
        if not file.endswith(".py"):
            named |= set(re.findall(rf"(?:\$\{{?|_env: )({VARIABLE})", text))
            continue
        named |= set(re.findall(f'"({VARIABLE})"', text))
        for node in ast.parse(text).body if "Settings)" in text else ():
            if isinstance(node, ast.ClassDef) and node.name.endswith("Settings"):
                fields = (one.target.id for one in node.body if isinstance(one, ast.AnnAssign))
                settings |= {f"TTW_{field.upper()}" for field in fields}
    return {name: "setting" if name in settings else "named" for name in sorted(named | settings)}


def breaks(recorded, current=None):
    current = current or read_by(_sources())
    for name, how in recorded.items():
        # The local stack names a setting in order to set it, which is not reading it.
        if current.get(name) not in ("setting", how):
            yield f"{name} is no longer read"
