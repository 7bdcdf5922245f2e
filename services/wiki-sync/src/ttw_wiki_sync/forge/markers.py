"""The hidden first line by which the mirror knows its own milestones, issues and comments."""

import re
from dataclasses import dataclass

_MARKER = re.compile(r"<!-- ttw ([A-Za-z0-9]{1,64}) ([a-z0-9_/-]+)(?: ([a-z0-9]+))? -->")


@dataclass(frozen=True)
class Marker:
    run: str
    key: str
    note: str | None = None
    """For an issue, the state that the mirror gave it. For a pull request, its file's hash."""

    def above(self, body: str) -> str:
        return f"<!-- ttw {' '.join(filter(None, (self.run, self.key, self.note)))} -->\n\n{body}"


def marker_of(body: str | None) -> Marker | None:
    """Only at the very start, where no quoted text can be."""
    found = _MARKER.match(body or "")
    return Marker(*found.groups()) if found else None


def same_text(theirs: str | None, ours: str) -> bool:
    """A forge trims a body, and a browser saves one with CRLF."""
    return (theirs or "").replace("\r\n", "\n").strip() == ours.strip()
