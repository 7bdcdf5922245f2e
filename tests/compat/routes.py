"""Routes, parameters and fields, by the orchestrator's OpenAPI document.

Schemas are compared by shape, so they may be renamed. A request may accept more than it did. An
answer may gain fields and values, but it keeps each field that it had, with the same JSON type.
"""

import inspect
import re
from dataclasses import dataclass
from unittest.mock import MagicMock

from ttw_orchestrator.api.app import build_app

PROSE = ("title", "description", "examples", "discriminator", "default")
FLOORS = ("minimum", "exclusiveMinimum", "minLength", "minItems", "minProperties")
CEILINGS = ("maximum", "exclusiveMaximum", "maxLength", "maxItems", "maxProperties")


def record():
    # The document depends on the routes alone, and on nothing that they are wired to.
    unused = {name: MagicMock() for name in inspect.signature(build_app).parameters}
    return condensed(build_app(**unused).openapi())


def condensed(document):
    """Each route as `GET /path`, and each schema as `#Name`, without their prose."""
    found = {}
    for path, operations in document["paths"].items():
        for method, operation in operations.items():
            found[f"{method.upper()} {path}"] = {
                "takes": _inputs(operation),
                "gives": {
                    status: _shape(_json_of(answer))
                    for status, answer in operation["responses"].items()
                    if status.startswith("2")
                },
            }
    schemas = document.get("components", {}).get("schemas", {})
    return found | {f"#{name}": _shape(schema) for name, schema in schemas.items()}


def _inputs(operation):
    """The parameters and the body, as the fields of one object."""
    given = {f"{one['in']} {one['name']}": one for one in operation.get("parameters", ())}
    if body := operation.get("requestBody"):
        given["body"] = {**body, "schema": _json_of(body)}
    return {
        "properties": {name: _shape(one["schema"]) for name, one in given.items()},
        "required": [name for name, one in given.items() if one.get("required")],
    }


def _json_of(message):
    return message.get("content", {}).get("application/json", {}).get("schema", {})


def _shape(schema):
    if isinstance(schema, list):
        return [_shape(one) for one in schema]
    if not isinstance(schema, dict):
        return schema
    if "$ref" in schema:
        return "#" + schema["$ref"].rpartition("/")[2]
    shape = {key: _shape(value) for key, value in schema.items() if key not in PROSE}
    if "properties" in schema:
        shape["properties"] = {name: _shape(one) for name, one in schema["properties"].items()}
    return shape


def breaks(recorded, current=None):
    current = current or record()
    requests, answers = _Shapes(recorded, current, True), _Shapes(recorded, current, False)
    for route, before in recorded.items():
        if route.startswith("#"):
            continue
        if route not in current:
            yield f"{route} is gone"
            continue
        yield from requests.differences(before["takes"], current[route]["takes"], f"{route} takes")
        for status, shape in before["gives"].items():
            if (now := current[route]["gives"].get(status)) is None:
                yield f"{route} no longer answers {status}"
            else:
                yield from answers.differences(shape, now, f"{route} gives")


@dataclass
class _Shapes:
    old_schemas: dict
    new_schemas: dict
    is_request: bool

    def differences(self, before, after, where, seen=frozenset()):
        if isinstance(before, str) and isinstance(after, str):
            if (before, after) in seen:
                return
            seen |= {(before, after)}
        olds, news = _variants(before, self.old_schemas), _variants(after, self.new_schemas)
        if self.is_request:
            pairs = [(old, [new for new in news if _holds(new, old)]) for old in olds]
        else:
            for new in news:
                if not any(_holds(old, new) for old in olds):
                    yield f"{where} may now be {new.get('type', 'anything')}"
            # An answer that is no longer null breaks nobody.
            pairs = [(old, [new for new in news if _holds(old, new)]) for old in olds]
            pairs = [(old, alike) for old, alike in pairs if alike]
        for old, alike in pairs:
            tried = [list(self._of_one(old, new, where, seen)) for new in alike]
            yield from min(tried, key=len, default=[f"{where} is no longer {old.get('type')}"])

    def _of_one(self, old, new, where, seen):
        fields = new.get("properties", {})
        for name, shape in old.get("properties", {}).items():
            if name in fields:
                yield from self.differences(shape, fields[name], f"{where} > {name}", seen)
            elif not (self.is_request and new.get("additionalProperties") is True):
                yield f"{where} > {name} is gone"
        for key in ("items", "additionalProperties"):
            if old.get(key) and new.get(key):
                yield from self.differences(old[key], new[key], f"{where} > each", seen)
        for pair in zip(old.get("prefixItems", ()), new.get("prefixItems", ()), strict=False):
            yield from self.differences(*pair, f"{where} > each", seen)
        was, now = set(old.get("required", ())), set(new.get("required", ()))
        if self.is_request:
            yield from (f"{where} > {name} is now required" for name in sorted(now - was))
            yield from (f"{where} has a narrower {rule}" for rule in _narrowed(old, new))
        elif "const" in old and old["const"] not in (_values(new) or [old["const"]]):
            yield f"{where} is no longer {old['const']!r}"


def _variants(shape, schemas):
    if isinstance(shape, str):
        return _variants(schemas[shape], schemas)
    if shape is True:
        return [{}]
    if union := shape.get("anyOf") or shape.get("oneOf"):
        return [variant for one in union for variant in _variants(one, schemas)]
    return [shape]


def _holds(wide, narrow):
    types = wide.get("type"), narrow.get("type")
    return types[0] in (None, types[1]) or types == ("number", "integer")


def _values(shape):
    return [shape["const"]] if "const" in shape else shape.get("enum")


def _narrowed(old, new):
    if values := _values(old):
        allowed, pattern = _values(new) or values, new.get("pattern", "")
        if not all(one in allowed and re.search(pattern, str(one)) for one in values):
            yield "set of values"
        return
    if _values(new):
        yield "set of values"
    if new.get("pattern") not in (None, old.get("pattern")):
        yield "pattern"
    yield from (key for key in FLOORS if key in new and (key not in old or new[key] > old[key]))
    yield from (key for key in CEILINGS if key in new and (key not in old or new[key] < old[key]))
