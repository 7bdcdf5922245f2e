import pytest

from testbed.wood import HONEY_FALLS, HONEY_RISES, Wood, answers
from ttwcore.contracts.base import BadInput, Refusal
from ttwcore.run.inputs import CancelMove
from ttwcore.run.step import quote
from ttwcore.wood.court import exile
from ttwlab.patrons import move
from ttwlab.story import by_instinct

LOAN = {"target": "pip", "amount": 100, "interest": 10, "term": 4}
EVERY_MOVE = [
    ("lend", LOAN),
    ("whisper", {"target": "pip", "truth": True}),
    ("short", {"good": "honey", "qty": 10, "leverage": 2}),
    ("bribe", {"target": "pip", "amount": 40}),
    ("broker", {"targets": ("pip", "fenn")}),
    ("corner", {"target": "pip", "good": "honey", "amount": 100}),
]


@pytest.mark.parametrize(("kind", "fields"), EVERY_MOVE)
def test_a_move_costs_what_was_quoted_and_each_target_answers_next_turn(kind, fields):
    wood = Wood.calm()
    quoted = quote(wood.state, move(kind, **fields))
    wood.move(kind, **fields)
    assert (wood.patron.purse, wood.patron.free) == (500, 500 - quoted.purse)
    views = wood.open_turn()
    patron = wood.patron
    assert (500 - patron.purse, 50 - patron.reputation, patron.heat) == (
        quoted.purse,
        quoted.reputation,
        quoted.heat,
    )
    assert wood.last("move")["kind"] == kind
    wood.close_turn({name: by_instinct(view) for name, view in views.items()})
    answered = [event.facts["creature"] for event in wood.told("answer")]
    assert answered == {"short": [], "broker": ["pip", "fenn"]}.get(kind, ["pip"])


@pytest.mark.parametrize(
    ("kind", "fields", "cause"),
    [
        ("lend", LOAN | {"amount": 501}, "amount: this costs 501 pebbles and your purse has 500"),
        ("lend", LOAN | {"target": "oona"}, "oona is in exile"),
        ("short", {"good": "honey", "qty": 5, "leverage": 5}, "needs a reputation of 80"),
        ("short", {"good": "honey", "qty": 5, "leverage": 9}, "at most 5"),
        ("short", {"good": "firewood", "qty": 51, "leverage": 3}, "you can short 50 more"),
        ("cover", {"good": "honey"}, "no short or corner on honey"),
        ("corner", {"target": "pip", "good": "honey", "amount": 5}, "a corner takes 50 to"),
        ("whisper", {"target": "pip", "truth": False, "legend": "x"}, "legend: 'x' is unknown"),
    ],
)
def test_a_refused_move_names_its_cause_and_changes_nothing(kind, fields, cause):
    wood = Wood.calm()
    exile.banish(wood.table(), "oona", "verdict")
    before = wood.state.serialised
    with pytest.raises((Refusal, BadInput), match=cause):
        wood.move(kind, **fields)
    assert wood.state.serialised == before


def test_two_moves_a_turn_is_the_limit_and_together_they_cannot_overdraw():
    wood = Wood.calm()
    wood.move("lend", **LOAN | {"amount": 400})
    with pytest.raises(Refusal, match="100 free"):
        wood.move("bribe", target="fenn", amount=101)
    wood.move("bribe", target="fenn", amount=100)
    with pytest.raises(Refusal, match="limit"):
        wood.move("cover", good="honey")


def test_a_queued_move_can_be_cancelled_unless_it_has_shown_a_card():
    wood = Wood.calm()
    wood.move("lend", **LOAN)
    wood.move("whisper", target="pip", truth=True)
    wood.submit(CancelMove(id=1))
    with pytest.raises(Refusal, match="shown you its legend"):
        wood.submit(CancelMove(id=2))
    assert [queued.move.kind for queued in wood.view().queued] == ["whisper"]


def test_no_move_is_taken_after_the_ending():
    wood = Wood.calm(turns=1)
    wood.turn()
    with pytest.raises(Refusal, match="ended"):
        wood.move("lend", **LOAN)


def test_a_low_reputation_blocks_brokering():
    wood = Wood.calm()
    wood.table().repute(-10)
    with pytest.raises(Refusal, match="brokering needs a reputation of 45 and yours is 40"):
        wood.move("broker", targets=("pip", "fenn"))


@pytest.mark.parametrize("turn", range(6))
def test_a_true_whisper_shows_its_legend_at_once_two_turns_or_more_ahead(turn):
    wood = Wood.calm()
    wood.until(turn)
    wood.move("whisper", target="pip", truth=True)
    (card,) = wood.view().foresight
    assert card.due >= turn + 2
    wood.until(card.due)
    assert wood.last("legend")["legend"] == card.legend


def test_the_believer_of_a_true_tip_gains_and_shares_and_that_brings_heat():
    wood = Wood.calm(HONEY_FALLS)
    wood.move("whisper", target="pip", truth=True)
    wood.turn(pip={"tip": "believe"})
    wood.until(3)
    paid = wood.last("tip_paid")
    assert paid["gain"] > paid["share"] > 0
    assert wood.patron.purse == 500 - 15 + paid["share"]
    assert "tip" in [event.facts["cause"] for event in wood.told("heat")]
    assert wood.sentiment("pip") > 0


def test_a_false_tip_moves_the_price_now_and_costs_trust_once_exposed():
    wood = Wood.calm("jam_lake")
    price = wood.view().prices["honey"]
    wood.move("whisper", target="pip", truth=False, legend=HONEY_FALLS)
    wood.turn(pip={"tip": "believe"})
    assert wood.view().prices["honey"] < price and wood.view().foresight == ()
    wood.until(3)
    assert wood.last("tip_exposed")["loss"] > 0
    assert wood.patron.reputation == 42
    assert wood.view().creatures["pip"].mood == "hostile"
    assert {"slander", "report"} <= set(wood.turn()["pip"].socials)


def test_a_false_tip_may_come_true_by_luck():
    wood = Wood.calm(HONEY_FALLS)
    wood.move("whisper", target="pip", truth=False, legend=HONEY_FALLS)
    wood.turn(pip={"tip": "believe"})
    wood.until(3)
    assert wood.last("tip_paid")["gain"] > 0 and not any(wood.told("tip_exposed"))


def test_a_short_gains_the_fall_and_a_well_timed_win_brings_heat_and_a_grudge():
    wood = Wood.calm(HONEY_FALLS)
    wood.move("short", good="honey", qty=30, leverage=3)
    wood.until(3)
    wood.move("cover", good="honey")
    wood.turn()
    profit = wood.last("short_closed")["profit"]
    assert profit > 200
    assert wood.patron.purse - 500 == wood.patron.short_profit == profit
    assert wood.patron.heat > 20 and wood.view().creatures["oona"].mood == "wronged"


def test_a_leveraged_short_meets_a_margin_call_and_an_unleveraged_one_survives():
    called = {}
    for leverage in (1, 3):
        wood = Wood.calm(HONEY_RISES)
        wood.move("short", good="honey", qty=15, leverage=leverage)
        wood.until(3)
        called[leverage] = any(wood.told("margin_call")), bool(wood.view().shorts)
    assert called == {1: (False, True), 3: (True, False)}


def test_a_loss_beyond_the_purse_is_bankruptcy():
    wood = Wood.calm("truffle_line")
    wood.table().pay("patron", "commons", 90)
    wood.move("short", good="mushrooms", qty=50, leverage=3)
    wood.until(3)
    assert wood.view().ending.key == "bankrupt" and wood.patron.purse == 0


def test_a_bribe_can_buy_a_dump_and_may_be_pocketed_or_handed_back():
    seen = {}
    for answer in ("accept", "pocket", "refuse"):
        wood = Wood.calm()
        wood.move(
            "bribe", target="oona", amount=wood.view().creatures["oona"].bribe_price, buys="dump"
        )
        wood.turn(oona={"bribe": answer})
        seen[answer] = wood.patron.purse, wood.view().prices["honey"]
    assert seen == {"accept": (470, 21), "pocket": (470, 24), "refuse": (500, 24)}


def test_a_bribe_under_the_asking_price_cannot_be_accepted():
    wood = Wood.calm()
    wood.move("bribe", target="oona", amount=29)
    assert answers(wood.turn()["oona"], "bribe") == ("pocket", "refuse")


def test_a_brokered_pair_pays_a_fee_stops_undercutting_and_may_betray():
    wood = Wood.calm()
    wood.move("broker", targets=("pip", "fenn"))
    wood.turn(pip={"pact": "accept"}, fenn={"pact": "accept"})
    assert (wood.patron.purse, wood.patron.reputation) == (531, 53)
    fenn = wood.turn(fenn={"social": "betray:pip"})["fenn"]
    assert [lot.limit for lot in fenn.sells] == [fenn.prices["mushrooms"]]
    assert wood.view().pacts == () and wood.sentiment("pip", "fenn") < -40
    assert wood.patron.reputation == 50


def test_a_corner_gains_on_a_rise_and_loses_without_one():
    gains = {}
    for legend in (HONEY_RISES, "jam_lake"):
        wood = Wood.calm(legend)
        wood.move("corner", target="fenn", good="honey", amount=400)
        wood.turn(fenn={"corner": "accept"})
        wood.until(5)
        assert wood.view().corners == ()
        gains[legend] = wood.patron.purse - 500
    assert gains[HONEY_RISES] > 80 and gains["jam_lake"] <= 0


def test_a_keeper_who_is_no_friend_may_run_off_with_part_of_the_hoard():
    wood = Wood.calm()
    wood.move("corner", target="fenn", good="honey", amount=300)
    wood.turn(fenn={"corner": "accept"})
    wood.turn(fenn={"social": "abscond"})
    assert wood.last("betrayal")["victim"] == "patron" and wood.patron.purse < 420


def test_a_good_cannot_be_shorted_and_cornered_at_once():
    wood = Wood.calm()
    wood.move("short", good="honey", qty=5)
    for _ in range(2):
        with pytest.raises(Refusal, match="both short and corner honey"):
            wood.move("corner", target="fenn", good="honey", amount=100)
        wood.turn()


def test_covering_a_corner_brings_the_heat_that_was_quoted():
    wood = Wood.calm()
    wood.move("corner", target="fenn", good="honey", amount=400)
    wood.turn(fenn={"corner": "accept"})
    wood.table().move_price("honey", 30)
    quoted, before = quote(wood.state, move("cover", good="honey")), wood.patron.heat
    wood.move("cover", good="honey")
    wood.open_turn()
    assert wood.patron.heat - before == quoted.heat > 5
