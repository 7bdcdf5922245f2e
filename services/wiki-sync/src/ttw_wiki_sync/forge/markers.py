"""The hidden first line by which the mirror knows its milestones, issues, comments and pages."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from urllib.parse import parse_qsl, urlencode

from ttwcore.contracts.base import text_ref

_MARKER = re.compile(
    r"<!-- ttw ([A-Za-z0-9]{1,64}) ([a-z0-9_/-]+)(?: ([a-z0-9]+))? -->(?:\r?\n<!-- ttw: (\S*) -->)?"
)


@dataclass(frozen=True)
class Marker:
    run: str
    key: str
    note: str | None = None
    """For an issue, the state that the mirror gave it. For a pull request, its files' hash."""
    facts: Mapping[str, str] = field(default_factory=dict)
    """On a second line: what else the mirror set, to tell that from what a person has set since."""

    def above(self, body: str) -> str:
        first = f"<!-- ttw {' '.join(filter(None, (self.run, self.key, self.note)))} -->"
        facts = urlencode({name: value for name, value in self.facts.items() if value})
        return f"{first}\n<!-- ttw: {facts} -->\n\n{body}" if facts else f"{first}\n\n{body}"

    def listed(self, fact: str) -> list[str]:
        return self.facts.get(fact, "").splitlines()


def marker_of(body: str | None) -> Marker | None:
    """Only at the very start, where no quoted text can be."""
    found = _MARKER.match(body or "")
    return found and Marker(found[1], found[2], found[3], dict(parse_qsl(found[4] or "")))


def fingerprint(text: str) -> str:
    return text_ref(text)[:12]


def same_text(theirs: str | None, ours: str) -> bool:
    """A forge trims a body, and a browser saves one with CRLF."""
    return (theirs or "").replace("\r\n", "\n").strip() == ours.strip()


def new_title(there: Mapping[str, str], title: str, *former: str) -> dict[str, str]:
    """The change to make, which is none once a person has given it a title of their own."""
    marker = marker_of(there["body"])
    given = marker and marker.facts.get("title")
    is_ours = given == fingerprint(there["title"]) or there["title"] in former
    return {"title": title} if is_ours and there["title"] != title else {}
