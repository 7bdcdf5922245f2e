"""An event in words, as the console, the terminal, the wiki and the forge all show it."""

from pydantic import Field

from ttwcore.contracts.base import Contract


class Detail(Contract):
    text: str
    details: tuple["Detail", ...] = ()


class Words(Contract):
    title: str
    line: str = Field(default="", description="What happened, in a sentence or two.")
    note: str = Field(default="", description="An aside, for where there is room.")
    remark: str = Field(default="", description="What the Heron says about it in court.")
    details: tuple[Detail, ...] = ()
    beat: int | None = Field(
        default=None, description="If it is worth showing as a turn is told, its place: 0 is first."
    )
