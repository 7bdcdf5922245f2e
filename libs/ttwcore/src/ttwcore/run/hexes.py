"""Where the board meets the wood: what a hex costs, what it pays, and what it puts in evidence."""

import contextlib
from collections.abc import Sequence

from ttwcore.board import evidence, progress, rules
from ttwcore.board._outcomes import Headroom
from ttwcore.board.commands import Command, Deliver
from ttwcore.board.graph import Node
from ttwcore.board.table import BoardTable
from ttwcore.contracts.base import Refusal
from ttwcore.contracts.events.board import (
    HexCompletedEvent,
    HexEnteredEvent,
    HexLeftEvent,
    HexPaidEvent,
)
from ttwcore.contracts.events.court import TestimonyEvent, Witness
from ttwcore.contracts.moves import AnyMove
from ttwcore.contracts.names import PATRON
from ttwcore.wood import edges, legends, moves
from ttwcore.wood._intrigue import agendas
from ttwcore.wood.table import Table
from ttwcore.wood.world import COMMONS, ESCROW

MOST_LEGENDS_COUNTED = 20


def play(board: BoardTable, wood: Table, command: Command, queued: Sequence[AnyMove] = ()) -> None:
    """One command on the wood's board. Its events join the wood's."""
    known = {name: unit.secrets for name, unit in board.state.units.items()}
    rules.apply(board, command)
    _settle(board, wood, queued)
    for name in sorted(board.state.units):
        for paper in evidence.incriminating(board, name):
            if paper.passage not in known.get(name, ()):
                edges.incriminate(wood, name, paper.passage, paper.heat, paper.weight)


def take_results(board: BoardTable, wood: Table, results: Sequence[Deliver]) -> None:
    """As a turn closes: in node order, so that the fastest engine gains nothing."""
    for result in sorted(results, key=lambda one: (board.graph.rank[one.node], one.ticket)):
        # A result is refused only when it is stale, and then nothing has changed.
        with contextlib.suppress(Refusal):
            play(board, wood, result)


def follow_the_story(board: BoardTable, wood: Table) -> None:
    """After a turn: testimony unseals what it cites, exiles leave, and the next chapter opens."""
    for at, event in enumerate(wood.events):
        if isinstance(event, TestimonyEvent):
            heard = tuple(_reading_aloud(board, witness) for witness in event.witnesses)
            wood.events[at] = event.model_copy(update={"witnesses": heard})
    for name, unit in sorted(board.state.units.items()):
        if unit.node and name not in wood.present():
            progress.leave(board, board.graph.nodes[unit.node], f"{name} was exiled")
    if not wood.world.ending:
        rules.open_chapter(board, wood.world.turn // wood.rules.story.chapter_turns + 1)
    _settle(board, wood, ())


def headroom(wood: Table) -> Headroom:
    unseen, due = 0, legends.next_due(wood.terms, wood.world.turn + 1)
    while due is not None and unseen < MOST_LEGENDS_COUNTED:
        unseen += due not in wood.patron.foreseen
        due = legends.next_due(wood.terms, due)
    heat = wood.patron.heat
    return Headroom(heat, 100 - heat, edges.MAX_DISCOUNT - wood.patron.discount, unseen)


def _reading_aloud(board: BoardTable, witness: Witness) -> Witness:
    """The witness's testimony, with the text of each sealed passage that it cites."""
    papers = {one.passage: one.text for one in evidence.incriminating(board, witness.creature)}
    cites = tuple(
        cited.model_copy(update={"text": papers.get(cited.about or "")}) for cited in witness.cites
    )
    for passage in papers.keys() & {cited.about or "" for cited in cites}:
        evidence.expose(board, passage)
    return witness.model_copy(update={"cites": cites})


def _settle(board: BoardTable, wood: Table, queued: Sequence[AnyMove]) -> None:
    """A hex's price waits in escrow while its unit stands there."""
    events, board.events = board.events, []
    for event in events:
        wood.events.append(event)
        match event:
            case HexEnteredEvent():
                _charge(wood, board.graph.nodes[event.node], event.unit, queued)
            case HexLeftEvent():
                wood.pay(ESCROW, PATRON, board.graph.nodes[event.node].cost)
            case HexCompletedEvent():
                node = board.graph.nodes[event.node]
                wood.pay(ESCROW, COMMONS, node.cost)
                wood.note("hex")
                _reward(board, wood, node)


def _charge(wood: Table, node: Node, unit: str, queued: Sequence[AnyMove]) -> None:
    if (returns := wood.world.creatures[unit].returns) is not None:
        raise Refusal(f"unit: {unit} is in exile until turn {returns}; choose another")
    if node.cost > (free := moves.free_pebbles(wood, queued)):
        raise Refusal(f"{node.id} costs {node.cost} pebbles, and your purse has {free} free")
    wood.pay(PATRON, ESCROW, node.cost)


def _reward(board: BoardTable, wood: Table, node: Node) -> None:
    """A hex pays once. Working it again with the full research earns the difference."""
    here = board.hex(node.id)
    if node.reward is None or here.output is None:
        return
    earned = node.reward.full_amount if here.output.pulled_full else node.reward.amount
    if (amount := earned - here.reward_paid) <= 0:
        return
    is_first, here.reward_paid = not here.reward_paid, earned
    wood.emit(HexPaidEvent, node=node.id, kind=node.reward.kind, amount=amount)
    if node.reward.kind == "foresight":
        edges.grant_foresight(wood, here.output.unit, amount)
    elif node.reward.kind == "discount":
        edges.grant_discount(wood, amount)
    else:
        edges.grant_cooling(wood, amount)
    if is_first:
        agendas.count_hex(wood, here.output.unit)
