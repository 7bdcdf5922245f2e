"""What creatures say as they decide, on instinct and on a model."""

import json

import pytest

from bench import lines
from testbed.wood import Wood
from ttwcore.contracts.chat import Completion, Profile
from ttwcore.contracts.creature import Offer
from ttwcore.contracts.happening import Happening, Lately
from ttwcore.engines import mind
from ttwcore.minds._taught import narrowed
from ttwcore.minds._vetting import vet
from ttwcore.minds.decision import as_reply, as_terse_reply, build
from ttwcore.scenarios import load_scenario, scenario_from
from ttwlab import patrons
from ttwlab._talkers import Talker, only, suited
from ttwlab.story import QuickStory


async def test_a_story_on_instinct_is_told_by_its_events_and_repeats_nothing():
    shown = await lines.play(1, None, 0, 1)
    verdicts = [lines.judged(one) for one in shown]
    assert sum(about for about, _ in verdicts) >= 0.6 * len(shown) > 70
    assert not any(false for _, false in verdicts)
    said = [one.line for one in shown]
    assert max(map(said.count, said)) <= 2


def test_a_cast_with_no_voices_of_its_own_speaks_of_its_own_events():
    cast = {"title": "Gull", "temper": "loud", "harvest": 4, "forgives_every": 2, "makes": "honey"}
    cast["traits"] = dict.fromkeys(("trust", "greed", "loyalty", "chatter", "spite"), 50)
    content = {"extends": "wood", "creatures": dict.fromkeys(("gull", "old-tom", "crab"), cast)}
    story = QuickStory.of(scenario_from(content), 1, 12).play(Talker(patrons.careful, only("ask")))
    said = [event.say for event in story.told("decision") if event.say]
    assert len(said) > 25 and max(map(said.count, said)) <= 2
    assert any("Old-Tom" in line for line in said) and len(list(story.told("talk"))) > 25


def test_a_patron_who_never_talks_plays_the_story_that_it_would_without_talk():
    content = json.loads(load_scenario("wood").text)
    del content["talk"]
    one, other = (
        QuickStory.of(scenario, 4, 12).play(patrons.careful).view()
        for scenario in (load_scenario("wood"), scenario_from(content))
    )
    assert (one.accounts, one.prices) == (other.accounts, other.prices) and other.talk is None


def test_talk_that_suits_earns_goodwill():
    story = QuickStory.begin(1).play(Talker(patrons.careful, suited))
    assert sum(event.amount for event in story.told("goodwill")) > 50


class Saying:
    name = "sayer"

    def __init__(self, view, line, prompt="full"):
        self.profile = Profile(prompt=prompt)
        put = narrowed(view, self.profile)
        reply = (as_reply if prompt == "full" else as_terse_reply)(put, build(put, {}, line))
        self.text = json.dumps(reply)

    async def complete(self, question, timeout_s):
        return Completion(text=self.text)


@pytest.fixture(scope="module")
def betrayed():
    wood = Wood.scheming()
    wood.turn(fenn={"social": "none"})
    wood.move("broker", targets=("fenn", "oona"))
    wood.turn(fenn={"pact": "accept"}, oona={"pact": "accept"})
    wood.turn(fenn={"social": "betray:oona"})
    return wood.open_turn()["oona"]


@pytest.mark.parametrize(
    ("line", "outcome", "is_shown"),
    [
        ("That fox betrayed me, and Fenn will be sorry.", "valid", True),
        ("I betrayed Fenn, and I am glad.", "repaired", False),
        ("what Oona says about it", "repaired", False),
        ("Nothing worth stealing today.", "repaired", False),
        ("I must stockpile more, as is my aim.", "repaired", False),
        ("The wood is busy today.", "valid", False),
        ("", "valid", False),
    ],
)
async def test_an_authored_line_stands_in_for_a_bad_one_and_is_labelled(
    betrayed, line, outcome, is_shown
):
    trace = await mind.by_model(betrayed, "e", Saying(betrayed, line), 1e12)
    assert (trace.outcome, trace.stood_in) == (outcome, not is_shown)
    assert bool(trace.reason) == (outcome == "repaired")
    assert trace.parsed["say"] == line if is_shown else trace.parsed["say"].endswith((".", "?"))
    assert (trace.parsed["say"] == line) == is_shown and trace.parsed["buy"] == "none"


@pytest.mark.parametrize(
    ("line", "is_shown"),
    [
        ("Fenn sold a piece of furniture. I am not surprised.", True),
        ("Well, well. Fenn sold a piece of furniture! What a shock.", True),
        ("Pip sold a piece of furniture.", False),
        ("Nobody says Fenn sold a piece of furniture.", False),
        ("Fenn sold a piece of furniture. Pip cheated me.", False),
        ("Fenn cleared 70 on honey.", True),
        ("Fenn cleared 71 on honey.", False),
    ],
)
async def test_a_clue_or_a_killing_is_news_if_it_is_told_rightly(betrayed, line, is_shown):
    seen = (
        Happening(kind="clue", turn=3, who="fenn", text="sold a piece of furniture"),
        Happening(kind="killing", turn=3, who="fenn", good="honey", amount=70),
    )
    view = betrayed.model_copy(update={"lately": Lately(happenings=seen, said="")})
    trace = await mind.by_model(view, "e", Saying(view, line), 1e12)
    assert trace.stood_in != is_shown


@pytest.mark.parametrize("answer", ["accept", "refuse"])
def test_one_who_has_an_ally_may_say_no_to_another_pact_if_it_means_no(betrayed, answer):
    pact = Offer(topic="pact", answers=("accept", "refuse"), partner="pip")
    quiet = Lately(happenings=(), said="")
    view = betrayed.model_copy(update={"offers": (pact,), "ally": "mossback", "lately": quiet})
    decision = build(view, {"pact": answer}, "I will have no pact today.")
    question = mind.market_prompt().question(view, Profile(prompt="brief"))
    assert vet(view, decision, question, {}, is_tuned=True).is_shown == (answer == "refuse")


def test_a_tuned_mind_that_is_told_of_nothing_does_not_speak_for_itself(betrayed):
    view = betrayed.model_copy(update={"offers": (), "lately": Lately(happenings=(), said="")})
    decision = build(view, {}, "I will hoard berries for you.")
    question = mind.market_prompt().question(view, Profile(prompt="brief"))
    assert not vet(view, decision, question, {}, is_tuned=True).is_shown


async def test_a_tuned_trader_is_told_no_events_so_its_line_is_not_used(betrayed):
    trace = await mind.by_model(betrayed, "e", Saying(betrayed, "Nice day.", "terse"), 1e12)
    assert (trace.outcome, trace.stood_in) == ("valid", True)


async def test_an_echo_is_not_valid_under_the_first_rules_either():
    view = Wood.calm().open_turn()["oona"]
    trace = await mind.by_model(view, "e", Saying(view, "what Oona says about it"), 1e12)
    assert trace.outcome == "repaired" and trace.parsed["say"] != "what Oona says about it"
