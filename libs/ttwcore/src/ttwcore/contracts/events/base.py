"""What all events have in common."""

from typing import Any

from pydantic import ConfigDict, Field, model_validator

from ttwcore.contracts.base import Contract


class Event(Contract):
    """Any event. Made directly, it takes whatever `facts` it is given."""

    model_config = ConfigDict(extra="allow", json_schema_serialization_defaults_required=True)

    turn: int = 0
    type: str
    public: bool

    @model_validator(mode="before")
    @classmethod
    def _spread_facts(cls, given: Any) -> Any:
        if isinstance(given, dict) and "facts" in given:
            return given["facts"] | {key: given[key] for key in given if key != "facts"}
        return given

    @property
    def facts(self) -> dict[str, Any]:
        """A copy of the fields that are particular to this type, as JSON values."""
        return self.model_dump(mode="json", exclude={"turn", "type", "public"})

    def flat(self) -> dict[str, Any]:
        """The shape that the API gives, less `seq`."""
        return self.model_dump(mode="json")


class TypedEvent(Event):
    model_config = ConfigDict(extra="forbid", defer_build=True)


class PublicEvent(TypedEvent):
    public: bool = True


class PrivateEvent(TypedEvent):
    """For the Patron alone."""

    public: bool = False


def only_if_set() -> Any:
    """A field that is left out of the JSON while it is None."""
    return Field(default=None, exclude_if=lambda value: value is None)
