import json

import pytest

from testbed.stack import ttw
from ttwcli.council import pricing
from ttwcore.contracts.base import BadInput
from ttwcore.engines.council import Council, Engine, Hosting, load_council

TIMING = pricing.StoryTiming(turns=10, turn_s=20, cold_start_s=70)
PRICES = pricing.Prices(gpus={"l4": 0.001}, core=0.0001, memory_gib=0.00005)


def engine(sleeps_after_s=100, **hosting):
    return Engine(model="m", sleeps_after_s=sleeps_after_s, hosted=Hosting(**hosting))


def test_a_story_pays_for_the_cold_start_the_turns_and_the_idle_wait_of_seated_engines():
    engines = {"a": engine(gpu="L4", max_containers=3), "spare": engine(None, gpu="L4")}
    total = pricing.estimate(Council(engines=engines), PRICES, TIMING)
    rate = 0.001 + 2 * 0.0001 + 16 * 0.00005
    assert total.warm_hour == pytest.approx(2 * 3600 * rate)
    assert total.capped_hour == pytest.approx(4 * 3600 * rate)
    assert total.story == pytest.approx((70 + 200 + 130) * rate)
    assert "spare has no sleeps_after_s, so it is billed around the clock" in pricing.as_text(total)


def test_prices_come_from_a_file_as_an_editor_saves_it(tmp_path):
    text = "GPUs:\r\n\r\n  l4: 0.001\r\ncore: 0\r\nmemory_gib: 0\r\n"
    (file := tmp_path / "prices.yaml").write_bytes(text.encode("utf-8-sig"))
    done = ttw("cost", "--council", "full", "--prices", file, "--json")
    assert json.loads(done.stdout)["warm_hour"] == pytest.approx(4 * 3.6)
    assert json.loads(done.stdout)["sitting"]["turns"] == 30


def test_a_gpu_with_no_price_is_named():
    with pytest.raises(BadInput, match=r"engines\.a\.hosted\.gpu: B200 has no price"):
        pricing.estimate(Council(engines={"a": engine(gpu="B200")}), PRICES, TIMING)


def test_an_engine_that_is_not_hosted_is_listed_and_not_called_free():
    total = pricing.estimate(load_council("local"), pricing.load_prices(None), TIMING)
    assert pricing.as_text(total).startswith("Not priced")
