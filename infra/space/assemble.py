"""Gathers the Space into one folder, ready to upload: `python infra/space/assemble.py DIR`."""

import argparse
import shutil
from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[1]
OWN_FILES = ("README.md", "app.py", "requirements.txt")
CORE = ROOT / "libs/ttwcore/src/ttwcore"
# No rules and no data: the Space knows the game only through the API.
PACKAGES = {
    "ttw_console": ROOT / "services/console/src/ttw_console",
    "ttwcore/_board_folder": CORE / "_board_folder",
    "ttwcore/_yaml": CORE / "_yaml",
    "ttwcore/documents": CORE / "documents",
    "ttwcore/_released": CORE / "_released",
    "ttwcore/client": CORE / "client",
    "ttwcore/contracts": CORE / "contracts",
    "ttwcore/mesh": CORE / "mesh",
}


def assemble(folder: Path) -> None:
    for name, source in PACKAGES.items():
        shutil.copytree(source, folder / name, ignore=shutil.ignore_patterns("__pycache__"))
    for name in ("__init__.py", "_spans.py", "proxies.py", "yamlfile.py"):
        shutil.copy(CORE / name, folder / "ttwcore")
    for name in OWN_FILES:
        shutil.copy(HERE / name, folder)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="a new or empty folder")
    folder = parser.parse_args().folder
    if folder.is_file() or (folder.is_dir() and any(folder.iterdir())):
        parser.error(f"{folder} is not empty; name a new folder")
    assemble(folder)
    print(f"Upload it with: hf upload OWNER/NAME {folder} . --repo-type space")


if __name__ == "__main__":
    main()
