"""Checks this tree against every release's record, or adds the record of a new release.

python -m tests.compat [names] [routes] [commands] [variables]
python -m tests.compat --record
"""

import argparse
import json
import sys
from importlib.metadata import version
from pathlib import Path
from unittest.mock import MagicMock

from tests.compat import commands, names, routes, variables

RELEASES = Path(__file__).with_name("releases")
PARTS = {"names": names, "routes": routes, "commands": commands, "variables": variables}


def record(folder):
    """Each top-level entry takes one line, which keeps a record short and searchable."""
    if folder.exists():
        sys.exit(f"{folder} exists, and a record is never changed; raise the project's version")
    found = {name: part.record() for name, part in PARTS.items()}
    folder.mkdir(parents=True)
    for name, entries in found.items():
        lines = (json.dumps({key: entries[key]}, separators=(",", ":"))[1:-1] for key in entries)
        (folder / f"{name}.json").write_text("{\n" + ",\n".join(lines) + "\n}\n")


def check(chosen):
    return [
        f"{release.name}: {one}"
        for release in sorted(RELEASES.iterdir())
        for name in chosen
        for one in PARTS[name].breaks(json.loads((release / f"{name}.json").read_text()))
    ]


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.compat")
    parser.add_argument("parts", nargs="*", help=f"Any of {', '.join(PARTS)}. By default, all.")
    parser.add_argument("--record", action="store_true", help="Record the installed version.")
    given = parser.parse_args()
    if unknown := set(given.parts) - PARTS.keys():
        parser.error(f"there is no part called {', '.join(sorted(unknown))}")
    # Only our own signatures are read, so the training extra need not be installed or loaded.
    for extra in ("torch", "peft", "transformers", "transformers.integrations.sdpa_attention"):
        sys.modules[extra] = MagicMock()
    if given.record:
        return record(RELEASES / version("thousand-token-wood"))
    found = check(given.parts or PARTS)
    print("\n".join(found) or "Every release's promise is kept.")
    sys.exit(bool(found))


main()
