"""The kinds of value in a scenario file. Their bounds keep any scenario playable and quick."""

import re
from typing import Annotated, Any

from pydantic import AfterValidator, BeforeValidator, ConfigDict, Field, StringConstraints

from ttwcore.contracts.base import Contract, Name, plain_line
from ttwcore.contracts.names import folded

Whole = Annotated[int, Field(ge=0, le=1_000_000)]
Positive = Annotated[int, Field(ge=1, le=1_000_000)]
Few = Annotated[int, Field(ge=1, le=100)]
Percent = Annotated[int, Field(ge=0, le=100)]
Sentiment = Annotated[int, Field(ge=-100, le=100)]
Swing = Annotated[int, Field(ge=-99, le=1000)]
"""A move of price, in percent."""


def _one_word(given: object) -> object:
    name = folded(given)
    if isinstance(name, str) and re.search(r"[^a-z0-9_-]", name):
        mend = "use only the letters a to z, digits and -, as in old-tom"
        raise ValueError(f"{plain_line(str(given), 60)!r} cannot be a name; {mend}")
    return name


Key = Annotated[Name, BeforeValidator(_one_word)]


class Section(Contract):
    """`history: 1929` is text too."""

    model_config = ConfigDict(coerce_numbers_to_str=True)


def _one_line(text: str) -> str:
    if not (line := plain_line(text, len(text))):
        raise ValueError("is blank; write something")
    return line


def _filling(*slots: str) -> AfterValidator:
    def check(text: str) -> str:
        for slot in re.findall(r"\{[^{}]*\}", text):
            if slot not in slots:
                raise ValueError(f"{slot} cannot be filled in; use {' or '.join(slots)}")
        return text

    return AfterValidator(check)


def _listed(value: Any) -> Any:
    return [value] if isinstance(value, str) else value


Title = Annotated[str, StringConstraints(max_length=100), AfterValidator(_one_line)]
Sentence = Annotated[str, StringConstraints(max_length=400), AfterValidator(_one_line)]
Memory = Annotated[Title, _filling("{other}")]
Wish = Annotated[Sentence, _filling("{about}", "{goal}")]
Lines = Annotated[
    tuple[Annotated[Title, _filling("{good}", "{other}")], ...],
    Field(min_length=1, max_length=20),
    BeforeValidator(_listed),
]
