"""Forces RULES_VERSION up when a rule changes."""

import hashlib

import orjson

from testbed.wood import at_random
from ttwcore.run.header import RULES_VERSION
from ttwcore.scenarios import wood_board, wood_rules
from ttwlab import patrons
from ttwlab.board_players import BoardPlayer
from ttwlab.story import Story

# Never edit an entry: raise RULES_VERSION and add one. The stories below are played by scripts, so
# a change to those needs a new entry too.
FINGERPRINTS = {
    1: "bced4cfd4074936368c91fa85b45b4d38f6f8fdb552796b276e21b6588ddbda5",
}


def fingerprint():
    stories = [Story.begin(seed).play(patrons.at_random, at_random) for seed in range(6)]
    stories += [Story.begin(seed).play(patrons.reckless, at_random) for seed in range(6)]
    stories += [BoardPlayer(pulls=True).play(1, at_random)]
    played = [[story.state.digest, [event.flat() for event in story.events]] for story in stories]
    data = [one.model_dump(mode="json") for one in (wood_rules(), wood_board(1))]
    return hashlib.sha256(orjson.dumps([data, played], option=orjson.OPT_SORT_KEYS)).hexdigest()


def test_the_rules_have_not_changed_under_their_version():
    assert fingerprint() == FINGERPRINTS.get(RULES_VERSION)
