"""The rules' part of a scenario. The numbers, and what they mean, are in data/scenarios."""

from typing import Annotated, Literal

from pydantic import BeforeValidator, Field

from ttwcore.contracts.api import MAX_TURNS
from ttwcore.contracts.creature import Traits
from ttwcore.contracts.names import folded
from ttwcore.contracts.scenario import Portrait
from ttwcore.wood._fields import (
    Few,
    Key,
    Lines,
    Memory,
    Percent,
    Positive,
    Section,
    Sentence,
    Sentiment,
    Swing,
    Title,
    Whole,
)
from ttwcore.wood._intrigue.rules import IntrigueRules
from ttwcore.wood._talk.rules import TalkRules

Measure = Literal["worth", "reputation", "gain", "friends", "heat"]


class GoodRules(Section):
    price: Annotated[int, Field(ge=1, le=10_000)]
    rot: Percent
    food: bool


class CreatureRules(Section):
    title: Title
    temper: Annotated[Sentence, Field(max_length=200)]
    makes: Key
    harvest: Few
    forgives_every: Positive
    traits: Traits
    portrait: Annotated[Portrait | None, BeforeValidator(folded)] = None


class Start(Section):
    purse: Whole
    reputation: Few
    creature_pebbles: Whole
    creature_stock: Whole
    commons: Whole
    exchange: Whole
    feeling_spread: Percent
    patron_spread: Percent
    debts: Whole
    debt: tuple[Whole, Whole]
    debt_due: tuple[Positive, Positive]


class Living(Section):
    meal: Few
    fire: Few
    winter_fire: Few
    store: Whole
    wellbeing: Percent
    wellbeing_floor: Percent
    wellbeing_pull: Percent
    per_food: Whole
    cold: Whole
    weak_below: Whole
    tithe_above: Whole
    tithe: Percent
    alms_below: Whole
    alms: Whole
    rent: Whole = 0
    doctor: Whole = 0


class Market(Section):
    lot: Few
    sell_lot: Few
    full_at: Whole
    dear: Whole
    cheap: Whole
    bid: Whole
    urgent_bid: Whole
    ask: Whole
    pact_ask: Whole
    pedlar_depth: Whole
    pedlar_bid: Whole
    pedlar_ask: Whole
    stand_in_depth: Whole
    drift: Whole
    drift_cap: Percent
    reversion: Percent
    floor: Few
    ceiling: Annotated[int, Field(ge=100, le=10_000)]


class Legend(Section):
    title: Title
    good: Key
    move: Swing
    history: Sentence
    story: Sentence

    @property
    def rising(self) -> bool:
        return self.move > 0


class Trigger(Section):
    change: Sentiment
    note: Memory
    at_most: Sentiment = 100


class Feelings(Section):
    notes: Annotated[int, Field(ge=1, le=10)]
    memories: Annotated[int, Field(ge=0, le=10)]
    friend: Sentiment
    wronged: Sentiment
    hostile: Sentiment
    trade_warms_to: Annotated[int, Field(ge=-100, le=98)]
    triggers: dict[Key, Trigger]


class Lending(Section):
    limit: Positive
    longest: Annotated[int, Field(ge=1, le=30)]
    rate: Whole
    rate_per_feeling: Whole
    beholden_from: Whole
    needy_below: Whole
    needy_rate: Whole
    usury_above: Whole
    usury_reputation: Whole
    fair_reputation: Whole
    venture_yield: Whole
    venture_fails: Percent
    venture_salvage: Whole
    ruin_shortfall: Whole


class Whispering(Section):
    fee: Whole
    heat: Whole
    min_reputation: Whole
    belief_from: Whole
    push: Percent
    stake: Whole
    stake_fee: Percent
    share: Percent
    paid_heat: Whole
    exposed_reputation: Whole
    doubted_reputation: Whole


class Shorting(Section):
    max_qty: Positive
    leverage: dict[Few, Percent]
    fee: Percent
    carry: Percent
    maintenance: Percent
    win_heat: Whole
    gain_per_heat: Positive
    call_reputation: Whole


class Bribing(Section):
    price: Whole
    feeling_per_pebble: Positive
    evidence_per_pebble: Positive
    heat: Whole
    reputation: Whole
    hush_turns: Whole
    dump_price: Whole
    dump_move: Swing
    tampering_chance: Percent
    tampering_weight: Whole


class Pacts(Section):
    cost: Whole
    min_reputation: Whole
    fee: Whole
    reputation: Whole
    turns: Positive
    lift: Swing
    court_from: Sentiment
    betrayal_takes: Whole
    betrayal_move: Swing
    betrayal_reputation: Whole


class Cornering(Section):
    min_amount: Positive
    max_amount: Positive
    heat: Whole
    turns: Positive
    units_per_percent: Positive
    share: Percent
    win_heat: Whole
    gain_per_heat: Positive
    abscond_takes: Percent


class Social(Section):
    praise_reputation: Whole
    praise_up_to: Whole
    slander_reputation: Whole
    report_heat: Whole
    squeeze_move: Swing


class Heron(Section):
    cooling: Whole
    watch_from: Whole
    watched_cooling: Whole
    watched_reputation: Whole
    opens_at: Whole
    deeds: Few
    cold_after: Whole
    ledger_share: Whole
    testimony: Whole
    testimony_share: Whole
    hearsay_share: Whole
    lie: Whole
    lie_caught: Percent
    reputation_per_weight: Positive
    acquitted_keep: Percent
    convict_from: Whole
    harsh_from: Whole
    fine: Whole
    gains_forfeit: Whole
    frozen_share: Percent
    convicted_reputation: Whole
    exile_reputation: Whole
    heat_after_acquittal: Whole
    heat_after_conviction: Whole
    convictions: Positive
    banished_forfeit: Percent


class Objective(Section):
    objective: Title
    measure: Annotated[Measure, BeforeValidator(folded)]
    goal: Whole


class Chapter(Section):
    name: Title
    objective: Title
    measure: Annotated[Measure, BeforeValidator(folded)]
    goal: Whole
    winter: bool = False
    others: Annotated[tuple[Objective, ...], Field(max_length=20)] = ()
    """The seed picks one objective from among these and the chapter's own."""


class Ending(Section):
    title: Title
    text: Sentence


class Score(Section):
    reputation: Whole
    objective: Whole
    conviction: Whole


class StoryRules(Section):
    turns: Annotated[int, Field(ge=1, le=MAX_TURNS)]
    chapter_turns: Positive
    bankrupt_below: Whole
    rich_from: Whole
    honoured_from: Whole
    score: Score
    chapters: Annotated[tuple[Chapter, ...], Field(min_length=1, max_length=50)]
    endings: dict[Key, Ending]


class Sway(Section):
    counts_from: Few


class Adjustment(Section):
    """A twist or a difficulty."""

    title: Title
    text: Sentence
    adds: Annotated[
        dict[str, Annotated[int, Field(ge=-1_000_000, le=1_000_000)]], Field(max_length=50)
    ] = Field(default_factory=dict)
    """By the path of a number, such as `heron.cooling`."""


class Rules(Section):
    goods: Annotated[dict[Key, GoodRules], Field(min_length=2, max_length=10)]
    creatures: Annotated[dict[Key, CreatureRules], Field(min_length=3, max_length=6)]
    start: Start
    living: Living
    market: Market
    legend_every: Positive
    legends: Annotated[dict[Key, Legend], Field(min_length=1, max_length=100)]
    feelings: Feelings
    moves_per_turn: Annotated[int, Field(ge=1, le=4)]
    lend: Lending
    whisper: Whispering
    short: Shorting
    bribe: Bribing
    pact: Pacts
    corner: Cornering
    social: Social
    heron: Heron
    story: StoryRules
    voices: dict[Key, dict[Key, Lines]] = Field(default_factory=dict)
    intrigue: IntrigueRules | None = None
    talk: TalkRules | None = None
    sway: Sway | None = None
    explain: bool = False
    twists: Annotated[dict[Key, Adjustment], Field(max_length=50)] = Field(default_factory=dict)
    difficulties: Annotated[dict[Key, Adjustment], Field(max_length=10)] = Field(
        default_factory=dict
    )

    @property
    def version(self) -> int:
        """The first version of the code that can play these rules."""
        if self.talk:
            return 3
        varied = self.twists or self.difficulties or any(c.others for c in self.story.chapters)
        costly = self.living.rent or self.living.doctor
        return 2 if self.intrigue or self.sway or self.explain or varied or costly else 1

    @property
    def fuels(self) -> list[str]:
        return [good for good, rules in self.goods.items() if not rules.food]

    @property
    def subjects(self) -> dict[str, str]:
        """Every creature and good, with its title."""
        titles = {name: creature.title for name, creature in self.creatures.items()}
        return titles | {good: good for good in self.goods}

    @property
    def needs(self) -> str:
        """What a creature uses up every night, in the words of a prompt."""
        kinds = min(self.living.meal, len(self.goods) - len(self.fuels))
        number = {2: "two", 3: "three", 4: "four"}.get(kinds, kinds)
        food = ["food" if kinds == 1 else f"{number} kinds of food"] if kinds else []
        return " and ".join([*food, *self.fuels])


Story = StoryRules
"""Its name in the first release."""
