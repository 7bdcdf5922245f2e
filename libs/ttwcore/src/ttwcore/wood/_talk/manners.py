"""The acts that move a feeling and little else, and the two that move nothing."""

from abc import abstractmethod

from ttwcore.contracts.names import PATRON
from ttwcore.contracts.talk import Speech, TalkResponse
from ttwcore.contracts.talk_jobs import TalkOption
from ttwcore.wood._talk import chatter, ties
from ttwcore.wood._talk.act import ActRule, Options
from ttwcore.wood._talk.rules import Taste
from ttwcore.wood.moves.rule import Outlook
from ttwcore.wood.society import feelings
from ttwcore.wood.table import Table
from ttwcore.wood.world import Note


def _by_taste(table: Table, speech: Speech, taste: Taste, trait: int) -> int:
    change = (trait - taste.pleases_from) * taste.most // max(1, 100 - taste.pleases_from)
    return ties.worn(table, speech.target, speech.act, change)


def _likely(speech: Speech, change: int, what: str) -> str:
    name = speech.target.title()
    if change > 0:
        return f"{name} may warm to you by {change}, and then add to your profit from it."
    if change < 0:
        return f"{name} dislikes {what}, and cools toward you by {-change}."
    return f"{name} is past being moved by {what}."


class _MatterOfTaste(ActRule):
    """An act that can please a creature only if its temper has a taste for it."""

    _trigger: str
    _warm: TalkOption
    _cold: TalkOption

    @abstractmethod
    def _change(self, table: Table, speech: Speech) -> int: ...

    def options(self, table: Table, speech: Speech) -> Options:
        pleases = self._change(table, speech) > 0
        return {"yield": self._warm, "defy": self._cold} if pleases else {"defy": self._cold}

    def apply(self, table: Table, speech: Speech, response: TalkResponse) -> str:
        change = self._change(table, speech)
        change = change if response == "yield" else min(0, change)
        return ties.told(speech, ties.move_feeling(table, speech.target, self._trigger, change))


class Flattery(_MatterOfTaste):
    _trigger = "flattery"
    _warm = TalkOption(means="be pleased", gist="You are pleased.", assents=True)
    _cold = TalkOption(means="brush it off", gist="You do not like flattery.", assents=False)

    def _change(self, table: Table, speech: Speech) -> int:
        traits = table.rules.creatures[speech.target].traits
        vanity = (traits.trust + traits.chatter) // 2
        return _by_taste(table, speech, ties.numbers(table).flatter, vanity)

    def outlook(self, table: Table, speech: Speech) -> Outlook:
        return _likely(speech, self._change(table, speech), "flattery"), "It does less each time."

    def put(self, table: Table, speech: Speech) -> str:
        return "The Patron flatters you."


class Boasting(_MatterOfTaste):
    _trigger = "boasting"
    _warm = TalkOption(means="be impressed", gist="You are impressed.", assents=True)
    _cold = TalkOption(means="be unimpressed", gist="You are not impressed.", assents=False)

    def _change(self, table: Table, speech: Speech) -> int:
        greed = table.rules.creatures[speech.target].traits.greed
        return _by_taste(table, speech, ties.numbers(table).boast, greed)

    def outlook(self, table: Table, speech: Speech) -> Outlook:
        weight = ties.numbers(table).boast_weight
        return (
            _likely(speech, self._change(table, speech), "boasting"),
            f"It is evidence of weight {weight}, and the Heron can quote it.",
        )

    def put(self, table: Table, speech: Speech) -> str:
        return "The Patron boasts to you."

    def apply(self, table: Table, speech: Speech, response: TalkResponse) -> str:
        told = super().apply(table, speech, response)
        chatter.put_on_record(table, "boast", speech.target, ties.numbers(table).boast_weight)
        return f"{told} It could repeat your words in court."


class Insulting(ActRule):
    def _change(self, table: Table, speech: Speech) -> int:
        spite = table.rules.creatures[speech.target].traits.spite
        sting = table.rules.feelings.triggers["mocked"].change * (50 + spite) // 100
        return ties.worn(table, speech.target, speech.act, sting)

    def outlook(self, table: Table, speech: Speech) -> Outlook:
        name, change = speech.target.title(), self._change(table, speech)
        effect = f"{name} cools toward you by up to {-change}." if change else f"{name} is numb."
        return effect, "One who resents you shows no goodwill, and is quicker to testify."

    def put(self, table: Table, speech: Speech) -> str:
        return "The Patron insults you."

    def options(self, table: Table, speech: Speech) -> Options:
        return {
            "yield": TalkOption(means="swallow it", gist="You are hurt."),
            "defy": TalkOption(means="take offence", gist="You are angry."),
        }

    def apply(self, table: Table, speech: Speech, response: TalkResponse) -> str:
        change = self._change(table, speech)
        change = change if response == "defy" else -(-change // 2)
        return ties.told(speech, ties.move_feeling(table, speech.target, "mocked", change))


class Apology(ActRule):
    def _wrong(self, table: Table, name: str) -> Note | None:
        """The worst thing that it remembers of the Patron."""
        triggers = table.rules.feelings.triggers
        notes = table.world.creatures[name].bonds[PATRON].notes
        wrongs = (note for note in notes if triggers[note.trigger].change < 0)
        return min(wrongs, key=lambda note: triggers[note.trigger].change, default=None)

    def _heals(self, table: Table, speech: Speech, wrong: Note) -> int:
        hurt = -table.rules.feelings.triggers[wrong.trigger].change
        mercy = 100 - table.rules.creatures[speech.target].traits.spite // 2
        healed = hurt * ties.numbers(table).apology_heals * mercy // 10_000
        return ties.worn(table, speech.target, speech.act, healed)

    def outlook(self, table: Table, speech: Speech) -> Outlook:
        name = speech.target.title()
        if (wrong := self._wrong(table, speech.target)) is None:
            return f"{name} holds nothing against you, so nothing changes.", "None."
        memory, heals = feelings.wording(table, wrong, PATRON), self._heals(table, speech, wrong)
        return (
            f"{name} may forget that \u201c{memory}\u201d, and warm to you by {heals}.",
            "It may not forgive you, and each apology does less.",
        )

    def put(self, table: Table, speech: Speech) -> str:
        return "The Patron apologises to you."

    def options(self, table: Table, speech: Speech) -> Options:
        if self._wrong(table, speech.target) is None:
            return {
                "dodge": TalkOption(
                    means="wonder", gist="You have nothing to forgive.", assents=False
                )
            }
        return {
            "yield": TalkOption(means="forgive it", gist="You forgive the Patron.", assents=True),
            "defy": TalkOption(
                means="keep the grudge", gist="You do not forgive the Patron.", assents=False
            ),
        }

    def apply(self, table: Table, speech: Speech, response: TalkResponse) -> str:
        name, wrong = speech.target, self._wrong(table, speech.target)
        if wrong is None:
            return f"{name.title()} holds nothing against you."
        if response != "yield":
            return f"{name.title()} keeps the grudge."
        tie, heals = ties.kept_tie(table, name), self._heals(table, speech, wrong)
        warmth = tie.warmth
        table.world.creatures[name].bonds[PATRON].notes.remove(wrong)
        moved = ties.move_feeling(table, name, "apology", heals)
        # It only mends, so that wronging a creature and saying sorry earns no goodwill.
        tie.warmth = min(tie.warmth, max(warmth, 0))
        return f"You are forgiven. {ties.told(speech, moved)}"


class Offering(ActRule):
    def outlook(self, table: Table, speech: Speech) -> Outlook:
        return "Words bind nobody: this opens the move, for you to confirm.", "None."

    def put(self, table: Table, speech: Speech) -> str:
        return "The Patron speaks of a deal."

    def options(self, table: Table, speech: Speech) -> Options:
        gist = "You will think it over, once the offer is made at the market."
        return {"dodge": TalkOption(means="wait for it", gist=gist)}

    def apply(self, table: Table, speech: Speech, response: TalkResponse) -> str:
        return "Nothing is agreed until you make the move."


class SmallTalk(ActRule):
    def outlook(self, table: Table, speech: Speech) -> Outlook:
        return f"{speech.target.title()} answers, and nothing changes.", "None."

    def put(self, table: Table, speech: Speech) -> str:
        return "The Patron makes small talk."

    def options(self, table: Table, speech: Speech) -> Options:
        return {"tell": TalkOption(means="answer", gist="")}

    def apply(self, table: Table, speech: Speech, response: TalkResponse) -> str:
        return "Nothing changes."
