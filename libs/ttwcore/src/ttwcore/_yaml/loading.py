"""Loads YAML, and notices where its rules part from what a person would have meant."""

import json
import re
from itertools import pairwise
from typing import Any

from ruamel.yaml import YAML
from ruamel.yaml.constructor import RoundTripConstructor
from ruamel.yaml.nodes import MappingNode, ScalarNode, SequenceNode

from ttwcore.contracts.base import plain_line

_CORE = "tag:yaml.org,2002:"
_COMMENT = re.compile(r" ?(#( ?)[^\s#][^\n]*)")
_THOUSANDS = re.compile(r"\d,(?:0\d\d\b|\d{3} \w)")
_WINDOWS_PATH = re.compile(r"\b[A-Za-z]:\\[a-z]{2}")


class Spelled(str):
    """A number, a flag or a null that Python would spell otherwise, such as `3.10` or `007`."""

    meaning: Any


class Misread(Exception):
    """Valid YAML that cannot be what was meant."""

    def __init__(self, line: int, message: str) -> None:
        super().__init__(message)
        self.line = line


def quoted(text: str) -> str:
    if "\\" in text or '"' in text:
        return "'{}'".format(text.replace("'", "''"))
    return json.dumps(text, ensure_ascii=False)


def spelling(value: object) -> str:
    return str(value).lower() if isinstance(value, bool) else str(value)


def load(text: str) -> tuple[Any, list[tuple[int, str]]]:
    """The tree, and the line and words of each warning."""
    yaml = YAML()
    yaml.Constructor = _Watchful
    yaml.constructor.text, yaml.constructor.warnings = text, []
    yaml.constructor.aliases = set(re.findall(r"\*([^\s,\[\]{}]+)", text))
    return yaml.load(text), sorted(set(yaml.constructor.warnings))


class _Watchful(RoundTripConstructor):
    text: str
    warnings: list[tuple[int, str]]
    aliases: set[str]

    def construct_non_recursive_object(self, node: Any, tag: str | None = None) -> Any:
        if isinstance(node, MappingNode):
            self._check_pairs(node)
        if isinstance(node, SequenceNode):
            self._check_items(node)
        if not isinstance(node, ScalarNode):
            return super().construct_non_recursive_object(node, tag)
        kind = str(node.tag)
        if not kind.startswith(_CORE):
            typed = quoted(self.text[node.start_mark.index : node.end_mark.index].strip())
            message = f"YAML takes a leading ! for a tag; quote the text: {plain_line(typed, 200)}"
            raise Misread(node.start_mark.line + 1, message)
        if kind in (f"{_CORE}timestamp", f"{_CORE}value"):
            return node.value
        if kind == f"{_CORE}str" and not node.style:
            self._check_comment(node.value, node)
        self._check_signs(node)
        try:
            value = super().construct_non_recursive_object(node, tag)
        except (LookupError, ValueError):
            # Such as `-_`, which the library takes for a number and then cannot read as one.
            return node.value
        if isinstance(value, str | bytes) or node.value in ("", spelling(value)):
            return value
        spelled = Spelled(node.value)
        spelled.meaning = value
        return spelled

    def _check_pairs(self, mapping: MappingNode) -> None:
        pairs = mapping.value
        bare = [bool(mapping.flow_style) and self._has_no_colon(key) for key, _ in pairs]
        for place, (key, value) in enumerate(pairs):
            if bare[place] and isinstance(key, ScalarNode):
                stray = quoted(plain_line(key.value, 80))
                self._warn(key, f"{stray} stands alone between commas, so it is left out")
            if not isinstance(value, ScalarNode) or bare[place]:
                continue
            if not value.value and self.text.startswith(": #", key.end_mark.index):
                self._check_comment("", key, skip=1)
            if bare[place + 1 : place + 2] == [True] and value.value and not value.style:
                last = next((n for n in range(place + 1, len(bare)) if not bare[n]), len(bare)) - 1
                whole = self.text[value.start_mark.index : pairs[last][0].end_mark.index]
                raise Misread(
                    value.start_mark.line + 1,
                    f"{plain_line(str(key.value), 40)}: the comma after "
                    f"{quoted(plain_line(value.value, 80))} ended the value. Inside {{ }}, put "
                    f"quotes around text that has a comma: {quoted(plain_line(whole, 400))}",
                )

    def _check_items(self, sequence: SequenceNode) -> None:
        for item in sequence.value:
            if item.value == "" and not item.style:
                self._check_comment("", item)
        for item, following in pairwise(sequence.value if sequence.flow_style else ()):
            if _THOUSANDS.match(self.text, item.end_mark.index - 1):
                whole = plain_line(self.text[item.start_mark.index : following.end_mark.index], 400)
                self._warn(item, f"a comma ends an item. If this is one, quote it: {quoted(whole)}")

    def _check_signs(self, node: ScalarNode) -> None:
        typed = self.text[node.start_mark.index : node.end_mark.index]
        if node.anchor and node.anchor not in self.aliases and not node.style:
            cause = "YAML takes a leading & for an anchor, and drops that word"
        elif node.style == '"' and _WINDOWS_PATH.search(typed):
            cause, typed = "inside double quotes, YAML takes a backslash for an escape", typed[1:-1]
        else:
            return
        self._warn(node, f"{cause}. To keep it, quote the text: {quoted(plain_line(typed, 400))}")

    def _warn(self, node: Any, message: str) -> None:
        self.warnings.append((node.start_mark.line + 1, message))

    def _has_no_colon(self, key: Any) -> bool:
        if ":" in str(key.value) and " " not in key.value:
            # A field with no space after its colon, which is reported as unknown.
            return False
        return not self.text[key.end_mark.index : key.end_mark.index + 80].lstrip().startswith(":")

    def _check_comment(self, value: str, node: ScalarNode, skip: int = 0) -> None:
        """Warns where a comment reads as the rest of the sentence before it."""
        comment = _COMMENT.match(self.text, node.end_mark.index + skip)
        if not comment or value.endswith((".", "!", "?")):
            return
        first, is_tight = comment[1].lstrip("# ")[0], not comment[2]
        is_a_keyword = " " not in value and value.islower()
        if is_tight:
            goes_on = first.isdigit() or not is_a_keyword
        else:
            goes_on = " " in value and (first.isdigit() or first.islower())
        if goes_on:
            whole = quoted(plain_line(f"{value} {comment[1]}", 400))
            self.warnings.append(
                (
                    node.end_mark.line + 1,
                    f"a # starts a comment, so the value is only {quoted(plain_line(value, 80))}. "
                    f"If the rest belongs to it, quote it: {whole}. If not, put two spaces "
                    "before the #",
                )
            )
