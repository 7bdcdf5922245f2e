import json
import subprocess

import psutil
import pytest

from testbed.stack import alive, wait_for
from ttwcli.stack import child as child_module
from ttwcli.stack import orphans
from ttwcli.stack import supervisor as supervisor_module
from ttwcli.stack.child import Child, Command, StackFault
from ttwcli.stack.folders import DataDir
from ttwcli.stack.supervisor import Supervisor


def shell(script: str, name: str = "thing", is_server: bool = False) -> Command:
    return Command(name, ["/bin/sh", "-c", script], {"PATH": "/usr/bin:/bin"}, is_server=is_server)


def test_quick_failures_wait_longer_each_time_up_to_a_limit(tmp_path):
    child = Child(shell("true"), tmp_path)
    child.start()
    child.process.wait()
    assert [child.back_off() for _ in range(9)] == [0.25, 0.5, 1, 2, 4, 8, 16, 30, 30]


def test_a_process_that_dies_as_it_starts_ends_the_start_with_its_words(tmp_path):
    command = shell("echo TTW_PORT: is no number; exit 78")
    with Supervisor(DataDir(tmp_path)) as supervisor, pytest.raises(StackFault) as caught:
        supervisor.start_ready([command], {"thing": lambda: False})
    assert "thing refused its settings as it started:\n  TTW_PORT: is no" in str(caught.value)


def test_a_process_that_ignores_sigterm_is_killed_with_its_offspring(tmp_path, monkeypatch):
    monkeypatch.setattr(supervisor_module, "DRAIN_S", 0.1)
    monkeypatch.setattr(supervisor_module, "LAST_CHANCE_S", 0.1)
    with Supervisor(DataDir(tmp_path)) as supervisor:
        parent = psutil.Process(
            supervisor.start(shell("trap '' TERM; sleep 60 & wait")).process.pid
        )
        (offspring,) = wait_for(parent.children, "the offspring")
    assert not alive(parent)
    wait_for(lambda: not alive(offspring), "the offspring to end", 10)


def test_services_drain_before_servers_stop(tmp_path):
    order = tmp_path / "order"
    script = "trap 'sleep {}; echo {} >> {}; exit' TERM; sleep 60 & echo up; wait"
    with Supervisor(DataDir(tmp_path)) as supervisor:
        for child in (
            supervisor.start(shell(script.format(0, "server", order), "server", is_server=True)),
            supervisor.start(shell(script.format(0.2, "service", order), "service")),
        ):
            wait_for(child.last_words, "the trap to be set")
    assert order.read_text().split() == ["service", "server"]


def test_a_log_stays_bounded_and_keeps_the_newest_lines(tmp_path, monkeypatch):
    monkeypatch.setattr(child_module, "MAX_LOG_BYTES", 1000)
    with Supervisor(DataDir(tmp_path)) as supervisor:
        child = supervisor.start(shell("seq 5000; exec sleep 60"))
        wait_for(lambda: child.last_words().endswith("5000"), "the output")
        supervisor.tick()
    older = (tmp_path / "logs" / "thing.log.1").read_text()
    assert (child.log.stat().st_size, len(older), older[-5:]) == (0, 1000, "5000\n")


def test_a_stranger_with_a_recorded_id_is_spared(tmp_path):
    record = tmp_path / "children.json"
    with subprocess.Popen(["sleep", "60"], start_new_session=True) as process:
        record.write_text(json.dumps({process.pid: psutil.Process(process.pid).create_time() - 60}))
        assert (orphans.end_orphans(record), process.poll()) == (0, None)
        orphans.record(record, [process.pid])
        assert (orphans.end_orphans(record), process.wait()) == (1, -9)
