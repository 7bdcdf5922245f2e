"""How creatures and goods are named. Which ones exist is for a run's scenario to say."""

from typing import Annotated, Literal, get_args

from pydantic import BeforeValidator

from ttwcore.contracts.base import Name


def folded(value: object) -> object:
    """Lets people write a name in any letter case."""
    return value.strip().lower() if isinstance(value, str) else value


Creature = Annotated[Name, BeforeValidator(folded)]
Good = Annotated[Name, BeforeValidator(folded)]
PATRON = "patron"
HERON = "heron"

# The shipped wood's own cast and goods, for tools that play only the wood. No rule reads them.
CreatureName = Literal["mossback", "pip", "bramble", "fenn", "oona"]
GoodName = Literal["firewood", "acorns", "berries", "mushrooms", "honey"]
CREATURES: tuple[str, ...] = get_args(CreatureName)
GOODS: tuple[str, ...] = get_args(GoodName)
