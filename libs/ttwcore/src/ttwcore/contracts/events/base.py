"""What all events have in common."""

from collections.abc import Mapping
from typing import Any, Self

from pydantic import (
    ConfigDict,
    Field,
    GetJsonSchemaHandler,
    SerializationInfo,
    SerializerFunctionWrapHandler,
    model_serializer,
    model_validator,
)

from ttwcore.contracts.base import Contract

_COMMON = ("turn", "type", "public")
_FLAT = object()


class Event(Contract):
    """Any event. Made directly, it takes whatever `facts` it is given.

    It has two forms, and reads both. `flat` is the API's. `model_dump` nests the fields that are
    particular to a type under `facts`, so that they survive a field that is declared as `Event`.
    """

    model_config = ConfigDict(extra="allow", json_schema_serialization_defaults_required=True)

    turn: int = 0
    type: str
    public: bool

    @property
    def facts(self) -> dict[str, Any]:
        """A copy of the fields that are particular to this type, as JSON values."""
        return {key: value for key, value in self.flat().items() if key not in _COMMON}

    def flat(self) -> dict[str, Any]:
        """The shape that the API gives, less `seq`."""
        return self.model_dump(mode="json", context=_FLAT)

    @model_validator(mode="before")
    @classmethod
    def _spread_facts(cls, given: Any) -> Any:
        if isinstance(given, dict) and "facts" in given:
            return given["facts"] | {key: given[key] for key in given if key != "facts"}
        return given

    @model_serializer(mode="wrap")
    def _nest_facts(self, fields: SerializerFunctionWrapHandler, info: SerializationInfo) -> Any:
        if info.context is _FLAT:
            return fields(self)
        whole = {"turn": self.turn, "type": self.type, "public": self.public, "facts": self.facts}
        wanted = set(info.include or whole) - set(info.exclude or ())
        return {key: value for key, value in whole.items() if key in wanted}

    @classmethod
    def __get_pydantic_json_schema__(cls, schema: Any, handler: GetJsonSchemaHandler) -> Any:
        """Describes the flat form."""
        model = schema if schema["type"] == "model" else schema["schema"]
        return handler({key: part for key, part in model.items() if key != "serialization"})

    def model_copy(self, *, update: Mapping[str, Any] | None = None, deep: bool = False) -> Self:
        if update and "facts" in update:
            return self.model_validate(self.model_dump() | dict(update))
        return super().model_copy(update=update, deep=deep)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Event) and self.flat() == other.flat()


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
