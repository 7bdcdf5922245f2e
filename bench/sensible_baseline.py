"""What four regular expressions score as "sensible", when they read the tuned trader's prompt.

The score shows how little the measure asks of a model. No model is called.

Run it as `python -m bench.sensible_baseline`.
"""

import json
import re

from ttwcore.contracts.chat import Trace
from ttwcore.contracts.creature import CreatureView
from ttwcore.engines import mind
from ttwcore.engines.council import profiles
from ttwcore.minds.decision import read_decision
from ttwlab.evaluation import situations
from ttwlab.evaluation.scores import Share, score

BUY = re.compile(r"needs (\w+)|wants (\w+)(?!.* needs)|(\w+) rising")
SELL = re.compile(r"has[^,]* (\w+)\b(?=.*, \1 falling)|has (\w+)")
FRIEND = re.compile(r"likes|loves")
ENEMY = re.compile(r"hates|distrusts")


def reply_to(prompt: str) -> str:
    def good(pattern: re.Pattern[str]) -> str:
        found = pattern.search(prompt)
        return found[found.lastindex or 0] if found else "none"

    reply = {"buy": good(BUY), "sell": good(SELL), "say": ""}
    if FRIEND.search(prompt):
        reply |= {"tip": "believe", "loan": "accept"}
    if ENEMY.search(prompt):
        reply["heron"] = "testify"
    return json.dumps(reply)


def _trace(view: CreatureView) -> Trace:
    prompt = mind.market_prompt().question(view, profiles()["tuned"]).messages[-1].content
    if read := read_decision(view, reply_to(prompt)):
        return mind.by_instinct(view).model_copy(update={"parsed": read[0].model_dump()})
    return mind.fallback(view, "patterns", "patterns", "the patterns chose nothing")


def sensible(views: list[CreatureView]) -> Share:
    return score(views, [_trace(view) for view in views]).sensible


if __name__ == "__main__":
    # The situations of `ttw eval`.
    share = sensible(situations.unseen(300))
    print(f"sensible: {share.share:.1%} ({share.count} of {share.of})")
