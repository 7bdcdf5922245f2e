import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from testbed.replies import GOOD, REPLIES
from testbed.wood import Wood
from ttwcore.minds.decision import as_reply, read_decision, schema
from ttwlab import patrons
from ttwlab.story import Story, by_instinct


@pytest.fixture(scope="module")
def view():
    return Wood.calm().open_turn()["pip"]


@pytest.mark.parametrize("kind", REPLIES)
def test_every_known_kind_of_reply_is_read_repaired_or_given_up(view, kind):
    content, _, expected = REPLIES[kind]
    read = read_decision(view, content or "")
    assert (read[1] if read else "fallback") == expected
    if read:
        assert read[0].is_legal(view) and read[0].say != "A draft."


def test_a_tag_inside_a_string_is_kept_even_in_a_fence(view):
    text = "```\n" + GOOD.replace("Good morning.", "I </think> so.") + "\n```"
    assert read_decision(view, text)[0].say == "I </think> so."


def test_an_illegal_choice_is_dropped_and_the_rest_is_kept(view):
    decision, outcome = read_decision(view, '{"BUY": "acorns", "sell": " Acorns ", "say": "Hi"}')
    assert (decision.buy, decision.sell, outcome) == ("none", "acorns", "repaired")


def test_a_line_is_one_short_line_with_no_control_characters(view):
    reply = json.dumps({"buy": "none", "say": "\x1b[2Jred\n\u202ealert " + "word " * 99})
    say = read_decision(view, reply)[0].say
    assert say.isprintable() and len(say) <= 100 and say.endswith("word...")


values = st.recursive(
    st.none() | st.integers() | st.floats() | st.text() | st.sampled_from(["honey", "none"]),
    lambda inner: st.lists(inner) | st.dictionaries(st.sampled_from(["buy", "say", "x"]), inner),
    max_leaves=8,
)


@given(
    st.text() | values.map(json.dumps), st.integers(0, 200), st.sampled_from(["", "{", "{" * 60])
)
def test_whatever_is_sent_gives_a_legal_decision_or_none(view, text, cut, prefix):
    read = read_decision(view, prefix + text[:cut])
    assert read is None or (read[0].is_legal(view) and read[0].model_dump_json())


def test_every_kind_of_decision_round_trips_through_its_schema():
    topics = set()
    for seed in range(8):
        story = Story.begin(seed)
        while not story.state.finished:
            views = story.open_turn(patrons.at_random if seed % 2 else patrons.reckless)
            decisions = {name: by_instinct(view) for name, view in views.items()}
            for name, view in views.items():
                reply = as_reply(view, decisions[name])
                assert list(reply) == schema(view)["required"]
                assert read_decision(view, json.dumps(reply)) == (decisions[name], "valid")
                topics |= reply.keys()
            story.close_turn(decisions)
    assert topics >= {"buy", "sell", "social", "loan", "tip", "bribe", "pact", "corner", "heron"}
