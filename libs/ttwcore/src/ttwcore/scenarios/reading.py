"""From a scenario as a person writes it, or as a run stored it, to one that is ready to play."""

import re
from collections.abc import Mapping
from functools import cache, lru_cache
from pathlib import Path
from types import UnionType
from typing import Any, get_args, get_origin

import orjson
from pydantic import BaseModel, TypeAdapter, ValidationError
from pydantic_core import to_json

from ttwcore.board.checks import BoardFaults, Fault
from ttwcore.boards import shipped_board
from ttwcore.contracts._first_faults import validated
from ttwcore.contracts.base import BadInput, plain_line
from ttwcore.contracts.faults import MISSING, explain, field_path
from ttwcore.contracts.names import folded
from ttwcore.scenarios import _checks
from ttwcore.scenarios._extending import REPLACED_WHOLE, Tree, extended
from ttwcore.scenarios.scenario import Scenario, ScenarioContent
from ttwcore.shipped import data_document, data_names
from ttwcore.wood._fields import Key
from ttwcore.yamlfile import MAX_FAULTS, Document

WOOD, CLASSIC, WORKSHOP = "wood", "wood-classic", "workshop"
STORY_BOARDS = (WOOD,)
MAX_BYTES = 500_000
MAX_HEXES = 100
THOROUGH_BYTES = 2000
"""Of a longer request, only the first fault in each section is named."""
_NAME: TypeAdapter[str] = TypeAdapter(Key)


class ScenarioFaults(BadInput):
    """Each fault with its place, so that the reader of a file can add the line."""

    def __init__(self, *faults: Fault) -> None:
        self.faults = list(dict.fromkeys(faults))[:MAX_FAULTS]
        lines = (f"{field_path(('scenario', *place))}: {fault}" for place, fault in self.faults)
        super().__init__("\n".join(lines))


def shipped_names() -> list[str]:
    """The shipped scenarios that have a market."""
    return [name for name in data_names("scenarios") if name != WORKSHOP]


@cache
def shipped_scenario(name: str) -> Scenario:
    if name not in shipped_names():
        known = ", ".join(data_names("scenarios"))
        raise BadInput(f"scenario: {plain_line(name, 40)!r} is unknown; use one of {known}")
    return _from_document(data_document("scenarios", f"{name}.yaml"))


def load_scenario(name_or_file: str | Path) -> Scenario:
    """A shipped scenario by name, a scenario file, or a folder that holds `scenario.yaml`."""
    name, path = str(name_or_file).lower(), Path(name_or_file)
    if name in shipped_names():
        return shipped_scenario(name)
    if re.fullmatch(r"[\w-]{1,48}", name) and not path.exists():
        known = ", ".join(shipped_names())
        raise BadInput(
            f"{plain_line(name, 60)}: is neither a file nor a story that ships ({known})"
        )
    return _from_document(Document.read(path / "scenario.yaml" if path.is_dir() else path))


def scenario_from(content: Mapping[str, Any]) -> Scenario:
    """From a scenario file's content, such as the JSON of a request. It opens no file."""
    size = len(to_json(content, fallback=str))
    if size > 2 * MAX_BYTES:
        raise ScenarioFaults(((), f"takes {size:,} bytes, and the limit is {MAX_BYTES:,}"))
    plain = Document("scenario", dict(content)).plain(lower_keys=True)
    return _compiled(plain, hastily=size > THOROUGH_BYTES)


@lru_cache(maxsize=64)
def stored_scenario(name: str, text: str) -> Scenario:
    """From the text that a run holds. It is kept as it is, so that its hash never changes."""
    try:
        return Scenario(name, _validated(orjson.loads(text)), text)
    except orjson.JSONDecodeError as error:
        raise BadInput("scenario: the run's copy is damaged; export the run again") from error


def _from_document(document: Document) -> Scenario:
    if document.tree is None:
        raise BadInput(f"{document.name}: is empty; `ttw scenario init` writes a starter")
    try:
        return _compiled(document.plain(lower_keys=True, shape=ScenarioContent))
    except ScenarioFaults as error:
        raise BadInput("\n".join(document.fault(*fault) for fault in error.faults)) from error


def _compiled(given: Any, hastily: bool = False) -> Scenario:
    if not isinstance(given, dict):
        raise ScenarioFaults(((), "should be a mapping of sections, such as `extends: wood`"))
    own = _without_blanks(given, ScenarioContent)
    name, base = _name(own.pop("name", None) or "custom"), folded(own.pop("extends", None))
    if isinstance(own.get("board"), str):
        own |= _board_by_name(own["board"], own.get("papers", {}))
    if base is not None and base not in shipped_names():
        known = " or ".join(shipped_names())
        raise ScenarioFaults(
            (("extends",), f"{plain_line(repr(base), 60)} does not ship; use {known}")
        )
    whole = extended(orjson.loads(shipped_scenario(str(base)).text), own) if base else own
    try:
        rules = _validated(whole, hastily)
    except ScenarioFaults as error:
        raise ScenarioFaults(*(_blamed(fault, own, base) for fault in error.faults)) from error
    voices = {
        name: _plain_voice(bool(rules.intrigue), bool(rules.talk)) | rules.voices.get(name, {})
        for name in rules.creatures
    }
    rules = rules.model_copy(update={"voices": voices})
    # Defaults are left out, so that a field which a later release adds cannot move a hash.
    scenario = Scenario(name, rules, rules.model_dump_json(exclude_defaults=True))
    _check_whole(scenario)
    return scenario


def _without_blanks(tree: Any, shape: Any) -> Any:
    """A section or field with nothing after it, as when it is commented out, counts as not given.

    A blank key that is not known stays, to be reported: a stray comma inside braces makes one.
    """
    if not isinstance(tree, dict):
        return tree
    if isinstance(shape, UnionType):
        shape = get_args(shape)[0]
    if isinstance(shape, type) and issubclass(shape, BaseModel):
        shapes = {name: field.annotation for name, field in shape.model_fields.items()}
        return {
            key: _without_blanks(value, shapes[key]) if key in shapes else value
            for key, value in tree.items()
            if value is not None or key not in shapes
        }
    # In place, since a mapping of the author's own names may be long.
    entry = get_args(shape)[1] if get_origin(shape) is dict else None
    if get_origin(entry) is dict:
        for blank in [key for key, value in tree.items() if value is None]:
            del tree[blank]
    for key, value in tree.items():
        tree[key] = _without_blanks(value, entry)
    return tree


def _name(given: object) -> str:
    try:
        name = _NAME.validate_python(given)
    except ValidationError as error:
        raise ScenarioFaults((("name",), explain(error.errors()[0]))) from error
    if name == WORKSHOP:
        raise ScenarioFaults((("name",), "is the name of a board with no market; choose another"))
    return name


def _board_by_name(name: str, own_papers: Any) -> Tree:
    if folded(name) not in STORY_BOARDS:
        mend = f"use {' or '.join(STORY_BOARDS)}, or write the board's nodes here"
        raise ScenarioFaults((("board",), f"{plain_line(name, 60)!r} does not ship; {mend}"))
    file, papers = shipped_board(str(folded(name)))
    shipped = dict(sorted(papers.items()))
    return {
        "board": file.model_dump(mode="json", exclude_defaults=True),
        "papers": shipped | own_papers if isinstance(own_papers, dict) else own_papers,
    }


def _validated(whole: object, hastily: bool = False) -> ScenarioContent:
    try:
        rules: ScenarioContent = (
            validated(ScenarioContent, whole) if hastily else ScenarioContent.model_validate(whole)
        )
    except ValidationError as error:
        found = (([p for p in one["loc"] if p != "[key]"], explain(one)) for one in error.errors())
        raise ScenarioFaults(*((tuple(place), fault) for place, fault in found)) from error
    if faults := list(_checks.faults(rules, _plain_voice(True, True))):
        raise ScenarioFaults(*faults)
    return rules


def _blamed(fault: Fault, own: Tree, base: object) -> Fault:
    """Adds what `extends` has to do with a fault."""
    place, why = fault
    if not place:
        return fault
    section = place[0]
    if base and section in ("creatures", "legends") and section not in own:
        return (
            "goods",
        ), f"{base}'s {section} do not fit these goods; write a `{section}` section too"
    if why == MISSING and not base:
        return place, f"{why}, or begin the file with `extends: wood`"
    if why == MISSING and section in REPLACED_WHOLE:
        return place, f"{why}, since your `{section}` replace all of {base}'s"
    return fault


def _check_whole(scenario: Scenario) -> None:
    board = scenario.content.board
    if (size := len(scenario.text.encode())) > MAX_BYTES:
        raise ScenarioFaults(((), f"takes {size:,} bytes, and the limit is {MAX_BYTES:,}"))
    if len(board.nodes) > MAX_HEXES:
        raise ScenarioFaults((("board", "nodes"), f"a story's board has at most {MAX_HEXES}"))
    if board.units:
        raise ScenarioFaults((("board", "units"), "the creatures are the units; remove this"))
    try:
        _ = scenario.compiled_board
    except BoardFaults as error:
        found = ((("board", *at), why.replace("`sources`", "`papers`")) for at, why in error.faults)
        raise ScenarioFaults(*found) from error


@cache
def _plain_voice(intrigue: bool, talk: bool) -> dict[str, tuple[str, ...]]:
    lines = data_document("plain_voice.yaml").plain()
    if intrigue:
        lines |= data_document("plain_voice_intrigue.yaml").plain()
    if talk:
        lines |= data_document("plain_voice_talk.yaml").plain()
    return {situation: tuple(some) for situation, some in lines.items()}
