"""The docs say that four regular expressions can pass for sensible."""

from bench import sensible_baseline
from ttwlab.evaluation.situations import FIRST_UNSEEN_SEED, played


def test_four_patterns_score_as_sensible_and_a_blind_reply_does_not(monkeypatch):
    views = list(played([FIRST_UNSEEN_SEED]))
    assert sensible_baseline.sensible(views).share > 0.95
    monkeypatch.setattr(sensible_baseline, "reply_to", lambda _: '{"buy": "none", "say": ""}')
    assert sensible_baseline.sensible(views).share < 0.2
