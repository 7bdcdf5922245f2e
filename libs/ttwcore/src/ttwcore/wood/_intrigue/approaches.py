"""The life of an approach: it is offered to a creature, made, and then answered or ignored."""

from collections.abc import Mapping, Sequence

from ttwcore.contracts.base import Refusal
from ttwcore.contracts.creature import COUNTER, NONE, Offer
from ttwcore.contracts.events.intrigue import ApproachClosedEvent, ApproachEvent, SchemeEvent
from ttwcore.contracts.intrigue import ApproachView, Reply
from ttwcore.contracts.moves import AnyMove, targets
from ttwcore.contracts.names import PATRON
from ttwcore.wood import moves
from ttwcore.wood._intrigue import claims
from ttwcore.wood._intrigue.deals import DEALS, LIE
from ttwcore.wood._intrigue.parts import dealt, hidden, holds, known, numbers
from ttwcore.wood._intrigue.state import Approach
from ttwcore.wood._talk import chatter
from ttwcore.wood.society import feelings
from ttwcore.wood.table import Table
from ttwcore.wood.world import ESCROW

Drafts = dict[str, Approach]
"""By the choice that makes it, such as `plead:patron`."""


def have_begun(table: Table) -> bool:
    intrigue = table.rules.intrigue
    return intrigue is not None and table.now >= intrigue.approaches.from_turn


def _pile(table: Table, to: str) -> list[Approach]:
    return known(table).approaches if to == PATRON else hidden(table).approaches


def waiting_for(table: Table, name: str) -> list[Approach]:
    return [one for one in _pile(table, name) if one.to == name]


def drafts(table: Table, name: str) -> Drafts:
    """What it could put to the Patron, and to the one neighbour that it runs into this turn."""
    if not have_begun(table) or table.now >= table.terms.turns:
        return {}
    waiting = waiting_for(table, PATRON)
    # A tip cannot wait, so one who has come lately may still bring that.
    rested = known(table).files[name].rests_until <= table.now
    has_room = len(waiting) < numbers(table).approaches.at_once
    is_welcome = has_room and all(one.sender != name for one in waiting)
    return {
        f"{word}:{to}": draft
        for to in (PATRON if is_welcome else None, _neighbour(table, name))
        if to
        for kind, rule in DEALS.items()
        if rested or to != PATRON or kind == "tip"
        for word, draft in rule.drafts(table, name, to)
    }


def _neighbour(table: Table, name: str) -> str | None:
    others, plot = [other for other in table.present() if other != name], hidden(table).plots[name]
    if holds(table, name, "vendetta") and plot.about in others:
        return plot.about
    return others[table.draw(len(others), "neighbour", name)] if others else None


def offer(table: Table, name: str) -> Offer | None:
    if not (open_to := drafts(table, name)):
        return None
    listed = "; ".join(
        f"{choice} {DEALS[draft.kind].pitch(table, draft, choice.partition(':')[0])}"
        for choice, draft in open_to.items()
    )
    return Offer(topic="approach", answers=(*open_to, NONE), text=f"Approaches: {listed}.")


def neighbours_offer(table: Table, name: str) -> Offer | None:
    if not (waiting := waiting_for(table, name)):
        return None
    approach = waiting[0]
    can_pay = table.world.accounts[name] >= approach.amount
    return Offer(
        topic="neighbour",
        answers=("accept", "refuse") if can_pay else ("refuse",),
        kind=approach.kind,
        partner=approach.sender,
        amount=approach.amount,
        interest=approach.interest,
        term=approach.term,
        text=DEALS[approach.kind].terms(table, approach),
    )


def settle_among_creatures(table: Table, answers: Mapping[str, str]) -> None:
    for name, choice in answers.items():
        approach = waiting_for(table, name)[0]
        hidden(table).approaches.remove(approach)
        rule = DEALS[approach.kind]
        if not _stands(table, approach):
            hidden(table).pitches.pop(approach.id, None)
            continue
        accepted = choice == "accept" and table.world.accounts[name] >= approach.amount
        table.emit(
            SchemeEvent,
            creature=approach.sender,
            other=name,
            kind=approach.kind,
            amount=approach.amount,
            accepted=accepted,
        )
        if accepted:
            rule.accept(table, approach)
        else:
            rule.decline(table, approach, ignored=False)


def make(table: Table, chosen: Mapping[str, tuple[str, Approach]]) -> None:
    """In an order drawn afresh each turn, since the Patron and each neighbour have little room."""
    limits = numbers(table).approaches
    for name in sorted(chosen, key=lambda name: table.draw(2**32, "knock", name)):
        choice, approach = chosen[name]
        waiting = waiting_for(table, approach.to)
        is_full = len(waiting) >= (limits.at_once if approach.to == PATRON else 1)
        if is_full or any(one.sender == name for one in waiting) or not _stands(table, approach):
            continue
        _post(table, approach)
        if approach.kind == "tip":
            is_lie = choice.partition(":")[0] == LIE
            hidden(table).pitches[approach.id] = (
                claims.a_tale(table, name, approach.due, name)
                if is_lie
                else claims.the_truth(table, name, approach.due)
            )


def with_a_counter(table: Table, move: AnyMove, put: Offer) -> Offer:
    """The offer, with `counter` as its last answer but one if the move can be haggled over."""
    is_open = have_begun(table) and table.now < table.terms.turns
    if not is_open or (haggle := moves.rule_for(move).haggle(table, move)) is None:
        return put
    answers = (*put.answers[:-1], COUNTER, put.answers[-1])
    return put.model_copy(update={"answers": answers, "haggle": haggle})


def counter(table: Table, move: AnyMove, haggle: int) -> None:
    """Puts the move back to the Patron on the creature's terms, however many are waiting."""
    (name,) = targets(move)
    table.pay(ESCROW, PATRON, getattr(move, "amount", 0))
    move = moves.rule_for(move).countered(table, move, haggle)
    terms = {field: getattr(move, field, 0) for field in ("amount", "interest", "term")}
    _post(table, Approach(kind="counter", sender=name, to=PATRON, move=move, **terms))


def _stands(table: Table, approach: Approach) -> bool:
    present = (*table.present(), PATRON)
    are_here = approach.sender in present and approach.to in present
    return are_here and DEALS[approach.kind].is_open(table, approach)


def _post(table: Table, approach: Approach) -> None:
    seen, limits = known(table), numbers(table).approaches
    approach.made, approach.expires = table.now, table.now + limits.waits
    approach.expires = min(approach.expires, approach.due or table.terms.turns)
    _pile(table, approach.to).append(approach)
    if approach.to != PATRON:
        # Below zero, so that the Patron's ids count nothing that it has not seen.
        approach.id = -1 - list(table.rules.creatures).index(approach.to)
        return
    seen.approaches_made += 1
    approach.id = seen.approaches_made
    seen.files[approach.sender].rests_until = table.now + limits.rest + 1
    chatter.open_with(table, approach.id, approach.sender, _openings(table, approach))
    table.emit(
        ApproachEvent,
        id=approach.id,
        creature=approach.sender,
        kind=approach.kind,
        say=_opening_words(table, approach),
        text=DEALS[approach.kind].terms(table, approach),
        expires=approach.expires,
    )


def _openings(table: Table, approach: Approach) -> list[str]:
    lines = table.rules.voices.get(approach.sender, {}).get(f"approach_{approach.kind}", ("",))
    good, other = table.makes(approach.sender), (approach.about or "Patron").title()
    return [line.replace("{good}", good).replace("{other}", other) for line in lines]


def _opening_words(table: Table, approach: Approach) -> str:
    if table.world.chatter:
        return table.world.chatter.openings[approach.id]
    lines = _openings(table, approach)
    return lines[approach.id % len(lines)]


def answer(table: Table, id: int, choice: Reply, queued: Sequence[AnyMove]) -> None:
    """The Patron's answer takes effect at once, and costs no move."""
    waiting = waiting_for(table, PATRON) if table.world.intrigue else []
    approach = next((one for one in waiting if one.id == id), None)
    if approach is None:
        raise Refusal(f"approach {id} is not waiting; it was answered, or has expired")
    if choice == "accept" and (reason := _blocked(table, approach, queued)):
        raise Refusal(f"choice: {reason}")
    _close(table, approach, choice)
    drop_overtaken(table)


def _blocked(table: Table, approach: Approach, queued: Sequence[AnyMove]) -> str | None:
    if approach.amount > (free := moves.free_pebbles(table, queued)):
        return f"this costs {approach.amount} pebbles, and your purse has {free} free"
    return None


def _outcomes(table: Table, approach: Approach) -> dict[str, str]:
    accept, refuse = DEALS[approach.kind].outcomes(table, approach)
    ignore = f"{approach.sender.title()} takes offence."
    if approach.kind == "blackmail":
        warmth = table.rules.social.report_heat + numbers(table).blackmail.ignored_heat
        ignore = f"{approach.sender.title()} takes offence, and reports you: {warmth} heat."
    return {"accept": accept, "refuse": refuse, "ignore": ignore}


def _close(table: Table, approach: Approach, choice: str) -> None:
    rule, name = DEALS[approach.kind], approach.sender
    text = _outcomes(table, approach).get(choice, "The moment has passed.")
    known(table).approaches.remove(approach)
    facts = {"id": approach.id, "creature": name, "kind": approach.kind, "text": text}
    table.events.append(
        ApproachClosedEvent.model_validate(facts | {"turn": table.now, "choice": choice})
    )
    if choice == "accept":
        rule.accept(table, approach)
    elif choice == "lapse":
        hidden(table).pitches.pop(approach.id, None)
    else:
        rule.decline(table, approach, ignored=choice == "ignore")
    if choice == "ignore":
        feelings.feel(table, name, "ignored")
        dealt(table, name, "ignored")
    table.note(approach.kind, name)


def expire(table: Table) -> None:
    for approach in waiting_for(table, PATRON):
        # A tip is of no use on its legend's turn, but it was ignored all the same.
        if approach.expires <= table.now and (approach.due or _stands(table, approach)):
            _close(table, approach, "ignore")
    drop_overtaken(table)


def drop_overtaken(table: Table, *, all_of_them: bool = False) -> None:
    for approach in (*known(table).approaches, *hidden(table).approaches):
        if _stands(table, approach) and not all_of_them:
            continue
        if approach.to == PATRON:
            _close(table, approach, "lapse")
        else:
            hidden(table).approaches.remove(approach)
            hidden(table).pitches.pop(approach.id, None)


def as_seen(table: Table, approach: Approach, queued: Sequence[AnyMove]) -> ApproachView:
    blocked = _blocked(table, approach, queued)
    return ApproachView.model_validate(
        approach.model_dump(include={"id", "sender", "kind", "expires", "amount", "interest"})
        | {
            "term": approach.term,
            "say": _opening_words(table, approach),
            "text": DEALS[approach.kind].terms(table, approach),
            "options": ("refuse",) if blocked else ("accept", "refuse"),
            "outcomes": _outcomes(table, approach),
            "blocked": blocked,
        }
    )
