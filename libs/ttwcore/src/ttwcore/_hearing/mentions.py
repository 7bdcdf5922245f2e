"""Finds the creatures and goods that a line names."""

import re
from collections import Counter
from dataclasses import dataclass
from typing import Literal

from ttwcore._hearing.setting import Setting
from ttwcore._hearing.spelling import WORD, nearest, plain

MentionKind = Literal["name", "species", "good"]
STAND_INS: dict[MentionKind, str] = {"name": "sam", "good": "apples"}
# Everyday words that are one slip away from a likely name or good.
_NO_TYPO = re.compile(
    "money|honest|hone[sd]?|homey|buries|buried|adorns?|brambles|been|feel|fend|fell|fine|find|"
    "what|when|will|with|would|word|good|cheat|want|time|sale|said|mile|more|some|then|that|"
    "read|break|cord|coin|call|cost|sell|silly|tell|turns?|loan|lend|price|rich|nice|here|have"
)


@dataclass(frozen=True)
class Mention:
    kind: MentionKind
    name: str
    start: int
    end: int


def _numbers(word: str) -> set[str]:
    """A noun in the singular and the plural. A form that is no word does no harm."""
    if word.endswith("ies"):
        return {word, word[:-3] + "y", word[:-1]}
    if word.endswith("s"):
        return {word, word[:-1], re.sub("(?<=[oxhs])es$", "", word)}
    return {word, word + "s", word + "es", re.sub("y$", "ies", word)}


def _forms(setting: Setting) -> dict[str, tuple[MentionKind, str]]:
    forms: dict[str, tuple[MentionKind, str]] = {}
    titles = {name: plain(title) for name, title in setting.creatures.items()}
    species = {
        name: title.partition(" the ")[2].rpartition(" ")[2] for name, title in titles.items()
    }
    kin = Counter(species.values())
    for name, kind in species.items():
        if kind and kin[kind] == 1:
            forms |= dict.fromkeys(sorted(_numbers(kind)), ("species", name))
    for good in setting.goods:
        forms |= dict.fromkeys(sorted(_numbers(plain(good))), ("good", good))
    for name, title in titles.items():
        called = [plain(name), plain(name) + "s", title, title.partition(" the ")[0]]
        forms |= dict.fromkeys(called, ("name", name))
    return forms


def mentions(line: str, setting: Setting) -> list[Mention]:
    """In the order of the line, which is `plain` already."""
    forms, words = _forms(setting), list(WORD.finditer(line))
    spans = [(word.start(), word.start() + len(word[0].partition("'")[0])) for word in words]
    found: list[Mention] = []
    for at, (start, stop) in enumerate(spans):
        if found and start < found[-1].end:
            continue
        for _, end in reversed(spans[at : at + 4]):
            said = line[start:end].replace("-", " ")
            if meant := forms.get(said) or forms.get(said.replace(" ", "")):
                found.append(Mention(*meant, start, end))
                break
        else:
            said = line[start:stop]
            long_enough = [form for form in forms if len(form) + len(said) > 6]
            if not _NO_TYPO.fullmatch(said) and (form := _mistyped(said, long_enough)):
                found.append(Mention(*forms[form], start, stop))
    return found


def _mistyped(said: str, forms: list[str]) -> str | None:
    """A short name is too like other words to forgive more than a doubled or swapped letter."""
    for form in forms:
        if said[:1] == form[:1] and set(said) == set(form) and abs(len(said) - len(form)) < 2:
            if re.sub(r"(.)\1", r"\1", said) == re.sub(r"(.)\1", r"\1", form):
                return form
            if len(said) > 3 and nearest(said, [form]):
                return form
    return nearest(said, [form for form in forms if len(form) > 4]) if len(said) > 3 else None


def goods_in(line: str, setting: Setting) -> list[str]:
    return list(dict.fromkeys(one.name for one in mentions(line, setting) if one.kind == "good"))


def others_in(line: str, setting: Setting) -> list[str]:
    """The creatures that are named, but for the one that is spoken to."""
    named = (one.name for one in mentions(line, setting) if one.kind != "good")
    return [name for name in dict.fromkeys(named) if name != setting.target]


def neutral(text: str, setting: Setting) -> str:
    """The line with one name for every creature and one for every good, as in any scenario."""
    line = plain(text)
    for one in reversed(mentions(line, setting)):
        if one.kind in STAND_INS:
            line = line[: one.start] + STAND_INS[one.kind] + line[one.end :]
    return line
