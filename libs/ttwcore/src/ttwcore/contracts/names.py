"""The cast and the goods, which every layer names."""

from typing import Annotated, Literal, get_args

from pydantic import BeforeValidator


def folded(value: object) -> object:
    """Lets people write a name in any letter case."""
    return value.strip().lower() if isinstance(value, str) else value


CreatureName = Literal["mossback", "pip", "bramble", "fenn", "oona"]
GoodName = Literal["firewood", "acorns", "berries", "mushrooms", "honey"]
Creature = Annotated[CreatureName, BeforeValidator(folded)]
Good = Annotated[GoodName, BeforeValidator(folded)]

CREATURES: tuple[str, ...] = get_args(CreatureName)
GOODS: tuple[str, ...] = get_args(GoodName)
PATRON = "patron"
HERON = "heron"
