"""What each part of a design document is for, as its headings say."""

import re
from collections.abc import Sequence
from functools import cache, lru_cache
from typing import Literal

from ttwcore.contracts.board import Passage
from ttwcore.minds.work._curating.prose import bare
from ttwcore.minds.work.kit import Lexicon

Role = Literal["", "context", "drivers", "options", "rejected", "outcome", "verdicts", "aside"]
"""`verdicts` are pros, cons or remarks, which belong to whatever they stand under."""

_NUMBER = re.compile(r"^[\W\d_]*|\([^)]*\)|[\W_]*$")
_FIELD = re.compile(r"([\w ()-]{1,24}):")
_ONLY_A_LINK = re.compile(r"[\s*+-]*(?:\[[^\]]*\](?:\(\S*\)|: *\S+)|<?https?://\S+)[\s.]*")


class Outline:
    def __init__(self, lexicon: Lexicon) -> None:
        self._patterns = {role: re.compile(words) for role, words in lexicon.sections.items()}
        self._fields = lexicon.record_fields
        self.of_heading = lru_cache(4096)(self._of_heading)
        self.of_section = cache(self._of_section)

    def _of_heading(self, heading: str) -> Role:
        words = _NUMBER.sub("", bare(heading).lower()).strip()
        found = (role for role, pattern in self._patterns.items() if pattern.fullmatch(words))
        return next(found, "")  # type: ignore[arg-type]

    def _of_section(self, headings: tuple[str, ...]) -> Role:
        roles = [role for heading in headings if (role := self.of_heading(heading))]
        telling = [role for role in roles if role != "verdicts"]
        # An option that was turned down may have consequences of its own.
        weighed = next((role for role in telling if role in ("options", "rejected")), None)
        if weighed and telling[-1] == "outcome" and roles[-1] == "outcome":
            return "outcome" if self.decides(headings[-1]) and weighed == "options" else weighed
        return telling[-1] if telling else ""

    @staticmethod
    def decides(heading: str) -> bool:
        """Whether a section of the outcome says what was chosen, and not what follows from it."""
        return re.search("consequence|implement|implication|next step", heading.lower()) is None

    def is_aside(self, passage: Passage) -> bool:
        """A status, a date, a list of authors or a link, which no task turns on."""
        words = bare(passage.text)
        field = _FIELD.match(words)
        return (
            self.of_section(passage.headings) == "aside"
            or not any(char.isalnum() for char in words)
            or bool(field and len(passage.headings) < 2 and field[1].lower() in self._fields)
            or all(map(_ONLY_A_LINK.fullmatch, passage.text.splitlines()))
        )


def lead_ins(passages: Sequence[Passage]) -> dict[int, int]:
    """For each item, row or code block, the place of what introduces it."""
    leads: dict[int, int] = {}
    lead: int | None = None
    for place, passage in enumerate(passages):
        before = passages[place - 1]
        if (before.source, before.headings) != (passage.source, passage.headings):
            lead = None
        if passage.form not in ("item", "row", "code"):
            text = passage.text.rstrip("*_ \n")
            is_short = passage.form == "prose" and len(text) < 40 and not text.endswith(".")
            lead = place if passage.form == "head" or text.endswith(":") or is_short else None
        elif lead is not None and (passage.form == "row") == (passages[lead].form == "head"):
            leads[place] = lead
    return leads
