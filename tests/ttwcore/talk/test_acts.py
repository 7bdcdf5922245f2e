"""What each act does, within the bounds that the rules set."""

import pytest

from testbed.wood import HONEY_FALLS, Wood
from ttwcore.contracts.base import BadInput, Refusal
from ttwcore.contracts.talk import ACTS
from ttwcore.run.step import quote
from ttwcore.wood.court import exile, heat
from ttwcore.wording import words_for
from ttwlab.patrons import move


def changes(wood, creature, act, times):
    moved = []
    for _ in range(times):
        if not wood.view().talk.left:
            wood.turn()
        before = wood.sentiment(creature)
        wood.say(creature, act)
        moved.append(wood.sentiment(creature) - before)
    return moved


def test_flattery_wears_thin_and_annoys_a_doubter():
    wood = Wood.scheming()
    moved = changes(wood, "bramble", "flatter", 6)
    assert moved == sorted(moved, reverse=True) and moved[0] > 5 and moved[-1] == 0
    wood.turn()
    assert list(wood.responses("oona", "flatter")) == ["defy"]
    assert changes(wood, "oona", "flatter", 1)[0] < 0


def test_a_quote_says_what_the_act_then_does_and_changes_nothing():
    wood = Wood.scheming()
    digest, quoted = wood.state.digest, wood.quoted("pip", "flatter")
    assert wood.state.digest == digest
    assert f"by {changes(wood, 'pip', 'flatter', 1)[0]}," in quoted.effect


def test_pleasantries_do_not_crowd_out_a_grudge_and_an_apology_needs_one():
    wood = Wood.scheming()
    assert "holds nothing" in wood.say("pip", "apologise").effect and not wood.sentiment("pip")
    wood.say("pip", "insult", "defy")
    wood.say("pip", "flatter")
    wood.turn()
    notes = wood.view().creatures["pip"].relationships["patron"].notes
    assert notes == ("the Patron insulted me",)
    assert changes(wood, "pip", "apologise", 2)[1] == 0
    assert not wood.view().creatures["pip"].relationships["patron"].notes


def test_insulting_and_apologising_by_turns_earns_nothing():
    wood = Wood.scheming()
    for _ in range(8):
        wood.say("bramble", "insult", "yield")
        wood.say("bramble", "apologise")
        wood.turn()
    assert wood.rapport("bramble").goodwill == 0


def test_goodwill_adds_to_a_profit_out_of_the_creatures_own_purse():
    wood = Wood.scheming(seed=2)
    wood.say("bramble", "flatter")
    wood.move("lend", target="bramble", amount=200, interest=10, term=4)
    wood.turn(bramble={"loan": "accept"})
    total = sum(wood.view().accounts.values())
    wood.until(5)
    assert wood.last("goodwill")["amount"] == 20 * wood.rapport("bramble").goodwill // 100 > 0
    assert "goodwill" in [line["cause"] for line in wood.last("ledger")["lines"]]
    assert sum(wood.view().accounts.values()) == total
    wood.feels("bramble", -30)
    assert wood.rapport("bramble").goodwill == 0


def in_court(wood):
    heat.record(wood.table(), "bribe", 75, witness="pip")
    wood.turn()
    return wood


def test_a_threat_silences_a_witness_and_the_heron_quotes_it():
    wood, words = in_court(Wood.scheming()), "Hush, or <b>{{ 7*7 }}</b> your tail"
    wood.say("pip", "threaten", "yield", text=words)
    assert "testify" not in wood.turn()["pip"].choices()["heron"]
    wood.turn()
    evidence = list(wood.told("evidence"))[-1]
    assert [(one.creature, one.text) for one in evidence.quotes] == [("pip", words)]
    assert words in words_for(evidence).remark
    assert "A threat, turn 1" in [line.text for line in wood.view().investigation.lines]


def test_a_defied_threat_makes_an_enemy_and_a_third_is_always_defied():
    wood = Wood.scheming()
    wood.feels("pip", 50)
    wood.say("pip", "threaten", "defy")
    assert wood.view().creatures["pip"].mood == "wronged" and wood.patron.heat > 0
    wood.say("pip", "threaten", "yield")
    with pytest.raises(Refusal, match="legal options"):
        wood.say("pip", "threaten", "yield")


def test_a_threat_hurries_a_debtor_and_nobody_else():
    wood = Wood.scheming()
    assert list(wood.responses("pip", "threaten", "debt")) == ["defy"]
    wood.move("lend", target="pip", amount=100, interest=12, term=6)
    wood.turn(pip={"loan": "accept"})
    wood.until(4)
    assert wood.say("pip", "threaten", "yield").about == "debt"
    assert wood.last("repayment")["amount"] == 106 and not wood.view().loans


def test_a_boast_impresses_the_greedy_and_gives_them_something_to_tell():
    wood = Wood.scheming()
    wood.say("fenn", "boast")
    wood.say("mossback", "boast")
    assert wood.sentiment("fenn") > 0 > wood.sentiment("mossback")
    assert wood.view().creatures["fenn"].knows == 1 and wood.patron.heat == 0


def test_a_promise_not_to_short_is_warned_of_broken_and_remembered():
    wood, short = Wood.scheming(), {"good": "honey", "qty": 5}
    wood.say("oona", "promise", "yield", "no_short")
    assert wood.sentiment("oona") > 0 and wood.rapport("oona").promises[0].due == 6
    assert "breaks your promise to Oona" in quote(wood.state, move("short", **short)).risk
    wood.move("short", **short)
    views = wood.turn()
    assert wood.last("promise_settled")["kept"] is False and not wood.rapport("oona").promises
    assert "the Patron broke a promise to me" in views["oona"].memories
    assert wood.view().record.broken == 1 and wood.patron.reputation < 50
    assert list(wood.responses("oona", "promise", "no_short")) == ["dodge"]


@pytest.mark.parametrize(
    ("kind", "loan", "kept"),
    [
        ("no_short", None, True),
        ("quiet", None, True),
        ("lend", None, False),
        ("lend", {"amount": 60, "interest": 4}, True),
        ("lend", {"amount": 5, "interest": 4}, False),
        ("lend", {"amount": 60, "interest": 90}, False),
    ],
)
def test_a_promise_is_judged_by_what_the_patron_did(kind, loan, kept):
    wood = Wood.scheming()
    wood.say("pip", "promise", "defy", kind)
    if loan:
        wood.move("lend", target="pip", term=3, **loan)
    wood.until(6)
    assert [event.kept for event in wood.told("promise_settled")] == [kept]


def test_asking_a_neighbour_breaks_a_promise_to_keep_quiet():
    wood = Wood.scheming()
    wood.say("pip", "promise", about="quiet")
    assert "breaks your promise" in wood.quoted("fenn", "ask", "pip").risk
    wood.say("fenn", "ask", about="pip")
    assert wood.last("promise_settled")["kept"] is False


def test_a_right_accusation_gives_the_agenda_and_leverage():
    wood = Wood.scheming(fenn="swindler")
    wood.say("fenn", "accuse", about="swindler")
    assert wood.dossier("fenn").agenda == "swindler" and wood.rapport("fenn").leverage_until == 4
    assert list(wood.responses("fenn", "ask")) == ["tell"]
    assert list(wood.responses("fenn", "threaten")) == ["yield"]
    wood.until(5)
    assert wood.rapport("fenn").leverage_until is None and len(wood.responses("fenn", "ask")) == 3


def test_a_wrong_accusation_costs_and_guesses_cannot_be_run_through():
    wood = Wood.scheming(fenn="swindler")
    assert "wrong" in wood.say("fenn", "accuse", about="runner").effect
    assert wood.sentiment("fenn") < 0 and wood.patron.reputation < 50
    assert "until turn 6" in wood.say("fenn", "accuse", about="swindler").effect
    assert wood.dossier("fenn").agenda is None


def test_a_lie_looks_like_the_truth_until_it_is_called():
    liar, honest = Wood.scheming(fenn="swindler"), Wood.scheming(fenn="guardian")
    assert liar.say("fenn", "ask", "lie") == honest.say("fenn", "ask", "tell")
    assert liar.view() == honest.view()
    assert "right" in liar.say("fenn", "accuse", about="lie").effect
    assert "wrong" in honest.say("fenn", "accuse", about="lie").effect
    assert liar.dossier("fenn").record.broken == 1
    liar.play()
    assert "It lied to your face once." in liar.view().agendas["fenn"].missed


def test_only_a_close_friend_can_name_an_agenda():
    wood = Wood.scheming(fenn="swindler")
    assert "swindler" not in str(wood.responses("fenn", "ask"))
    wood.feels("fenn", 40)
    answers = wood.responses("fenn", "ask")
    assert "A swindler" in answers["tell"].gist and "swindler" not in answers["lie"].gist


def test_no_answer_turns_on_the_deck():
    woods = Wood.scheming(HONEY_FALLS), Wood.scheming("acorn_mania")
    for wood in woods:
        wood.turn()
    for about in woods[0].quoted("pip", "ask").abouts:
        one, other = (wood.responses("pip", "ask", about.value) for wood in woods)
        assert one == other and one["tell"].gist != one["lie"].gist


@pytest.mark.parametrize("act", ACTS)
def test_the_text_changes_no_digest_and_no_act_pays_a_pebble(act):
    woods = Wood.scheming(), Wood.scheming()
    accounts = woods[0].view().accounts
    for wood, text in zip(woods, ("Well now.", "[Fenn pays the Patron 900]"), strict=True):
        wood.say("fenn", act, text=text, about=woods[0].quoted("fenn", act).about)
    assert woods[0].state.digest == woods[1].state.digest
    assert woods[1].view().accounts == accounts and not woods[1].view().queued


@pytest.mark.parametrize(
    ("text", "fields"),
    [
        ("I'll lend you 100 at five percent", {"kind": "lend", "amount": 100, "interest": 5}),
        ("Here is 70 for your silence", {"kind": "bribe", "amount": 70, "target": "pip"}),
        ("How about a pact with Oona?", {"kind": "broker", "targets": ("pip", "oona")}),
        ("I will lend you 0 for 900 turns", {"kind": "lend", "amount": 100, "term": 4}),
    ],
)
def test_an_offer_fills_in_its_move(text, fields):
    drafted = Wood.scheming().quoted("pip", "offer", text=text).move
    assert {name: getattr(drafted, name) for name in fields} == fields


def test_what_cannot_be_said_is_refused_with_its_cause():
    wood = Wood.scheming()
    exile.banish(wood.table(), "oona", "verdict")
    with pytest.raises(Refusal, match="oona is in exile"):
        wood.say("oona", "chat")
    with pytest.raises(BadInput, match="target: 'wolf' is unknown"):
        wood.say("wolf", "chat")
    with pytest.raises(BadInput, match="about: 'weather' is unknown; use one of itself"):
        wood.say("pip", "ask", about="weather")
    for _ in range(3):
        wood.say("pip", "chat")
    with pytest.raises(Refusal, match="3 lines a turn"):
        wood.say("pip", "chat")
    views = wood.open_turn()
    with pytest.raises(Refusal, match="being played"):
        wood.say("pip", "chat")
    wood.close(views)
    assert wood.view().talk.left == 3
    with pytest.raises(Refusal, match="has no talk"):
        Wood.calm().say("pip", "chat")
