"""The shape of every reply that a model is asked for: a flat object with no field optional."""

from typing import Any


def schema_of(**fields: dict[str, Any]) -> dict[str, Any]:
    return {
        "type": "object",
        "properties": fields,
        "required": list(fields),
        "additionalProperties": False,
    }
