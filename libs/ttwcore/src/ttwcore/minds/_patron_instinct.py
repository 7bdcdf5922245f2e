"""A rule-based Patron. It sees what a model sees, and picks from the same menu."""

from collections.abc import Iterator

from ttwcore.contracts.autopilot import REASON_LIMIT, PatronPlan, PatronSight
from ttwcore.contracts.base import plain_line
from ttwcore.contracts.intrigue import ApproachView, Guess, Reply
from ttwcore.contracts.moves import AnyMove, Bribe, Broker, Corner, Cover, Lend, Short, Whisper
from ttwcore.contracts.patron import CreatureCard, PatronView

_RISKY = ("swindler", "broke", "runner")
_CLUES_TO_TELL = 2
_BOLD_ROOM, _LEAST_ROOM = 40, 20
"""The heat to spare, under being watched, for a large bet and for any."""
_RESERVE = 500


def decide(sight: PatronSight) -> PatronPlan:
    view = sight.view
    assert view.patron and view.limits
    free, answers = view.patron.free, dict[int, Reply]()
    for one in view.approaches:
        is_taken = "accept" in one.options and one.amount <= free and _likes(view, one)
        answers[one.id] = "accept" if is_taken else "refuse"
        free -= one.amount * is_taken
    wishes: dict[str, tuple[AnyMove, str]] = {}
    for move, why in _wishes(sight):
        if getattr(move, "amount", 0) <= free and move.kind not in wishes:
            wishes[move.kind] = move, why
            free -= getattr(move, "amount", 0)
    chosen = list(wishes.values())[: max(0, view.limits.moves_per_turn - len(view.queued))]
    reason = " ".join(why for _, why in chosen) or "Nothing is worth the risk, so I let heat cool."
    return PatronPlan(
        reason=plain_line(reason, REASON_LIMIT),
        answers=answers,
        moves=tuple(move for move, _ in chosen),
        guesses=tuple(_guesses(view)),
    )


def _suspected(card: CreatureCard) -> str | None:
    if card.dossier is None:
        return None
    clues = {key: n for key, n in card.dossier.suspicions.items() if n >= _CLUES_TO_TELL}
    return card.dossier.agenda or max(clues, key=clues.__getitem__, default=None)


def _trusts(card: CreatureCard) -> bool:
    return _suspected(card) not in _RISKY and not (card.dossier and card.dossier.record.broken)


def _likes(view: PatronView, approach: ApproachView) -> bool:
    assert view.patron and view.limits
    if approach.kind == "blackmail":
        return view.patron.heat + _LEAST_ROOM >= view.limits.watched_at
    return bool(approach.term) and _trusts(view.creatures[approach.sender])


def _guesses(view: PatronView) -> Iterator[Guess]:
    for name, card in view.creatures.items() if view.turn + 1 == view.turns else ():
        if card.dossier and not card.dossier.agenda and (agenda := _suspected(card)):
            yield Guess(creature=name, agenda=agenda)


def _wishes(sight: PatronSight) -> Iterator[tuple[AnyMove, str]]:
    """Each with its reason, the best first."""
    view, menu = sight.view, list(sight.menu.values())
    assert view.patron and view.limits
    room, cards, case = (
        view.limits.watched_at - view.patron.heat,
        view.creatures,
        view.investigation,
    )
    soon = {(one.good, one.rising) for one in view.foresight if one.due == view.turn + 1}
    shorted = {one.good for one in view.shorts} - {good for good, rising in soon if not rising}
    for move in menu:
        if isinstance(move, Cover) and move.good in shorted:
            yield move, f"My bet on {move.good} has run its course."
        if isinstance(move, Bribe) and case and case.statements.get(move.target) == "testify":
            yield move, f"{move.target.title()} has testified, and may recant."
    for move in menu[::-1] if room >= _BOLD_ROOM else menu if room >= _LEAST_ROOM else ():
        if isinstance(move, Short | Corner) and (move.good, isinstance(move, Corner)) in soon:
            yield move, f"I know which way {move.good} will go."
    for move in menu if view.next_legend == view.turn + 2 and room >= _LEAST_ROOM else ():
        if isinstance(move, Whisper) and move.truth and cards[move.target].could_believe:
            yield move, "A true tip shows me the next legend."
    for move in menu:
        if isinstance(move, Lend) and view.patron.free >= _RESERVE and _trusts(cards[move.target]):
            yield move, f"{move.target.title()} looks good for a loan."
    yield from ((move, "A pact pays a fee.") for move in menu if isinstance(move, Broker))
