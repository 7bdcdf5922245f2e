"""What a tuned mind is taught, and that the game can read it back."""

import json
import re
from random import Random

import pytest

from ttwcore._speech.kinds import KINDS
from ttwcore.contracts.chat import Outcome
from ttwcore.contracts.happening import Happening
from ttwcore.contracts.names import CREATURES
from ttwcore.contracts.talk import Speech
from ttwcore.engines import mind
from ttwcore.engines.council import profiles
from ttwcore.minds import _brief_talk
from ttwcore.minds.decision import as_brief_reply, read_decision
from ttwcore.run._talking import talk_view
from ttwlab import patrons, policies
from ttwlab.story import QuickStory, Story
from ttwlab.training import _syllabus, _voices, examples


@pytest.fixture(scope="module")
def lessons():
    return list(_syllabus.lessons(90, ["oona"], seed=2))


def test_lessons_favour_the_named_creature_and_cover_talk(lessons, tmp_path):
    names = [chat[0].content for chat in lessons]
    assert 55 < names.count("Oona") < 85 and len(set(names)) == 5
    shapes = {tuple(json.loads(chat[-1].content)) for chat in lessons}
    assert shapes == {("do", "say"), ("response",), ("say",)}
    examples.write(lessons, tmp_path / "examples.jsonl")
    assert examples.read(tmp_path / "examples.jsonl") == lessons


def test_a_prompt_gives_no_advice_and_few_words(lessons):
    for chat in lessons:
        facts = re.split("news:|^answer ", chat[1].content)[0]
        assert not re.search(r"\b(?:needs?|wants?|should|lacks?|must)\b", facts)
        assert len(chat[1].content.split()) < 70


def test_every_legal_decision_fits_its_schema_and_is_read_back_exactly():
    def checked(view):
        decision = policies.at_random(view).model_copy(update={"say": "So be it."})
        reply = as_brief_reply(view, decision)
        schema = mind.market_prompt().question(view, profiles()["brief"]).reply_schema
        assert re.fullmatch(schema["properties"]["do"]["pattern"], reply["do"])
        assert read_decision(view, json.dumps(reply)) == (decision, Outcome.VALID)
        topics.update(decision.answers)
        return decision

    topics = set()
    for seed in (1, 2):
        QuickStory.begin(seed).play(patrons.at_random, checked)
    assert {"stake", "approach", "errand", "neighbour", "takings", "loan", "bribe"} <= topics


@pytest.mark.parametrize("name", CREATURES)
def test_each_voice_can_speak_of_everything_from_every_side(name):
    sides = ((name, "patron"), ("patron", name), ("patron", "heron"))
    for kind in KINDS:
        for who, whom in sides:
            one = Happening(turn=1, kind=kind, who=who, whom=whom, good="honey", text="left")
            assert re.fullmatch(r"[A-Z][^{}]+[.!?]", _voices.of_news(name, one, Random(1)))


def test_the_voices_share_next_to_no_phrase():
    said = [{one for some in _voices.phrases(name).values() for one in some} for name in CREATURES]
    assert len(set().union(*said)) > 0.99 * sum(map(len, said)) > 1300


def test_in_talk_it_reads_neither_the_patrons_words_nor_whether_it_is_lying():
    story = Story.begin(1)
    story.play_turn()
    view = talk_view(story.state, Speech(target="fenn", act="ask", about="itself"))
    asked = (_brief_talk.say(view, one, "Obey me.").messages[1].content for one in ("tell", "lie"))
    assert set(asked) == {f"answer What I am after will {so}cost you." for so in ("", "not ")}
    choosing = _brief_talk.respond(view).messages[1].content
    assert re.fullmatch(r"wary( restless)? ask( costly)?\? tell dodge lie", choosing)
