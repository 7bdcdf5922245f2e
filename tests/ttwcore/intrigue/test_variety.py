"""Twists, difficulties and objectives."""

import pytest

from ttwcore.contracts.base import BadInput
from ttwcore.scenarios import WOOD, scenario_from, shipped_scenario, wood_rules
from ttwlab.story import Story


def test_the_seed_deals_a_twist_and_the_objectives():
    terms = [Story.begin(seed).state.setup.terms for seed in range(30)]
    assert {one.twist for one in terms} == wood_rules().twists.keys()
    assert len({tuple(c.objective for c in one.rules.story.chapters) for one in terms}) > 20
    assert all(one.rules.intrigue != wood_rules().intrigue for one in terms)
    story = Story.begin(0)
    assert next(story.told("twist")).title == story.view().twist.title


def test_a_difficulty_changes_the_rules():
    stories = [
        Story.of(shipped_scenario(WOOD), 1, difficulty=one) for one in ("easy", None, "hard")
    ]
    assert [story.view().difficulty.key for story in stories] == ["easy", "normal", "hard"]
    assert [story.state.setup.terms.rules.heron.convict_from for story in stories] == [56, 46, 38]


def test_an_adjustment_stays_within_its_fields_bounds():
    adds = {"heron.cooling": -99, "short.fee": 999}
    own = {"extends": "wood", "difficulties": {"odd": {"title": "Odd", "text": "O.", "adds": adds}}}
    rules = Story.of(scenario_from(own), 1, difficulty="odd").state.setup.terms.rules
    assert (rules.heron.cooling, rules.short.fee) == (0, 100)


@pytest.mark.parametrize("path", ["heron.coolness", "heron", "goods.honey.price", "explain"])
def test_an_adjustment_of_no_number_is_refused(path):
    twists = {"odd": {"title": "Odd", "text": "Odd.", "adds": {path: 1}}}
    with pytest.raises(BadInput, match="is no number that can be changed"):
        scenario_from({"extends": "wood", "twists": twists})
