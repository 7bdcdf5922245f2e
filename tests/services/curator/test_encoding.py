import threading
import time

import pytest

from testbed.board_api import BoardClient
from testbed.memory import fake_mesh
from testbed.stack import wait_for
from ttw_curator import encoding
from ttwcore._hearing.embedding import SentenceEncoder


def offline():
    raise OSError("no network")


@pytest.mark.parametrize(
    ("listener", "is_offline", "ranked_by"),
    [(None, False, "meaning"), (None, True, "words"), ("instinct", False, "words")],
)
def test_a_council_with_a_model_curates_by_meaning_or_says_why_not(
    tmp_path, monkeypatch, listener, is_offline, ranked_by
):
    if is_offline:
        monkeypatch.setattr(SentenceEncoder, "load", offline)
    cast = {"rif": "instinct"}
    with fake_mesh(tmp_path, listener=listener, curator="instinct", cast=cast) as mesh:
        run = BoardClient(mesh)
        run.work("hex_1", "rif")
        run.work("hex_2", "rif", "proceed_with_default", "React")
        wait_for(lambda: run.view()["routed_context"].get("hex_3"), "the curation", 120)
        (row,) = [row for row in run.traces() if row["role"] == "curator"]
        notes = run.work("hex_3", "rif", "proceed_with_default")["notes"]
    assert row["parsed"]["ranked_by"] == ranked_by
    assert any("ranked by words alone" in note for note in notes) == is_offline


async def test_a_job_does_not_wait_past_its_deadline_and_a_failed_load_is_tried_again(monkeypatch):
    fetched, results = threading.Event(), iter([offline, lambda: 7])
    supply = encoding.EncoderSupply(lambda: fetched.wait(60) and next(results)())
    assert "still being fetched" in (await supply.by(time.time()))[1][0]
    fetched.set()
    assert "could not be fetched" in (await supply.by(time.time() + 120))[1][0]
    monkeypatch.setattr(encoding, "RETRY_S", -1)
    assert await supply.by(time.time() + 120) == (7, [])
