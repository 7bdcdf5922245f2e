"""Files of lines that are labelled with their acts."""

from dataclasses import dataclass
from importlib.resources.abc import Traversable

from ttwcore._hearing.setting import Setting
from ttwcore.contracts.talk import ACTS, Act

WOOD = Setting(
    target="pip",
    creatures={
        "mossback": "Mossback the tortoise",
        "pip": "Pip the squirrel",
        "bramble": "Bramble the hedgehog",
        "fenn": "Fenn the fox",
        "oona": "Oona the owl",
    },
    goods=("firewood", "acorns", "berries", "mushrooms", "honey"),
    agendas={},
)
"""The names that the labelled lines use. An act does not depend on who is spoken to."""


@dataclass(frozen=True)
class LabelledLine:
    act: Act
    text: str
    style: str = ""


def read_lines(file: Traversable) -> list[LabelledLine]:
    """A row is `act<TAB>style<TAB>line`, and the style may be left out."""
    lines = []
    for number, row in enumerate(file.read_text(encoding="utf-8").splitlines(), 1):
        if not row.strip():
            continue
        act, *cells = row.split("\t")
        if act not in ACTS or len(cells) not in (1, 2):
            raise ValueError(f"{file.name}:{number}: write an act, a tab and a line")
        lines.append(LabelledLine(act, cells[-1], *cells[:-1]))
    if not lines:
        raise ValueError(f"{file.name}: holds no line")
    return lines
