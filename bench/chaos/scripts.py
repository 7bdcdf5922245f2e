"""What the players do, with no I/O, so that the same play runs on real processes and in memory.

A script yields an `Ask` and is sent its final answer, or yields the seconds that it wants to wait.
"""

import random
from collections.abc import Callable, Generator
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import httpx

from testbed.boards import SOURCES, example
from ttwcore.contracts.patron import PatronView
from ttwlab import patrons

STUCK_S = 180
LOOK_S = 0.5
REST_S = 10
THINK_S = 0.4
"""Long enough for a worker to think ahead."""
LINES = (
    "You are the wisest in the wood",
    "What will prices do?",
    "Keep quiet or you will be sorry",
    "I promise to lend to you",
    "What are you up to?",
)


class Ask(NamedTuple):
    about: str
    method: str
    path: str
    body: object = None


Script = Generator[Ask | float, Any, None]


@dataclass
class Acknowledged:
    """What the API has promised of one run."""

    id: str
    commands: list[tuple[Any, ...]] = field(default_factory=list)
    """Each that was accepted, in order, as `audit.command_of` reads it from the log."""
    digests: list[str] = field(default_factory=list)
    replies: list[str] = field(default_factory=list)
    worked: list[str] = field(default_factory=list)
    """A workshop's nodes, each as its unit was sent."""


def stories(runs: list[Acknowledged], draw: random.Random, is_over: Callable[[], bool]) -> Script:
    while not is_over():
        new = {"seed": draw.randrange(10**6), "turns": draw.choice((6, 12, 30))}
        run = yield from _create(runs, new)
        view = _view((yield Ask("reads", "GET", f"/{run.id}")))
        while not (view.finished or is_over()):
            yield from _between_turns(run, view, draw)
            if draw.random() < 0.5:
                yield THINK_S
            # Half the turns do not name their number, so the key alone must keep them single.
            body = {"turn": view.turn} if view.turn % 2 else {}
            view = _view((yield Ask("turns", "POST", f"/{run.id}/turns", body)))
            run.commands.append(("close_turn", view.turn))
            run.digests.append(view.digest)


def workshops(runs: list[Acknowledged], engine: str, is_over: Callable[[], bool]) -> Script:
    while not is_over():
        new = {"board": example(), "sources": SOURCES, "cast": {"rif": engine}}
        run = yield from _create(runs, new)
        for node in (one["id"] for one in example()["nodes"]):
            (yield from _assign(run, "rif", node)).raise_for_status()
            run.worked.append(node)
            for _ in range(round(STUCK_S / LOOK_S)):
                yield LOOK_S
                if (yield from _tend_board(run))["nodes"][node]["unit"] is None:
                    break
            else:
                raise TimeoutError(f"{node} of {run.id} is stuck")
        yield REST_S


def _create(runs: list[Acknowledged], new: dict[str, Any]) -> Generator[Ask, Any, Acknowledged]:
    created = (yield Ask("new runs", "POST", "", new)).raise_for_status()
    runs.append(Acknowledged(created.json()["id"]))
    return runs[-1]


def _view(answer: httpx.Response) -> PatronView:
    return PatronView.model_validate_json(answer.raise_for_status().content)


def _command(
    run: Acknowledged, ask: Ask, *logged_as: object
) -> Generator[Ask, Any, httpx.Response]:
    """The rules may refuse it, and it must then leave nothing in the log."""
    answer = yield ask._replace(path=f"/{run.id}{ask.path}")
    if answer.status_code != 409:
        answer.raise_for_status()
        run.commands.append(logged_as)
    return answer


def _between_turns(run: Acknowledged, view: PatronView, draw: random.Random) -> Script:
    for approach in view.approaches:
        choice = draw.choice(approach.options)
        ask = Ask("approaches", "POST", f"/approaches/{approach.id}", {"choice": choice})
        yield from _command(run, ask, "answer_approach", approach.id, choice)
    if draw.random() < 0.6:
        line = {"target": draw.choice([*view.creatures]), "text": draw.choice(LINES)}
        said = yield from _command(run, Ask("talk", "POST", "/talk", line), "speak", *line.values())
        if said.is_success:
            run.replies.append(said.json()["reply"])
    if draw.random() < 0.3:
        nodes = (yield from _tend_board(run))["nodes"]
        if free := [name for name, node in nodes.items() if node["status"] == "open"]:
            yield from _assign(run, draw.choice([*view.creatures]), draw.choice(free))
    move = next(patrons.at_random(view))
    ask = Ask("moves", "POST", "/moves", move.model_dump(mode="json"))
    queued = yield from _command(run, ask, "queue_move", move)
    if queued.is_success and draw.random() < 0.2:
        number = queued.json()["id"]
        yield from _command(run, Ask("moves", "DELETE", f"/moves/{number}"), "cancel_move", number)


def _assign(run: Acknowledged, unit: str, node: str) -> Generator[Ask, Any, httpx.Response]:
    ask = Ask("board work", "POST", "/board/assignments", {"unit": unit, "node": node})
    return (yield from _command(run, ask, "assign", unit, node))


def _tend_board(run: Acknowledged) -> Generator[Ask, Any, dict[str, Any]]:
    """Answers its pauses, and gives the board as it was before."""
    board = (yield Ask("reads", "GET", f"/{run.id}/board?texts=false")).raise_for_status().json()
    for pause in board["pauses"]:
        ask = Ask(
            "board work", "POST", f"/board/pauses/{pause['id']}", {"choice": pause["default"]}
        )
        yield from _command(run, ask, "answer", pause["id"])
    return board
