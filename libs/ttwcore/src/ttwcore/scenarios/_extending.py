"""Lays a scenario over the one that it extends. Both are still plain data here."""

import re
from collections.abc import Iterable
from itertools import cycle
from typing import Any

REPLACED_WHOLE = ("goods", "creatures", "legends", "board")
_REFERENCES = ("makes", "good", "portrait")
Tree = dict[str, Any]


def extended(base: Tree, own: Tree) -> Tree:
    """What `base` says of creatures and goods that are gone is reworded, or left out."""
    goods, creatures = (_mapping(own.get(name, base[name])) for name in ("goods", "creatures"))
    kept = base | {
        "voices": {name: voice for name, voice in base["voices"].items() if name in creatures},
        "legends": {key: one for key, one in base["legends"].items() if one["good"] in goods},
        "papers": {} if "board" in own else base["papers"],
    }
    legends = _mapping(own.get("legends", kept["legends"]))
    names = _successors(base, goods, creatures, legends)
    heron = own.get("heron")
    if isinstance(heron, dict) and heron.get("convictions", 3) != 3:
        names["third conviction"] = "last conviction"
    inherited = {
        name: part for name, part in kept.items() if name not in REPLACED_WHOLE or name not in own
    }
    return _merged(_reworded(inherited, names) if names else inherited, own)


def _mapping(value: Any) -> dict[str, Tree]:
    """A section that has the wrong shape counts as empty here. Validation reports it later."""
    entries = value.items() if isinstance(value, dict) else ()
    return {key: entry if isinstance(entry, dict) else {} for key, entry in entries}


def _merged(base: Tree, own: Tree) -> Tree:
    both = (key for key in own if isinstance(own[key], dict) and isinstance(base.get(key), dict))
    return base | own | {key: _merged(base[key], own[key]) for key in both}


def _successors(
    base: Tree, goods: dict[str, Tree], creatures: dict[str, Tree], legends: dict[str, Tree]
) -> dict[str, str]:
    """For each name that is gone, in lower case, the name that takes its place in prose."""
    names: dict[str, str] = {}
    for is_food in (True, False):
        gone = [k for k, one in base["goods"].items() if k not in goods and one["food"] == is_food]
        alike = [key for key, one in goods.items() if one.get("food") == is_food]
        names |= _paired(gone, alike or goods)
    gone = [name for name in base["creatures"] if name not in creatures]
    newcomers = [name for name in creatures if name not in base["creatures"]]
    heirs = _paired(gone, newcomers or creatures)
    for name, heir in heirs.items():
        trade = base["creatures"][name]["makes"]
        rivals = (other for other, one in creatures.items() if one.get("makes") == trade)
        names[name] = next(rivals, heir).title()
    titles = [str(one["title"]) for one in legends.values() if one.get("title")]
    lost = [one["title"].lower() for one in base["legends"].values() if one["title"] not in titles]
    return names | _paired(lost, titles)


def _paired(old: Iterable[str], new: Iterable[str]) -> dict[str, str]:
    return dict(zip(old, cycle(new)))


def _reworded(tree: Tree, names: dict[str, str]) -> Tree:
    pattern = re.compile(rf"\b(?:{'|'.join(map(re.escape, names))})\b", re.IGNORECASE)

    def walk(value: Any, key: str) -> Any:
        if isinstance(value, dict):
            return {name: walk(one, name) for name, one in value.items()}
        if isinstance(value, list):
            return [walk(one, key) for one in value]
        if isinstance(value, str) and key not in _REFERENCES:
            return pattern.sub(lambda found: names[found[0].lower()], value)
        return value

    return dict(walk(tree, ""))
