"""Questions. A true answer and a false one have the same form, and neither tells the deck."""

from dataclasses import dataclass

from ttwcore.contracts import dice
from ttwcore.contracts.names import HERON
from ttwcore.contracts.talk import ITSELF, PRICES, Speech, TalkResponse
from ttwcore.contracts.talk_jobs import TalkOption
from ttwcore.wood._intrigue import agendas, claims, parts
from ttwcore.wood._talk import ties
from ttwcore.wood._talk.act import ActRule, Options
from ttwcore.wood.moves.rule import Outlook
from ttwcore.wood.society import feelings
from ttwcore.wood.table import Table

HARMFUL = ("informant", "broke", "copycat", "runner", "swindler")
"""The agendas that are served at the Patron's cost."""


@dataclass(frozen=True)
class _Answers:
    truth: str
    lie: str
    costly: bool = False


def _either(is_so: bool, so: str, not_so: str, *, lead: str = "", costly: bool = False) -> _Answers:
    truth, lie = (so, not_so) if is_so else (not_so, so)
    return _Answers(lead + truth, lead + lie, costly)


def _confides(table: Table, name: str) -> bool:
    is_close = feelings.sentiment(table, name) >= ties.numbers(table).confides_from
    return is_close or ties.has_leverage(table, name)


def _of_prices(table: Table, name: str, good: str | None) -> _Answers:
    """It says how sure its omen is, and never what the omen says."""
    goods = table.rules.goods
    good = good or max(goods, key=lambda one: abs(table.price(one) * 100 // goods[one].price - 100))
    now, usual = table.price(good), goods[good].price
    level = "its usual price" if now == usual else f"and it is usually {usual}"
    return _either(
        any(one.odds == claims.SURE for one in claims.held_by(table, name)),
        "I know what the next legend will be.",
        "I do not know what the next legend will be.",
        lead=f"The price of {good} is {now}, {level}. ",
    )


def _of_an_agenda(table: Table, name: str, holder: str, words: str) -> _Answers:
    truth = parts.hidden(table).plots[holder].agenda
    others: list[str] = [key for key in parts.numbers(table).agendas if key != truth] or [truth]
    if holder == name:
        others = [key for key in others if key not in HARMFUL] or others
    lie = dice.shuffled(others, table.terms.seed, "cover story", name, holder)[0]
    told, made_up = (f"{words}: {agendas.entry(table, key).title}." for key in (truth, lie))
    return _Answers(told, made_up, costly=holder == name and truth in HARMFUL)


def _of_itself(table: Table, name: str) -> _Answers:
    if _confides(table, name):
        return _of_an_agenda(table, name, name, "Here is my secret")
    is_harmful = parts.hidden(table).plots[name].agenda in HARMFUL
    return _either(
        is_harmful,
        "What I am after will cost you.",
        "What I am after will not cost you.",
        costly=is_harmful,
    )


def _of_a_neighbour(table: Table, name: str, other: str) -> _Answers:
    who, knows = other.title(), other in parts.hidden(table).plots[name].knows
    if knows and _confides(table, name):
        return _of_an_agenda(table, name, other, f"Here is {who}'s secret")
    feeling = feelings.sentiment(table, name, other)
    feels = "resent" if feelings.is_wronged(table, name, other) else "put up with"
    lead = f"I {'like' if feeling > 0 else feels} {who}. "
    if not knows:
        return _Answers(f"{lead}I know nothing against {who}.", f"{lead}{who} means to cost you.")
    is_harmful = parts.hidden(table).plots[other].agenda in HARMFUL
    so, not_so = f"{who} means to cost you.", f"I know nothing against {who}."
    return _either(is_harmful, so, not_so, lead=lead)


def _of_the_heron(table: Table, name: str) -> _Answers:
    deeds = (deed for deed in table.world.deeds if deed.witness == name)
    plot = parts.hidden(table).plots[name]
    has_told = any(one.reported for one in deeds) or (plot.agenda == "informant" and plot.progress)
    eye = "is not watching you"
    if table.world.case or table.patron.heat >= table.rules.heron.watch_from:
        eye = "has a case against you" if table.world.case else "is watching you"
    return _either(
        bool(has_told),
        "I have told her about you.",
        "I have not told her about you.",
        lead=f"The Heron {eye}. ",
        costly=bool(has_told),
    )


def _answers(table: Table, speech: Speech) -> _Answers:
    name, about = speech.target, speech.about
    if about in table.rules.creatures:
        return _of_a_neighbour(table, name, about)
    if about == HERON:
        return _of_the_heron(table, name)
    if about == ITSELF:
        return _of_itself(table, name)
    return _of_prices(table, name, about if about in table.rules.goods else None)


class Asking(ActRule):
    def abouts(self, table: Table, name: str) -> dict[str, str]:
        return {
            ITSELF: "Itself",
            PRICES: "Prices",
            HERON: "The Heron",
            **{other: other.title() for other in table.rules.creatures if other != name},
            **{good: good.capitalize() for good in table.rules.goods},
        }

    def _topic(self, table: Table, speech: Speech) -> str:
        about = speech.about or ITSELF
        if about in table.rules.creatures:
            return about.title()
        return {ITSELF: "what it is after", HERON: "the Heron"}.get(about, about)

    def outlook(self, table: Table, speech: Speech) -> Outlook:
        name = speech.target.title()
        effect = f"You ask {name} about {self._topic(table, speech)}."
        if ties.has_leverage(table, speech.target):
            return f"{effect} You have leverage, so it tells the truth.", "None."
        if speech.about == ITSELF or speech.about in table.rules.creatures:
            close = ties.numbers(table).confides_from
            effect += f" It names an agenda only if its feeling for you is {close} or more."
        return effect, f"{name} may dodge, or lie."

    def put(self, table: Table, speech: Speech) -> str:
        topic = "what you are after" if speech.about == ITSELF else self._topic(table, speech)
        return f"The Patron asks you about {topic}."

    def options(self, table: Table, speech: Speech) -> Options:
        said = _answers(table, speech)
        truth = TalkOption(
            means=f"say truly: {said.truth}", gist=said.truth, informs=True, costly=said.costly
        )
        if ties.has_leverage(table, speech.target):
            return {"tell": truth}
        return {
            "tell": truth,
            "dodge": TalkOption(means="give no answer", gist="You will not answer.", assents=False),
            "lie": TalkOption(
                means=f"say falsely, and risk being caught: {said.lie}", gist=said.lie, informs=True
            ),
        }

    def apply(self, table: Table, speech: Speech, response: TalkResponse) -> str:
        name = speech.target
        if response == "dodge":
            return f"{name.title()} dodges the question."
        gist = self.options(table, speech)[response].gist
        if response == "lie":
            plot = parts.hidden(table).plots[name]
            plot.lies += 1
            parts.count(plot.unseen, "false answers")
        if not ties.has_leverage(table, name):
            return f"{name.title()}'s word, true or not: {gist}"
        if speech.about == ITSELF:
            agendas.reveal(table, name, name)
        return f"The truth, from {name.title()}: {gist}"
