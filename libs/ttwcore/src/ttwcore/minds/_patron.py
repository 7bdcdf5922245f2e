"""The question that is put to a model in the Patron's seat, and the reading of its reply."""

from collections.abc import Iterator
from typing import Any

from jinja2 import Template
from pydantic import TypeAdapter, ValidationError

from ttwcore.contracts.autopilot import REASON_LIMIT, PatronPlan, PatronSight
from ttwcore.contracts.base import plain_line
from ttwcore.contracts.chat import Outcome, Question
from ttwcore.contracts.creature import NONE
from ttwcore.contracts.intrigue import Guess
from ttwcore.contracts.moves import AnyMove, Move
from ttwcore.contracts.talk import TEXT_LIMIT, TalkRequest
from ttwcore.minds._schema import schema_of
from ttwcore.minds._talking import messages_of
from ttwcore.minds.repair import read_answer

WAIT = "wait"
REASON_ASKED, SAY_ASKED = 160, 100
_TEXT_TOKENS, _CHOICE_TOKENS = 110, 20
_READ_LIMIT = 8000
_MOVE: TypeAdapter[AnyMove] = TypeAdapter(Move)
_TALK: dict[str, dict[str, str]] = {
    **{act: {"act": act} for act in ("flatter", "boast", "apologise", "threaten", "accuse")},
    "ask its aims": {"act": "ask", "about": "itself"},
    "promise a loan": {"act": "promise", "about": "lend"},
    "promise no short": {"act": "promise", "about": "no_short"},
    "promise silence": {"act": "promise", "about": "quiet"},
}


def choices(sight: PatronSight) -> dict[str, tuple[str, ...]]:
    """Each field of a reply that is picked from a list. The passive value is last."""
    view = sight.view
    assert view.limits
    fields = {f"approach_{one.id}": (*one.options, WAIT) for one in view.approaches}
    if sight.menu:
        room = view.limits.moves_per_turn - len(view.queued)
        fields |= {f"move_{number + 1}": (*sight.menu, NONE) for number in range(room)}
    here = [name for name, card in view.creatures.items() if not card.exiled_until]
    if view.talk and view.talk.left and here:
        fields |= {"talk": (*_TALK, NONE), "talk_to": (*here, NONE)}
    if view.turn + 1 == view.turns:
        hidden = (
            n for n, card in view.creatures.items() if card.dossier and not card.dossier.agenda
        )
        fields |= {f"guess_{name}": (*sight.agendas, NONE) for name in hidden}
    return fields


def question(sight: PatronSight, template: Template, seed: int) -> Question:
    picks = choices(sight)
    fields: dict[str, Any] = {"reason": {"type": "string", "maxLength": REASON_ASKED}}
    fields |= {name: {"type": "string", "enum": list(values)} for name, values in picks.items()}
    if "talk" in picks:
        fields["say"] = {"type": "string", "maxLength": SAY_ASKED}
    return Question(
        messages=messages_of(template.render(**dict(sight), choices=picks)),
        reply_schema=schema_of(**fields),
        max_tokens=_TEXT_TOKENS + _CHOICE_TOKENS * len(picks),
        seed=seed,
    )


def read_plan(sight: PatronSight, text: str) -> tuple[PatronPlan, Outcome] | None:
    """None when nothing in the reply can be used. A move may also be an object, as in the API."""
    picks = choices(sight)
    reading = read_answer(text, {"reason", "moves", *picks}, _READ_LIMIT)
    if reading is None:
        return None
    given = {key.strip().lower(): value for key, value in reading.fields.items()}
    slots = [name for name in picks if name.startswith("move_")]
    if isinstance(listed := given.get("moves"), list):
        given = dict(zip(slots, [*listed, *[NONE] * len(slots)], strict=False)) | given
    chosen = {name: word for name in picks if (word := _word(given.get(name))) in picks[name]}
    moves = {
        slot: move
        for slot in slots
        if (move := sight.menu.get(chosen.get(slot, "")) or _own_move(given.get(slot)))
    }
    unread = [name for name in picks if name in given and name not in {*chosen, *moves}]
    does_something = moves or set(chosen.values()) - {NONE, WAIT}
    if picks and not does_something and (unread or not chosen):
        return None
    unread += ["moves past the limit"] * (isinstance(listed, list) and len(listed) > len(slots))
    plan = PatronPlan.model_validate(
        {
            "reason": _text(given.get("reason"), REASON_LIMIT),
            "answers": {key: word for key, word in _under("approach_", chosen) if word != WAIT},
            "moves": list(moves.values()),
            "unread": unread,
            "guesses": [
                Guess(creature=name, agenda=key)
                for name, key in _under("guess_", chosen)
                if key != NONE
            ],
            "line": _line(sight, chosen, _text(given.get("say"), TEXT_LIMIT)),
        }
    )
    is_exact = {*chosen, *moves} == set(picks) and not (reading.repaired or unread)
    return plan, Outcome.VALID if is_exact else Outcome.REPAIRED


def _word(value: object) -> str:
    return " ".join(value.lower().split()) if isinstance(value, str) else ""


def _text(value: object, limit: int) -> str:
    return plain_line(value, limit) if isinstance(value, str) else ""


def _under(prefix: str, chosen: dict[str, str]) -> Iterator[tuple[str, str]]:
    return ((key[len(prefix) :], word) for key, word in chosen.items() if key.startswith(prefix))


def _own_move(value: object) -> AnyMove | None:
    try:
        return _MOVE.validate_python(value)
    except ValidationError:
        return None


def _line(sight: PatronSight, chosen: dict[str, str], say: str) -> TalkRequest | None:
    """An accusation is of the agenda with the most clues, or else of a lie."""
    talk, target = chosen.get("talk", NONE), chosen.get("talk_to", NONE)
    if NONE in (talk, target):
        return None
    speech = dict(_TALK[talk])
    if talk == "accuse" and (dossier := sight.view.creatures[target].dossier):
        clues = dossier.suspicions
        speech["about"] = max(clues, key=clues.__getitem__, default="lie")
    return TalkRequest.model_validate({"target": target, "text": say or f"({talk})", **speech})
