import json
import signal
from types import SimpleNamespace

import pytest

from ttwcli.stack import outage_alarm
from ttwcli.stack.child import StackFault
from ttwcli.stack.outage_alarm import OutageAlarm
from ttwcli.stack.probes import ReadyReport
from ttwcore.mesh._outages import Cause


def test_an_outage_is_announced_once_it_lasts_and_so_is_its_end():
    alarm, well, down = OutageAlarm("", None, None), ReadyReport(True), Cause.STORE_DOWN.value
    reports = [ReadyReport(False, down), well, *[ReadyReport(False, down)] * 3, well, well, well]
    lines = [alarm.news(report) for report in reports]
    warning, end = f"Warning: the mesh cannot play: {down}.", "The mesh is well again."
    assert lines == [None, None, None, warning, None, None, end, None]


def test_a_start_fails_with_a_cause_that_waiting_will_not_mend(canned, monkeypatch):
    monkeypatch.setattr(outage_alarm, "START_PATIENCE_S", -1)
    alarm, canned.status = OutageAlarm(canned.url, None, None), 503
    canned.body = json.dumps({"detail": Cause.BUS_DOWN.value}).encode()
    assert not alarm.is_ready()
    canned.body = json.dumps({"detail": Cause.BUS_DISK.value}).encode()
    with pytest.raises(StackFault, match="cannot play: JetStream has too little disk"):
        alarm.is_ready()


def test_a_nats_that_stays_silent_is_killed_and_one_that_was_only_slow_is_not(
    tmp_path, monkeypatch
):
    monkeypatch.setattr(outage_alarm, "LOW_DISK_BYTES", 0)
    signals = []
    nats = SimpleNamespace(name="nats", process=SimpleNamespace(send_signal=signals.append))
    alarm = OutageAlarm("", SimpleNamespace(root=tmp_path), SimpleNamespace(children=[nats]))
    silent = ReadyReport(False, Cause.BUS_SILENT.value)

    def hear(*reports):
        for report in reports:
            alarm.news(report)
            alarm._restart_nats()

    hear(*[silent] * 3, ReadyReport(True), *[silent] * 3)
    assert signals == []
    hear(*[silent] * 6)
    assert signals == [signal.SIGKILL]
