"""What an act is about."""

import re

from ttwcore._hearing.cues import Cues, says
from ttwcore._hearing.mentions import goods_in, neutral, others_in
from ttwcore._hearing.setting import Setting
from ttwcore._hearing.spelling import plain
from ttwcore.contracts.names import HERON
from ttwcore.contracts.talk import A_LIE, DEBT, ITSELF, NEWS, PRICES, SILENCE, Act

_NEVER = r"(?:\w+n't|not|never|no)(?: \w+){0,3}"

_TOPICS = Cues(
    {
        HERON: {r"heron\w*|herron|magistrate|judge|investigat\w+|court|trial|the law|evidence": 3},
        PRICES: {
            r"prices?|markets?|costs?|legends?|buy\w*|sell\w*|cheap\w*|expensive|ris(?:e|ing)|"
            r"fall\w*|crash\w*|going (?:up|down)|invest|short|goods": 2
        },
        NEWS: {
            r"how (?:are|have|do) you|how(?:'s| is) (?:it|life|business)|(?:re)?pay me|repay|owe|"
            r"happen\w*|news|your (?:\w+ )?(?:purse|debts?)": 3
        },
        ITSELF: {
            r"yourself|about you|are you (?:up to|after|hiding|planning)|you want|"
            r"your (?:\w+ )?(?:plans?|secrets?|agenda|story|goals?|game)": 3,
            r"are you|your|(?:do|did|have|were) you(?! (?:know|think|hear|heard|seen))": 1,
        },
    },
    deniable=False,
)
_CHARGES = Cues(
    {
        "informant": {
            r"informant|informer|inform\w*|spy|spies|spying|snitch\w*|ratt\w+|squeal\w*|"
            r"grass\w+": 3,
            r"heron\w*|magistrate|reeds|report\w*|a rat|the (?:rat|mole)": 2,
        },
        "vendetta": {
            r"vendetta|revenge|vengeance|grudge|get(?:ting)? (?:even|back at)|feud|avenge": 3,
            r"undercut\w*|sabotag\w+|out to (?:get|ruin)|(?:ruin|destroy|hate)\w*|against": 1,
        },
        "hoarder": {r"hoard\w*|hord\w+|corner\w*|stockpil\w+|stash\w*|buying up|monopol\w+": 3},
        "runner": {
            r"run(?:ning)? (?:off|away)|and run|runner|flee\w*|abscond\w*|skip\w* town|bolt": 4,
            r"run|pack(?:ed|ing)|leav(?:e|ing)|vanish|disappear|escape": 2,
        },
        "broke": {
            r"broke(?! (?:your|our|the|my|a|into)\b)|bankrupt|penniless|skint|insolvent|in debt|"
            r"creditors|pawn\w*|(?:no|out of) (?:money|pebbles)|purse is empty|empty purse|"
            r"(?:haven't|don't have|not)(?: got)? a pebble": 3
        },
        "copycat": {
            r"copycat|copy\w*|copied|cop(?:ies|ier)|mimic\w*|imitat\w+|mirror\w*": 3,
            r"follow\w*|shadow\w*|my (?:bets?|trades?|moves?)": 1,
        },
        "guardian": {r"guard\w*|protect\w*|shelter\w*|shield\w*|look\w* (?:after|out for)": 3},
        "partner": {r"partner\w*|(?:business|work) with me|team up|ventures?": 2},
        "swindler": {
            r"swindl\w+|con artist|conman|scam\w*|charlatan|fraud\w*|conn(?:ed|ing)": 3,
            r"(?:false|fake|bogus|bad|phoney|phony) tips|tips are|"
            r"sell\w* (?:\w+ ){0,2}(?:tips|lies)": 4,
        },
        A_LIE: {
            r"lie[sd]?|lying|liar|fib\w*|deceiv\w+|false|untrue|made (?:it|that) up|"
            rf"{_NEVER} (?:truth|true|honest)": 2
        },
    }
)
_DEMANDS = Cues(
    {
        SILENCE: {
            r"quiet|silen\w+|shut|hush|tongue|testif\w+|witness\w*|snitch\w*|squeal\w*|blab\w*": 3,
            r"heron|magistrate|talk\w*|speak\w*|tell\w*|(?:a|one) word|mouth|lips|you saw|sing": 2,
        },
        DEBT: {
            r"(?<!you'll )(?<!you will )(?<!make you )pay\w*|repay\w*|repaid|paid|owe[sd]?|debts?|"
            r"debtors?|loan|overdue|my (?:\w+ )?(?:money|pebbles)|cough up|settle up": 3,
        },
    },
    deniable=False,
)
_PLEDGES = Cues(
    {
        "no_short": {rf"{_NEVER} (?:short\w*|bet\w* against|crash)|short\w*|bet\w* against": 3},
        "quiet": {
            r"secrets?|quiet|silen\w+|lips|to (?:the|my) grave|between us|mum's|safe with me": 3,
            rf"{_NEVER} (?:tell|word|soul|reveal|expose|know|hear|secrets?)|nobody will": 3,
        },
        "lend": {
            r"lend\w*|loans?|borrow|credit|(?:run|are|you're|fall) short|short of": 4,
            r"pebbles|money|purse|fund\w*|bail": 1,
        },
    }
)


def _topic(line: str, setting: Setting) -> str | None:
    goods, others, topic = goods_in(line, setting), others_in(line, setting), _TOPICS.best(line)
    if goods and (topic == PRICES or not others) and topic != HERON:
        return goods[0]
    return others[0] if others else topic


def _charge(line: str, setting: Setting) -> str | None:
    for key, title in setting.agendas.items():
        if plain(title) and says(re.escape(plain(title)), line):
            return key
    # "Aren't you the informant?" denies nothing.
    line = re.sub(r"\b(?:are|did|have|were|do|is)n't (?:you|it|deny)\b", "you", line)
    return _CHARGES.best(line, among={*setting.agendas, A_LIE})


def about(act: Act, text: str, setting: Setting) -> str | None:
    """None where the text does not say, and for an act that takes no object."""
    line = plain(text)
    match act:
        case "ask":
            return _topic(line, setting)
        case "accuse":
            return _charge(neutral(text, setting), setting)
        case "threaten":
            return _DEMANDS.best(neutral(text, setting))
        case "promise":
            return _PLEDGES.best(neutral(text, setting))
    return None


def caveat(act: Act, text: str, setting: Setting) -> str:
    """Where the line seems to mean something that its act cannot do."""
    line, name = plain(text), setting.target.title()
    if act == "accuse" and others_in(line, setting) and not re.search(r"\b(?:you\w*|u|ur)\b", line):
        return f"This accuses {name}, since you are speaking to it. "
    return ""
