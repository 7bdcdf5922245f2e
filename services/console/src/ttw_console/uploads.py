"""Reads a board and its documents from a browser's files, just as `ttw board check` would."""

import glob
import posixpath
import re
import unicodedata
from collections.abc import Mapping
from dataclasses import replace
from fnmatch import fnmatchcase
from pathlib import PurePosixPath

from ttwcore._board_folder.reading import BoardFolder, read_upload
from ttwcore._board_folder.source_files import INSTALLED, PRIVATE_FOLDER
from ttwcore.contracts.base import BadInput, plain_line
from ttwcore.contracts.board_file import BoardFile
from ttwcore.documents import UnreadableSource
from ttwcore.documents._reading import check_file

_FAULT_AT = re.compile(r"(?:^|; )board((?:\.\w+|\[\d+\])*): ")


class UploadedBoard:
    """`sizes` lists every file that the player chose, by its path."""

    def __init__(self, name: str, data: bytes, sizes: Mapping[str, int]) -> None:
        self._name, self._data, self._sizes = name, data, sizes
        self._document = read_upload(name, {name: data}).document
        nodes = self._document.validate(BoardFile, lower_keys=True).nodes
        typed = {source.replace("\\", "/") for node in nodes for source in node.sources}
        start = posixpath.dirname(name)
        patterns = {_folded(posixpath.normpath(posixpath.join(start, one))) for one in typed}
        globs = [one for one in patterns if glob.has_magic(one)]
        self._found = {
            one: any(_is_read(one, pattern) for pattern in meant)
            for one in sizes
            if (meant := _meaning(one, patterns, globs)) or PRIVATE_FOLDER in one.split("/")
        }
        self._found.pop(name, None)

    def needs(self) -> list[str]:
        """The files whose content is wanted. Any other stays on the player's machine."""
        read = (one for one, is_read in self._found.items() if is_read)
        return [one for one in read if not _why_not(one, self._sizes[one])]

    def read(self, contents: Mapping[str, bytes]) -> BoardFolder:
        """A file that is skipped for its name is there, but empty, so that it is accounted for."""
        files, warnings = {self._name: self._data}, []
        for name, is_read in self._found.items():
            if is_read and (why := _why_not(name, self._sizes[name])) and not _why_not(name, 0):
                warnings.append(plain_line(f"skipped {name}: it {why}", 1000))
            else:
                files[name if is_read else _stand_in(name)] = contents.get(name, b"")
        read = read_upload(self._name, files)
        warnings += read.warnings
        if read.faults:
            faults = (read.document.fault(*fault) for fault in read.faults)
            raise BadInput("\n".join([*faults, *warnings]))
        return replace(read, warnings=tuple(warnings))

    def placed(self, detail: str) -> list[str]:
        """The API's faults, each with its line in the board file."""
        before, *parts = _FAULT_AT.split(detail)
        faults = [before] if before else []
        for path, message in zip(parts[::2], parts[1::2], strict=True):
            place = [int(one) if one.isdecimal() else one for one in re.findall(r"\w+", path)]
            faults.append(self._document.fault(place, message))
        return faults


def _folded(name: str) -> str:
    return unicodedata.normalize("NFKC", name).casefold()


def _why_not(name: str, size: int) -> str | None:
    try:
        check_file(name, size)
    except UnreadableSource as error:
        return error.reason
    return None


def _meaning(name: str, patterns: set[str], globs: list[str]) -> list[str]:
    """Those that may find this file. It errs on the side of yes, as a proper search follows."""
    path = PurePosixPath(_folded(name))
    return [
        *(patterns & {str(path), *map(str, path.parents)}),
        *(one for one in globs if fnmatchcase(str(path), one.replace("**/", "*"))),
    ]


def _is_passed_over(part: str) -> bool:
    return part.startswith((".", "~$")) or part in INSTALLED


def _is_read(name: str, pattern: str) -> bool:
    """What is hidden or installed is read only if the pattern spells it out."""
    spelled = pattern.split("/")
    passed_over = (_folded(part) for part in name.split("/") if _is_passed_over(part))
    return all(
        any(_is_passed_over(one) and fnmatchcase(part, one) for one in spelled)
        for part in passed_over
    )


def _stand_in(name: str) -> str:
    """One empty file stands for all that lies in a folder such as .git."""
    parts = name.split("/")
    last = max((n for n, part in enumerate(parts[:-1]) if _is_passed_over(part)), default=None)
    return name if last is None else "/".join([*parts[: last + 1], ".empty"])
