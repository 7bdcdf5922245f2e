"""The lines in which a case and a change of worth are explained. Each list adds up."""

from pydantic import Field

from ttwcore.contracts.base import Contract


class CaseLine(Contract):
    """One part of a case's weight."""

    text: str
    weight: int
    witness: str | None = Field(description="Set if this part rests on a creature's statement.")


class LedgerLine(Contract):
    """One change of the Patron's worth."""

    cause: str
    about: str | None = Field(description="A creature or a good.")
    change: int
