"""The short form of bench/chaos: each kind of fault once."""

import pytest

from bench.chaos.harness import run_chaos
from testbed.fake_council import LIGHT


@pytest.mark.stack
def test_no_fault_loses_or_repeats_a_move_or_a_turn(tmp_path):
    report = run_chaos(tmp_path, 11, args=LIGHT)
    assert report.broken == []
    assert {"kill nats", "kill redis", "kill orchestrator", "repeat messages"} <= set(report.faults)
    done = report.acknowledged
    assert done["turns"] > 20 and done["moves"] > 5 and done["lines of talk"] > 5
    assert done["answers to approaches"] and report.thoughts and report.mid_call
