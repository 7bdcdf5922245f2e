"""The schema that a creature's reply must fit this turn, and the reading of that reply."""

from itertools import zip_longest
from typing import Any

from ttwcore.contracts.base import plain_line
from ttwcore.contracts.chat import Outcome
from ttwcore.contracts.creature import NONE, SAY_LIMIT, CreatureView, Decision
from ttwcore.minds._schema import schema_of
from ttwcore.minds.repair import read_answer

SAY_ASKED = 80
MARKET_REPAIR_LIMIT = 4000
# What a creature does when its reply leaves a field out or gets it wrong.
_PASSIVE = (NONE, "refuse", "doubt", "silent", "share", "little")


def asked(view: CreatureView) -> dict[str, tuple[str, ...]]:
    """A field with one legal value is not worth a token."""
    return {field: values for field, values in view.choices().items() if len(values) > 1}


def schema(view: CreatureView) -> dict[str, Any]:
    """Flat, with enums alone: what every server's grammar can enforce."""
    fields: dict[str, Any] = {
        field: {"type": "string", "enum": list(values)} for field, values in asked(view).items()
    }
    return _with_a_line(fields)


def terse_schema(view: CreatureView) -> dict[str, Any]:
    """Every choice in one phrase, since JSON's punctuation costs more tokens than the choices."""
    pattern = "".join(
        f"({'|'.join(filter(None, words))}){'?' if '' in words else ''}"
        for field, values in view.choices().items()
        if any(words := [_words(field, value) for value in values])
    )
    return _with_a_line({"do": {"type": "string", "pattern": f"^{pattern}$"}})


def _with_a_line(choices: dict[str, Any]) -> dict[str, Any]:
    return schema_of(**choices, say={"type": "string", "maxLength": SAY_ASKED})


def as_reply(view: CreatureView, decision: Decision) -> dict[str, str]:
    """The reply from which `read_decision` would get this decision."""
    chosen = decision.chosen()
    return {**{field: chosen[field] for field in asked(view)}, "say": decision.say}


def as_terse_reply(view: CreatureView, decision: Decision) -> dict[str, str]:
    """Such as {"do": "buy honey sell acorns loan accept court Fenn", "say": "..."}."""
    return {"do": _phrase(view, decision), "say": decision.say}


def as_brief_reply(view: CreatureView, decision: Decision) -> dict[str, str]:
    return {"do": _brief_phrase(view, decision), "say": decision.say}


def _brief_phrase(view: CreatureView, decision: Decision) -> str:
    """Such as "buy honey sell acorns approach plead patron social none"."""
    chosen = decision.chosen()
    return " ".join(f"{field} {chosen[field]}" for field in asked(view)).replace(":", " ")


def _phrase(view: CreatureView, decision: Decision) -> str:
    chosen = decision.chosen()
    return "".join(_words(field, chosen[field]) for field in view.choices())


def _words(field: str, value: str) -> str:
    if field != "social":
        return f"{field} {value}" if field == "buy" else f" {field} {value}"
    act, _, other = value.partition(":")
    return "" if act == NONE else f" {act} {other.title()}".rstrip()


def named_in(view: CreatureView, fields: dict[str, Any]) -> dict[str, Any]:
    """What a reply of either form names for each field, legal or not."""
    fields = {key.strip().lower(): value for key, value in fields.items()}
    if not isinstance(phrase := fields.get("do"), str):
        return fields
    words = phrase.lower().split()
    pairs = list(zip_longest(words, words[1:], fillvalue=""))
    acts = (act for pair in pairs for act in (pair[0], ":".join(pair)) if act in view.socials)
    social = next((act for act in acts if act != NONE), None)
    of_two_words = {
        field: value
        for field, values in view.choices().items()
        for value in values
        if ":" in value and f" {field} {value.replace(':', ' ')} " in f" {' '.join(words)} "
    }
    return {**dict(reversed(pairs)), **of_two_words, "social": social, **fields}


def build(view: CreatureView, chosen: dict[str, str], say: str) -> Decision:
    full = {
        field: chosen.get(field) or next((v for v in _PASSIVE if v in values), values[0])
        for field, values in view.choices().items()
    }
    buy, sell, social = full.pop("buy"), full.pop("sell"), full.pop("social")
    return Decision(buy=buy, sell=sell, answers=full, social=social, say=say)


def read_decision(view: CreatureView, text: str) -> tuple[Decision, Outcome] | None:
    """Always a legal decision. None when repair would leave nothing that the model chose."""
    reading = read_answer(text, {"do", *view.choices()}, MARKET_REPAIR_LIMIT)
    if reading is None:
        return None
    fields = named_in(view, reading.fields)
    wanted = asked(view)
    chosen = {f: value for f in wanted if (value := _legal(fields.get(f), wanted[f])) is not None}
    say = fields.get("say")
    terse = reading.fields.get("do")
    decision = build(view, chosen, _spoken(say) if isinstance(say, str) else "")
    exact = isinstance(say, str) and (
        terse in (_phrase(view, decision), _brief_phrase(view, decision))
        or all(field in chosen and reading.fields.get(field) == chosen[field] for field in wanted)
    )
    if not chosen and not exact:
        return None
    return decision, Outcome.VALID if exact and not reading.repaired else Outcome.REPAIRED


def _legal(value: object, legal: tuple[str, ...]) -> str | None:
    """Accepts another letter case, a list of choices, or an object such as {"good": "honey"}."""
    if isinstance(value, dict):
        value = list(value.values())
    for candidate in value if isinstance(value, list) else [value]:
        if isinstance(candidate, str):
            word = ":".join(candidate.lower().replace(":", " ").split())
            if word in legal:
                return word
    return None


def _spoken(say: str) -> str:
    """A line that ran into the schema's limit was cut in the middle of a word."""
    was_cut = len(say) == SAY_ASKED and say[-1] not in ".!?"
    return plain_line(say, SAY_ASKED - 1 if was_cut else SAY_LIMIT)
