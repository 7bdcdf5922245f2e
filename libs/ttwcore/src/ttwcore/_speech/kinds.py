"""Each kind of happening: how much it matters, how it is told, and what it makes true."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

from ttwcore.contracts.happening import Happening
from ttwcore.contracts.names import HERON, PATRON


@dataclass(frozen=True)
class Telling:
    weight: int
    sentence: str
    """In the past tense, so that it reads the same of "I" as of anyone."""
    relations: str
    """Those of `claims` that hold from `who` to `whom`, or with a ~ the other way round."""
    stances: str = "proud hurt wary"
    """What is felt about it by `who`, by `whom`, and by anyone else."""


_WRONG = "sheepish hurt wary"
_LUCK = "proud glad wary"
_MISFORTUNE = "low hurt sorry"
_DEAL = "glad glad wary"

KINDS = {
    "convicted": Telling(90, "The Heron fined {whom} {amount}", "convict ~pay ~lose"),
    "acquitted": Telling(88, "The Heron let {whom} go", "acquit ~win"),
    "investigated": Telling(80, "The Heron opened a case against {whom}", "investigate"),
    "fled": Telling(
        79, "{who} ran off with {amount} from {whom}", "flee cheat borrow ~lose", _WRONG
    ),
    "called": Telling(78, "{who} lost {amount} betting against {good}", "lose call"),
    "bankrupt": Telling(76, "{who} went bankrupt", "bankrupt leave lose", _MISFORTUNE),
    "exiled": Telling(75, "The Heron exiled {whom}", "exile ~leave", "proud hurt sorry"),
    "caught": Telling(73, "The Heron caught {whom} lying in court", "~lie", _WRONG),
    "tampered": Telling(73, "{who} was seen bribing {whom}", "bribe pay", "proud sheepish wary"),
    "testified": Telling(72, "{who} testified against {whom}", "testify report"),
    "recanted": Telling(72, "{who} took back the testimony", "recant", _WRONG),
    "promise_broken": Telling(70, "{who} broke a promise to {whom}", "break cheat lie"),
    "killing": Telling(66, "{who} made {amount} on the fall in {good}", "win fall"),
    "cheated": Telling(65, "{who} cheated {whom} of {amount}", "cheat betray ~lose", _WRONG),
    "betrayed": Telling(64, "{who} betrayed {whom} for {amount}", "betray cheat ~lose", _WRONG),
    "false_tip": Telling(63, "{who} lied to {whom} about {good}", "lie cheat", _WRONG),
    "hoard_won": Telling(62, "{who} made {amount} on a hoard of {good}", "win ~sell", _LUCK),
    "returned": Telling(61, "{who} came home from exile", "return", "glad glad wary"),
    "rose": Telling(60, "{good} rose from {before} to {amount}", "rise", "glad glad low"),
    "fell": Telling(60, "{good} fell from {before} to {amount}", "fall", "low low glad"),
    "reported": Telling(58, "{who} reported {whom} to the Heron", "report"),
    "defaulted": Telling(55, "{who} left {whom} {amount} short", "default owe ~lose", _MISFORTUNE),
    "allied": Telling(52, "{who} made a pact with {whom}", "ally ~ally", _DEAL),
    "dumped": Telling(50, "{who} flooded the market with {good}", "dump sell fall", _WRONG),
    "squeezed": Telling(47, "{who} held back {good} to spite {whom}", "hoard rise"),
    "hoard_lost": Telling(46, "{who} lost {amount} on a hoard of {good}", "lose ~sell", _WRONG),
    "blackmailed": Telling(45, "{whom} paid {who} {amount} to keep quiet", "blackmail ~pay"),
    "promise_kept": Telling(44, "{who} kept a promise to {whom}", "keep", _LUCK),
    "slandered": Telling(35, "{who} spoke ill of {whom}", "slander"),
    "lent": Telling(33, "{who} lent {whom} {amount}", "lend ~borrow ~owe", _DEAL),
    "backed": Telling(33, "{who} put {amount} into a venture with {whom}", "back ally", _DEAL),
    "lost": Telling(31, "{who} lost {amount} on {good}", "lose", _MISFORTUNE),
    "won": Telling(30, "{who} won {amount} on {good}", "win", _LUCK),
    "refused": Telling(28, "{who} turned {whom} down", "refuse"),
    "shared": Telling(27, "{who} paid {whom} {amount} from a venture", "pay ~win", _LUCK),
    "sold_tip": Telling(26, "{who} sold {whom} a tip", "sell ~buy ~pay", "proud wary wary"),
    "clue": Telling(25, "{who} {text}", "", "sheepish wary wary"),
    "repaid": Telling(24, "{who} repaid {whom} {amount}", "pay", "proud glad glad"),
    "praised": Telling(18, "{who} spoke well of {whom}", "praise", _DEAL),
    "parted": Telling(16, "{who} ended the pact with {whom}", "part ~part", "low low glad"),
    "cold": Telling(14, "{who} had no fire last night", "cold", _MISFORTUNE),
    "hungry": Telling(13, "{who} went to bed hungry", "hungry", _MISFORTUNE),
    "bought": Telling(8, "{who} bought {good} at {amount}", "buy pay", _LUCK),
    "sold": Telling(6, "{who} sold {good} at {amount}", "sell", _LUCK),
}


def called(name: str | None) -> str:
    return {PATRON: "the Patron", HERON: "the Heron"}.get(name or "", (name or "").title())


def sentence(happening: Happening, speaker: str | None = None) -> str:
    """With `speaker`, as that creature would put it."""
    template = KINDS[happening.kind].sentence

    def party(slot: str, name: str | None) -> str:
        if name is None or name != speaker:
            return called(name)
        return "I" if template.startswith(slot) else "me"

    text = template.format(
        who=party("{who}", happening.who),
        whom=party("{whom}", happening.whom),
        good=happening.good,
        amount=happening.amount,
        before=happening.before,
        text=re.sub(rf"\b{re.escape(called(speaker))}\b", "me", happening.text)
        if speaker
        else happening.text,
    )
    return f"{text[0].upper()}{text[1:]}."


def words_of(happenings: Iterable[Happening], speaker: str) -> str:
    """All that a line about them may draw on."""
    return " ".join(f"{sentence(one)} {sentence(one, speaker)} {one.text}" for one in happenings)


def stance(happening: Happening, speaker: str) -> str:
    parts = (happening.who, happening.whom, speaker)
    return KINDS[happening.kind].stances.split()[parts.index(speaker)]
