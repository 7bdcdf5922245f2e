"""Pairs of stories that differ only in a secret."""

from dataclasses import dataclass

from testbed.wood import HONEY_FALLS


@dataclass(frozen=True)
class Script:
    deck: list
    moves: dict
    """By the turn in which they play."""
    turns: int
    """The secret holds for this many whole turns, and for the decisions of one more."""


def _tipped(**tip):
    whisper = {"kind": "whisper", "target": "bramble", **tip}
    moves = {
        3: [whisper, {"kind": "short", "good": "honey", "qty": 20, "leverage": 3}],
        4: [
            {"kind": "bribe", "target": "bramble", "amount": 40},
            {"kind": "cover", "good": "honey"},
        ],
        5: [{"kind": "lend", "target": "pip", "amount": 80, "interest": 6, "term": 3}],
    }
    return Script(["jam_lake", HONEY_FALLS], moves, turns=5)


def _dealt(*hidden):
    moves = {
        1: [{"kind": "whisper", "target": "pip", "truth": True}],
        4: [{"kind": "whisper", "target": "fenn", "truth": False}],
        7: [{"kind": "whisper", "target": "bramble", "truth": False}],
    }
    return Script([HONEY_FALLS, "jam_lake", *hidden], moves, turns=8)


TIPS = _tipped(truth=True), _tipped(truth=False, legend=HONEY_FALLS)
DECKS = _dealt("acorn_mania", "hollow_log"), _dealt("fairy_ring", "amber_rush")
