import pytest

from ttwcli.stack.engine_alarm import EngineAlarm
from ttwcore.engines.council import Council, Engine

COUNCIL = Council(engines={"own": Engine(model="m", url="http://127.0.0.1:1/v1")})
QUIET = {"state": "ready", "reason": None, "workers": 1, "answered": 0, "fallback_rate": 0}
BUSY = "the engine is overloaded (HTTP 429); cause: Slow down"


@pytest.mark.parametrize(
    ("report", "words"),
    [
        ({"state": "down", "reason": "the engine could not be reached"}, "check that the server"),
        ({"last_fault": "the engine rejected the request (HTTP 400); cause: No"}, "cause: No;"),
        ({"last_fault": "the engine's account is out of credit (HTTP 402)"}, "add credit"),
        ({"last_fault": BUSY, "fallback_rate": 1}, "Slow down"),
        ({"answered": 5, "fallback_rate": 1}, "replies cannot be used"),
    ],
)
def test_an_engine_whose_first_calls_all_fail_is_announced_once(report, words):
    alarm = EngineAlarm(COUNCIL)
    (line,) = alarm.warnings({"own": QUIET | report})
    assert "own is failing" in line and words in line
    assert alarm.warnings({"own": QUIET | report}) == []


@pytest.mark.parametrize(
    "report",
    [
        {},
        {"state": "waking"},
        {"state": "down", "workers": 0, "reason": "no worker is running for this engine"},
        {"last_fault": BUSY},
        {"last_fault": BUSY, "answered": 4, "fallback_rate": 0.2},
    ],
)
def test_an_idle_engine_and_a_passing_fault_raise_no_alarm(report):
    assert EngineAlarm(COUNCIL).warnings({"own": QUIET | report}) == []


def test_an_engine_that_has_worked_is_no_longer_watched():
    alarm = EngineAlarm(COUNCIL)
    alarm.warnings({"own": QUIET | {"answered": 10}})
    assert not alarm.unproven
