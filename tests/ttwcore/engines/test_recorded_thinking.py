"""What SmolLM3-3B really replied through Ollama, as bench/record_thinking.py recorded it.

All five first replies were cut off in thought. Only Oona's second reply had ended when the
recording was stopped.
"""

import json
import time

from testbed.dialects import cap_of
from testbed.servers import ROOT
from ttwcore.contracts.creature import CreatureView
from ttwcore.engines import mind

DECISIONS = json.loads((ROOT / "tests/fixtures/thinking/smollm3-3b.json").read_bytes())["decisions"]


async def play_back(decision, fake, client):
    """A request gets the longest recorded reply that its cap has room for."""

    def behave(body):
        fitting = [one for one in decision["replies"] if one["cap"] <= cap_of(body)]
        return 200, fitting[-1]["reply"]

    fake.behave, view = behave, CreatureView.model_validate(decision["view"])
    return await mind.by_model(view, "engine", client, time.time() + 60)


async def test_a_real_thinking_model_gets_room_once_and_then_decides(fake, connect):
    (oona,) = (decision for decision in DECISIONS if decision["view"]["name"] == "oona")
    client = connect(fake)
    traces = [await play_back(oona, fake, client) for _ in range(2)]
    assert [(trace.outcome, trace.parsed["buy"]) for trace in traces] == [("valid", "firewood")] * 2
    assert list(map(cap_of, fake.requests)) == [120, 1144, 1144]


async def test_its_thinking_that_was_cut_off_is_never_played(fake, connect):
    client = connect(fake, max_reasoning_tokens=0)
    traces = [await play_back(decision, fake, client) for decision in DECISIONS]
    assert [trace.outcome for trace in traces] == ["fallback"] * 5
    assert all("token cap of 120" in trace.reason for trace in traces)
