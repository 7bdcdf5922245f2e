"""Any scenario that passes its checks can be played."""

import contextlib
from functools import reduce
from random import Random
from typing import get_args

import orjson
import pytest
from pydantic import ValidationError

from testbed.scenarios import OF_THE_WOOD, SALT_ROAD, creature, harbour
from ttwcore.contracts.base import BadInput, Refusal
from ttwcore.contracts.chat import Profile
from ttwcore.contracts.moves import AnyMove
from ttwcore.contracts.narration import Scene
from ttwcore.engines.mind import market_prompt
from ttwcore.minds.narrator import OffScript, retell
from ttwcore.minds.repair import read_object
from ttwcore.run.step import quote
from ttwcore.run.views import desks
from ttwcore.scenarios import load_scenario, scenario_from, shipped_scenario, wood_rules
from ttwcore.wood.moves import MOVES
from ttwcore.wording import words_for
from ttwcore.wording.ticker import by_ticker
from ttwlab import patrons
from ttwlab.policies import at_random
from ttwlab.story import Story, by_instinct

WOOD = orjson.loads(shipped_scenario("wood").text)


def numbers_in(tree, *place):
    for name, value in tree.items():
        if isinstance(value, dict) and (not place or place == ("intrigue",)):
            yield from numbers_in(value, *place, name)
        elif place and isinstance(value, int):
            yield *place, name


NUMBERS = list(numbers_in(WOOD))


@pytest.mark.parametrize("source", ["starter", "example"])
def test_another_cast_plays_to_its_ending_with_no_word_of_the_woods(source):
    scenario = scenario_from(harbour()) if source == "starter" else load_scenario(SALT_ROAD)
    story, shown = Story.of(scenario, 3), []
    while not story.state.finished:
        seen, views = len(story.events), story.open_turn(patrons.reckless)
        shown += [market_prompt().question(view, Profile()) for view in views.values()]
        story.close_turn({name: by_instinct(view) for name, view in views.items()})
        public = tuple(event.flat() for event in story.events[seen:] if event.public)
        shown += [by_ticker(Scene(turn=story.view().turn, events=public)), *desks(story.state)]
    shown += [story.view(), *map(words_for, story.events)]
    assert not OF_THE_WOOD.search("".join(one.model_dump_json() for one in shown))
    lines = [event.say for event in story.told("decision")]
    assert lines.count("") < len(lines) / 5, "it is silent only when it would repeat itself"
    fuel = scenario.rules.fuels[0]
    assert f"three kinds of food and {fuel} every night" in shown[0].messages[0].content


def test_a_move_on_a_name_that_the_scenario_lacks_lists_its_own():
    story = Story.of(scenario_from(harbour()), 1)
    with pytest.raises(BadInput, match="target: 'pip' is unknown; use one of gull, clinker"):
        story.queue(patrons.move("whisper", target="Pip", truth=True))
    with pytest.raises(BadInput, match="good: 'honey' is unknown; use one of coal"):
        story.queue(patrons.move("short", good="honey", qty=1))


def test_the_narrator_may_not_bring_in_one_of_this_cast_who_is_not_in_the_news():
    subjects = scenario_from(harbour()).rules.subjects
    plain = by_ticker(Scene(turn=1, events=({"type": "slander", "creature": "gull"},)))
    assert plain.headline.count("Gull") == 1

    def told(headline):
        return retell(plain, read_object(f'{{"headline": "{headline}"}}'), subjects).headline

    assert told("The lookout turns on the Patron") == "The lookout turns on the Patron"
    for stray in ("Gull and the crab turn on the Patron", "Gull blames the Patron for biscuits"):
        with pytest.raises(OffScript, match="named a creature, good or number"):
            told(stray)


def test_every_move_has_a_rule_and_a_desk_whose_controls_are_its_fields():
    story = Story.begin(1)
    assert MOVES.keys() == {move.model_fields["kind"].default for move in get_args(AnyMove)}
    assert [desk.draft.kind for desk in desks(story.state)] == [*MOVES]
    for desk in desks(story.state):
        fields = type(desk.draft).model_fields.keys() - {"kind"}
        assert {control.field for control in desk.controls} == fields
        assert not desk.listed or quote(story.state, desk.draft).label == desk.draft.label()


def extreme_scenario(random):
    """Any shape of market, with numbers at the ends of what the checks allow."""
    goods = {
        f"good{n}": {
            "price": random.choice([1, 20, 20, 10_000]),
            "rot": random.choice([0, 8, 100]),
            "food": random.random() < 0.7,
        }
        for n in range(random.randint(2, 7))
    }
    cast = {f"c{n}": creature(random.choice([*goods])) for n in range(random.randint(3, 6))}
    glut = harbour()["legends"]["glut"]
    legends = {
        f"l{n}": glut | {"good": random.choice([*goods]), "move": random.choice([-99, 40, 1000])}
        for n in range(random.randint(1, 3))
    }
    content = {"extends": "wood", "goods": goods, "creatures": cast, "legends": legends}
    content["legend_every"] = random.randint(1, 4)
    for *place, field in random.sample(NUMBERS, 30):
        value, section = random.choice([0, 1, 100, 1_000_000]), reduce(getattr, place, wood_rules())
        with contextlib.suppress(ValidationError):
            section.model_validate(section.model_dump() | {field: value})
            reduce(lambda tree, name: tree.setdefault(name, {}), place, content)[field] = value
    content.setdefault("corner", {})["min_amount"] = 1
    return scenario_from(content)


@pytest.mark.parametrize("seed", range(25))
def test_any_sound_scenario_plays_to_an_ending_and_keeps_every_pebble(seed):
    story = Story.of(extreme_scenario(Random(seed)), seed, turns=12)
    pebbles = sum(story.view().accounts.values())
    while not story.state.finished:
        for desk in desks(story.state):
            with contextlib.suppress(Refusal):
                quote(story.state, desk.draft)
        story.play_turn(patrons.at_random, at_random if seed % 2 else by_instinct)
        assert sum(story.view().accounts.values()) == pebbles
