"""Scripted Patrons who also work the wood's board."""

from collections.abc import Iterator
from dataclasses import dataclass

from ttwcore.board.commands import AnswerPause, Assign, Command
from ttwcore.board.view import Lens, board_view
from ttwcore.contracts.base import BadInput, Refusal
from ttwcore.contracts.board import BoardView, Choice, Status
from ttwcore.contracts.moves import AnyMove
from ttwcore.contracts.patron import PatronView
from ttwcore.run.inputs import OnBoard
from ttwcore.run.state import board_of
from ttwlab.patrons import careful, move
from ttwlab.schemer import Schemer, by_liking, standing
from ttwlab.story import Decide, QuickStory, Story, by_instinct, give_answers

WORTH_COOLING = 20


@dataclass(frozen=True)
class BoardPlayer:
    """The careful schemer, who also works each hex once it is open and of use."""

    pulls: bool = False
    confidant: str | None = None
    """Reads the full research wherever the gates allow, and is kept bribed."""
    schemer: Schemer = careful
    skips: frozenset[str] = frozenset()
    """The kinds of reward whose hexes it leaves alone."""

    def play(self, seed: int, decide: Decide = by_instinct) -> Story:
        story = QuickStory.begin(seed)
        while not story.state.finished:
            give_answers(self.schemer, story.view, story.answer)
            self._work(story)
            story.play_turn(self._moves, decide)
        return story

    def _moves(self, view: PatronView) -> Iterator[AnyMove]:
        card = view.creatures.get(self.confidant or "")
        if card and card.knows and (card.hushed_until or 0) <= view.turn + 1:
            yield move("bribe", target=self.confidant, amount=card.bribe_price)
        yield from self.schemer(view)

    def _work(self, story: Story) -> None:
        self._answer(story)
        view = story.view()
        liked = [name for name, _ in by_liking(view)]
        for name, node in _board(story).nodes.items():
            if node.reward and node.reward.kind in self.skips:
                continue
            too_cool = node.reward and node.reward.kind == "cooling" and node.cost > 10
            if node.status != Status.OPEN or (too_cool and standing(view)[0].heat < WORTH_COOLING):
                continue
            # The confidant is kept for the hexes that have something to pull.
            first = any(edge.allow_full for edge in node.context)
            for unit in sorted(liked, key=lambda unit: (unit == self.confidant) != first):
                if _try(story, Assign(unit=unit, node=name)):
                    break
        self._answer(story)

    def _answer(self, story: Story) -> None:
        for pause in _board(story).pauses:
            pulls = self.pulls and self.confidant in (None, pause.unit)
            if not (pulls and _try(story, AnswerPause(pause=pause.id, choice=Choice.PULL_FULL))):
                _try(story, AnswerPause(pause=pause.id, choice=pause.default))


def _board(story: Story) -> BoardView:
    table = board_of(story.state.setup, story.state.snapshot)
    return board_view(table, Lens("", {}, "patron", texts=False), story.texts)


def _try(story: Story, command: Command) -> bool:
    try:
        story.submit(OnBoard(command=command))
    except (Refusal, BadInput):
        return False
    return True


BOARD_PLAYERS = {
    "curated context": BoardPlayer(),
    "always the full research": BoardPlayer(pulls=True),
    "the full research through one bribed creature": BoardPlayer(pulls=True, confidant="bramble"),
}
