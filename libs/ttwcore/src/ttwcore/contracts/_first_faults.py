"""Validation that stops early, so that a large and wrong input costs little more than its size."""

from functools import cache, partial
from itertools import islice
from typing import Any

from pydantic import TypeAdapter
from pydantic_core import SchemaValidator, core_schema

UNKNOWN_NAMED = 10
_COLLECTIONS = ("list", "tuple", "set", "frozenset", "dict")


def validated(shape: Any, given: object) -> Any:
    """As pydantic does, but each list or mapping is read only up to its first faulty item."""
    return _validator(shape).validate_python(given)


@cache
def _validator(shape: Any) -> SchemaValidator:
    return SchemaValidator(_hasty(TypeAdapter(shape).core_schema), _use_prebuilt=False)


def _hasty(schema: Any) -> Any:
    if type(schema) in (list, tuple):
        return type(schema)(map(_hasty, schema))
    if type(schema) is not dict:
        return schema
    kind = schema.get("type")
    # A default is a value, whatever it looks like.
    made = {k: v if k == "default" == kind else _hasty(v) for k, v in schema.items()}
    if kind in _COLLECTIONS:
        return made | {"fail_fast": True}
    if kind == "model-fields":
        known = {field.get("validation_alias", name) for name, field in made["fields"].items()}
        return core_schema.no_info_before_validator_function(partial(_trimmed, known), made)
    return made


def _trimmed(known: set[str], given: object) -> object:
    """Without most of its unknown fields, each of which would be a fault of its own."""
    if not isinstance(given, dict) or len(given) <= len(known) + UNKNOWN_NAMED:
        return given
    unknown = islice((name for name in given if name not in known), UNKNOWN_NAMED)
    return {name: given[name] for name in (*(known & given.keys()), *unknown)}
