"""The shape of the scenario file. Its numbers, and what they mean, are in data/scenarios."""

from typing import Literal

from ttwcore.contracts.base import Contract
from ttwcore.contracts.creature import Traits


class GoodRules(Contract):
    price: int
    rot: int
    food: bool


class CreatureRules(Contract):
    title: str
    temper: str
    makes: str
    harvest: int
    forgives_every: int
    traits: Traits


class Start(Contract):
    purse: int
    reputation: int
    creature_pebbles: int
    creature_stock: int
    commons: int
    exchange: int
    feeling_spread: int
    patron_spread: int
    debts: int
    debt: tuple[int, int]
    debt_due: tuple[int, int]


class Living(Contract):
    meal: int
    fire: int
    winter_fire: int
    store: int
    wellbeing: int
    wellbeing_floor: int
    wellbeing_pull: int
    per_food: int
    cold: int
    weak_below: int
    tithe_above: int
    tithe: int
    alms_below: int
    alms: int


class Market(Contract):
    lot: int
    sell_lot: int
    full_at: int
    dear: int
    cheap: int
    bid: int
    urgent_bid: int
    ask: int
    pact_ask: int
    pedlar_depth: int
    pedlar_bid: int
    pedlar_ask: int
    stand_in_depth: int
    drift: int
    drift_cap: int
    reversion: int
    floor: int
    ceiling: int


class Legend(Contract):
    title: str
    good: str
    move: int
    history: str
    story: str

    @property
    def rising(self) -> bool:
        return self.move > 0


class Trigger(Contract):
    change: int
    note: str
    at_most: int = 100


class Feelings(Contract):
    notes: int
    memories: int
    friend: int
    wronged: int
    hostile: int
    trade_warms_to: int
    triggers: dict[str, Trigger]


class Lending(Contract):
    limit: int
    longest: int
    rate: int
    rate_per_feeling: int
    beholden_from: int
    needy_below: int
    needy_rate: int
    usury_above: int
    usury_reputation: int
    fair_reputation: int
    venture_yield: int
    venture_fails: int
    venture_salvage: int
    ruin_shortfall: int


class Whispering(Contract):
    fee: int
    heat: int
    min_reputation: int
    belief_from: int
    push: int
    stake: int
    stake_fee: int
    share: int
    paid_heat: int
    exposed_reputation: int
    doubted_reputation: int


class Shorting(Contract):
    max_qty: int
    leverage: dict[int, int]
    fee: int
    carry: int
    maintenance: int
    win_heat: int
    gain_per_heat: int
    call_reputation: int


class Bribing(Contract):
    price: int
    feeling_per_pebble: int
    evidence_per_pebble: int
    heat: int
    reputation: int
    hush_turns: int
    dump_price: int
    dump_move: int
    tampering_chance: int
    tampering_weight: int


class Pacts(Contract):
    cost: int
    min_reputation: int
    fee: int
    reputation: int
    turns: int
    lift: int
    court_from: int
    betrayal_takes: int
    betrayal_move: int
    betrayal_reputation: int


class Cornering(Contract):
    min_amount: int
    max_amount: int
    heat: int
    turns: int
    units_per_percent: int
    share: int
    win_heat: int
    gain_per_heat: int
    abscond_takes: int


class Social(Contract):
    praise_reputation: int
    praise_up_to: int
    slander_reputation: int
    report_heat: int
    squeeze_move: int


class Heron(Contract):
    cooling: int
    watch_from: int
    watched_cooling: int
    watched_reputation: int
    opens_at: int
    deeds: int
    cold_after: int
    ledger_share: int
    testimony: int
    testimony_share: int
    hearsay_share: int
    lie: int
    lie_caught: int
    reputation_per_weight: int
    acquitted_keep: int
    convict_from: int
    harsh_from: int
    fine: int
    gains_forfeit: int
    frozen_share: int
    convicted_reputation: int
    exile_reputation: int
    heat_after_acquittal: int
    heat_after_conviction: int
    convictions: int
    banished_forfeit: int


class Chapter(Contract):
    name: str
    objective: str
    measure: Literal["worth", "reputation", "gain", "friends", "heat"]
    goal: int
    winter: bool = False


class Ending(Contract):
    title: str
    text: str


class Score(Contract):
    reputation: int
    objective: int
    conviction: int


class Story(Contract):
    turns: int
    chapter_turns: int
    bankrupt_below: int
    rich_from: int
    honoured_from: int
    score: Score
    chapters: tuple[Chapter, ...]
    endings: dict[str, Ending]


class Rules(Contract):
    goods: dict[str, GoodRules]
    creatures: dict[str, CreatureRules]
    start: Start
    living: Living
    market: Market
    legend_every: int
    legends: dict[str, Legend]
    feelings: Feelings
    moves_per_turn: int
    lend: Lending
    whisper: Whispering
    short: Shorting
    bribe: Bribing
    pact: Pacts
    corner: Cornering
    social: Social
    heron: Heron
    story: Story
