"""Keeps a model from blurting out, in the line that it speaks, what its prompt holds in secret."""

import re
from itertools import pairwise

from ttwcore.contracts.creature import CreatureView
from ttwcore.wood.table import Table

_TELLS = re.compile(
    r"\b(?:informant|swindler|vendetta|copycat|agenda|errand|omen|(?:my|secret) (?:aim|secret)"
    r"|I(?:'m|'ll| am| shall| will| must)? (?:\w+ )?(?:lie|lying|cheat|flee|run|spy|broke)(?:ing)?"
    r"|(?:my|this) tip is (?:\w+ )?(?:false|lie))\b",
    re.IGNORECASE,
)
_SHORTEST_TELLING_WORD = 4


def _pairs(text: str) -> set[tuple[str, str]]:
    words = re.findall(rf"[^\W\d]{{{_SHORTEST_TELLING_WORD},}}", text.lower())
    return set(pairwise(word for word in words if word != "patron"))


def spoken(table: Table, view: CreatureView, say: str) -> str:
    """The line, or nothing. Every agenda's words are barred alike, so a silence tells none.

    In a story with talk a mind's own checker does this, and an authored line stands in.
    """
    if table.rules.intrigue is None or table.rules.talk or not say or _is_authored(view, say):
        return say
    wishes = (one.wish for one in table.rules.intrigue.agendas.values())
    return "" if _TELLS.search(say) or any(_pairs(say) & _pairs(one) for one in wishes) else say


def _is_authored(view: CreatureView, say: str) -> bool:
    names = "|".join(map(re.escape, (*view.prices, *view.feelings, "friend")))
    return any(
        re.fullmatch(f"(?:{names})".join(map(re.escape, re.split(r"\{\w+\}", line))), say, re.I)
        for lines in view.voice.values()
        for line in lines
    )
