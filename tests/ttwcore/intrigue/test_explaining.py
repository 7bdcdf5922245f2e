"""The ledger, the court and the ending account for what happened."""

import pytest

from testbed.wood import HONEY_RISES, Wood
from tests.fixtures.golden import ALL, RECORDS, replayed
from ttwcore.run.step import quote
from ttwcore.run.views import desks
from ttwcore.wood.court import heat
from ttwcore.wording import words_for
from ttwlab.patrons import move


@pytest.mark.parametrize("number", range(len(RECORDS), len(ALL)))
def test_every_change_of_worth_has_a_cause_and_every_case_adds_up(number):
    worth, events = 500, replayed(number)[1]
    for event in events:
        if event.type == "ledger":
            worth += sum(line.change for line in event.lines)
            assert worth == event.worth and "other" not in {line.cause for line in event.lines}
            assert len(words_for(event).details) == len(event.lines)
        if event.type == "judgment":
            assert sum(line.weight for line in event.lines) == event.weight
    verdicts, reasons = ([e.weight for e in events if e.type == t] for t in ("verdict", "judgment"))
    assert verdicts == reasons and worth != 500


def on_trial(**weights):
    wood = Wood.scheming()
    wood.move("lend", target="fenn", amount=90, interest=5, term=8)
    wood.turn(fenn={"loan": "accept"})
    table = wood.table()
    heat.record(table, "corner", 70, weight=30, about="honey", witness="fenn")
    for name, weight in weights.items():
        heat.record(table, "short", 0, weight=weight, about="acorns", witness=name)
    wood.turn()
    return wood


def test_a_verdict_gives_each_deed_and_witness_the_thresholds_and_all_that_it_took():
    wood = on_trial(pip=60)
    wood.turn(pip={"heron": "testify"})
    wood.until(5)
    words = words_for(next(wood.told("judgment")))
    assert words.line.startswith("The case weighed 94. She convicts from 46, and from 85")
    *lines, took = words.details
    assert [line.text for line in lines] == [
        "A corner in honey, turn 1: 15",
        "A well-timed short on acorns, turn 1: 31",
        "Pip testified: 48",
    ]
    assert [loss.text for loss in took.details] == [
        "A fine of 60 pebbles",
        "20 reputation",
        "Fenn, exiled until turn 11",
        "Your loan of 90 to Fenn",
    ]
    ledger = [detail.text for detail in words_for(list(wood.told("ledger"))[-1]).details]
    assert ledger == ["The Heron's fine: -60", "Lost with Fenn's exile: -90"]


def test_the_bribe_desk_starts_on_the_heaviest_testimony_and_says_what_recanting_takes_off():
    wood = on_trial(pip=10, oona=30, bramble=50)
    wood.turn(pip={"heron": "testify"}, oona={"heron": "testify"})
    draft = next(desk.draft for desk in desks(wood.state) if desk.draft.kind == "bribe")
    assert draft.target == "oona" and "takes 30 off the case" in quote(wood.state, draft).effect


def test_a_last_night_trial_comes_with_a_warning_and_the_ending_remembers_it():
    wood = Wood.scheming(turns=8)
    wood.table().patron.heat = 60
    wood.until(2)
    assert wood.view().warning is None
    wood.turn()
    assert "With heat of 50 or more you are tried" in wood.view().warning
    assert wood.last("warning")["text"] == wood.view().warning
    wood.until(8)
    ending = wood.view().ending
    assert (ending.key, wood.last("investigation")["cause"]) == ("slippery", "reckoning")
    assert ending.story[0] == "The Heron called you to court once, and never proved a thing."


def test_the_wood_does_not_forget_a_convicted_patron():
    wood = Wood.scheming(turns=2)
    heat.record(wood.table(), "short", 60, weight=100)
    wood.until(2)
    assert wood.view().ending.key == "notorious"


def test_the_last_objective_has_one_answer_though_the_trial_clears_the_heat():
    wood = Wood.scheming(turns=6)
    story = wood.state.setup.terms.rules.story
    chapter = story.chapters[0].model_copy(update={"measure": "heat", "goal": 30})
    wood.ruled(story=story.model_copy(update={"chapters": (chapter,)}))
    heat.record(wood.table(), "short", 65, weight=100)
    wood.until(6)
    assert wood.patron.heat <= 30
    assert wood.view().chapter.met is wood.last("objective")["met"] is False


def test_a_corner_is_shown_and_counted_without_the_keepers_share():
    wood = Wood.scheming("jam_lake", HONEY_RISES)
    wood.move("corner", target="pip", good="honey", amount=300)
    wood.turn(pip={"corner": "accept"})
    wood.table().move_price("honey", 50)
    view = wood.view()
    (corner,) = view.corners
    wood.move("cover", good="honey")
    wood.turn()
    assert wood.last("corner_sold")["gain"] == corner.gain < corner.value - corner.cost
    assert wood.patron.worth == view.patron.worth


def test_a_late_loan_is_quoted_as_the_ending_will_settle_it():
    wood = Wood.scheming(turns=3)
    loan = move("lend", target="pip", amount=100, interest=12, term=6)
    assert quote(wood.state, loan).effect.startswith("Pip repays 104 on turn 3, when the story")
    wood.queue(loan)
    wood.turn(pip={"loan": "accept"})
    wood.until(3)
    assert wood.last("repayment")["amount"] == 104
