"""Accusations, which test a guess at an agenda or a lie. The rules know which is right."""

from ttwcore.contracts.creature import Claim
from ttwcore.contracts.talk import A_LIE, Speech, TalkResponse
from ttwcore.contracts.talk_jobs import TalkOption
from ttwcore.wood._intrigue import agendas, claims, parts, records
from ttwcore.wood._talk import ties
from ttwcore.wood._talk.act import ActRule, Options
from ttwcore.wood.moves.rule import Outlook
from ttwcore.wood.table import Table


def _why_unheard(table: Table, speech: Speech) -> str | None:
    name = speech.target
    if (until := ties.tie(table, name).deaf_until) > table.now:
        return f"{name.title()} will hear no other accusation until turn {until}"
    if speech.about != A_LIE and parts.known(table).files[name].agenda not in (None, speech.about):
        return f"You know {name.title()}'s agenda, and it is another"
    return None


def _has_lied(table: Table, name: str) -> bool:
    """In an answer that has not been exposed, or in a tip that the Patron holds."""
    bought = (tip for tip in parts.known(table).bought if tip.seller == name)
    return bool(parts.hidden(table).plots[name].lies) or any(
        Claim(source=name, good=tip.good, rising=tip.rising, due=tip.due)
        != claims.the_truth(table, name, tip.due)
        for tip in bought
    )


def _is_right(table: Table, speech: Speech) -> bool:
    if speech.about == A_LIE:
        return _has_lied(table, speech.target)
    return parts.hidden(table).plots[speech.target].agenda == speech.about


def _charge(table: Table, speech: Speech) -> str:
    if speech.about in (A_LIE, None):
        return "a lie"
    return f"this agenda: {agendas.entry(table, str(speech.about)).title}"


class Accusation(ActRule):
    def abouts(self, table: Table, name: str) -> dict[str, str]:
        titles = {str(key): one.title for key, one in parts.numbers(table).agendas.items()}
        return {A_LIE: "It has lied to you", **titles}

    def outlook(self, table: Table, speech: Speech) -> Outlook:
        if reason := _why_unheard(table, speech):
            return f"{reason}, so nothing changes.", "None."
        name, rules = speech.target.title(), ties.numbers(table).accuse
        tested = "an answer or an unsettled tip of its was a lie"
        if speech.about != A_LIE:
            tested = f"its agenda is \u201c{agendas.entry(table, str(speech.about)).title}\u201d"
        cost = -table.rules.feelings.triggers["accused"].change
        return (
            f"Tests whether {tested}. If so, {name} can neither lie to you nor defy a threat for "
            f"{rules.leverage} turns.",
            f"If wrong, it cools by {cost} and you lose {rules.wrong_reputation} reputation. "
            f"Either way it hears no other for {rules.rest} turns.",
        )

    def put(self, table: Table, speech: Speech) -> str:
        return f"The Patron accuses you of {_charge(table, speech)}."

    def options(self, table: Table, speech: Speech) -> Options:
        if _why_unheard(table, speech):
            return {
                "dodge": TalkOption(
                    means="walk off", gist="You will not listen to this.", assents=False
                )
            }
        if not _is_right(table, speech):
            return {
                "tell": TalkOption(
                    means="protest", gist="It is not true, and you deny it.", assents=False
                )
            }
        return {
            "yield": TalkOption(means="own up", gist="It is true, and you admit it.", assents=True),
            "defy": TalkOption(
                means="admit it, and resent it",
                gist="It is true, and you admit it proudly.",
                assents=True,
            ),
        }

    def apply(self, table: Table, speech: Speech, response: TalkResponse) -> str:
        if reason := _why_unheard(table, speech):
            return f"{reason}."
        name, rules = speech.target, ties.numbers(table).accuse
        tie = ties.kept_tie(table, name)
        tie.deaf_until = table.now + rules.rest
        if not _is_right(table, speech):
            table.repute(-rules.wrong_reputation)
            return f"You are wrong. {ties.told(speech, ties.move_feeling(table, name, 'accused'))}"
        tie.leverage_until = table.now + rules.leverage
        plot = parts.hidden(table).plots[name]
        if speech.about != A_LIE:
            agendas.reveal(table, name, name)
        elif plot.lies:
            plot.lies = 0
            records.note_deal(table, name, "Answered the Patron: caught in a lie", held=False)
        effect = f"You are right, and have leverage until turn {tie.leverage_until}."
        if response == "defy":
            effect += f" {ties.told(speech, ties.move_feeling(table, name, 'found_out'))}"
        return effect
