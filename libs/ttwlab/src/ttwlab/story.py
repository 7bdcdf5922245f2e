"""Plays a whole story in this process, with a scripted Patron and any mind for the creatures."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Protocol, Self, runtime_checkable

from ttwcore._hearing import words
from ttwcore.contracts.base import Refusal
from ttwcore.contracts.chat import INSTINCT, Outcome
from ttwcore.contracts.creature import CreatureView, Decided, Decision
from ttwcore.contracts.events import Event
from ttwcore.contracts.events.talk import TalkEvent
from ttwcore.contracts.intrigue import ApproachView, Reply
from ttwcore.contracts.moves import AnyMove
from ttwcore.contracts.patron import PatronView
from ttwcore.contracts.talk import Act, Speech, TalkRequest
from ttwcore.engines import mind
from ttwcore.minds import _responding, instinct
from ttwcore.offline_board import results_on_instinct
from ttwcore.run import _talking
from ttwcore.run.header import Header
from ttwcore.run.inputs import (
    AnswerApproach,
    AnyInput,
    CloseTurn,
    OnBoard,
    OpenTurn,
    QueueMove,
    Speak,
)
from ttwcore.run.state import RunState
from ttwcore.run.step import apply, begin, step
from ttwcore.run.views import creature_views, patron_view
from ttwcore.scenarios import WOOD, Scenario, setup_of, shipped_scenario, wood_texts

Patron = Callable[[PatronView], Iterable[AnyMove]]
"""The moves that it would like, the best first. It sees only what a player sees."""
Decide = Callable[[CreatureView], Decision]


@runtime_checkable
class Answering(Protocol):
    """A Patron that also answers approaches. Any other ignores them."""

    def reply(self, view: PatronView, approach: ApproachView) -> Reply | None:
        """None leaves it waiting."""


@runtime_checkable
class Talkative(Protocol):
    """A Patron that also talks, before it answers and moves."""

    def lines(self, view: PatronView) -> Iterable[TalkRequest]: ...


def by_instinct(view: CreatureView) -> Decision:
    return instinct.decide(view, None if view.voice else mind.voices())


def give_answers(
    patron: Patron, look: Callable[[], PatronView], answer: Callable[[int, Reply], object]
) -> None:
    """Answers one approach, then looks again, since an answer changes the purse."""
    while isinstance(patron, Answering):
        view = look()
        replies = ((one, patron.reply(view, one)) for one in view.approaches)
        given = next(((one.id, reply) for one, reply in replies if reply in one.options), None)
        if given is None or given[1] is None:
            return
        answer(given[0], given[1])


def make_moves(
    patron: Patron, look: Callable[[], PatronView], queue: Callable[[AnyMove], bool]
) -> None:
    """Queues the first wish that the rules allow, then looks again: a whisper may show a card."""
    while True:
        view = look()
        room = view.limits.moves_per_turn - len(view.queued) if view.limits else 0
        if room <= 0 or not any(queue(move) for move in patron(view)) or room == 1:
            return


@dataclass
class Story:
    state: RunState
    events: list[Event]
    inputs: list[AnyInput] = field(default_factory=list)
    texts: dict[str, str] = field(default_factory=lambda: dict(wood_texts()))

    @classmethod
    def begin(cls, seed: int, turns: int = 30, deck: Sequence[str] = ()) -> Self:
        return cls.of(shipped_scenario(WOOD), seed, turns, deck)

    @classmethod
    def of(
        cls,
        scenario: Scenario,
        seed: int,
        turns: int | None = None,
        deck: Sequence[str] = (),
        *,
        difficulty: str | None = None,
        agendas: Mapping[str, str] | None = None,
    ) -> Self:
        """By default it lasts as many turns as the scenario says."""
        header = Header(
            rules=scenario.rules.version,
            scenario=scenario.name,
            scenario_hash=scenario.hash,
            seed=seed,
            turns=scenario.rules.story.turns if turns is None else turns,
            deck=tuple(deck),
            difficulty=difficulty,
            agendas=dict(agendas or {}),
        )
        return cls(*begin(setup_of(header, scenario)), texts=scenario.texts)

    def view(self) -> PatronView:
        return patron_view(self.state)

    def submit(self, entry: AnyInput) -> None:
        self.state, events = step(self.state, entry)
        self.inputs.append(entry)
        self.events += events

    def queue(self, move: AnyMove) -> bool:
        """False if the rules refuse it."""
        try:
            self.submit(QueueMove(move=move))
        except Refusal:
            return False
        return True

    def answer(self, approach: int, choice: Reply) -> None:
        self.submit(AnswerApproach(id=approach, choice=choice))

    def talk(
        self, target: str, text: str, act: Act | None = None, about: str | None = None
    ) -> TalkEvent:
        """Says a line, which the rule-based listener hears and instinct answers."""
        request = TalkRequest(target=target, text=text, act=act, about=about)
        heard = request.act or words.act_of(text, _talking.setting_for(self.state, request.target))
        quote = _talking.quote(self.state, request, heard, INSTINCT)
        speech = Speech(target=request.target, act=quote.act, about=quote.about)
        rejoinder = _responding.by_instinct(_talking.talk_view(self.state, speech), request.text)
        self.submit(Speak(speech=speech, text=request.text, rejoinder=rejoinder))
        return next(one for one in reversed(self.events) if isinstance(one, TalkEvent))

    def open_turn(self, patron: Patron | None = None) -> dict[str, CreatureView]:
        if isinstance(patron, Talkative):
            for line in patron.lines(self.view()):
                self.talk(line.target, line.text, line.act, line.about)
        if patron:
            give_answers(patron, self.view, self.answer)
            make_moves(patron, self.view, self.queue)
        self.submit(OpenTurn(turn=self.state.snapshot.turn + 1))
        return creature_views(self.state)

    def close_turn(self, decisions: dict[str, Decision]) -> None:
        decided = {
            name: Decided(decision=one, outcome=Outcome.INSTINCT, engine=INSTINCT, model=INSTINCT)
            for name, one in decisions.items()
        }
        self.close_with(decided)

    def close_with(self, decided: dict[str, Decided]) -> None:
        number, results = self.state.snapshot.turn + 1, results_on_instinct(self.state, self.texts)
        self.submit(CloseTurn(turn=number, decisions=decided, results=results))
        for curated in results_on_instinct(self.state, self.texts):
            self.submit(OnBoard(command=curated))

    def play_turn(self, patron: Patron | None = None, decide: Decide = by_instinct) -> None:
        self.close_turn({name: decide(view) for name, view in self.open_turn(patron).items()})

    def play(self, patron: Patron | None = None, decide: Decide = by_instinct) -> Self:
        while not self.state.finished:
            self.play_turn(patron, decide)
        return self

    def told(self, *types: str) -> Iterator[Event]:
        return (event for event in self.events if event.type in types)


class QuickStory(Story):
    """The same story, changed in place, whose views have no digest.

    A state that is taken from it is good only until the next input.
    """

    _seen: tuple[RunState, PatronView] | None = None

    def view(self) -> PatronView:
        if self._seen is None or self._seen[0] is not self.state:
            self._seen = self.state, patron_view(self.state, digest=False)
        return self._seen[1]

    def submit(self, entry: AnyInput) -> None:
        if isinstance(entry, OnBoard):
            # A command may be refused when it is half done.
            super().submit(entry)
            return
        setup, snapshot = self.state.setup, self.state.snapshot
        views = self.state.sights if isinstance(entry, CloseTurn) else None
        self.events += apply(setup, snapshot, entry, views)
        self.inputs.append(entry)
        self.state = RunState(setup, snapshot)
