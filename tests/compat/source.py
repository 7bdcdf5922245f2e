"""The source tree that the installed packages come from."""

from pathlib import Path

import ttwcore

ROOT = Path(ttwcore.__file__).parents[4]


def python_files():
    return sorted(file for top in ("libs", "services") for file in (ROOT / top).rglob("*.py"))


def docs_text():
    return "\n".join(page.read_text() for page in [ROOT / "README.md", *ROOT.glob("docs/*.md")])
