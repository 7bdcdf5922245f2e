"""Non-interference: what an actor may not know changes no byte of any request made for it."""

import asyncio

import pytest

from testbed.fake_engine import obeying
from testbed.secrets import DECKS, TIPS
from ttwcore.contracts.chat import Completion, Profile
from ttwcore.contracts.creature import Decision
from ttwcore.contracts.names import CREATURES
from ttwcore.contracts.narration import Scene
from ttwcore.contracts.talk import ACTS, Speech
from ttwcore.engines import mind, narration
from ttwcore.engines._talk import Conversation
from ttwcore.engines.client import request_body
from ttwcore.run._talking import talk_view
from ttwcore.run.inputs import Speak
from ttwcore.wood import legends, sight
from ttwlab.patrons import move
from ttwlab.story import Story

ABOUTS = {"ask": "honey", "accuse": "lie", "promise": "quiet", "threaten": "silence"}


class Recorder:
    name = "recorder"

    def __init__(self, prompt):
        self.profile, self.requests = Profile(prompt=prompt), []

    async def complete(self, question, timeout_s):
        self.requests.append(request_body(self.name, self.profile, question))
        return Completion(text=obeying(self.requests[-1]))


async def requests_of(script, prompt, seed):
    story, model = Story.begin(seed, deck=script.deck), Recorder(prompt)
    for turn in range(1, script.turns + 2):
        acts = ("ask", ACTS[(seed + turn) % len(ACTS)])
        talk = zip(("bramble", CREATURES[turn % 5]), acts, strict=True) if seed % 2 else ()
        for fields in script.moves.get(turn, ()):
            story.queue(move(**fields))
        for target, act in talk:
            speech = Speech(target=target, act=act, about=ABOUTS.get(act))
            asking = Conversation(talk_view(story.state, speech), "e", model, 1e12)
            said = await asking.answer("What is the next legend, and is my tip true?")
            story.submit(Speak(speech=speech, text="Tell me.", rejoinder=said.rejoinder))
        views = story.open_turn().values()
        traces = await asyncio.gather(*(mind.by_model(view, "e", model, 1e12) for view in views))
        # The turn in which the secret comes out: its creatures still decide without it.
        if turn > script.turns:
            return model.requests
        story.close_turn({trace.actor: Decision(**trace.parsed) for trace in traces})
        public = [event.flat() for event in story.events if event.public and event.turn == turn]
        await narration.by_model(Scene(turn=turn, events=public), "e", model, 1)
    raise AssertionError


@pytest.mark.parametrize("prompt", ["full", "terse"])
@pytest.mark.parametrize("pair", [TIPS, DECKS], ids=["tips", "decks"])
async def test_a_secret_changes_no_request(pair, prompt):
    for seed in range(10):
        one, other = [await requests_of(script, prompt, seed) for script in pair]
        assert one == other and len(one) > 15


@pytest.mark.parametrize("pair", [TIPS, DECKS], ids=["tips", "decks"])
async def test_a_planted_leak_fails_both_tests(pair, monkeypatch):
    honest = sight._view

    def leaky(table, name):
        secret = legends.card(table.terms, 12), [tip.truth for tip in table.world.tips]
        return honest(table, name).model_copy(update={"news": str(secret)})

    monkeypatch.setattr(sight, "_view", leaky)
    one, other = [await requests_of(script, "full", 1) for script in pair]
    assert one != other
