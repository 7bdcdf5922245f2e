"""Scripted Patrons that talk: one act at every chance, or what suits each creature."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from itertools import cycle, islice

from ttwcore.contracts.intrigue import ApproachView, Reply
from ttwcore.contracts.moves import AnyMove, Short
from ttwcore.contracts.patron import PatronView
from ttwcore.contracts.talk import Act, TalkRequest
from ttwcore.scenarios import wood_rules
from ttwlab.schemer import Schemer

Script = Callable[[PatronView], Iterable[tuple[str, Act, str | None]]]
"""Whom it would speak to, with which act and about what, the best first."""
SUITED_TIMES = 3


@dataclass(frozen=True)
class Talker:
    """Plays as `schemer` does, except that it keeps a promise not to short."""

    schemer: Schemer
    script: Script

    def __call__(self, view: PatronView) -> Iterator[AnyMove]:
        spared = {
            card.makes
            for card in view.creatures.values()
            if card.rapport and any(one.kind == "no_short" for one in card.rapport.promises)
        }
        moves = self.schemer(view)
        return (move for move in moves if not (isinstance(move, Short) and move.good in spared))

    def reply(self, view: PatronView, approach: ApproachView) -> Reply | None:
        return self.schemer.reply(view, approach)

    def lines(self, view: PatronView) -> Iterator[TalkRequest]:
        wishes = (one for one in self.script(view) if not view.creatures[one[0]].exiled_until)
        for target, act, about in islice(wishes, view.talk.left if view.talk else 0):
            yield TalkRequest(target=target, text=f"({act})", act=act, about=about)


def _in_turn(view: PatronView) -> list[str]:
    start = view.turn * (view.talk.per_turn if view.talk else 0) % len(view.creatures)
    return list(islice(cycle(view.creatures), start, start + len(view.creatures)))


def _best_guess(view: PatronView, name: str) -> str | None:
    dossier = view.creatures[name].dossier
    clues = dossier.suspicions if dossier else {}
    return max(clues, key=clues.__getitem__, default=None)


def only(act: Act, about: str | None = None) -> Script:
    """Every line that is allowed, to each creature in turn. It accuses by the clues."""
    return lambda view: (
        (name, act, _best_guess(view, name) if act == "accuse" else about)
        for name in _in_turn(view)
    )


def _taste(name: str) -> tuple[Act, str | None]:
    traits = wood_rules().creatures[name].traits
    tastes: dict[tuple[Act, str | None], int] = {
        ("flatter", None): (traits.trust + traits.chatter) // 2,
        ("boast", None): traits.greed,
        ("promise", "quiet"): traits.loyalty * 3 // 4,
    }
    return max(tastes, key=tastes.__getitem__)


def only_where_it_pleases(act: Act) -> Script:
    """One act at every chance, to none but those whose temper it suits best."""

    def script(view: PatronView) -> Iterator[tuple[str, Act, str | None]]:
        liking = [(name, *_taste(name)) for name in _in_turn(view) if _taste(name)[0] == act]
        return islice(cycle(liking), 10)

    return script


def suited(view: PatronView) -> Iterator[tuple[str, Act, str | None]]:
    """Early on it flatters the vain, boasts to the greedy and makes promises to the loyal."""
    if view.turn * 3 < SUITED_TIMES * len(view.creatures):
        yield from ((name, *_taste(name)) for name in _in_turn(view))
    for name, card in view.creatures.items():
        if card.rapport and not card.rapport.promises and view.turn % 6 == 5:
            yield name, "promise", "quiet"
