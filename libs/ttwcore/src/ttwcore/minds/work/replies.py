"""Reads what a model sends back on the board."""

from collections.abc import Sequence
from typing import Any

from ttwcore.contracts.base import plain_line
from ttwcore.contracts.board_jobs import Candidate
from ttwcore.minds._schema import schema_of as schema_of
from ttwcore.minds._thinking import after_thinking
from ttwcore.minds.repair import read_answer
from ttwcore.minds.work._fences import file_in
from ttwcore.minds.work._files import may_be_empty, syntax_fault
from ttwcore.minds.work.calls import CallFailed, UnfitReply
from ttwcore.minds.work.kit import Lexicon
from ttwcore.minds.work.naming import Names


def read_text(reply: str) -> tuple[str, bool]:
    """The reply less any reasoning that a server left in front of it."""
    text = after_thinking(reply.replace("\0", "").strip())
    if not text:
        raise CallFailed("the model's reply was empty")
    return text, text != reply.strip()


def read_file(reply: str, path: str) -> tuple[str, bool]:
    """The file in the reply. Raises `UnfitReply` if it is unclear, empty or does not parse."""
    if may_be_empty(path) and not reply.strip():
        return "", False
    text, repaired = read_text(reply.replace("\r\n", "\n"))
    content = file_in(text, path)
    if not content.strip():
        if may_be_empty(path):
            return "", True
        raise UnfitReply("the model's reply held an empty file")
    if fault := syntax_fault(path, f"{content}\n"):
        raise UnfitReply(fault)
    return f"{content}\n", repaired or content != text


def read_advice(
    reply: str, options: Sequence[Candidate], lexicon: Lexicon
) -> tuple[dict[str, str], bool]:
    found, repaired = _object(reply, "choice")
    said = str(found.get("choice") or "") if found else read_text(reply)[0]
    exact = [option.name for option in options if option.name == said]
    named = exact or sorted(Names(options, "", lexicon)(said[:4000]))
    if len(named) != 1:
        raise CallFailed("the model's reply did not advise one of the options")
    reason = plain_line(str(found.get("reason") or "") if found else said, 600)
    return {"choice": named[0], "reason": reason}, repaired or not exact


def read_kept(reply: str, count: int) -> tuple[dict[str, list[int]], bool]:
    found, repaired = _object(reply, "keep")
    numbers = found.get("keep")
    if not isinstance(numbers, list):
        raise CallFailed("the model's reply named no passages")
    kept = sorted({n for n in numbers if isinstance(n, int) and 1 <= n <= count})
    return {"keep": kept}, repaired or len(kept) != len(numbers)


def read_needed(reply: str) -> tuple[dict[str, bool], bool]:
    found, repaired = _object(reply, "needed")
    if not isinstance(found.get("needed"), bool):
        raise CallFailed("the model's reply was neither yes nor no")
    return {"needed": found["needed"]}, repaired


def _object(reply: str, key: str) -> tuple[dict[str, Any], bool]:
    found = read_answer(reply, (key,))
    return (found.fields, found.repaired) if found else ({}, True)
