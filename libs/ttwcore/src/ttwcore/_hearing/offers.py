"""The terms that an offer states."""

import re

from text_to_num import alpha2digit

from ttwcore._hearing.cues import Cues
from ttwcore._hearing.mentions import goods_in, neutral, others_in
from ttwcore._hearing.setting import Setting
from ttwcore._hearing.spelling import plain

_KINDS = Cues(
    {
        "lend": {
            r"lend\w*|loans?|borrow\w*|credit|advance": 4,
            r"interest|percent|\d+ ?%|repay\w*|pay (?:\w+ )?back": 2,
        },
        "corner": {r"corner\w*|hoard\w*|stockpil\w+|buy(?:ing)? (?:up|all|every)|monopol\w+": 5},
        "bribe": {
            r"bribe\w*|hush|silence|silent|quiet|mouth shut|dump\w*|flood|look the other way": 4,
            r"forget|(?:say|saw|tell \w+ \w+) nothing|"
            r"(?:don't|not|never) (?:to )?(?:tell|testify|talk)": 3,
            r"pay you|heron|magistrate|gift": 1,
        },
        "broker": {
            r"broker\w*|pact|alliance|all(?:y|ies)|truce|cartel": 4,
            r"team\w* up|introduce|join forces|together|between you and|partner\w*|peace": 2,
        },
        "whisper": {
            r"tips?|whisper\w*|inside\w*|rumou?rs?": 4,
            r"legends?|secret|information|psst|hint|about to": 2,
        },
    }
)
_FAVOURS = Cues(
    {
        "dump": {r"dump\w*|flood\w*|sell\w*|unload|offload": 2},
        "silence": {
            r"silen\w+|quiet|hush|shut|forget|nothing|heron|magistrate|look the other way|"
            r"(?:don't|not|never) (?:\w+ )?(?:tell|testify|talk|word)": 1
        },
    }
)

_NUMBER = r"(?<![\w.])(\d{1,12}(?:\.\d+)?)(?!\d)"
_RATE = re.compile(
    rf"{_NUMBER} ?(?:%|(?:per ?cent|pre?cent|per[sc]\w+|pct|pc|interest)\b)"
    rf"|\b(?:interest|rate)(?: of| is| at|:)? {_NUMBER}(?! ?(?:turn|pebble))"
)
_BARE_RATE = re.compile(rf"(?:\bat|@) ?{_NUMBER}(?! ?pebble)")
_FREE = re.compile(r"\b(?:interest.?free|(?:no|without(?: any)?|free of) int[er]+st)\b")
_TERM = re.compile(rf"{_NUMBER}[ -]?(?:more )?(?:turns?|trun?s|days?|nights?|rounds?|weeks?)\b")
_ONE_TURN = re.compile(
    r"\b(?:(?:for|in|within|after) a|(?:back|repay|due|until|by)\b.{0,12} next) turn\b"
)
_REWRITES = (
    (r"(?<=\d),(?=\d{3}\b)", ""),
    (r"-(?=turn|day|week|pebble|percent)", " "),
    (r"\bfourty\b", "forty"),
    (r"\bhund(?:erd|rd|ered)\b", "hundred"),
    (r"\b(?:a )?couple(?: of)?\b", "two"),
    (r"\bhalf a dozen\b", "six"),
    (r"\ba dozen\b", "twelve"),
    (r"\ba grand\b", "one thousand"),
    (
        r"\b(no|some|any|this|that|the|little|dear|old|wise|clever) one\b(?! hundred| thousand)",
        r"\1",
    ),
)
_SCALES = {"k": 1000, "grand": 1000, "hundred": 100, "thousand": 1000, "dozen": 12}


def _in_digits(line: str) -> str:
    for pattern, rewritten in _REWRITES:
        line = re.sub(pattern, rewritten, line)
    line = re.sub(
        rf"{_NUMBER} ?(k|grand|dozen|hundred|thousand)\b",
        lambda found: f"{float(found[1]) * _SCALES[found[2]]:.0f}",
        line,
    )
    return re.sub(r"(?<=\d) and a half\b", ".5", alpha2digit(line, "en", 0))


def _take(pattern: re.Pattern[str], line: str) -> tuple[int | None, str]:
    """The first number that the pattern finds, rounded, and the line without what it found."""
    if not (found := pattern.search(line)):
        return None, line
    return int(float(found[found.lastindex or 1]) + 0.5), pattern.sub(" ; ", line)


def _figures(line: str) -> dict[str, int | None]:
    term, rest = _take(_TERM, _in_digits(line))
    interest, rest = _take(_RATE, rest)
    if interest is None and _FREE.search(line):
        interest = 0
    if interest is None and len(re.findall(_NUMBER, rest)) > 1:
        interest, rest = _take(_BARE_RATE, rest)
    amount, _ = _take(re.compile(rf"{_NUMBER} ?peb"), rest)
    if amount is None:
        # A lone "one" is seldom a sum, as in "one friend to another".
        amount, _ = _take(re.compile(rf"(?!1\b(?!\.\d)){_NUMBER}(?!st|nd|rd|th)"), rest)
    if term is None and _ONE_TURN.search(line):
        term = 1
    return {"amount": amount, "interest": interest, "term": term}


def terms(text: str, setting: Setting) -> dict[str, object]:
    """The move's `kind`, and those of its fields that the text states. No limit is checked."""
    line = plain(text)
    nameless = neutral(text, setting)
    kind = _KINDS.best(nameless) or "lend"
    figures = _figures(nameless)
    stated: dict[str, object] = {"kind": kind}
    match kind:
        case "lend":
            stated |= figures
        case "bribe":
            stated |= {"amount": figures["amount"], "buys": _FAVOURS.best(nameless)}
        case "corner":
            good = next(iter(goods_in(line, setting)), None)
            stated |= {"amount": figures["amount"], "good": good}
        case "broker" if len(others := others_in(line, setting)) == 1:
            stated["targets"] = (setting.target, others[0])
    return {field: value for field, value in stated.items() if value is not None}
