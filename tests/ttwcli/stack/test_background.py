import psutil
import pytest

from testbed.stack import alive
from ttwcli.stack.background import running_stack
from ttwcli.stack.services import SERVICES
from ttwcli.stack.stackfile import NoStack, read_stack
from ttwcore.contracts.base import BadInput

pytestmark = pytest.mark.stack


def test_a_stack_is_started_once_shared_and_stopped_after_a_failure(tmp_path):
    others = [name for name in SERVICES if name != "console"]
    with pytest.raises(KeyError), running_stack(tmp_path, "instinct", without=others) as first:
        processes = [psutil.Process(process.pid) for process in first.processes]
        with running_stack(tmp_path) as second:
            assert (second.pid, second.console) == (first.pid, None)
        assert [alive(process) for process in processes] == [True, True]
        raise KeyError
    assert not any(map(alive, processes))
    with pytest.raises(NoStack):
        read_stack(tmp_path)


def test_a_bad_council_reaches_the_caller(tmp_path):
    with pytest.raises(BadInput, match="nobody"), running_stack(tmp_path / "data", "nobody"):
        pass
    assert list(tmp_path.iterdir()) == []
