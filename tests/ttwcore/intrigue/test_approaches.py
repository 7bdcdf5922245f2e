"""Creatures come to the Patron, and to each other."""

import pytest

from testbed.wood import HONEY_FALLS, Wood, answers
from ttwcore.contracts.base import Refusal
from ttwcore.wood import edges
from ttwcore.wood.court import heat


def test_a_plea_is_a_loan_that_costs_no_move():
    wood = Wood.scheming()
    plea = wood.knock("pip", "plead")
    assert (plea.sender, plea.kind, plea.options) == ("pip", "plea", ("accept", "refuse"))
    wood.move("short", good="honey", qty=1)
    wood.move("short", good="acorns", qty=1)
    wood.answer(plea.id, "accept")
    (loan,) = wood.view().loans
    assert f"owes you {loan.outstanding} on turn {loan.due}" in plea.outcomes["accept"]
    assert wood.patron.purse == 500 - plea.amount and wood.sentiment("pip") > 0
    wood.until(loan.due)
    assert wood.dossier("pip").record.kept == 1


def test_ignoring_an_approach_offends_more_than_refusing_it():
    refusing, ignoring = Wood.scheming(), Wood.scheming()
    refusing.answer(refusing.knock("mossback", "plead").id, "refuse")
    plea = ignoring.knock("mossback", "plead")
    ignoring.until(plea.expires - 1)
    assert ignoring.view().approaches
    ignoring.turn()
    assert ignoring.last("approach_closed")["choice"] == "ignore"
    assert ignoring.sentiment("mossback") < refusing.sentiment("mossback") < 0
    with pytest.raises(Refusal, match="is not waiting"):
        ignoring.answer(plea.id, "accept")


def test_an_approach_cannot_spend_what_queued_moves_need_or_be_answered_in_mid_turn():
    wood = Wood.scheming()
    deal = wood.knock("pip", "partner")
    wood.move("lend", target="oona", amount=200, interest=5, term=4)
    assert wood.view().approaches[0].options == ("refuse",)
    with pytest.raises(Refusal, match="your purse has 300 free"):
        wood.answer(deal.id, "accept")
    wood.open_turn()
    with pytest.raises(Refusal, match="is being played"):
        wood.answer(deal.id, "refuse")


@pytest.mark.parametrize(("word", "held"), [("tip", True), ("lie", False)])
def test_a_sold_tip_is_true_or_a_lie_by_the_sellers_choice(word, held):
    wood = Wood.scheming(HONEY_FALLS)
    wood.answer(wood.knock("fenn", word).id, "accept")
    (tip,) = wood.view().bought_tips
    assert ((tip.good, tip.rising) == ("honey", False)) == held
    assert not wood.dossier("fenn").record.entries
    wood.until(3)
    assert [entry.held for entry in wood.dossier("fenn").record.entries] == [held]


def test_only_a_creature_that_is_sure_can_sell_the_truth():
    wood = Wood.scheming(intrigue={"stakes": {"omens": {75: 100}}})
    open_to = answers(wood.turn()["fenn"], "approach")
    assert "lie:patron" in open_to and "tip:patron" not in open_to


def test_a_win_on_a_bought_tip_draws_less_heat():
    def heat_of(bought):
        wood = Wood.scheming(HONEY_FALLS)
        wood.answer(wood.knock("fenn", "tip").id, "accept" if bought else "refuse")
        wood.move("short", good="honey", qty=30, leverage=3)
        wood.until(3)
        wood.move("cover", good="honey")
        return wood.view().queued[0].cost.heat

    assert 0 < heat_of(True) < heat_of(False)


@pytest.mark.parametrize("choice", ["share", "cheat"])
def test_a_partner_shares_or_cheats_and_its_record_says_which(choice):
    wood = Wood.scheming()
    deal = wood.knock("fenn", "partner")
    wood.answer(deal.id, "accept")
    (held,) = wood.view().partnerships
    assert wood.patron.worth == 500
    wood.until(held.due - 1)
    wood.turn(fenn={"takings": choice})
    paid = wood.last("partnership_settled")["paid"]
    assert (paid == held.promised, str(paid) in deal.outcomes["accept"]) == (
        choice == "share",
        True,
    )
    assert wood.dossier("fenn").record.broken == (choice == "cheat")


def test_heat_shrinks_the_deals_that_come():
    cool, hot = Wood.scheming(), Wood.scheming()
    hot.table().patron.heat = 30
    assert hot.knock("pip", "partner").amount < cool.knock("pip", "partner").amount / 4


def test_blackmail_buys_silence_or_brings_a_report_and_ignoring_it_is_worst():
    warmth = {}
    for choice in ("accept", "refuse", None):
        wood = Wood.scheming()
        assert "blackmail:patron" not in answers(wood.turn()["fenn"], "approach")
        heat.record(wood.table(), "short", 20, about="mushrooms", witness="fenn")
        demand = wood.knock("fenn", "blackmail")
        if choice:
            wood.answer(demand.id, choice)
        wood.until(demand.expires)
        warmth[choice] = wood.patron.heat
        assert bool(wood.view().creatures["fenn"].hushed_until) == (choice == "accept")
    assert warmth["accept"] < warmth["refuse"] < warmth[None]


@pytest.mark.parametrize(
    ("kind", "topic", "terms", "asked"),
    [
        ("lend", "loan", {"amount": 100, "interest": 10, "term": 4}, (100, 7)),
        ("bribe", "bribe", {"amount": 40}, (60, 0)),
    ],
)
def test_a_counter_offer_returns_the_pebbles_and_puts_the_move_back(kind, topic, terms, asked):
    wood = Wood.scheming()
    wood.move(kind, target="oona", **terms)
    wood.turn(oona={topic: "counter"})
    (counter,) = wood.view().approaches
    assert (wood.patron.purse, (counter.amount, counter.interest)) == (500, asked)
    wood.answer(counter.id, "accept")
    view = wood.view()
    assert (view.patron.purse, view.accounts["escrow"]) == (500 - asked[0], 0)
    assert view.loans[0].interest == 7 if kind == "lend" else view.creatures["oona"].hushed_until


def test_creatures_deal_with_each_other_while_the_patron_does_nothing():
    wood = Wood.scheming()
    views = wood.open_turn()
    choice = next(one for one in answers(views["fenn"], "approach")[::-1] if "partner" in one)
    victim = choice.partition(":")[2]
    wood.close(views, fenn={"approach": choice})
    wood.turn(**{victim: {"neighbour": "accept"}})
    assert wood.last("scheme")["accepted"] and not wood.view().approaches
    wood.until(5)
    wood.turn(fenn={"takings": "cheat"})
    assert wood.dossier("fenn").record.broken == 1 and wood.sentiment(victim, "fenn") < -20


def test_a_partnership_can_be_cheated_to_the_last_turn_and_lapses_once_it_could_not():
    wood, late = Wood.scheming(turns=5), Wood.scheming(turns=5)
    wood.answer(wood.knock("fenn", "partner").id, "accept")
    wood.until(4)
    wood.turn(fenn={"takings": "cheat"})
    assert wood.view().finished and wood.patron.purse == wood.patron.worth < 500
    late.knock("fenn", "partner")
    late.turn()
    assert late.last("approach_closed")["choice"] == "lapse"


def test_a_legend_foreseen_by_any_means_shrinks_the_deals_that_come():
    blind, seer = Wood.scheming(), Wood.scheming()
    edges.grant_foresight(seer.table(), "oona", 1)
    for wood in (blind, seer):
        wood.until(3)
    assert seer.knock("pip", "partner").amount == 310 < blind.knock("pip", "partner").amount
