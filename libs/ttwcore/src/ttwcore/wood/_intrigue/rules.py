"""The `intrigue` section of a scenario. What the numbers mean is in data/scenarios/wood.yaml."""

from typing import Annotated, Literal

from pydantic import AfterValidator, BeforeValidator, Field

from ttwcore.contracts.names import folded
from ttwcore.wood._fields import Few, Percent, Positive, Section, Swing, Title, Whole, Wish

AgendaKey = Literal[
    "informant",
    "vendetta",
    "hoarder",
    "broke",
    "copycat",
    "runner",
    "guardian",
    "partner",
    "swindler",
]
Term = Annotated[int, Field(ge=1, le=30)]


def _within_a_hundred(omens: dict[int, int]) -> dict[int, int]:
    if sum(omens.values()) > 100:
        raise ValueError("the chances add up to more than 100; lower one")
    return omens


class Stakes(Section):
    little: Percent
    lot: Percent
    most: Positive
    pays: Whole
    share_per_heat: Positive
    omens: Annotated[dict[Few, Percent], AfterValidator(_within_a_hundred)]


class Approaches(Section):
    from_turn: Positive
    waits: Few
    at_once: Few
    rest: Whole
    shrink_per_heat: Percent
    shrink_per_whisper: Percent
    smallest: Percent


class Deal(Section):
    """A plea or a partnership."""

    amount: Positive
    among_creatures: Positive
    interest: Percent
    term: Term


class PartnershipTerms(Deal):
    cheat_returns: Percent


class Tips(Section):
    price: Positive
    among_creatures: Positive
    heat_share: Percent


class BlackmailTerms(Section):
    knows_from: Positive
    price: Whole
    per_weight: Whole
    among_creatures: Positive
    ignored_heat: Whole


class Counters(Section):
    interest: Percent
    bribe: Annotated[int, Field(ge=100, le=1000)]


class Errands(Section):
    from_turn: Positive
    own_chance: Percent
    other_chance: Percent
    small: Whole
    large: Whole
    wellbeing: Percent
    stockpile: Few
    stockpile_move: Swing
    letter_share: Percent
    broke_fails: Percent
    tail_turns: Few
    copy_odds: Few
    copy_heat: Whole
    packs_to_flee: Few


class Agenda(Section):
    title: Title
    wish: Wish
    hint: Wish
    clue: Wish
    goal: Positive


class Guessing(Section):
    right: Whole
    wrong: Whole


class IntrigueRules(Section):
    stakes: Stakes
    approaches: Approaches
    plea: Deal
    partnership: PartnershipTerms
    tip: Tips
    blackmail: BlackmailTerms
    secret_price: Positive
    counter: Counters
    errands: Errands
    agendas: Annotated[
        dict[Annotated[AgendaKey, BeforeValidator(folded)], Agenda], Field(min_length=1)
    ]
    prize: Whole
    hexes_per_secret: Few
    guesses: Guessing
    remembered: Annotated[int, Field(ge=1, le=30)]
