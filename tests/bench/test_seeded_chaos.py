"""The short form of bench/chaos/seeded."""

import pytest

from bench.chaos.seeded.harness import run_seed
from bench.chaos.seeded.planted import BUGS


def test_nothing_is_lost_or_doubled_under_seeded_faults():
    report = run_seed(1, 100)
    assert report.broken == []
    assert report.faults.total() == 100 and report.thoughts
    assert {"turns", "talk", "approaches", "think-ahead", "board work"} <= set(report.during)


def test_a_seed_takes_the_same_steps_again_and_another_seed_does_not():
    first, again, other = (run_seed(seed, 6).fingerprint for seed in (2, 2, 3))
    assert first == again != other


@pytest.mark.parametrize("bug", ["no-version-guard", "answer-apart"])
def test_a_bug_planted_in_the_commit_is_caught(bug):
    failures = (fault for seed in range(1, 20) for fault in run_seed(seed, 60, BUGS[bug]).broken)
    assert any("lost or doubled" in fault for fault in failures)
