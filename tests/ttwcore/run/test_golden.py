"""Pins the released rules. The inputs are recorded, so no script or mind has a part in it."""

import hashlib

import orjson
import pytest

from tests.fixtures.golden import ALL, replayed
from ttwcore.scenarios import CLASSIC, shipped_scenario


def test_wood_classic_is_frozen():
    frozen = "2bab84b69b607ef5d4f1cd696831da84006910f8f593cde1ed575ab6d02af23a"
    assert shipped_scenario(CLASSIC).hash == frozen


@pytest.mark.parametrize("number", range(len(ALL)))
def test_a_releases_inputs_give_its_digest_and_events(number):
    state, events = replayed(number)
    flat = orjson.dumps([event.flat() for event in events], option=orjson.OPT_SORT_KEYS)
    assert state.finished and state.digest == ALL[number]["digest"]
    assert hashlib.sha256(flat).hexdigest() == ALL[number]["events"]
