import pytest

from testbed.wood import HONEY_FALLS, Wood, answers
from ttwcore.contracts.base import Refusal


def lend(wood, target="oona", amount=100, interest=9, term=3):
    wood.move("lend", target=target, amount=amount, interest=interest, term=term)
    return wood.turn(**{target: {"loan": "accept"}})


def test_a_loan_comes_back_with_interest_goodwill_and_reputation():
    wood = Wood.calm("jam_lake")
    lend(wood)
    assert wood.view().loans[0].outstanding == 109
    wood.until(4)
    assert (wood.patron.purse, wood.patron.reputation) == (509, 51)
    assert wood.sentiment("oona") > 10


def test_a_refused_loan_is_handed_back():
    wood = Wood.calm()
    wood.move("lend", target="pip", amount=100, interest=9, term=3)
    wood.turn(pip={"loan": "refuse"})
    assert wood.patron.purse == 500 and wood.view().loans == ()


@pytest.mark.parametrize(("sentiment", "best"), [(30, 16), (0, 12), (-30, 7)])
def test_the_rules_bound_the_interest_that_a_creature_may_accept(sentiment, best):
    for interest, allowed in ((best, ("accept", "refuse")), (best + 1, ("refuse",))):
        wood = Wood.calm()
        wood.feels("pip", sentiment)
        wood.move("lend", target="pip", amount=100, interest=interest, term=4)
        assert answers(wood.turn()["pip"], "loan") == allowed


def test_a_hostile_creature_refuses_the_loan():
    wood = Wood.calm()
    wood.feels("pip", -40)
    wood.move("lend", target="pip", amount=100, interest=0, term=4)
    assert answers(wood.turn()["pip"], "loan") == ("refuse",)


def test_only_the_needy_take_usury_and_it_costs_reputation_and_goodwill():
    wood = Wood.calm()
    wood.table().pay("oona", "commons", 100)
    lend(wood, interest=24)
    assert wood.patron.reputation == 46 and wood.sentiment("oona") < -15


def test_a_token_loan_buys_no_goodwill():
    wood = Wood.calm()
    lend(wood, amount=1, interest=0, term=1)
    wood.turn()
    assert (wood.sentiment("oona"), wood.patron.reputation) == (0, 50)


def test_a_crash_in_its_good_bankrupts_a_poor_debtor_who_returns_after_a_chapter():
    wood = Wood.calm(HONEY_FALLS)
    wood.table().pay("oona", "commons", 150)
    lend(wood, amount=200, interest=9, term=2)
    wood.until(3)
    assert wood.last("default")["amount"] > 0 and wood.patron.purse < 500
    assert wood.last("exile") == {"creature": "oona", "cause": "bankruptcy", "returns": 9}
    with pytest.raises(Refusal, match="in exile until turn 9"):
        lend(wood)
    wood.until(9)
    assert "oona" in wood.turn()
    assert "took all I had" in wood.view().creatures["oona"].relationships["patron"].notes[-1]
