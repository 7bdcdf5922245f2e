"""Belief has a price."""

import pytest

from testbed.wood import HONEY_FALLS, HONEY_RISES, Wood, answers


def offer(view, topic):
    return next(one for one in view.offers if one.topic == topic)


@pytest.mark.parametrize(("odds", "sign"), [(100, 1), (1, -1)])
def test_a_creature_sizes_its_bet_on_an_omen_and_wins_or_loses_by_it(odds, sign):
    wood = Wood.scheming(HONEY_FALLS, intrigue={"stakes": {"omens": {odds: 100}}})
    views = wood.turn(pip={"stake": "lot"}, fenn={"stake": "little"}, oona={"stake": "none"})
    assert offer(views["pip"], "stake").odds == odds
    staked = {name: wood.dossier(name).staked for name in ("pip", "fenn", "oona")}
    assert staked == {"pip": 90, "fenn": 22, "oona": 0}
    wood.until(3)
    gains = {event.creature: event.gain for event in wood.told("bet_settled")}
    assert gains == ({"pip": 81, "fenn": 19} if sign > 0 else {"pip": -90, "fenn": -22})


def test_a_debtors_lost_bet_drains_its_venture():
    def purse_and_debt(stake):
        wood = Wood.scheming(HONEY_FALLS, intrigue={"stakes": {"omens": {1: 100}}})
        wood.move("lend", target="pip", amount=200, interest=10, term=4)
        wood.turn(pip={"loan": "accept", "stake": stake})
        wood.until(5)
        return wood.patron.purse, any(wood.told("default"))

    assert purse_and_debt("none") == (520, False)
    assert purse_and_debt("lot") < (450, True)


def test_a_claim_is_bet_on_once():
    wood = Wood.scheming(HONEY_FALLS)
    wood.turn(pip={"stake": "lot"})
    assert "stake" not in wood.turn()["pip"].choices()


def test_the_patrons_share_follows_the_stake_and_its_word_goes_on_record():
    shares = []
    for size in ("lot", "little"):
        wood = Wood.scheming(HONEY_FALLS)
        wood.move("whisper", target="pip", truth=True)
        views = wood.turn(pip={"tip": "believe", "stake": size})
        assert answers(views["pip"], "stake") == ("lot", "little")
        wood.until(3)
        shares.append(wood.last("tip_paid")["share"])
        assert (wood.view().record.true, wood.turn()["oona"].insight.records["patron"].true) == (
            1,
            1,
        )
    assert shares[0] > 3 * shares[1] > 0
    assert not any(event.creature == "patron" for event in wood.told("claim_settled"))


def test_a_believed_lie_costs_the_whole_stake_and_a_doubted_one_nothing():
    wood = Wood.scheming(HONEY_FALLS)
    for name in ("pip", "bramble"):
        wood.move("whisper", target=name, truth=False, legend=HONEY_RISES)
    wood.turn(pip={"tip": "believe", "stake": "lot"}, bramble={"tip": "doubt", "stake": "lot"})
    wood.until(3)
    assert {one.creature: one.loss for one in wood.told("tip_exposed")} == {"pip": 90, "bramble": 0}
    assert wood.view().record.false == 2


def test_gossip_goes_on_the_gossips_record():
    wood = Wood.scheming(HONEY_FALLS)
    wood.move("whisper", target="pip", truth=False, legend=HONEY_RISES)
    wood.turn(pip={"tip": "believe"})
    wood.turn(pip={"social": "gossip"})
    wood.until(3)
    (entry,) = wood.dossier("pip").record.entries
    assert entry.text.endswith("that honey would rise: false")
    assert wood.sentiment(wood.last("gossip")["listener"], "pip") < 0


def short_at_the_top(wood, *, tipped):
    if tipped:
        wood.move("whisper", target="pip", truth=True)
    wood.turn(pip={"tip": "believe"})
    wood.until(3)
    wood.move("short", good="honey", qty=20, leverage=2)
    wood.until(8)
    wood.move("cover", good="honey")
    wood.turn()
    assert wood.last("short_closed")["profit"] > 0
    return any(wood.told("killing"))


def test_a_short_on_a_price_that_the_patron_pushed_up_brings_heat():
    deck = HONEY_RISES, "jam_lake", "fairy_ring"
    assert short_at_the_top(Wood.scheming(*deck), tipped=True)
    assert not short_at_the_top(Wood.scheming(*deck), tipped=False)
    assert not short_at_the_top(Wood.calm(*deck), tipped=True)


def test_a_price_that_a_brokered_pact_holds_up_is_the_patrons_doing_too():
    wood = Wood.scheming("jam_lake")
    wood.move("broker", targets=["oona", "pip"])
    wood.turn(oona={"pact": "accept"}, pip={"pact": "accept"})
    wood.until(3)
    assert wood.table().is_pumped("honey") and not wood.table().is_pumped("mushrooms")
