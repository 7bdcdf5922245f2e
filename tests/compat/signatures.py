"""A signature as one short string, and whether every call that fitted one still fits another."""

import ast
import inspect
from inspect import Parameter

POSITIONAL = (Parameter.POSITIONAL_ONLY, Parameter.POSITIONAL_OR_KEYWORD)
NAMED = (Parameter.POSITIONAL_OR_KEYWORD, Parameter.KEYWORD_ONLY)
STARRED = (Parameter.VAR_POSITIONAL, Parameter.VAR_KEYWORD)


class _Unrecorded:
    def __repr__(self):
        return "..."


def written(function, *, defaults=True):
    """Such as `async (run, after=0)`. Only a plain default is kept, and any other is `...`."""

    def bare(one):
        plain = defaults and type(one.default) in (bool, int, float, str, type(None))
        default = one.default if plain or one.default is one.empty else _Unrecorded()
        return one.replace(annotation=one.empty, default=default)

    parameters = map(bare, inspect.signature(function).parameters.values())
    waits = inspect.iscoroutinefunction(function) or inspect.isasyncgenfunction(function)
    return "async " * waits + str(inspect.Signature(list(parameters)))


def _read(signature):
    given = ast.parse(f"def _{signature.removeprefix('async ')}: ...").body[0].args
    placed = [(one, Parameter.POSITIONAL_ONLY) for one in given.posonlyargs]
    placed += [(one, Parameter.POSITIONAL_OR_KEYWORD) for one in given.args]
    defaults = [None] * (len(placed) - len(given.defaults)) + given.defaults + given.kw_defaults
    placed += [(one, Parameter.KEYWORD_ONLY) for one in given.kwonlyargs]
    found = [
        Parameter(one.arg, kind, default=ast.unparse(default) if default else Parameter.empty)
        for (one, kind), default in zip(placed, defaults, strict=True)
    ]
    starred = zip((given.vararg, given.kwarg), STARRED, strict=True)
    return found + [Parameter(one.arg, kind) for one, kind in starred if one]


def differences(before, after):
    if before == after:
        return
    if before.startswith("async") != after.startswith("async"):
        yield "changed between sync and async"
    old, new = _read(before), _read(after)
    kinds, matched = {one.kind for one in new}, set()
    by_place = [one for one in new if one.kind in POSITIONAL]
    by_name = {one.name: one for one in new if one.kind in NAMED}
    for place, one in enumerate(old):
        if one.kind in STARRED:
            if one.kind not in kinds:
                yield f"no longer takes {one}"
            continue
        at_place = by_place[place] if place < len(by_place) else None
        now = by_name.get(one.name) if one.kind in NAMED else at_place
        if now is None:
            by_star = one.kind not in POSITIONAL or Parameter.VAR_POSITIONAL in kinds
            if not (by_star and (one.kind not in NAMED or Parameter.VAR_KEYWORD in kinds)):
                yield f"lost the parameter {one.name}"
            continue
        matched.add(now.name)
        if one.kind in POSITIONAL and now is not at_place:
            yield f"moved the parameter {one.name}"
        if one.default is not one.empty and now.default is now.empty:
            yield f"now requires {one.name}"
        elif one.default not in (one.empty, "...", now.default):
            yield f"changed the default of {one.name} from {one.default} to {now.default}"
    for one in new:
        if one.name not in matched and one.kind not in STARRED and one.default is one.empty:
            yield f"has a new required parameter, {one.name}"
