"""What instinct makes of the new choices, and how they are put to a model."""

import json

import pytest

from testbed.fake_engine import obeying
from testbed.wood import HONEY_FALLS, Wood
from tests.fixtures.golden import SECOND
from ttwcore.contracts.chat import Completion, Profile
from ttwcore.contracts.creature import Decision
from ttwcore.contracts.intrigue import Tally
from ttwcore.engines import mind
from ttwcore.engines.client import request_body
from ttwcore.engines.council import profiles
from ttwcore.minds.decision import build
from ttwcore.run.header import Header
from ttwcore.scenarios import scenario_of
from ttwlab.story import by_instinct


def how_often(view, topic, answer):
    rolls = (by_instinct(view.model_copy(update={"seed": seed})) for seed in range(100))
    return sum(decision.answers[topic] == answer for decision in rolls)


def test_instinct_stakes_by_the_odds():
    for odds, stake in ((100, "lot"), (60, "little"), (10, "none")):
        wood = Wood.scheming(
            intrigue={"stakes": {"omens": {odds: 100}}, "approaches": {"from_turn": 9}}
        )
        assert by_instinct(wood.open_turn()["mossback"]).answers["stake"] == stake


def test_instinct_believes_the_patron_by_its_record():
    wood = Wood.scheming()
    wood.move("whisper", target="bramble", truth=True)
    view = wood.open_turn()["bramble"]

    def believing(**tally):
        records = view.insight.records | {"patron": Tally(**tally)}
        insight = view.insight.model_copy(update={"records": records})
        return how_often(view.model_copy(update={"insight": insight}), "tip", "believe")

    assert believing(true=3) > 90 and believing(true=1, false=2) < 10


def test_instinct_cheats_by_agenda():
    def cheating(agenda):
        wood = Wood.scheming(bramble=agenda)
        wood.answer(wood.knock("bramble", "partner").id, "accept")
        wood.until(4)
        return how_often(wood.open_turn()["bramble"], "takings", "cheat")

    assert cheating("swindler") > 75 and cheating("guardian") == 0


def test_a_stake_does_not_give_away_whether_a_sold_tip_is_true():
    wood, stakes = Wood.scheming(fenn="swindler"), {"tip": set(), "lie": set()}
    views = wood.open_turn()
    guessing = Wood.scheming(fenn="swindler", intrigue={"stakes": {"omens": {10: 100}}}).open_turn()
    for view in (views["oona"], guessing["fenn"]):
        for seed in range(40):
            chosen = by_instinct(view.model_copy(update={"seed": seed})).answers
            stakes.get(chosen["approach"][:3], set()).add(chosen["stake"])
    assert stakes["lie"] == {"little", "none"} < stakes["tip"]


class Obeying:
    name = "fake"

    def __init__(self, profile, reply=None):
        self.profile, self.reply = profile, reply

    async def complete(self, question, timeout_s):
        self.body = request_body(self.name, self.profile, question)
        return Completion(text=self.reply or obeying(self.body))


@pytest.fixture
def view():
    wood = Wood.scheming(HONEY_FALLS, fenn="swindler")
    wood.move("lend", target="fenn", amount=100, interest=40, term=4)
    return wood.open_turn()["fenn"]


async def test_the_full_prompt_offers_every_choice_with_what_it_rests_on(view):
    trace = await mind.by_model(view, "e", model := Obeying(Profile()), 1e12)
    prompt, asked = trace.messages[-1].content, json.loads(trace.raw)
    assert {"loan", "stake", "approach", "errand"} <= asked.keys()
    assert "sell 2 false tips" in prompt and "To counter is to ask for 8%" in prompt
    assert "lie:patron sells a false tip" in prompt and "tip:patron sells a true tip" in prompt
    assert "counter" in json.dumps(model.body["response_format"])
    assert (trace.outcome, trace.with_instinct) == ("valid", False)
    assert Decision(**trace.parsed).answers["errand"] == asked["errand"]


async def test_instinct_makes_the_choices_that_an_adapter_was_not_taught_and_is_labelled(view):
    reply = json.dumps({"do": "buy honey sell none loan refuse", "say": "No."})
    trace = await mind.by_model(view, "e", model := Obeying(profiles()["tuned"], reply), 1e12)
    decision, instincts = Decision(**trace.parsed), by_instinct(view)
    assert (trace.outcome, trace.with_instinct) == ("valid", True)
    assert (decision.buy, decision.sell) == ("honey", "none") and decision.is_legal(view)
    assert decision.answers == instincts.answers and instincts.answers["loan"] == "counter"
    assert decision.say == instincts.say
    assert not any(word in json.dumps(model.body) for word in ("counter", "stake", "errand"))


async def test_any_profile_can_declare_what_it_was_taught(view):
    trace = await mind.by_model(view, "e", Obeying(Profile(taught=("stake",))), 1e12)
    assert json.loads(trace.raw).keys() == {"stake", "say"}
    assert trace.with_instinct and Decision(**trace.parsed).buy == by_instinct(view).buy


@pytest.mark.parametrize(
    ("say", "shown"),
    [
        ("Fine mushrooms today.", True),
        ("The Patron lied to me, and Fenn cheated me!", True),
        ("Thank you for the gift.", True),
        ("This tip is false.", False),
        ("My secret aim is going well.", False),
        ("I am the Heron's Informant.", False),
        ("I must sell two false tips.", False),
        ("I shall lie to the Patron.", False),
    ],
)
def test_without_talk_the_rules_drop_a_line_that_blurts_out_a_secret(say, shown):
    header = Header(**SECOND["records"][0]["header"])
    wood = Wood.of(scenario_of(header, SECOND["texts"]), 1)
    views = wood.open_turn()
    wood.close_turn({name: build(view, {}, say) for name, view in views.items()})
    assert wood.last("decision")["say"] == say * shown
    assert wood.last("decision")["answers"] == {}
