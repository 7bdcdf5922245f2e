import json
import re
from itertools import product

import pytest

from testbed.traders import a_view, unseen
from ttwcore.contracts.chat import Outcome
from ttwcore.minds.decision import as_terse_reply, build, read_decision, terse_schema


def test_every_legal_decision_fits_the_pattern_and_reads_back_as_valid():
    for view in unseen()[:60]:
        pattern, choices = terse_schema(view)["properties"]["do"]["pattern"], view.choices()
        for values in product(*choices.values()):
            decision = build(view, dict(zip(choices, values, strict=True)), "Hm.")
            reply = as_terse_reply(view, decision)
            assert re.search(pattern, reply["do"])
            assert read_decision(view, json.dumps(reply)) == (decision, Outcome.VALID)


def test_a_self_buy_is_outside_the_pattern_and_repair_drops_it():
    view = next(view for view in unseen() if view.sells and not view.offers)
    phrase = f"buy {view.makes} sell {view.sells[0].good}"
    assert not re.search(terse_schema(view)["properties"]["do"]["pattern"], phrase)
    decision, outcome = read_decision(view, json.dumps({"do": phrase, "say": "Mine."}))
    assert (decision.buy, decision.sell, outcome) == ("none", view.sells[0].good, Outcome.REPAIRED)


@pytest.mark.parametrize("tail", ["", " loan maybe", " loan refuse abscond"])
def test_a_missing_answer_or_a_closed_act_is_repaired_to_the_passive_choice(tail):
    view = a_view("loan: accept or refuse", socials=("none",))
    decision, outcome = read_decision(view, f'{{"do":"buy none sell none{tail}","say":"Hm."}}')
    assert (decision.answers["loan"], decision.social) == ("refuse", "none")
    assert outcome == Outcome.REPAIRED


@pytest.mark.parametrize("phrase", ["", "dance all night", 7])
def test_a_phrase_with_no_choice_in_it_is_given_up(phrase):
    assert read_decision(a_view("plain"), json.dumps({"do": phrase, "say": "Hm."})) is None
