from hypothesis import given
from hypothesis import strategies as st

from testbed.wood import HONEY_FALLS, Wood
from ttwcore.contracts.names import GOODS
from ttwcore.scenarios import wood_rules
from ttwcore.wood import legends
from ttwcore.wood.court import exile
from ttwcore.wood.market.auction import Order, clear
from ttwlab import balance
from ttwlab.story import Story

orders = st.lists(st.tuples(st.integers(0, 9), st.integers(1, 40)), max_size=6).map(
    lambda rows: [Order(str(n), qty, limit) for n, (qty, limit) in enumerate(rows)]
)


@given(orders, orders, st.integers(1, 40))
def test_the_auction_trades_the_most_it_can_within_every_limit(bids, asks, reference):
    cleared = clear(bids, asks, reference)
    best = max(
        min(sum(b.qty for b in bids if b.limit >= p), sum(a.qty for a in asks if a.limit <= p))
        for p in range(1, 41)
    )
    assert sum(cleared.bought.values()) == sum(cleared.sold.values()) == best
    assert all(bids[int(n)].limit >= cleared.price for n in cleared.bought)
    assert all(asks[int(n)].limit <= cleared.price for n in cleared.sold)


def test_a_creature_is_never_offered_its_own_product_or_more_than_it_can_pay():
    wood = Wood.calm()
    wood.table().pay("pip", "commons", 120)
    for view in wood.turn().values():
        assert view.buys
        assert all(
            lot.good != view.makes and lot.qty * lot.limit <= view.pebbles for lot in view.buys
        )


def test_unfilled_demand_lifts_a_price_and_unsold_supply_lowers_it():
    wood = Wood.calm()
    before = wood.view().prices
    wood.turn(pip={"buy": "honey"}, fenn={"buy": "honey"}, mossback={"sell": "firewood"})
    after = wood.view().prices
    assert after["honey"] > before["honey"]
    assert after["firewood"] < before["firewood"]


def test_a_meal_takes_one_unit_of_each_food_and_winter_burns_double():
    burned = {}
    for turn in (1, 19):
        wood = Wood.calm()
        wood.until(turn - 1)
        stock = {"firewood": 5, "acorns": 0, "berries": 0, "mushrooms": 0, "honey": 5}
        wood.table().world.creatures["pip"].stock = stock
        wood.turn()
        left = wood.view().creatures["pip"].stock
        assert left["honey"] == 4
        burned[turn] = 5 - left["firewood"]
    assert burned == {1: 1, 19: 2}


def test_a_creature_that_never_trades_suffers_but_its_wellbeing_never_reaches_zero():
    wood = Wood.calm()
    wood.until(30)
    assert 0 < wood.view().creatures["pip"].wellbeing < 30


def test_every_good_has_a_rising_and_a_falling_legend():
    rules = wood_rules()
    assert len(rules.legends) >= 12
    moves = {(legend.good, legend.rising) for legend in rules.legends.values()}
    assert moves == {(good, rising) for good in GOODS for rising in (True, False)}


def test_a_legend_moves_the_price_even_when_every_creature_trades_against_it():
    wood = Wood.calm(HONEY_FALLS)
    wood.until(2)
    before = wood.view().prices["honey"]
    wood.turn(**{name: {"buy": "honey"} for name in ("pip", "fenn", "bramble", "mossback")})
    assert wood.view().prices["honey"] < before * 0.7


def test_the_seed_varies_the_deck_the_grudges_and_the_debts():
    a, b = (Wood.begin(seed) for seed in (1, 2))
    decks = [[legends.card(s.state.setup.terms, turn) for turn in range(3, 31, 3)] for s in (a, b)]
    assert decks[0] != decks[1] and len(set(decks[0])) == 10
    assert a.view().loans != b.view().loans
    assert a.view().creatures["pip"].relationships != b.view().creatures["pip"].relationships


def test_the_market_clears_with_a_maker_in_exile_and_even_with_nobody_left():
    wood = Wood.calm()
    exile.banish(wood.table(), "oona", "verdict")
    price = wood.view().prices["honey"]
    assert "oona" not in wood.turn(pip={"buy": "honey"}, fenn={"buy": "honey"})
    assert [trade["qty"] for trade in wood.last("market")["trades"]] == [4, 4]
    assert wood.view().prices["honey"] == price
    for name in ("pip", "fenn", "bramble", "mossback"):
        exile.banish(wood.table(), name, "verdict")
    assert wood.turn() == {}


def test_on_instinct_the_wood_trades_and_its_prices_move_within_bounds():
    wood = balance.economy(range(15))
    assert wood.trading.value >= 0.95 and wood.moving.value >= 0.95
    assert wood.pinned == wood.unaccounted == 0
    assert 0.25 < wood.lowest < 0.7 and 1.3 < wood.highest < 3


def test_a_short_story_ends_on_its_last_turn():
    assert Story.begin(1, turns=2).play().view().turn == 2
