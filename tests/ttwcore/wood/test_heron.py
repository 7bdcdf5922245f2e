import pytest

from testbed.wood import HONEY_FALLS, Wood, answers
from ttwcore.wood.court import heat


def accused(weight=70, witness="pip", kind="short", wood=None):
    """A story in which a case has just opened."""
    wood = wood or Wood.calm()
    heat.record(wood.table(), kind, 70, weight=weight, gain=100, about="acorns", witness=witness)
    wood.turn()
    return wood


def tried(wood, **testimony):
    wood.turn(**{name: {"heron": answer} for name, answer in testimony.items()})
    wood.turn()
    wood.turn()
    return wood.last("verdict")


@pytest.mark.parametrize(
    ("before", "after", "opens"), [(30, 27, False), (69, 68, False), (70, 70, True)]
)
def test_heat_fades_slowly_when_watched_and_seventy_opens_a_case(before, after, opens):
    wood = Wood.calm()
    wood.table().patron.heat = before
    wood.turn()
    assert (wood.patron.heat, wood.view().investigation is not None) == (after, opens)


def test_an_investigation_has_three_stages_a_turn_each():
    wood = accused()
    stages = []
    while case := wood.view().investigation:
        stages.append(case.stage)
        wood.turn()
    assert stages == ["testimony", "evidence", "verdict"]
    told = wood.told("investigation", "testimony", "evidence", "verdict")
    assert [(event.turn, event.public) for event in told] == [(n, True) for n in (1, 2, 3, 4)]


def test_only_who_knows_is_asked_and_testimony_cites_only_its_own_deeds():
    wood = Wood.calm()
    heat.record(wood.table(), "bribe", 0, witness="fenn")
    views = accused(wood=wood).turn(pip={"heron": "testify"})
    assert [name for name, view in views.items() if "heron" in view.choices()] == ["pip", "fenn"]
    pip, fenn = wood.last("testimony")["witnesses"]
    assert ([cite["deed"] for cite in pip["cites"]], fenn["cites"]) == (["short"], [])


def test_a_friend_may_lie_and_a_debtor_does_not_testify():
    friend = accused()
    friend.feels("pip", 30)
    assert answers(friend.turn()["pip"], "heron") == ("testify", "silent", "lie")
    for amount, allowed in ((100, ("silent",)), (1, ("testify", "silent"))):
        debtor = Wood.calm()
        debtor.move("lend", target="pip", amount=amount, interest=5, term=6)
        debtor.turn(pip={"loan": "accept"})
        assert answers(accused(wood=debtor).turn()["pip"], "heron") == allowed


def test_a_weak_case_ends_in_acquittal_but_the_heron_keeps_her_file():
    wood = accused()
    assert tried(wood, pip="silent")["verdict"] == "acquittal"
    assert (wood.patron.purse, wood.patron.convictions, wood.patron.heat) == (500, 0, 45)
    assert wood.view().creatures["pip"].knows == 1


def test_a_fine_takes_more_than_the_crime_gained():
    wood = accused(weight=50)
    assert tried(wood, pip="testify")["verdict"] == "fine"
    assert (wood.patron.purse, wood.view().accounts["heron"]) == (320, 180)
    assert (wood.patron.convictions, wood.patron.reputation) == (1, 38)


def test_frozen_pebbles_come_back_after_a_chapter():
    wood = accused(weight=100)
    assert tried(wood, pip="testify")["verdict"] == "frozen"
    assert (wood.patron.purse, wood.patron.frozen) == (160, 160)
    wood.until(10)
    assert (wood.patron.purse, wood.patron.frozen) == (320, 0)


def test_an_accomplice_is_exiled_and_that_costs_the_patron_too():
    wood = Wood.calm()
    wood.feels("fenn", 90)
    wood.move("lend", target="fenn", amount=100, interest=5, term=8)
    wood.turn(fenn={"loan": "accept"})
    verdict = tried(accused(weight=200, witness="fenn", kind="corner", wood=wood))
    assert (verdict["verdict"], verdict["creature"]) == ("exile", "fenn")
    assert wood.view().loans == () and wood.patron.reputation == 30
    assert wood.sentiment("fenn") < -35 and wood.sentiment("oona") < 0
    wood.until(11)
    assert wood.last("return") == {"creature": "fenn"}


def test_a_bribe_in_the_middle_of_a_case_makes_a_witness_recant():
    wood = accused(weight=50)
    wood.turn(pip={"heron": "testify"})
    wood.move("bribe", target="pip", amount=wood.view().creatures["pip"].bribe_price)
    wood.turn(pip={"bribe": "accept"})
    wood.turn()
    assert wood.last("recanted")["creature"] == "pip"
    assert wood.last("verdict")["verdict"] == "acquittal"


def test_tampering_is_sometimes_seen():
    seen = set()
    for seed in range(20):
        wood = accused(wood=Wood.calm(seed=seed))
        wood.move("bribe", target="pip", amount=10)
        wood.turn()
        seen.add(any(wood.told("tampering")))
    assert seen == {True, False}


def test_a_third_conviction_ends_the_story():
    wood = Wood.calm()
    wood.table().patron.convictions = 2
    tried(accused(weight=50, wood=wood), pip="testify")
    assert wood.view().finished and wood.view().ending.key == "banished"


def test_a_crime_on_the_last_turn_is_tried_at_the_reckoning():
    wood = Wood.calm(HONEY_FALLS, turns=3)
    wood.until(2)
    wood.move("short", good="honey", qty=50, leverage=3)
    wood.turn()
    assert wood.last("investigation")["cause"] == "reckoning"
    assert wood.patron.convictions == 1 and wood.patron.worth < 500


def test_five_chapters_judge_their_objectives_and_the_score_follows_its_formula():
    wood = Wood.calm()
    assert wood.view().score.total == 500 + 3 * 50 and "reputation" in wood.view().score.formula
    wood.until(30)
    assert len({event.facts["name"] for event in wood.told("chapter")}) == 5
    assert [event.facts["met"] for event in wood.told("objective")] == [False] * 4 + [True]
    assert wood.last("ending")["score"] == 750
