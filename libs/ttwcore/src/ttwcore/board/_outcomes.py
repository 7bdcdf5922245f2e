"""What each answer to a pause of the wood would pay and cost."""

from dataclasses import dataclass

from ttwcore.board.access import hand_over
from ttwcore.board.entering import pause_options
from ttwcore.board.evidence import incriminating
from ttwcore.board.graph import Node
from ttwcore.board.state import Attempt
from ttwcore.board.table import BoardTable
from ttwcore.contracts.board import Choice, PauseOutcome, Stage


@dataclass(frozen=True)
class Headroom:
    """What the Patron's position leaves room for."""

    heat: int
    """The present heat, which is the most that can be shed."""
    more_heat: int
    discount: int
    legends: int


def outcomes(
    table: BoardTable, node: Node, attempt: Attempt, room: Headroom
) -> dict[str, PauseOutcome]:
    options = pause_options(table, node, attempt)
    if attempt.stage is Stage.DECIDING:
        return dict.fromkeys(options, _finishing(table, node, attempt.pulled_full, [], room))
    found = {Choice.VIEW_SUMMARY.value: PauseOutcome(), Choice.SKIP: PauseOutcome(refund=node.cost)}
    for choice in {*options} - found.keys():
        pulls = choice == Choice.PULL_FULL
        found[choice] = _finishing(table, node, pulls, _new_heat(table, node, pulls), room)
    return {option: found[option] for option in options}


def _new_heat(table: BoardTable, node: Node, pulls: bool) -> list[int]:
    """Of each sealed passage that would be new to the unit. The handover is tried on a copy."""
    trial = table.draft()
    attempt = trial.hex(node.id).attempt
    assert attempt is not None
    known, attempt.pulled_full = trial.unit(attempt.unit).secrets, pulls
    hand_over(trial, node, attempt)
    return [one.heat for one in incriminating(trial, attempt.unit) if one.passage not in known]


def _finishing(
    table: BoardTable, node: Node, pulls: bool, heats: list[int], room: Headroom
) -> PauseOutcome:
    heat, amount = min(sum(heats), room.more_heat), 0
    if reward := node.reward:
        most = {"foresight": room.legends, "discount": room.discount, "cooling": room.heat + heat}
        earned = reward.full_amount if pulls else reward.amount
        amount = max(0, min(earned - table.peek(node.id).reward_paid, most[reward.kind]))
    return PauseOutcome(
        cost=node.cost,
        reward_kind=reward.kind if reward else None,
        reward=amount,
        heat=heat,
        sealed=len(heats),
    )
