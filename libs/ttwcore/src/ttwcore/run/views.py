"""Cuts the Patron's view and the creatures' views from a run."""

from collections.abc import Mapping
from typing import Any

from ttwcore.contracts.creature import CreatureView
from ttwcore.contracts.desk import Desk
from ttwcore.contracts.names import PATRON
from ttwcore.contracts.patron import PatronView
from ttwcore.run.state import RunState, table_of
from ttwcore.wood import legends, moves, story
from ttwcore.wood._intrigue import epilogue, showing
from ttwcore.wood._talk import conversation
from ttwcore.wood.court import _judgment, _weights, heat, heron
from ttwcore.wood.moves import bribe, corner, lend, short, whisper
from ttwcore.wood.rules import Adjustment
from ttwcore.wood.society import feelings, pacts
from ttwcore.wood.table import Table
from ttwcore.wood.world import FROZEN


def creature_views(state: RunState) -> dict[str, CreatureView]:
    """What each creature that is present sees in the open turn."""
    return dict(state.sights)


def patron_view(state: RunState, run_id: str = "", *, digest: bool = True) -> PatronView:
    """Without its `digest` it is a third quicker to make."""
    header, snapshot = state.setup.header, state.snapshot
    # Plain dicts, validated once: far quicker than building each nested model by itself.
    return PatronView.model_validate(
        {
            "id": run_id,
            "scenario": header.scenario,
            "turn": snapshot.turn,
            "turns": header.turns,
            "turn_open": snapshot.turn_open,
            "digest": state.digest if digest else "",
            "finished": state.finished,
            "cast": header.cast,
            "forked_from": header.forked_from,
            "day": header.day,
            **(_wood(state) if snapshot.wood else {}),
        }
    )


def desks(state: RunState) -> list[Desk]:
    """Each of the scenario's moves, with its controls and a draft that suits the moment."""
    table = table_of(state.setup, state.snapshot)
    free = moves.free_pebbles(table, state.snapshot.queued_moves())
    return [rule.desk(table, free) for rule in moves.MOVES.values() if rule.is_on(table.rules)]


def _wood(state: RunState) -> dict[str, Any]:
    snapshot, table = state.snapshot, table_of(state.setup, state.snapshot)
    world, rules = table.world, table.rules
    points = rules.story.score
    return {
        "chapter": _chapter(table, snapshot.turn + (not state.finished)),
        "patron": _standing(table, moves.free_pebbles(table, snapshot.queued_moves())),
        "score": {
            "total": None if state.setup.header.forked_from else story.score(table),
            "formula": f"worth + {points.reputation} x reputation + {points.objective} x "
            f"objectives - {points.conviction} x convictions"
            + (" + guesses, at the ending" if rules.intrigue else ""),
            "objectives": table.patron.objectives,
        },
        "prices": table.prices(),
        "accounts": world.accounts,
        "investigation": world.case
        and {
            "case": world.case.number,
            "opened": world.case.opened,
            "stage": world.case.stage.value,
            "statements": world.case.statements,
            "weight": heron.weigh(table, world.case),
            "convicts_at": rules.heron.convict_from,
            "harsh_at": rules.heron.harsh_from,
            "lines": _weights.lines(table, world.case),
        },
        "creatures": {name: _card(table, name) for name in world.creatures},
        "queued": [
            {"id": entry.id, "move": entry.move, "cost": moves.cost(table, entry.move)}
            for entry in snapshot.queue
        ],
        "next_legend": None if state.finished else legends.next_due(table.terms, snapshot.turn),
        "foresight": [
            _legend(table, legends.card(table.terms, due), due)
            for due in sorted(table.patron.foreseen)
        ],
        **_dealings(table),
        "limits": {
            "moves_per_turn": rules.moves_per_turn,
            "watched_at": rules.heron.watch_from,
            "investigated_at": rules.heron.opens_at,
            "loan": rules.lend.limit,
            "loan_term": rules.lend.longest,
            "usury_rate": rules.lend.usury_above,
            "short_qty": rules.short.max_qty,
            "corner": (rules.corner.min_amount, rules.corner.max_amount),
            "broker_reputation": rules.pact.min_reputation,
        },
        "ending": world.ending
        and {
            "key": world.ending,
            **rules.story.endings[world.ending].model_dump(),
            "story": epilogue.year(table),
        },
        "talk": conversation.standing(table),
        "warning": _judgment.warning(table),
        "twist": _variant(rules.twists, table.terms.twist),
        "difficulty": _variant(rules.difficulties, table.terms.difficulty),
        **showing.to_the_patron(table, snapshot.queued_moves()),
    }


def _variant(among: Mapping[str, Adjustment], key: str | None) -> dict[str, str] | None:
    return {"key": key, "title": among[key].title, "text": among[key].text} if key else None


def _chapter(table: Table, turn: int) -> dict[str, Any]:
    chapter, length = table.chapter(turn), table.rules.story.chapter_turns
    number = (turn - 1) // length + 1
    progress, met = table.world.judged or (
        story.progress(table, chapter),
        story.is_met(table, chapter),
    )
    return {
        "number": number,
        "name": chapter.name,
        "objective": chapter.objective,
        "progress": progress,
        "goal": chapter.goal,
        "met": met,
        "ends": number * length,
        "winter": chapter.winter,
    }


def _standing(table: Table, free: int) -> dict[str, Any]:
    patron = table.patron
    return {
        "purse": table.world.accounts[PATRON],
        "reputation": patron.reputation,
        "heat": patron.heat,
        "free": free,
        "worth": story.worth(table),
        "frozen": table.world.accounts[FROZEN],
        "arrears": sum(patron.arrears.values()),
        "convictions": patron.convictions,
        "watched": heat.is_watched(table),
        "leverage": short.top_leverage(table),
        "discount": patron.discount,
        "short_profit": patron.short_profit,
    }


def _card(table: Table, name: str) -> dict[str, Any]:
    creature, rules = table.world.creatures[name], table.rules.creatures[name]
    return {
        "title": rules.title,
        "temper": rules.temper,
        "makes": rules.makes,
        "pebbles": table.world.accounts[name],
        "wellbeing": creature.wellbeing,
        "stock": creature.stock,
        "mood": feelings.mood(table, name),
        "relationships": {
            other: {
                "sentiment": bond.sentiment,
                "notes": [feelings.wording(table, note, other) for note in bond.notes],
            }
            for other, bond in creature.bonds.items()
        },
        "exiled_until": creature.returns,
        "hushed_until": creature.hushed_until if creature.hushed_until > table.world.turn else None,
        "ally": pacts.ally(table, name),
        "top_rate": lend.top_rate(table, name),
        "bribe_price": bribe.asking_price(table, name),
        "could_believe": whisper.could_believe(table, name),
        "knows": len(heat.witnessed(table, name)),
        "dossier": showing.dossier(table, name),
        "rapport": conversation.rapport(table, name),
    }


def _legend(table: Table, key: str, due: int) -> dict[str, Any]:
    legend = table.rules.legends[key]
    facts = {"title": legend.title, "good": legend.good, "rising": legend.rising}
    return {"legend": key, "due": due, **facts}


def _dealings(table: Table) -> dict[str, Any]:
    world = table.world
    return {
        "loans": [
            {**loan.model_dump(exclude={"mark"}), "outstanding": loan.outstanding}
            for loan in world.loans
        ],
        "shorts": [
            {
                "good": good,
                "qty": position.qty,
                "entry_price": (position.proceeds + position.qty // 2) // position.qty,
                "margin": position.margin,
                "profit": short.profit(table, good),
                "call_price": short.call_price(table, position),
            }
            for good, position in world.shorts.items()
        ],
        "tips": [
            _legend(table, tip.legend, tip.due)
            | {"target": tip.target, "truth": tip.truth, "believed": tip.believed}
            for tip in world.tips
        ],
        "corners": [
            {"good": good, "value": corner.fetches(table, good), **hoard.model_dump()}
            | {"gain": corner.gain_on_selling(table, good)}
            for good, hoard in world.hoards.items()
        ],
        "pacts": [pact.model_dump() for pact in world.pacts],
    }
