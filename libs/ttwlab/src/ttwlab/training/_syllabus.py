"""The lessons of a tuned mind: situations from played stories, with the teacher's answers."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from random import Random
from typing import TypeVar

from ttwcore.contracts.base import BadInput, Refusal
from ttwcore.contracts.creature import CreatureView, Decision
from ttwcore.contracts.happening import Happening, Lately
from ttwcore.contracts.talk import ACTS, Speech
from ttwcore.contracts.talk_jobs import TalkView
from ttwcore.engines import mind
from ttwcore.engines.council import profiles
from ttwcore.minds import _brief_talk, _talking, _vetting
from ttwcore.run._talking import talk_view
from ttwcore.run.state import table_of
from ttwcore.scenarios import wood_rules
from ttwcore.wood._talk.conversation import ACT_RULES
from ttwlab import _teacher, patrons
from ttwlab._teacher import temper
from ttwlab.evaluation.situations import FIRST_UNSEEN_SEED
from ttwlab.story import QuickStory, by_instinct
from ttwlab.training import _voices
from ttwlab.training.examples import Chat, answered, as_chat
from ttwlab.training.teachers import Lesson, _recast

T = TypeVar("T")
MOST_STORIES = 36
PATRONS = (patrons.careful, patrons.at_random, patrons.STYLES["tip buyer"], patrons.reckless)
ON_INSTINCT = 0.15
"""The share of turns that instinct plays, so that the lessons show how to mend a slip."""
# The shares of the lessons. The rest are ordinary turns.
RESPONSES, REPLIES, RARE_TURNS = 0.06, 0.1, 0.42
FAVOUR = 0.75
"""The share of lessons that go to the recipe's own creatures, if it names any."""
TRIES, LONGEST_LINE = 12, 92


def spoken(view: CreatureView, decision: Decision, random: Random) -> Decision | None:
    """With a line that the game would show. None if no such line comes to hand."""
    question = mind.market_prompt().question(view, profiles()["brief"])
    for _ in range(TRIES):
        say = _voices.in_the_market(view, decision, random)
        said = decision.model_copy(update={"say": say})
        vetted = _vetting.vet(view, said, question, {}, is_tuned=True)
        if len(say) <= LONGEST_LINE and not vetted.fault:
            return said
    return None


@dataclass
class Situations:
    """What was met in play, by kind."""

    turns: list[CreatureView] = field(default_factory=list)
    choices: dict[str, list[CreatureView]] = field(default_factory=lambda: defaultdict(list))
    news: dict[str, list[Happening]] = field(default_factory=lambda: defaultdict(list))
    talks: dict[str, list[TalkView]] = field(default_factory=lambda: defaultdict(list))

    def play(self, seed: int, random: Random) -> None:
        story = QuickStory.begin(seed)
        while not story.state.finished:
            self._note_talk(story, random)
            views = story.open_turn(PATRONS[seed % len(PATRONS)])
            decisions = {}
            for name, view in views.items():
                taught = _teacher.decide(view, wood_rules())
                self._note(view.model_copy(update={"voice": {}}, deep=True), taught)
                decisions[name] = by_instinct(view) if random.random() < ON_INSTINCT else taught
            story.close_turn(decisions)

    def _note(self, view: CreatureView, taught: Decision) -> None:
        self.turns.append(view)
        kinds = {offer.topic: offer.kind for offer in view.offers}
        for topic, answer in (*taught.answers.items(), ("social", taught.social)):
            self.choices[f"{topic} {kinds.get(topic)} {answer.partition(':')[0]}"].append(view)
        for one in view.lately.happenings if view.lately else ():
            self.news[one.kind].append(one)

    def _note_talk(self, story: QuickStory, random: Random) -> None:
        table = table_of(story.state.setup, story.state.snapshot)
        for act in random.sample((*ACTS, "ask", "ask"), 4):
            name = random.choice(list(table.present()))
            about = random.choice([*ACT_RULES[act].abouts(table, name)] or [None])
            try:
                view = talk_view(story.state, Speech(target=name, act=act, about=about))
            except Refusal:
                return
            self.talks[f"{act} {list(view.options)}"].append(view)


def _any_of(groups: dict[str, list[T]], evenness: float, random: Random) -> T:
    """At an evenness of 1 every kind is as likely as any other, and at 0 as likely as in play."""
    some = list(groups.values())
    return random.choice(random.choices(some, [len(one) ** (1 - evenness) for one in some])[0])


def _turn(met: Situations, wanted: Sequence[str], random: Random) -> Chat | None:
    """A rare situation is dealt to any creature, and every turn is given news of any kind."""
    is_rare = random.random() < RARE_TURNS / (1 - RESPONSES - REPLIES)
    while True:
        view = _any_of(met.choices, 0.7, random) if is_rare else random.choice(met.turns)
        view = _recast(view, random) if is_rare else view
        if view.name in wanted:
            break
    happenings = view.lately.happenings if view.lately else ()
    if happenings and random.random() < 0.7:
        news = _any_of(met.news, 0.6, random).model_copy(update={"turn": view.turn})
        happenings = (news,) if news.kind not in ("bought", "sold") else happenings
    lately = Lately(happenings=happenings, said="")
    view = view.model_copy(update={"lately": lately, "seed": random.getrandbits(31)})
    said = spoken(view, _teacher.decide(view, wood_rules()), random)
    return as_chat(view, said, "brief") if said else None


def _talk(met: Situations, wanted: Sequence[str], chooses: bool, random: Random) -> Chat | None:
    view = _any_of(met.talks, 0.4, random).model_copy(update={"seed": random.getrandbits(31)})
    if view.speaker.name not in wanted or (chooses and len(view.options) == 1):
        return None
    if chooses:
        return answered(_brief_talk.respond(view), response=temper.respond(view))
    response = random.choice(list(view.options))
    question = _brief_talk.say(view, response, "")
    for _ in range(TRIES):
        say = _voices.in_talk(view, response, random)
        is_short = len(say) < _talking.REPLY_ASKED
        if is_short and not _talking.fault(say, view.speaker, view.options[response], question):
            return answered(question, say=say)
    return None


def lessons(count: int, creatures: Sequence[str], seed: int) -> Iterator[Chat]:
    """It plays no seed that evaluation or the arena plays."""
    random, met, everyone = Random(seed), Situations(), list(wood_rules().creatures)
    for story in random.sample(range(FIRST_UNSEEN_SEED), min(MOST_STORIES, 1 + count // 100)):
        met.play(story, random)
    others = [name for name in everyone if name not in creatures] or everyone
    for _ in range(count):
        wanted = creatures if creatures and random.random() < FAVOUR else others
        chat, roll = None, random.random()
        while chat is None:
            if roll < RESPONSES + REPLIES:
                chat = _talk(met, wanted, roll < RESPONSES, random)
            else:
                chat = _turn(met, wanted, random)
        yield chat


def in_their_voices(given: Sequence[Lesson], seed: int) -> Iterator[Chat]:
    """Another's choices with our lines, since its own speak of what no brief prompt holds."""
    random = Random(seed)
    for lesson in given:
        if lesson.view.name not in wood_rules().creatures:
            raise BadInput(f"{lesson.view.name} has no voice to learn; export a story of the wood")
        if said := spoken(lesson.view, lesson.decision, random):
            yield as_chat(lesson.view, said, "brief")
