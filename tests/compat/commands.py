"""The commands of `ttw`, with their arguments and flags."""

import typer

from ttwcli.main import build_app


def record(app=None):
    return dict(_walk(typer.main.get_command(app or build_app()), "ttw"))


def _walk(command, path):
    """An argument goes by its place, since nobody types its name."""
    found = {}
    arguments = [one for one in command.params if one.param_type_name == "argument"]
    for one in command.params:
        traits = {
            "switch": getattr(one, "is_flag", False),
            "repeats": one.multiple or one.nargs == -1,
            "required": one.required,
        }
        spellings = [*one.opts, *one.secondary_opts, *([f"${one.envvar}"] if one.envvar else [])]
        for name in [f"argument {arguments.index(one) + 1}"] if one in arguments else spellings:
            found[name] = [trait for trait, holds in traits.items() if holds]
    yield path, found
    for name, inner in getattr(command, "commands", {}).items():
        yield from _walk(inner, f"{path} {name}")


def breaks(recorded, current=None):
    current = current or record()
    for command, before in recorded.items():
        if (now := current.get(command)) is None:
            yield f"{command} is gone"
            continue
        for name, traits in before.items():
            if name not in now:
                yield f"{command}: {name} is gone"
            elif ("switch" in traits) != ("switch" in now[name]):
                yield f"{command}: {name} changed between a switch and a value"
            elif "repeats" in traits and "repeats" not in now[name]:
                yield f"{command}: {name} can no longer be repeated"
        for name, traits in now.items():
            if "required" in traits and "required" not in before.get(name, ()):
                yield f"{command}: {name} is now required"
