"""A damaged append-only file is named, and a mend keeps a copy and says what it cut."""

import contextlib
import shutil
from pathlib import Path

import pytest
import redis

from ttwcli.stack.append_only import find_damage
from ttwcli.stack.child import StackFault
from ttwcli.stack.credentials import Credentials
from ttwcli.stack.doctor import examine, mend_files
from ttwcli.stack.folders import DataDir
from ttwcli.stack.ports import Ports
from ttwcli.stack.servers import start_redis
from ttwcli.stack.supervisor import Supervisor
from ttwcore.contracts.base import Refusal

pytestmark = [pytest.mark.stack, pytest.mark.usefixtures("capped")]
RUNS = ["first", "second", "third"]
COMMIT = "redis.call('HSET', KEYS[1], 'version', 1); redis.call('RPUSH', 'order', ARGV[1])"


@contextlib.contextmanager
def running(folder):
    with Ports(folder.root / "ports.json") as ports, Supervisor(folder) as supervisor:
        url = start_redis(supervisor, folder, ports, Credentials())
        with redis.Redis.from_url(url, decode_responses=True) as client:
            yield client


@pytest.fixture(scope="module")
def sound(tmp_path_factory):
    with running(folder := DataDir(tmp_path_factory.mktemp("sound"))) as client:
        for run in RUNS:
            client.eval(COMMIT, 1, f"ttw:run:{run}:head", run)
    return folder


@pytest.fixture
def folder(sound, tmp_path):
    shutil.copytree(sound.root / "redis", tmp_path / "a folder" / "redis")
    return DataDir(tmp_path / "a folder")


def file_of(folder, kind="incr.aof") -> Path:
    (file,) = folder.root.glob(f"redis/*/*.{kind}")
    return file


def redis_finding(folder):
    return next(one for one in examine(folder.root, "instinct") if one.subject == "redis")


@pytest.mark.parametrize(
    ("spoil", "kept", "said"),
    [
        (lambda log: log + bytes(4096), 3, "the last 4,096 bytes"),
        (lambda log: log[:-30] + bytes(30), 2, "end in 30 zeros; they hold the latest changes to"),
        (lambda log: log.replace(b"$6\r\nsecond", b"?6\r\nsecond"), 1, "the runs second, third"),
    ],
    ids=["zeros after the end", "zeros over the end", "a fault in the middle"],
)
def test_a_start_and_the_doctor_name_the_damage_and_its_mend_works(folder, spoil, kept, said):
    file = file_of(folder)
    file.write_bytes(damaged := spoil(file.read_bytes()))
    with pytest.raises(StackFault, match=r"is damaged.*ttw doctor --mend"), running(folder):
        pass
    finding = redis_finding(folder)
    assert finding.verdict == "FAIL" and said in finding.text and file.read_bytes() == damaged

    mended = mend_files(folder.root).text
    (copy,) = folder.root.glob("redis-before-mend-*")
    assert said in mended and str(copy) in mended and (copy / file.name).read_bytes() == damaged
    assert redis_finding(folder).verdict == "ok"
    with running(folder) as client:
        assert client.lrange("order", 0, -1) == RUNS[:kept]


def test_a_write_that_was_cut_short_anywhere_is_no_damage(folder):
    whole = (file := file_of(folder)).read_bytes()
    for cut in range(0, 45, 3):
        file.write_bytes(whole[: len(whole) - cut])
        assert find_damage(folder) is None, cut


@pytest.mark.parametrize("kind", ["base.rdb", "manifest"])
def test_damage_that_no_cut_can_mend_is_left_as_it_is(folder, kind):
    file = file_of(folder, kind)
    file.write_bytes(damaged := file.read_bytes()[:-20] + bytes(20))
    assert "nothing that a cut would mend" in mend_files(folder.root).text
    assert "ttw restore" in redis_finding(folder).text and file.read_bytes() == damaged


def test_nothing_is_cut_while_a_stack_runs_or_if_the_copy_fails(folder, monkeypatch):
    def no_room(*_):
        raise OSError(28, "No space left on device")

    file = file_of(folder)
    file.write_bytes(damaged := file.read_bytes() + bytes(100))
    with folder.claim(), pytest.raises(Refusal, match="stop it first"):
        mend_files(folder.root)
    monkeypatch.setattr(shutil, "copy2", no_room)
    with pytest.raises(StackFault, match=r"No space left.*nothing was cut"):
        mend_files(folder.root)
    assert file.read_bytes() == damaged and not list(folder.root.glob("redis-before-mend-*"))
