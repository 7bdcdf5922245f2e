"""Short ways to set up and play the wood in process."""

import json
from dataclasses import replace
from functools import cache

from ttwcore.contracts.names import CREATURES
from ttwcore.contracts.talk import Speech, TalkRequest
from ttwcore.contracts.talk_jobs import Rejoinder
from ttwcore.minds.decision import build
from ttwcore.run._talking import quote, talk_view
from ttwcore.run.inputs import QueueMove, Speak
from ttwcore.run.state import RunState, Snapshot, table_of
from ttwcore.scenarios import CLASSIC, WOOD, scenario_from, shipped_scenario
from ttwlab.patrons import move
from ttwlab.story import Story

HONEY_FALLS, HONEY_RISES = "run_on_the_hoard", "amber_rush"


@cache
def _scheming(changes):
    content = json.loads(shipped_scenario(WOOD).text) | {"twists": {}}
    numbers = content["intrigue"]
    numbers["approaches"] |= {"from_turn": 1, "rest": 0}
    numbers["errands"] |= {"from_turn": 1, "own_chance": 100, "other_chance": 0}
    numbers["stakes"]["omens"] = {"100": 100}
    for section, fields in json.loads(changes).items():
        numbers[section] |= fields
    return scenario_from(content)


class Wood(Story):
    """A story with no old debts or grudges, whose creatures do only what a test tells them to."""

    @classmethod
    def calm(cls, *deck, turns=30, seed=1):
        """Of `wood-classic`, whose numbers never change."""
        return cls.of(shipped_scenario(CLASSIC), seed, turns, deck).becalmed()

    @classmethod
    def scheming(cls, *deck, turns=30, seed=1, intrigue=None, **agendas):
        """Of `wood`, with no twist, and all of its intrigue open from the first turn.

        `intrigue` changes numbers of that section. A creature that is not named is a hoarder.
        """
        agendas = dict.fromkeys(CREATURES, "hoarder") | agendas
        scenario = _scheming(json.dumps(intrigue or {}))
        return cls.of(scenario, seed, turns, deck, agendas=agendas).becalmed()

    def becalmed(self):
        world = self.table().world
        world.loans = []
        for creature in world.creatures.values():
            for bond in creature.bonds.values():
                bond.sentiment = 0
        return self

    def table(self):
        """On a fresh copy of the state, which the test may then arrange by hand."""
        snapshot = Snapshot.model_validate(self.state.snapshot.model_dump())
        self.state = RunState(self.state.setup, snapshot)
        return table_of(self.state.setup, snapshot)

    def feels(self, creature, sentiment, toward="patron"):
        self.table().world.creatures[creature].bonds[toward].sentiment = sentiment

    def move(self, kind, **fields):
        self.submit(QueueMove(move=move(kind, **fields)))

    def turn(self, **choices):
        """`pip={"tip": "believe"}`. Gives the views that the creatures had."""
        return self.close(self.open_turn(), **choices)

    def close(self, views, **choices):
        self.close_turn({n: build(view, choices.get(n, {}), "") for n, view in views.items()})
        return views

    def ruled(self, **sections):
        """Plays on under other rules."""
        setup = self.state.setup
        terms = replace(setup.terms, rules=setup.terms.rules.model_copy(update=sections))
        self.state = RunState(replace(setup, terms=terms), self.state.snapshot)

    def until(self, turn):
        while self.state.snapshot.turn < turn:
            self.turn()

    def knock(self, creature, word):
        """Plays a turn in which it comes to the Patron, and gives that approach."""
        self.turn(**{creature: {"approach": f"{word}:patron"}})
        return self.view().approaches[-1]

    def say(self, creature, act, response=None, about=None, text="Well now."):
        """Talks, and has the creature respond as it is told. Gives the talk event."""
        request = TalkRequest(target=creature, text=text, about=about)
        speech = Speech(target=creature, act=act, about=quote(self.state, request, act, "").about)
        response = response or next(iter(talk_view(self.state, speech).options))
        rejoinder = Rejoinder(response=response, reply="Hm.", chosen_by="test", spoken_by="test")
        self.submit(Speak(speech=speech, text=text, rejoinder=rejoinder))
        return list(self.told("talk"))[-1]

    def quoted(self, creature, act, about=None, text="Well now."):
        return quote(self.state, TalkRequest(target=creature, text=text, about=about), act, "test")

    def responses(self, creature, act, about=None):
        about = self.quoted(creature, act, about).about
        return talk_view(self.state, Speech(target=creature, act=act, about=about)).options

    def rapport(self, creature):
        return self.view().creatures[creature].rapport

    def dossier(self, creature):
        return self.view().creatures[creature].dossier

    def last(self, kind):
        return list(self.told(kind))[-1].facts

    @property
    def patron(self):
        return self.view().patron

    def sentiment(self, creature, toward="patron"):
        return self.view().creatures[creature].relationships[toward].sentiment


def answers(view, topic):
    return view.choices()[topic]
