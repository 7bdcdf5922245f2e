"""The routes of a run's board. Each change answers with the board, without its texts."""

from collections.abc import Mapping

from ttwcore.client._answers import as_a
from ttwcore.client._operation import Endpoint, Operation
from ttwcore.client._routes import Json, given, under
from ttwcore.contracts.board import BoardView, RevisionPlan
from ttwcore.contracts.board_file import BoardFile


def _change(path: str, key: str | None, /, **fields: object) -> Operation[BoardView]:
    return Operation("POST", path, as_a(BoardView), given(**fields), key=key)


def _those_on(**flags: bool) -> dict[str, bool]:
    """A flag that is off is not sent, so a server that is older than the flag still answers."""
    return {name: True for name, is_on in flags.items() if is_on}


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
        self,
        run: str,
        unit: str,
        node: str,
        *,
        instinct: bool = False,
        proceed: bool = False,
        key: str | None = None,
    ) -> Operation[BoardView]:
        """Sends a unit to a node. It deepens completed work, and replaces disputed work.

        With `instinct` no model is asked, and with `proceed` there is no context pause.
        """
        how = _those_on(instinct=instinct, proceed=proceed)
        return _change(under(run, "board", "assignments"), key, unit=unit, node=node, **how)

    @Endpoint
    def release(self, run: str, unit: str, *, key: str | None = None) -> Operation[BoardView]:
        """Takes a unit off its node."""
        path = under(run, "board", "assignments", unit)
        return Operation("DELETE", path, as_a(BoardView), key=key)

    @Endpoint
    def answer_pause(
        self,
        run: str,
        pause: str,
        choice: str,
        *,
        write_in: bool = False,
        unless_near: bool = False,
        key: str | None = None,
    ) -> Operation[BoardView]:
        """Answers a pause. With `write_in`, a decision may be an option that is not listed."""
        path, guard = under(run, "board", "pauses", pause), _those_on(unless_near=unless_near)
        return _change(path, key, choice=choice, write_in=write_in, **guard)

    @Endpoint
    def decide_again(
        self,
        run: str,
        node: str,
        choice: str,
        *,
        write_in: bool = False,
        unless_near: bool = False,
        key: str | None = None,
    ) -> Operation[BoardView]:
        """Decides a node at any time. A changed decision disputes the work that rests on it."""
        path, guard = under(run, "board", "decisions"), _those_on(unless_near=unless_near)
        return _change(path, key, node=node, choice=choice, write_in=write_in, **guard)

    @Endpoint
    def redo(
        self,
        run: str,
        node: str,
        feedback: str,
        *,
        unit: str | None = None,
        instinct: bool = False,
        proceed: bool = False,
        key: str | None = None,
    ) -> Operation[BoardView]:
        """Has a node's work done again, by default by the unit that did it."""
        path, how = under(run, "board", "redos"), _those_on(instinct=instinct, proceed=proceed)
        return _change(path, key, node=node, feedback=feedback, unit=unit, **how)

    @Endpoint
    def retry(
        self,
        run: str,
        node: str,
        *,
        unit: str | None = None,
        instinct: bool = False,
        proceed: bool = False,
        key: str | None = None,
    ) -> Operation[BoardView]:
        """Repeats a node's failed attempt, by default with the unit that failed."""
        how = _those_on(instinct=instinct, proceed=proceed)
        return _change(under(run, "board", "retries"), key, node=node, unit=unit, **how)

    @Endpoint
    def report_check(
        self,
        run: str,
        node: str,
        revision: int,
        failure: str | None = None,
        *,
        key: str | None = None,
    ) -> Operation[BoardView]:
        """Records how a check went on the files of that `revision`. A failure disputes the node."""
        path = under(run, "board", "checks")
        return _change(path, key, node=node, revision=revision, failure=failure)

    @Endpoint
    def plan_revision(
        self, run: str, board: BoardFile | Json, sources: Mapping[str, str] | None = None
    ) -> Operation[RevisionPlan]:
        """What `revise` would keep and make stale. It changes nothing."""
        path = under(run, "board", "revisions", "plan")
        return Operation("POST", path, as_a(RevisionPlan), given(board=board, sources=sources))

    @Endpoint
    def revise(
        self,
        run: str,
        board: BoardFile | Json,
        sources: Mapping[str, str] | None = None,
        *,
        key: str | None = None,
    ) -> Operation[BoardView]:
        """Carries a workshop on with an edited board and all of its sources."""
        return _change(under(run, "board", "revisions"), key, board=board, sources=sources)

    @Endpoint
    def start_mirror(self, run: str, *, key: str | None = None) -> Operation[BoardView]:
        """Has a workshop mirrored to the forge from now on."""
        return _change(under(run, "board", "hosting"), key, mirror=True)

    @Endpoint
    def seat_guest(
        self, run: str, engine: str | None, *, key: str | None = None
    ) -> Operation[BoardView]:
        """For the operator: sends a workshop's work to this engine, or with None to the council."""
        path = under(run, "board", "hosting")
        return Operation("POST", path, as_a(BoardView), {"guest": engine}, key=key)

    @Endpoint
    def edit(
        self, run: str, node: str, text: str, *, path: str | None = None, key: str | None = None
    ) -> Operation[BoardView]:
        """Replaces a node's findings, or its file. `path` picks one of several."""
        return _change(under(run, "board", "edits"), key, node=node, text=text, path=path)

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
