"""What a listener may know of the wood."""

from collections.abc import Mapping
from dataclasses import dataclass


@dataclass(frozen=True)
class Setting:
    target: str
    """The creature that is spoken to."""
    creatures: Mapping[str, str]
    """Each name with its title, such as "pip": "Pip the squirrel"."""
    goods: tuple[str, ...]
    agendas: Mapping[str, str]
    """Each key with its title, such as "broke": "Secretly broke"."""
