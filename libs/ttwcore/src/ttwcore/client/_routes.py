"""The routes of runs, play and operations.

`run` is a run's id. `key` is an Idempotency-Key: a request that repeats one gets the first answer.
"""

from collections.abc import Mapping, Sequence
from typing import Any

from pydantic import BaseModel

from ttwcore.client import _answers
from ttwcore.client._answers import LoggedEvent, as_a
from ttwcore.client._operation import Endpoint, Operation, path_of
from ttwcore.contracts import api
from ttwcore.contracts.autopilot import PlanReport
from ttwcore.contracts.board_file import BoardFile
from ttwcore.contracts.chat import Trace
from ttwcore.contracts.desk import Desk
from ttwcore.contracts.moves import Quote
from ttwcore.contracts.narration import Narration
from ttwcore.contracts.patron import PatronView
from ttwcore.contracts.scenario import ScenarioView
from ttwcore.contracts.talk import TalkAnswer, TalkQuote

Json = Mapping[str, Any]


def under(run: str, *segments: object) -> str:
    return path_of("v1", "runs", run, *segments)


def given(**fields: Any) -> dict[str, Any]:
    """What is left unset takes the server's default."""
    return {name: value for name, value in fields.items() if value is not None}


class RunRoutes:
    @Endpoint
    def create_run(
        self,
        *,
        seed: int | None = None,
        scenario: str | Json | None = None,
        turns: int | None = None,
        deck: Sequence[str] | None = None,
        cast: Mapping[str, str] | None = None,
        mirror: bool | None = None,
        board: BoardFile | Json | None = None,
        sources: Mapping[str, str] | None = None,
        resume: api.Earlier | api.Created | None = None,
        difficulty: str | None = None,
        daily: bool | None = None,
        agendas: Mapping[str, str] | None = None,
        key: str | None = None,
    ) -> Operation[api.Created]:
        """Starts a run at turn 0. Its `key` must be a UUID."""
        body = given(seed=seed, scenario=scenario, turns=turns, deck=deck, cast=cast)
        body |= given(mirror=mirror, board=board, sources=sources, resume=resume)
        body |= given(difficulty=difficulty, daily=daily, agendas=agendas)
        return Operation("POST", "/v1/runs", as_a(api.Created), body, key=key)

    @Endpoint
    def list_runs(
        self, *, after: str | None = None, limit: int | None = None
    ) -> Operation[api.RunList]:
        """For the operator: a page of runs, the newest first. `after` is a page's `next`."""
        query = given(after=after, limit=limit)
        return Operation("GET", "/v1/runs", as_a(api.RunList), query=query)

    @Endpoint
    def view(self, run: str) -> Operation[PatronView]:
        """The Patron's view."""
        return Operation("GET", under(run), as_a(PatronView))

    @Endpoint
    def delete_run(self, run: str) -> Operation[None]:
        return Operation("DELETE", under(run), _answers.nothing)

    @Endpoint
    def fork(
        self, run: str, turn: int, *, cast: Mapping[str, str] | None = None, key: str | None = None
    ) -> Operation[api.Created]:
        """A new run that starts where this one stood as `turn` closed."""
        body = given(turn=turn, cast=cast)
        return Operation("POST", under(run, "forks"), as_a(api.Created), body, key=key)

    @Endpoint
    def export_run(self, run: str) -> Operation[bytes]:
        """The whole run, as the content of a JSON file."""
        return Operation("GET", under(run, "export"), bytes)

    @Endpoint
    def import_run(self, export: bytes, *, key: str | None = None) -> Operation[api.Created]:
        """For the operator: stores an export under a new id and token."""
        return Operation("POST", "/v1/imports", as_a(api.Created), export, key=key)

    @Endpoint
    def back_up_run(self, run: str) -> Operation[bytes]:
        """For the operator: the run as it is stored, which `restore_run` takes."""
        return Operation("GET", path_of("v1", "backups", run), bytes)

    @Endpoint
    def restore_run(self, run: str, backup: bytes) -> Operation[api.Restored]:
        """For the operator: replays a backup, and stores it under its own id and token."""
        return Operation("PUT", path_of("v1", "backups", run), as_a(api.Restored), backup)

    @Endpoint
    def scenario(self, run: str) -> Operation[ScenarioView]:
        """The run's cast, goods and legends."""
        return Operation("GET", under(run, "scenario"), as_a(ScenarioView))

    @Endpoint
    def desks(self, run: str) -> Operation[list[Desk]]:
        """Each kind of move, with its controls and a draft."""
        return Operation("GET", under(run, "desks"), as_a(list[Desk]))

    @Endpoint
    def quote_move(self, run: str, move: BaseModel | Json) -> Operation[Quote]:
        """What a move would cost and do. It changes nothing."""
        return Operation("POST", under(run, "moves", "quote"), as_a(Quote), move)

    @Endpoint
    def queue_move(
        self, run: str, move: BaseModel | Json, *, key: str | None = None
    ) -> Operation[api.Accepted]:
        """Queues a move for the next turn."""
        return Operation("POST", under(run, "moves"), as_a(api.Accepted), move, key=key)

    @Endpoint
    def cancel_move(self, run: str, move: int, *, key: str | None = None) -> Operation[PatronView]:
        """Takes back the queued move that has this id."""
        return Operation("DELETE", under(run, "moves", move), as_a(PatronView), key=key)

    @Endpoint
    def answer_approach(
        self, run: str, approach: int, choice: str, *, key: str | None = None
    ) -> Operation[PatronView]:
        """Answers the approach that has this id with one of its `options`."""
        path = under(run, "approaches", approach)
        return Operation("POST", path, as_a(PatronView), {"choice": choice}, key=key)

    @Endpoint
    def note_guess(
        self, run: str, creature: str, agenda: str | None, *, key: str | None = None
    ) -> Operation[PatronView]:
        """Notes a guess at a creature's agenda. None takes it back."""
        body = {"creature": creature, "agenda": agenda}
        return Operation("POST", under(run, "guesses"), as_a(PatronView), body, key=key)

    @Endpoint
    def quote_talk(
        self, run: str, target: str, text: str, *, act: str | None = None, about: str | None = None
    ) -> Operation[TalkQuote]:
        """How a line is heard, with its effect and risk. It changes nothing."""
        body = given(target=target, text=text, act=act, about=about)
        return Operation("POST", under(run, "talk", "quote"), as_a(TalkQuote), body)

    @Endpoint
    def talk(
        self,
        run: str,
        target: str,
        text: str,
        *,
        act: str | None = None,
        about: str | None = None,
        key: str | None = None,
    ) -> Operation[TalkAnswer]:
        """Says a line to a creature, and gives its reply."""
        body = given(target=target, text=text, act=act, about=about)
        return Operation("POST", under(run, "talk"), as_a(TalkAnswer), body, key=key)

    @Endpoint
    def autopilot(
        self,
        run: str,
        *,
        engine: str | None = None,
        turn: int | None = None,
        key: str | None = None,
    ) -> Operation[PlanReport]:
        """Has an engine make the Patron's choices for the next turn, which is not yet played."""
        body = given(engine=engine, turn=turn)
        return Operation("POST", under(run, "autopilot"), as_a(PlanReport), body, key=key)

    @Endpoint
    def play_turn(
        self, run: str, *, turn: int | None = None, wait: bool | None = None, key: str | None = None
    ) -> Operation[PatronView]:
        """Plays one turn. With `turn`, it is refused unless that is the run's current turn."""
        body = given(turn=turn, wait=wait)
        return Operation("POST", under(run, "turns"), as_a(PatronView), body, key=key)

    @Endpoint
    def events(
        self, run: str, *, after: int = 0, limit: int | None = None
    ) -> Operation[list[LoggedEvent]]:
        """The events whose `seq` is greater than `after`."""
        query = given(after=after, limit=limit)
        return Operation("GET", under(run, "events"), _answers.events, query=query)

    @Endpoint
    def narration(
        self, run: str, *, after: int = 0, limit: int | None = None
    ) -> Operation[list[Narration]]:
        """The headline and dialogue of each turn later than `after`."""
        query = given(after=after, limit=limit)
        return Operation("GET", under(run, "narration"), as_a(list[Narration]), query=query)

    @Endpoint
    def traces(self, run: str, *, last: int | None = None) -> Operation[list[Trace]]:
        """Every decision and model call, or only those of the `last` so many commits."""
        return Operation("GET", under(run, "traces"), _answers.traces, query=given(last=last))

    @Endpoint
    def council(self, run: str) -> Operation[api.CouncilReport]:
        """The engine and model of each seat in this run."""
        return Operation("GET", under(run, "council"), as_a(api.CouncilReport))

    @Endpoint
    def legends(self) -> Operation[list[api.LegendEntry]]:
        """The catalogue of legends, which says nothing of any run's deck."""
        return Operation("GET", "/v1/legends", as_a(list[api.LegendEntry]))

    @Endpoint
    def engines(self) -> Operation[dict[str, api.EngineReport]]:
        """For the operator: the state of each engine."""
        return Operation("GET", "/v1/engines", as_a(dict[str, api.EngineReport]))

    @Endpoint
    def check_health(self) -> Operation[None]:
        """Raises unless the orchestrator answers."""
        return Operation("GET", "/healthz", _answers.nothing)

    @Endpoint
    def check_ready(self) -> Operation[None]:
        """Raises unless the orchestrator can also reach Redis and NATS."""
        return Operation("GET", "/readyz", _answers.nothing)

    @Endpoint
    def metrics(self) -> Operation[str]:
        """The metrics, in Prometheus's text format."""
        return Operation("GET", "/metrics", bytes.decode)
