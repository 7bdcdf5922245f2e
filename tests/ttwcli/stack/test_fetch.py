import hashlib
import os
import shutil

import pytest
from filelock import FileLock

from testbed.outside import release_archive
from testbed.stack import Stack, alive, wait_for
from ttwcli.stack import fetch
from ttwcli.stack.child import StackFault
from ttwcli.stack.programs import NATS, REDIS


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


@pytest.fixture
def mirror(bare_machine, canned, monkeypatch):
    """A local server with a release archive, on a machine with no apt-get and no conda-forge."""

    def offline(program):
        raise OSError("no such package")

    canned.status, canned.body = 200, release_archive(b"the server")
    monkeypatch.setattr(fetch, "from_conda_forge", offline)
    monkeypatch.setenv("TTW_NATS_ARCHIVE", f"{canned.url}/nats.tar.gz")
    return canned


def test_nats_comes_from_a_release_archive_that_has_its_checksum(mirror, monkeypatch):
    checksum = hashlib.sha256(mirror.body).hexdigest()
    monkeypatch.setenv("TTW_NATS_ARCHIVE", f"{mirror.url}/nats.tar.gz#sha256={checksum}")
    fetch.fetch(NATS)
    assert NATS.find().read_bytes() == b"the server" and os.access(NATS.find(), os.X_OK)
    assert [path.name for path in NATS.prefix.rglob("[!.]*")] == ["bin", "nats-server"]


@pytest.mark.parametrize(("status", "cause"), [(200, "is pinned"), (404, "answered 404")])
def test_a_wrong_archive_is_refused_and_what_failed_is_not_advised(
    mirror, monkeypatch, status, cause
):
    mirror.status = status
    monkeypatch.setattr("sys.platform", "linux")
    with pytest.raises(StackFault, match=f"(?s){cause}.*nats-server/releases on PATH") as fault:
        fetch.fetch(NATS)
    assert NATS.find() is None and "conda install" not in str(fault.value)


def test_debians_package_is_the_fallback(mirror, monkeypatch, tmp_path):
    tried = []
    for name in ("apt-get", "dpkg"):
        (tmp_path / name).touch(0o755)
    monkeypatch.setattr(fetch, "from_debian", lambda program: tried.append(program.prefix.mkdir()))
    fetch.fetch(NATS)
    assert mirror.asked.is_set() and tried


@pytest.mark.parametrize(
    ("system", "machine", "name"),
    [
        ("linux", "x86_64", "linux-amd64"),
        ("linux", "aarch64", "linux-arm64"),
        ("darwin", "x86_64", "darwin-amd64"),
        ("darwin", "arm64", "darwin-arm64"),
    ],
)
def test_each_system_has_its_own_pinned_archive(monkeypatch, system, machine, name):
    monkeypatch.setattr("sys.platform", system)
    monkeypatch.setattr("platform.machine", lambda: machine)
    url, checksum = NATS.archive.source()
    assert url.endswith(f"-{name}.tar.gz") and len(bytes.fromhex(checksum)) == 32
