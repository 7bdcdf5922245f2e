import asyncio

import pytest

from ttw_wiki_sync.backlog import Backlog, backoff_s


async def test_many_changes_become_one_write():
    backlog = Backlog()
    for _ in range(100):
        backlog.add("a", 0.01, 1)
    assert await backlog.take() == "a"
    backlog.done("a")
    assert backlog.runs() == []


async def test_a_run_that_never_falls_quiet_is_still_written():
    backlog = Backlog()
    backlog.add("a", 3600, 0.01)
    backlog.add("a", 3600, 3600)
    assert await asyncio.wait_for(backlog.take(), 30) == "a"


async def test_a_failing_run_backs_off_and_holds_up_no_other():
    backlog = Backlog()
    delays = [backlog.failed("a") for _ in range(8)]
    assert delays == [1, 2, 4, 8, 16, 32, 60, 60]
    backlog.add("a")
    backlog.add("b")
    assert await backlog.take() == "b"
    with pytest.raises(TimeoutError):
        await asyncio.wait_for(backlog.take(), 0.05)
    assert backoff_s(10_000) == 60
