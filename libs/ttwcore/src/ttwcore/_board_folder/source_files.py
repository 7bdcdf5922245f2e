"""Finds the files that a board's `sources` name, reads them, and accounts for each one left out."""

import glob
import re
import unicodedata
from collections.abc import Iterable, Iterator
from pathlib import Path

from ttwcore.contracts.base import BadInput, plain_line
from ttwcore.contracts.board_file import MAX_SOURCE_BYTES, MAX_SOURCES
from ttwcore.documents import UnreadableSource, read_source, split_source
from ttwcore.documents._decoding import encoding_of
from ttwcore.documents._kinds import kind_of
from ttwcore.documents._reading import check_file, is_paged

PRIVATE_FOLDER = ".ttw"
"""Marks a folder of results, which a glob must not feed back in."""
LONGEST_NAME = 300
INSTALLED = ("node_modules", "__pycache__", "site-packages")
_PRIVATE_KEY = re.compile(r"^-----BEGIN [A-Z ]*PRIVATE KEY", re.MULTILINE)
_NAME_IT = "name it in `sources` to have it read"


class SourceFiles:
    """The files read so far, by their path from the board file's folder."""

    def __init__(self, board: Path, upload: Path | None = None) -> None:
        """With `upload`, no pattern may lead out of that folder."""
        self._upload = upload
        self.texts: dict[str, str] = {}
        self._board, self._folder = board.resolve(), board.parent
        self._size = 0
        self._found: dict[str, list[str]] = {}
        self._skipped: dict[str, str] = {}
        self._doubts: list[str] = []

    def warnings(self) -> list[str]:
        skipped = sorted(item for item in self._skipped.items() if item[0] not in self.texts)
        lines = (*(f"skipped {name}: it {why}" for name, why in skipped), *self._doubts)
        return [plain_line(line, 1000) for line in lines]

    def read(self, pattern: str) -> list[str]:
        """A file that is named must be readable. One that a folder or glob finds may be skipped."""
        if pattern not in self._found:
            self._found[pattern] = self._read(pattern.replace("\\", "/"))
        return self._found[pattern]

    def _read(self, pattern: str) -> list[str]:
        if not _is_printable(pattern):
            raise BadInput(f"{pattern!r} is not a path")
        if self._upload:
            start = self._folder.relative_to(self._upload)
            if leads_outside(pattern, len(start.parts)):
                raise BadInput(f"the source {plain_line(pattern, 200)} lies outside the upload")
        path = self._as_spelled(
            Path(pattern).expanduser() if pattern[:2] == "~/" else Path(pattern)
        )
        if path and (self._folder / path).is_file():
            self._take(path.as_posix(), is_named=True)
            return [path.as_posix()]
        before = set(self._skipped)
        found = sorted(
            {one.as_posix() for one in self._files([path] if path else self._glob(pattern))}
        )
        names = []
        for name in found:
            try:
                self._take(name, is_named=False)
                names.append(name)
            except UnreadableSource as error:
                self._skipped[name] = error.reason
        if not names:
            tried = sorted(self._skipped.keys() & {*found, *(self._skipped.keys() - before)})
            place = "the upload" if self._upload else self._folder.resolve()
            reasons = "".join(f"; {name} {self._skipped[name]}" for name in tried[:5])
            raise BadInput(
                f"the source {plain_line(pattern, 200)} is missing: no file that can be read "
                f"matches it in {place}{plain_line(reasons, 600)}"
            )
        return names

    def _take(self, name: str, *, is_named: bool) -> None:
        if name in self.texts:
            return
        if not _is_printable(name) or len(name) > LONGEST_NAME or name != name.strip():
            raise UnreadableSource(name, "has a name that is too long or not printable; rename it")
        try:
            check_file(name, (self._folder / name).stat().st_size)
            data = (self._folder / name).read_bytes()
        except OSError as error:
            raise UnreadableSource(name, f"cannot be opened ({error.strerror})") from error
        text = read_source(name, data)
        if not is_named and _PRIVATE_KEY.search(text):
            raise UnreadableSource(name, f"holds a private key; {_NAME_IT}")
        size = self._size + len(text.encode())
        if size > MAX_SOURCE_BYTES or len(self.texts) >= MAX_SOURCES:
            raise BadInput(
                f"{name} brings the sources to {len(self.texts) + 1:,} files and {size:,} bytes of "
                f"text, past the limit of {MAX_SOURCES:,} files and 10 MB; leave some out"
            )
        self._doubts += list(_doubts(name, data, text))
        self.texts[name], self._size = text, size

    def _as_spelled(self, path: Path) -> Path | None:
        """The path as the disk has it. Boards come from systems that ignore letter case."""
        found = Path()
        for part in path.parts:
            here = self._folder / found
            try:
                if not (here / part).exists():
                    alike = [one.name for one in here.iterdir() if _fold(one.name) == _fold(part)]
                    (part,) = alike
            except (OSError, ValueError):
                return None
            found /= part
        return found

    def _glob(self, pattern: str) -> list[Path]:
        pattern = str(Path(pattern).expanduser()) if pattern.startswith("~/") else pattern
        # A pattern that ends in `**/*` means a whole folder, whose hidden files should be named.
        if whole := re.fullmatch(r"(.*/|)\*\*(?:/\*)?", pattern):
            pattern = whole[1] or "."
        any_case = re.sub(
            r"\[[^]]*\]|([a-zA-Z])",
            lambda found: f"[{found[0].lower()}{found[0].upper()}]" if found[1] else found[0],
            pattern,
        )
        # Unlike Path.glob, this takes absolute patterns and leaves hidden files alone.
        found = map(Path, glob.iglob(any_case, root_dir=self._folder, recursive=True))  # noqa: PTH207
        kept = []
        for path in found:
            if not whole and (self._folder / path).is_dir():
                continue
            folders = (one for one in path.parents if one.name not in ("", ".."))
            named = (one for one in folders if one.name not in INSTALLED or one.name not in pattern)
            if not any(self._skips_folder(one) for one in named):
                kept.append(path)
        return kept

    def _files(self, paths: Iterable[Path]) -> Iterator[Path]:
        """Each of these files, and all that lies in these folders."""
        todo, seen = list(paths), set[Path]()
        while todo:
            path = todo.pop()
            on_disk = self._folder / path
            if on_disk.is_file():
                if on_disk.resolve() == self._board:
                    self._skipped[path.as_posix()] = "is the board itself"
                else:
                    yield path
            elif not on_disk.is_dir():
                self._skipped[path.as_posix()] = "is a broken link, or not an ordinary file"
            elif on_disk.resolve() not in seen:
                seen.add(on_disk.resolve())
                todo += self._inside(path)

    def _inside(self, folder: Path) -> Iterator[Path]:
        try:
            entries = sorted((self._folder / folder).iterdir())
        except OSError as error:
            self._skipped[f"{folder.as_posix()}/"] = f"cannot be opened ({error.strerror})"
            return
        for entry in entries:
            path = folder / entry.name
            if entry.name.startswith((".", "~$")):
                self._skipped[path.as_posix() + "/" * entry.is_dir()] = f"is hidden; {_NAME_IT}"
            elif not (entry.is_dir() and self._skips_folder(path)):
                yield path

    def _skips_folder(self, path: Path) -> bool:
        if (self._folder / path / PRIVATE_FOLDER).is_dir():
            self._skipped[f"{path.as_posix()}/"] = "holds a board's results"
        elif path.name in INSTALLED:
            self._skipped[f"{path.as_posix()}/"] = f"holds installed or compiled code; {_NAME_IT}"
        else:
            return False
        return True


def leads_outside(path: str, depth: int = 0) -> bool:
    """From `depth` folders down. A `..` counts wherever it stands, as `**` may be no folder."""
    return path.startswith(("/", "~/")) or path.split("/").count("..") > depth


def _doubts(name: str, data: bytes, text: str) -> Iterator[str]:
    if is_paged(name):
        if blank := [str(n) for n, page in enumerate(text.split("\f"), 1) if not page.strip()]:
            yield f"{name}: these pages hold no text, and may be scans: {', '.join(blank)}"
    elif not text.strip():
        yield f"{name}: is empty"
    elif kind_of(name) == "html" and not split_source(name, text, "page"):
        yield f"{name}: shows no text; if a script writes the page, print it to PDF"
    elif not data.isascii() and "utf" not in (encoding := str(encoding_of(data))).lower():
        yield f"{name}: was read as {encoding}; if that is wrong, save it as UTF-8"


def _is_printable(name: str) -> bool:
    """Unlike `str.isprintable`, it allows wide and unbroken spaces, and the joiners of scripts."""
    return not any(unicodedata.category(char) in ("Cc", "Cs", "Zl", "Zp") for char in name)


def _fold(name: str) -> str:
    return unicodedata.normalize("NFKC", name).casefold()
