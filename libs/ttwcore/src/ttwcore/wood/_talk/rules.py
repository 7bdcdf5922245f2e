"""The `talk` section of a scenario. What the numbers mean is in data/scenarios/wood.yaml."""

from typing import Annotated

from pydantic import Field

from ttwcore.wood._fields import Few, Percent, Section, Whole
from ttwcore.wood._intrigue.rules import Term

TRIGGERS = (
    *("mocked", "threatened", "defied", "promise_kept", "promise_broken", "accused", "found_out"),
)


class Taste(Section):
    """An act that pleases some tempers and annoys the rest."""

    pleases_from: Percent
    most: Percent


class Goodwill(Section):
    per_feeling: Whole
    most: Percent


class Threats(Section):
    yields: Whole
    weight: Whole
    defied_heat: Whole


class Promising(Section):
    trust: Percent
    turns: Term
    least_loan: Whole
    kept_reputation: Whole
    broken_reputation: Whole


class Accusing(Section):
    rest: Term
    leverage: Term
    wrong_reputation: Whole


class TalkRules(Section):
    per_turn: Annotated[int, Field(ge=1, le=10)]
    wears_to: Annotated[int, Field(ge=0, le=90)]
    goodwill: Goodwill
    flatter: Taste
    boast: Taste
    boast_weight: Whole
    apology_heals: Percent
    threat: Threats
    promise: Promising
    accuse: Accusing
    confides_from: Few
