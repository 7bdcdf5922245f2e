import shutil

import pytest
from filelock import FileLock

from testbed.stack import Stack, alive, wait_for
from ttwcli.stack import fetch
from ttwcli.stack.child import StackFault
from ttwcli.stack.programs import REDIS


@pytest.fixture
def bare_machine(tmp_path, monkeypatch):
    monkeypatch.setenv("TTW_CACHE_DIR", str(tmp_path / "cache"))
    monkeypatch.setenv("PATH", str(tmp_path))


def test_path_comes_before_the_cache_and_half_a_download_counts_for_nothing(tmp_path, monkeypatch):
    true = shutil.which("true")
    monkeypatch.setenv("TTW_CACHE_DIR", str(tmp_path / "cache"))
    monkeypatch.setenv("PATH", str(tmp_path))
    (REDIS.prefix / "bin").mkdir(parents=True)
    cached = shutil.copy(true, REDIS.prefix / "bin" / "redis-server")
    assert REDIS.find() is None
    REDIS.complete_mark.touch()
    assert REDIS.find() == cached
    on_path = shutil.copy(true, tmp_path / "redis-server")
    assert REDIS.find() == on_path


@pytest.mark.parametrize(
    ("platform", "command"),
    [("linux", "conda install -c conda-forge redis-server"), ("darwin", "brew install redis")],
)
def test_a_failed_download_names_the_install_command(bare_machine, monkeypatch, platform, command):
    def offline(program):
        raise OSError("no route")

    monkeypatch.setattr(fetch, "from_conda_forge", offline)
    monkeypatch.setattr("sys.platform", platform)
    with pytest.raises(StackFault, match=f"(?s)conda-forge: no route.*`{command}`.*TTW_REDIS_URL"):
        fetch.fetch(REDIS)
    assert REDIS.find() is None


def test_ctrl_c_while_a_server_is_fetched_leaves_nothing(bare_machine, tmp_path):
    # The download waits for this lock, as it would for another stack's.
    (tmp_path / "cache" / "servers").mkdir(parents=True)
    with FileLock(tmp_path / "cache" / "servers" / "nats-server.lock"):
        stack = Stack(tmp_path / "data").launch()
        try:
            wait_for(lambda: len(stack.family()) == 3, "the reaper and the download")
            family = stack.family()
        finally:
            status = stack.stop()
    assert (status, list(filter(alive, family))) == (0, [])
