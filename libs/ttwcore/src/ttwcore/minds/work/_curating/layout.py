"""Which option each section of one document belongs to, and which one the document went for."""

import re
from collections import defaultdict
from collections.abc import Sequence

from ttwcore.contracts.board import Passage
from ttwcore.minds.work._curating.labels import NOTHING, Labels, is_numbered_option
from ttwcore.minds.work._curating.outline import Outline
from ttwcore.minds.work._curating.prose import bare, sentences

UNLISTED = "another alternative"
"""Stands for an option that the document weighs and the board does not name."""

Path = tuple[str, ...]
_LABEL = re.compile(r"(\*\*|__)[^\n]{1,120}\1:?|[^\n.!?]{1,40}")
_MARKED_CHOSEN = re.compile(r"[(\[:-] ?(?:chosen|selected|accepted|preferred)\W*$", re.IGNORECASE)
_BOLD_START = re.compile(r"[\s*+-]*?(?:\d+[.)] )?\*\*([^*\n]{2,120})\*\*")


def is_a_label(passage: Passage) -> bool:
    """A paragraph that does the work of a heading."""
    text = passage.text.strip()
    is_numbered = len(text) < 150 and is_numbered_option(text) and len(sentences(text)) == 1
    return passage.form in ("prose", "line") and (
        is_numbered or (passage.form == "prose" and _LABEL.fullmatch(text) is not None)
    )


class Layout:
    def __init__(self, passages: Sequence[Passage], labels: Labels, outline: Outline) -> None:
        self._passages, self._labels, self._outline = passages, labels, outline
        self.sections: dict[Path, frozenset[str]] = {}
        self.entries: dict[int, frozenset[str]] = {}
        """By place: the items and labels that each stand for an option."""
        self.turned_down: set[str] = set()
        self._marked: str | None = None
        self._children: dict[Path, dict[str, str]] = defaultdict(dict)
        for passage in passages:
            for depth, heading in enumerate(passage.headings):
                self._children[passage.headings[:depth]].setdefault(heading, passage.text[:400])
        self._first_guess = self._outcome()
        self._read_entries()
        self._read_headings()
        if self.turned_down >= labels.options:
            # Some authors list their choice too among the "alternatives considered".
            self.turned_down.clear()
        roles = {outline.of_section(passage.headings) for passage in passages}
        self.is_a_record = "outcome" in roles and bool(roles & {"context", "options", "rejected"})
        self.outcome = self._outcome() if self.is_a_record else None
        top = [(heading,) for heading in self._children[()]]
        below = {one for path, some in self.sections.items() if len(path) > 1 for one in some}
        if len(top) == 1 and (self.is_a_record or len(below) > 1):
            # A title says what was chosen, but the text under it is about every option.
            self.sections.pop(top[0], None)

    @property
    def weighed(self) -> set[str]:
        return set[str]().union(*self.sections.values(), *self.entries.values())

    def _read_entries(self) -> None:
        groups: dict[tuple[Path, bool], list[tuple[int, str]]] = defaultdict(list)
        for place, passage in enumerate(self._passages):
            role = self._outline.of_heading(passage.headings[-1]) if passage.headings else ""
            is_item, bold = passage.form == "item", _BOLD_START.match(passage.text)
            first = bare(passage.text.split("\n")[0])
            if is_numbered_option(first) or (
                role in ("options", "rejected") and (is_item or bold or is_a_label(passage))
            ):
                label = bold[1] if bold and len(bold[1]) > 12 else (sentences(first) or [""])[0]
                if self._outline.of_heading(re.split("[,:]", label)[0]) != "verdicts":
                    groups[passage.headings, is_item].append((place, label[:200]))
        for (path, is_item), group in groups.items():
            if is_item and (path, False) in groups:
                # These are points under labels, and not a list of options.
                labelled = min(place for place, _ in groups[path, False])
                if any(self._labels.sure(label) for _, label in groups[path, False]):
                    group = [entry for entry in group if entry[0] < labelled]
            found = self._assign(path, [(text, self._passages[n].text[:400]) for n, text in group])
            self.entries |= {n: one for (n, _), one in zip(group, found, strict=True) if one}

    def _read_headings(self) -> None:
        for path, children in list(self._children.items()):
            free = [one for one in children.items() if not self._outline.of_heading(one[0])]
            found = [self._labels.sure(heading) for heading, _ in free]
            inside = any(self.sections.get(path[:n]) for n in range(2, len(path) + 1))
            role = self._outline.of_heading(path[-1]) if path else ""
            weighs = role in ("options", "rejected") or (
                role and "cons" in path[-1].lower().split()
            )
            listed = free if weighs and not inside else []
            listed = listed or [one for one in free if is_numbered_option(one[0])]
            self.sections |= {(*path, a): b for (a, _), b in zip(free, found, strict=True) if b}
            for (heading, _), options in zip(listed, self._assign(path, listed), strict=True):
                if options:
                    self.sections[*path, heading] = options

    def _assign(self, path: Path, siblings: list[tuple[str, str]]) -> list[frozenset[str]]:
        were_rejected = self._outline.of_section(path) == "rejected"
        found = self._labels.among(siblings, but=self._first_guess if were_rejected else None)
        # A title such as "Hosting options" has sections of every sort under it.
        are_all_options = were_rejected or (
            len(path) > 1 and sum(map(bool, found)) * 2 > len(found)
        )
        for place, (label, _) in enumerate(siblings):
            if len(found[place]) == 1 and _MARKED_CHOSEN.search(label):
                self._marked = min(found[place])
            elif were_rejected:
                self.turned_down |= self._labels.sure(label)
            if not found[place] and any(found) and (are_all_options or is_numbered_option(label)):
                found[place] = frozenset([UNLISTED])
        return found

    def _outcome(self) -> str | None:
        """None where the document does not clearly say."""
        outline = self._outline
        said = [
            passage
            for passage in self._passages
            if outline.of_section(passage.headings) == "outcome"
            and outline.decides(passage.headings[-1])
        ]
        titles = list(self._children[()]) if len(self._children[()]) == 1 else []
        statements = [*(one.headings[-1] for one in said[:1]), *(one.text for one in said[:2])]
        found = map(self._labels.favoured, [*statements, *titles])
        return self._marked or next(
            (one for one in found if one and one not in self.turned_down), None
        )

    def of_section(self, headings: Path) -> frozenset[str]:
        """The nearest heading that stands for an option decides."""
        paths = (headings[:depth] for depth in range(len(headings), 0, -1))
        return next((self.sections[path] for path in paths if path in self.sections), NOTHING)
