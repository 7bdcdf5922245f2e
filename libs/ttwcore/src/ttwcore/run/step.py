"""The one way in which a run changes."""

from collections.abc import Mapping
from functools import partial

from ttwcore.board import _revising, rules
from ttwcore.board.commands import Command
from ttwcore.board.table import BoardTable
from ttwcore.contracts.base import Refusal
from ttwcore.contracts.creature import CreatureView
from ttwcore.contracts.events import Event
from ttwcore.contracts.events.board import MirrorAskedEvent
from ttwcore.contracts.events.moves import MoveCancelledEvent, MoveQueuedEvent
from ttwcore.contracts.events.story import PlanEvent, StoryOpenedEvent, TwistEvent
from ttwcore.contracts.moves import AnyMove, Quote
from ttwcore.run import hexes
from ttwcore.run.header import Setup
from ttwcore.run.inputs import (
    AnswerApproach,
    AnyInput,
    CancelMove,
    CloseTurn,
    Host,
    NoteGuess,
    NotePlan,
    OnBoard,
    OpenTurn,
    QueueMove,
    ReviseBoard,
    Speak,
)
from ttwcore.run.state import Queued, RunState, Snapshot, board_of, table_of
from ttwcore.wood import dawn, moves, sight, story, turn
from ttwcore.wood._intrigue import agendas, approaches
from ttwcore.wood._ledger import Ledger
from ttwcore.wood._talk import chatter, conversation, promises
from ttwcore.wood.table import Table

ONLY_A_WORKSHOP = "only a workshop can be revised or hosted, and this run is a story"


def begin(setup: Setup) -> tuple[RunState, list[Event]]:
    snapshot = Snapshot()
    events: list[Event] = []
    if setup.header.carried:
        snapshot.board = setup.header.carried.model_copy(deep=True)
    if setup.terms:
        snapshot.wood = dawn.new_world(setup.terms)
        table = table_of(setup, snapshot)
        table.emit(StoryOpenedEvent, prices=table.prices())
        if key := setup.terms.twist:
            twist = table.rules.twists[key]
            table.emit(TwistEvent, twist=key, title=twist.title, text=twist.text)
        story.open_chapter(table)
        events += table.events
    return RunState(setup, snapshot), events


def step(state: RunState, entry: AnyInput) -> tuple[RunState, list[Event]]:
    """Pure. Raises Refusal or BadInput where the rules say no."""
    if isinstance(entry, OnBoard | ReviseBoard | Host) and state.snapshot.wood is None:
        board = board_of(state.setup, state.snapshot).draft()
        snapshot = state.snapshot.model_copy(update={"board": board.state})
        return RunState(state.setup, snapshot, state.memo), _in_a_workshop(board, snapshot, entry)
    snapshot = Snapshot.model_validate_json(state.serialised)
    is_closing = isinstance(entry, CloseTurn) and snapshot.turn_open
    events = apply(state.setup, snapshot, entry, state.sights if is_closing else None)
    return RunState(state.setup, snapshot), events


def apply(
    setup: Setup,
    snapshot: Snapshot,
    entry: AnyInput,
    views: Mapping[str, CreatureView] | None = None,
) -> list[Event]:
    """`step` in place, for a caller that owns the snapshot and drops it on a refusal."""
    if isinstance(entry, OnBoard | ReviseBoard | Host) and snapshot.wood is None:
        return _in_a_workshop(board_of(setup, snapshot), snapshot, entry)
    table = table_of(setup, snapshot)
    ledger = Ledger(table) if table.rules.explain else None
    match entry:
        case OnBoard():
            _on_board(setup, table, snapshot, entry.command)
        case ReviseBoard() | Host():
            raise Refusal(ONLY_A_WORKSHOP)
        case AnswerApproach():
            check_between_turns(snapshot)
            approaches.answer(table, entry.id, entry.choice, snapshot.queued_moves())
        case NoteGuess():
            check_between_turns(snapshot)
            agendas.note_guess(table, entry.guess)
        case NotePlan():
            check_between_turns(snapshot)
            table.events.append(PlanEvent(turn=table.now, **dict(entry.report)))
        case Speak():
            check_between_turns(snapshot)
            conversation.speak(table, entry.speech, entry.text, entry.rejoinder)
        case QueueMove():
            _queue(table, snapshot, entry.move)
        case CancelMove():
            _cancel(table, snapshot, entry.id)
        case OpenTurn():
            check_turn(table, snapshot, entry.turn)
            turn.open_turn(table, snapshot.queued_moves())
            snapshot.turn_open, snapshot.queue = True, []
        case CloseTurn():
            if not snapshot.turn_open or entry.turn != table.world.turn:
                raise Refusal(f"turn {entry.turn} is not open")
            board = board_of(setup, snapshot)
            rewards = partial(hexes.take_results, board, table, entry.results)
            turn.close_turn(table, views or sight.creature_views(table), entry.decisions, rewards)
            hexes.follow_the_story(board, table)
            snapshot.turn, snapshot.turn_open = entry.turn, False
            if table.world.ending:
                snapshot.queue = []
    if not isinstance(entry, CloseTurn):
        promises.review(table)
    chatter.take_note(table)
    if ledger:
        ledger.close()
    return table.events


def check_turn(table: Table, snapshot: Snapshot, number: int) -> None:
    if table.world.ending:
        raise Refusal("the story has ended; start a new run")
    if number != snapshot.turn + 1:
        raise Refusal(f"turn: the run is at turn {snapshot.turn}, not {number - 1}; read it again")
    if snapshot.turn_open:
        raise Refusal(f"turn {number} is already being played")


def quote(state: RunState, move: AnyMove) -> Quote:
    """Refuses exactly what queueing the move would refuse."""
    table = table_of(state.setup, state.snapshot)
    moves.check(table, move, table.world.turn + 1, state.snapshot.queued_moves())
    quoted = moves.quote(table, move)
    return quoted.model_copy(update={"risk": quoted.risk + promises.warning(table, move)})


def check_between_turns(snapshot: Snapshot) -> None:
    if snapshot.turn_open:
        raise Refusal(f"turn {snapshot.turn + 1} is being played; try again when it has closed")


def _in_a_workshop(
    board: BoardTable, snapshot: Snapshot, entry: OnBoard | ReviseBoard | Host
) -> list[Event]:
    match entry:
        case OnBoard():
            rules.apply(board, entry.command)
        case ReviseBoard():
            _revising.revise(board, entry.graph)
            snapshot.graph = entry.graph
        case Host():
            if entry.mirror and not (snapshot.host and snapshot.host.mirror):
                board.emit(MirrorAskedEvent)
            snapshot.host = entry
    return board.events


def _on_board(setup: Setup, table: Table, snapshot: Snapshot, command: Command) -> None:
    check_between_turns(snapshot)
    if table.world.ending and command.do not in ("dispute", "deliver"):
        raise Refusal("the story has ended; start a new run")
    hexes.play(board_of(setup, snapshot), table, command, snapshot.queued_moves())


def _queue(table: Table, snapshot: Snapshot, move: AnyMove) -> None:
    plays_in = table.world.turn + 1
    moves.check(table, move, plays_in, snapshot.queued_moves())
    snapshot.moves_queued += 1
    snapshot.queue.append(Queued(id=snapshot.moves_queued, move=move))
    table.emit(MoveQueuedEvent, id=snapshot.moves_queued, move=move)
    moves.rule_for(move).on_queue(table, move, plays_in)


def _cancel(table: Table, snapshot: Snapshot, move_id: int) -> None:
    queued = next((entry for entry in snapshot.queue if entry.id == move_id), None)
    if queued is None:
        raise Refusal(f"move {move_id} is not queued; it has played or was cancelled")
    if reason := moves.rule_for(queued.move).why_binding(queued.move):
        raise Refusal(f"{reason}, so it cannot be cancelled")
    snapshot.queue.remove(queued)
    table.emit(MoveCancelledEvent, id=move_id)
