from testbed.wood import Wood
from ttwcore.scenarios import wood_rules
from ttwcore.wood import edges
from ttwcore.wood.court import heat
from ttwcore.wood.society import feelings


def test_two_creatures_form_a_cartel_by_themselves_and_it_lifts_their_prices():
    wood = Wood.calm("jam_lake")
    wood.feels("fenn", 30, toward="oona")
    wood.turn(fenn={"social": "court:oona"})
    assert wood.turn(oona={"social": "court:fenn"})["oona"].suitor == "fenn"
    assert set(wood.last("cartel")["creatures"]) == {"fenn", "oona"}
    wood.until(5)
    assert wood.view().prices["honey"] > wood_rules().goods["honey"].price


def test_allies_share_what_they_know():
    wood = Wood.calm()
    heat.record(wood.table(), "bribe", 5, witness="pip")
    wood.move("broker", targets=("pip", "fenn"))
    wood.turn(pip={"pact": "accept"}, fenn={"pact": "accept"})
    assert len(heat.overheard(wood.table(), "fenn")) == 1


def test_only_the_wronged_slander_and_slander_costs_reputation():
    wood = Wood.calm()
    wood.feels("pip", -25)
    views = wood.turn(pip={"social": "slander"})
    assert [name for name, view in views.items() if "slander" in view.socials] == ["pip"]
    assert wood.patron.reputation == 49
    assert wood.last("relationship")["trigger"] == "heard_ill"


def test_a_hostile_witness_reports_each_deed_once():
    wood = Wood.calm()
    wood.feels("mossback", -60)
    heat.record(wood.table(), "bribe", 10, witness="mossback")
    wood.turn(mossback={"social": "report"})
    assert wood.patron.heat == 10 + 6 - 3
    assert "report" not in wood.turn()["mossback"].socials


def test_a_tortoise_holds_a_grudge_longer_than_a_squirrel():
    wood = Wood.calm()
    wood.feels("pip", -30)
    wood.feels("mossback", -30)
    wood.until(18)
    assert wood.sentiment("mossback") < -20 < wood.sentiment("pip")


def test_notes_are_capped_and_the_weightiest_reach_the_prompt():
    wood = Wood.calm()
    table = wood.table()
    for trigger in table.rules.feelings.triggers:
        feelings.feel(table, "pip", trigger)
    feelings.feel(table, "pip", "betrayed", "fenn")
    assert len(table.world.creatures["pip"].bonds["patron"].notes) == 3
    memories = wood.turn()["pip"].memories
    assert len(memories) == 3 and memories[0] == "Fenn betrayed me"


def test_a_rumour_may_be_passed_on_but_a_card_that_a_hex_showed_may_not():
    wood = Wood.calm()
    edges.grant_foresight(wood.table(), "bramble", 1)
    wood.move("whisper", target="pip", truth=False)
    wood.turn(pip={"tip": "believe"})
    views = wood.turn()
    assert [name for name, view in views.items() if view.hunch] == ["pip", "bramble"]
    assert [name for name, view in views.items() if "gossip" in view.socials] == ["pip"]
