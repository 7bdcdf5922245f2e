"""The routes of a run's board. Each change answers with the board, without its texts."""

from ttwcore.client._answers import as_a
from ttwcore.client._operation import Endpoint, Operation
from ttwcore.client._routes import given, under
from ttwcore.contracts.board import BoardView


def _change(path: str, key: str | None, /, **fields: object) -> Operation[BoardView]:
    return Operation("POST", path, as_a(BoardView), given(**fields), key=key)


class BoardRoutes:
    @Endpoint
    def board(
        self, run: str, *, texts: bool = True, node: str | None = None
    ) -> Operation[BoardView]:
        """The board. It holds every text, or only those of `node`, or none."""
        query = given(texts=texts, node=node)
        return Operation("GET", under(run, "board"), as_a(BoardView), query=query)

    @Endpoint
    def assign(
        self, run: str, unit: str, node: str, *, key: str | None = None
    ) -> Operation[BoardView]:
        """Sends a unit to a node. On a completed node it deepens the work."""
        return _change(under(run, "board", "assignments"), key, unit=unit, node=node)

    @Endpoint
    def release(self, run: str, unit: str, *, key: str | None = None) -> Operation[BoardView]:
        """Takes a unit off its node."""
        path = under(run, "board", "assignments", unit)
        return Operation("DELETE", path, as_a(BoardView), key=key)

    @Endpoint
    def answer_pause(
        self, run: str, pause: str, choice: str, *, write_in: bool = False, key: str | None = None
    ) -> Operation[BoardView]:
        """Answers a pause. With `write_in`, a decision may be an option that is not listed."""
        return _change(under(run, "board", "pauses", pause), key, choice=choice, write_in=write_in)

    @Endpoint
    def decide_again(
        self, run: str, node: str, choice: str, *, write_in: bool = False, key: str | None = None
    ) -> Operation[BoardView]:
        """Changes a decision, which disputes the work that rests on it."""
        path = under(run, "board", "decisions")
        return _change(path, key, node=node, choice=choice, write_in=write_in)

    @Endpoint
    def redo(
        self, run: str, node: str, feedback: str, *, unit: str | None = None, key: str | None = None
    ) -> Operation[BoardView]:
        """Has a node's work done again, by default by the unit that did it."""
        return _change(under(run, "board", "redos"), key, node=node, feedback=feedback, unit=unit)

    @Endpoint
    def edit(
        self, run: str, node: str, text: str, *, key: str | None = None
    ) -> Operation[BoardView]:
        """Replaces a node's findings, or its file."""
        return _change(under(run, "board", "edits"), key, node=node, text=text)

    @Endpoint
    def grant(
        self, run: str, unit: str, access: str, *, key: str | None = None
    ) -> Operation[BoardView]:
        """Puts an entry such as `hex_1/full` on a unit's access list."""
        return _change(under(run, "board", "grants"), key, unit=unit, key=access)

    @Endpoint
    def revoke(
        self, run: str, unit: str, access: str, *, key: str | None = None
    ) -> Operation[BoardView]:
        """Takes an entry off a unit's access list."""
        return _change(under(run, "board", "revocations"), key, unit=unit, key=access)

    @Endpoint
    def dispute(
        self, run: str, node: str, reason: str, *, key: str | None = None
    ) -> Operation[BoardView]:
        """Marks a node as disputed, until it is worked again."""
        return _change(under(run, "disputes"), key, node=node, reason=reason)
