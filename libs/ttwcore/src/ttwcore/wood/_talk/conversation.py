"""The table of acts, and the steps that every line goes through."""

from typing import Any

from ttwcore._speech import marks
from ttwcore.contracts import dice
from ttwcore.contracts.base import Refusal
from ttwcore.contracts.events.talk import TalkEvent
from ttwcore.contracts.talk import Act, Speech
from ttwcore.contracts.talk_jobs import Rejoinder, Speaker, TalkView
from ttwcore.wood._intrigue import approaches, errands
from ttwcore.wood._talk import chatter, goodwill, manners, promises, ties
from ttwcore.wood._talk.accusations import Accusation
from ttwcore.wood._talk.act import ActRule
from ttwcore.wood._talk.questions import Asking
from ttwcore.wood._talk.threats import Threat
from ttwcore.wood.moves.rule import check_known
from ttwcore.wood.society import feelings
from ttwcore.wood.table import Table

ACT_RULES: dict[Act, ActRule] = {
    "flatter": manners.Flattery(),
    "insult": manners.Insulting(),
    "threaten": Threat(),
    "apologise": manners.Apology(),
    "promise": promises.Pledge(),
    "accuse": Accusation(),
    "ask": Asking(),
    "boast": manners.Boasting(),
    "offer": manners.Offering(),
    "chat": manners.SmallTalk(),
}


def left(table: Table) -> int:
    return 0 if table.world.ending else ties.numbers(table).per_turn - ties.talk(table).spoken


def check_audience(table: Table, name: str) -> None:
    """Raises unless the Patron may speak to this creature now."""
    if table.rules.talk is None:
        raise Refusal("this story's scenario has no talk; start a new story of `wood`")
    check_known("target", name, table.rules.creatures)
    if table.world.ending:
        raise Refusal("the story has ended; start a new run")
    if (returns := table.world.creatures[name].returns) is not None:
        raise Refusal(f"target: {name} is in exile until turn {returns}; talk to another")
    if left(table) <= 0:
        raise Refusal(f"{ties.numbers(table).per_turn} lines a turn is the limit; play the turn")


def check(table: Table, speech: Speech) -> None:
    check_audience(table, speech.target)
    abouts = ACT_RULES[speech.act].abouts(table, speech.target)
    if abouts or speech.about:
        check_known("about", str(speech.about), abouts or ["nothing: leave it out"])


def view_of(table: Table, speech: Speech) -> TalkView:
    name, rule = speech.target, ACT_RULES[speech.act]
    creature, lately = table.rules.creatures[name], chatter.lately(table, name)
    assert lately
    voice = table.rules.voices.get(name, {}).items()
    chapter = table.now // table.rules.story.chapter_turns
    return TalkView(
        speaker=Speaker(
            name=name,
            title=creature.title,
            temper=creature.temper,
            makes=creature.makes,
            feeling=feelings.sentiment(table, name),
            turn=table.now,
            seed=table.draw(2**31, "voice", name, ties.talk(table).spoken),
            lately=lately,
            subjects=table.rules.subjects,
            voice={key: one for key, one in voice if key.startswith((speech.act, "feels_"))},
        ),
        traits=creature.traits,
        memories=feelings.memories(table, name),
        aim=errands.aim(table, name),
        seed=dice.draw(2**31, table.terms.seed, "talk", chapter, name, speech.act, speech.about),
        speech=speech,
        put=rule.put(table, speech),
        options=rule.options(table, speech),
    )


def speak(table: Table, speech: Speech, text: str, rejoinder: Rejoinder) -> None:
    """Only the act and the response have effects. The words are kept to be shown and quoted."""
    check(table, speech)
    name, rule = speech.target, ACT_RULES[speech.act]
    if rejoinder.response not in rule.options(table, speech):
        raise Refusal(f"{name}'s response is not among its legal options")
    effect = rule.apply(table, speech, rejoinder.response)
    ties.talk(table).spoken += 1
    if rejoinder.response != "dodge":
        uses = ties.kept_tie(table, name).uses
        uses[speech.act] = uses.get(speech.act, 0) + 1
    chatter.keep_words(table, text)
    assert table.world.chatter
    said = table.world.chatter.said
    said[name] = marks.noted(said.get(name, ""), rejoinder.reply)
    words = rejoinder.model_dump(exclude={"response"}) | {"text": text, "effect": effect}
    event = TalkEvent(turn=table.now, creature=name, act=speech.act, about=speech.about, **words)
    table.events.insert(0, event)
    approaches.drop_overtaken(table)


def rapport(table: Table, name: str) -> dict[str, Any] | None:
    if table.world.talk is None:
        return None
    has_leverage = ties.has_leverage(table, name)
    return {
        "goodwill": goodwill.percent(table, name),
        "promises": promises.as_seen(table, name),
        "leverage_until": ties.tie(table, name).leverage_until if has_leverage else None,
    }


def standing(table: Table) -> dict[str, int] | None:
    rules = table.rules.talk
    return {"left": left(table), "per_turn": rules.per_turn} if rules else None
