"""Whole stories on the default council, beside the same seeds on instinct.

python -m bench.tuned_council [--stories 10] [--first 2000] [--examples FILE ...] [--dump FILE]

Three scripted Patrons take turns. `--examples` are the work/examples.jsonl of the shipped recipes,
which are otherwise made again. The judge of lines is that of bench.lines.
"""

import argparse
import asyncio
import json
import re
import time
from collections import Counter
from collections.abc import Iterable
from contextlib import AsyncExitStack, aclosing
from pathlib import Path

from bench import lines
from bench.promises import claim, finish
from ttwcli.stack.local_server import local_models
from ttwcore.contracts.chat import Trace
from ttwcore.contracts.creature import Decision
from ttwcore.contracts.names import CREATURES
from ttwcore.engines import mind
from ttwcore.engines.client import ChatClient
from ttwcore.engines.council import Council, load_council
from ttwlab.estimate import mean, share
from ttwlab.story import Story
from ttwlab.training import _syllabus, _voices, examples
from ttwlab.training.recipe import SHIPPED_RECIPES

YES = ("accept", "believe")


def patron_of(seed: int):
    return lines.PATRONS[seed % len(lines.PATRONS)]


async def play(council: Council, url: str, seed: int, turns: int = 30) -> tuple[Story, list[Trace]]:
    story, traces = Story.begin(seed, turns), []
    async with AsyncExitStack() as opened:
        models = {
            name: await opened.enter_async_context(aclosing(ChatClient(council.engine(name), url)))
            for name in set(council.cast.values())
        }
        while not story.state.finished:
            seats = (
                (view, council.seat(name))
                for name, view in story.open_turn(patron_of(seed)).items()
            )
            rows = await asyncio.gather(
                *(
                    mind.by_model(view, seat, models[seat], time.time() + 900)
                    for view, seat in seats
                )
            )
            story.close_turn({row.actor: Decision.model_validate(row.parsed) for row in rows})
            traces += rows
    return story, traces


def bankruptcies(stories: Iterable[Story]) -> Counter[str]:
    exiles = (event.facts for story in stories for event in story.told("exile"))
    return Counter(one["creature"] for one in exiles if one["cause"] == "bankruptcy")


def declined(stories: Iterable[Story]) -> list[bool]:
    return [event.facts["answer"] not in YES for story in stories for event in story.told("answer")]


def learned_lines(council: Council, files: list[Path]) -> set[str]:
    recipes = [SHIPPED_RECIPES[council.engine(name).model] for name in set(council.cast.values())]
    made = (_syllabus.lessons(one.steps * one.batch, one.creatures, one.seed) for one in recipes)
    chats = (chat for some in (map(examples.read, files) if files else made) for chat in some)
    return {json.loads(chat[-1].content).get("say", "") for chat in chats}


def ends_in_a_learned_phrase(line: str, speaker: str) -> bool:
    phrases = (one for some in _voices.phrases(speaker).values() for one in some)
    patterns = (r"\w+".join(map(re.escape, re.split(r"\{\w+\}", one))) for one in phrases)
    return any(re.search(rf"[.!?] {pattern}$", line) for pattern in patterns)


def is_an_echo(line: str, trace: Trace | None) -> bool:
    """It is a stretch of its prompt and nothing more, or has a word that only prompts use."""
    prompt = trace.messages[-1].content.lower() if trace else ""
    return line.lower() in prompt or bool(re.search(r"news:|\b(?:errand|social|restless)\b", line))


def judge_lines(
    played: list[tuple[Story, list[Trace]]], learned: set[str], dump: Path | None
) -> None:
    shown, echoes = [], 0
    for story, traces in played:
        rows = {(row.turn, row.actor): row for row in traces}
        by = {
            at: "stand-in" if row.stood_in or row.outcome == "fallback" else "model"
            for at, row in rows.items()
        }
        some = lines.shown_in(story, by)
        echoes += sum(
            is_an_echo(one.line, rows.get((one.turn, one.speaker)))
            for one in some
            if one.by == "model"
        )
        shown += some
    own = [one for one in shown if one.by == "model"]
    verbatim = share(one.by != "model" or one.line in learned for one in shown)
    claim(
        verbatim.value <= 0.3,
        f"{verbatim:.1%} of the lines are verbatim from a shipped or training text",
    )
    print(f"     by whom: {dict(Counter(one.by for one in shown))}; instinct's open approaches")
    phrased = share(ends_in_a_learned_phrase(one.line, one.speaker) for one in own)
    print(f"     {phrased:.0%} of the models' own lines end in a phrase that was learned whole")
    claim(not echoes, f"{echoes} lines are echoes")
    lines.report(shown, shown)
    if dump:
        lines.dump(own, dump)


async def play_all(council: Council, url: str, seeds: range) -> list[tuple[Story, list[Trace]]]:
    return await asyncio.gather(*(play(council, url, seed) for seed in seeds))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--stories", type=int, default=10)
    parser.add_argument("--first", type=int, default=2000)
    parser.add_argument("--examples", type=Path, nargs="*", default=[])
    parser.add_argument("--dump", type=Path)
    args, council = parser.parse_args(), load_council("local")
    seeds = range(args.first, args.first + args.stories)
    with local_models("local", set(council.cast.values())) as url:
        played = asyncio.run(play_all(council, url, seeds))
    stories, traces = [story for story, _ in played], [row for _, rows in played for row in rows]
    on_instinct = [Story.begin(seed).play(patron_of(seed)) for seed in seeds]

    # A line that the checker strikes makes its row `repaired`, though it was legal as sent.
    legal = share(
        row.outcome == "valid" or (row.outcome == "repaired" and bool(row.reason)) for row in traces
    )
    claim(legal.value >= 0.99, f"{legal:.1%} of {len(traces)} replies are legal as sent")
    valid = share(row.outcome == "valid" for row in traces)
    claim(valid.value >= 0.99, f"{valid:.1%} are valid, with a line that the checker passes too")
    print(f"     struck: {dict(Counter(row.reason for row in traces if row.reason))}")
    ours, theirs = bankruptcies(stories), bankruptcies(on_instinct)
    counts = ", ".join(f"{name} {ours[name]} ({theirs[name]})" for name in CREATURES)
    claim(ours <= theirs, f"bankruptcies, with instinct's in brackets: {counts}")
    refusals, instincts = share(declined(stories)), share(declined(on_instinct))
    claim(
        0.2 <= refusals.value <= 0.5,
        f"{refusals:.0%} of {refusals.count} offers are refused or countered",
    )
    print(f"     on instinct, {instincts:.0%}")
    for name, some in (("the models", stories), ("instinct", on_instinct)):
        worth = mean(one.view().patron.worth for one in some)
        print(f"     against {name} the Patron ends on {worth}")
    judge_lines(played, learned_lines(council, args.examples), args.dump)
    finish()


if __name__ == "__main__":
    main()
