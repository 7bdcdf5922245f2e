"""The arena's statistics, and its ranking of policies whose order is known."""

import random

import pytest

from ttwlab import rank
from ttwlab._arena.pairing import _t, matchup
from ttwlab._play.baselines import noisy


@pytest.mark.parametrize(
    ("freedom", "quantile"), [(1, 12.706), (11, 2.201), (30, 2.042), (120, 1.98)]
)
def test_the_quantiles_are_students(freedom, quantile):
    assert _t(freedom) == pytest.approx(quantile, abs=0.003)


@pytest.mark.parametrize("stories", [2, 5, 60])
def test_equals_are_called_different_one_time_in_twenty(stories):
    draws = random.Random(stories)
    samples = ([round(draws.gauss(0, 100)) for _ in range(stories)] for _ in range(1000))
    assert 30 < sum(matchup("a", "b", one).distinct for one in samples) < 70


def test_the_stories_that_it_asks_for_show_such_a_lead_four_times_in_five():
    close, draws = matchup("a", "b", [-130, 70] * 5), random.Random(1)
    assert (close.ahead, close.distinct) == ("b", False) and "more stories" in str(close)
    stories = 10 + close.more_stories
    samples = ([round(draws.gauss(30, 105)) for _ in range(stories)] for _ in range(400))
    assert 0.72 < sum(matchup("a", "b", one).distinct for one in samples) / 400 < 0.88


def test_a_worse_policy_is_found_and_a_copy_is_not():
    report = rank({"idle": "passive", "copy": noisy(0)}, stories=10)
    assert [row.name for row in report.rows] == ["copy", "instinct", "idle"]
    found = {(one.ahead, one.behind): one.distinct for one in report.matchups}
    assert found["instinct", "idle"] and not found["copy", "instinct"]
    assert len({one.seat for one in report.stories}) == 5
    assert "copy and instinct cannot be told apart" in str(report)
