"""The short form of bench/failover.py."""

import pytest

from bench import failover


@pytest.mark.stack
def test_killing_both_leaders_loses_no_acknowledged_turn_though_the_replicas_lag(tmp_path):
    flags = "--stories=4 --turns=6 --orchestrators=1 --ack-wait-s=1 --down-after-ms=1500 --lag-s=.3"
    result = failover.run(tmp_path, failover.parse(flags.split()))
    assert result["broken"] == []
    assert result["turns_before"] < result["turns"] and result["stories"] == 4
    assert not set(result["killed"]) & set(result["leaders_after"])
