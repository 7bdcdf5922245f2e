"""Scenarios other than the wood."""

import re
from pathlib import Path

from ttwcore.shipped import data_document

SALT_ROAD = Path(__file__).parents[1] / "examples" / "salt-road" / "scenario.yaml"
OF_THE_WOOD = re.compile(
    r"\b(mossback|pip|bramble|fenn|oona|firewood|acorns|berries|mushrooms|honey|jam lake)\b", re.I
)


def harbour(**sections):
    """The starter scenario's content, which has four creatures, with some sections changed."""
    return data_document("starter_scenario.yaml").plain() | sections


def creature(makes, **fields):
    traits = dict.fromkeys(("trust", "greed", "loyalty", "chatter", "spite"), 50)
    usual = {"title": "Somebody", "temper": "mild", "harvest": 4, "forgives_every": 2}
    return usual | {"makes": makes, "traits": traits} | fields
