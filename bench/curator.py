"""Scores the curator beside three baselines, on model-labelled cases.

    python bench/curator.py [--split tuning|held_out|all] [--url URL --model NAME] [--misses]

In a case file, `{React, Vue; state}` ends a passage that is about those options and that topic.
A case needs the passages on its topic that are about its chosen option, or about no option.
"""

import argparse
import asyncio
import re
import time
from collections import Counter
from collections.abc import Awaitable, Callable, Iterator
from dataclasses import dataclass
from pathlib import Path

from ttwcore._ranking_encoder import RankingEncoder
from ttwcore.contracts.board import Passage
from ttwcore.contracts.board_jobs import Candidate, UpstreamChoice
from ttwcore.documents import split, tokens
from ttwcore.engines.client import ChatClient
from ttwcore.engines.council import Engine
from ttwcore.mesh.board_jobs import asking, work_kit
from ttwcore.minds.work.calls import Calls
from ttwcore.minds.work.curation import SHARE, default_budget, rate, select
from ttwcore.minds.work.curator import second_opinion
from ttwcore.minds.work.ranking import Index
from ttwcore.yamlfile import Document

CASES = Path(__file__).parent / "curator_cases"
LABEL = re.compile(r" \{([^{};]*); (\w+)\}")


@dataclass(frozen=True)
class Case:
    name: str
    task: str
    decided: UpstreamChoice
    passages: list[Passage]
    needed: set[str]
    forbidden: set[str]

    @property
    def size(self) -> int:
        return sum(tokens(passage.text) for passage in self.passages)


Method = Callable[[Case], Awaitable[list[Passage]]]


def cases(split_name: str) -> Iterator[Case]:
    for path in sorted(CASES.glob(f"{'*' if split_name == 'all' else split_name}/*.yaml")):
        file = Document.read(path).plain()
        lines = enumerate(file["text"].split("\n"), 1)
        labels = {n: found.groups() for n, line in lines if (found := LABEL.search(line))}
        passages = split(LABEL.sub("", file["text"]), "notes")
        labelled = [(one.id, *labels[one.line]) for one in passages if one.line in labels]
        assert len(labelled) == len(labels), f"{path}: a label is not on a passage's first line"
        for case in file["cases"]:
            chosen, needed, forbidden = case["chosen"], set(), set()
            for name, about, topic in labelled:
                if about and chosen not in about.split(", "):
                    forbidden.add(name)
                elif topic == case["topic"]:
                    needed.add(name)
            rejected = tuple(Candidate(name=one) for one in file["options"] if one != chosen)
            decided = UpstreamChoice(chosen=Candidate(name=chosen), rejected=rejected)
            yield Case(f"{path.stem}/{chosen}", case["task"], decided, passages, needed, forbidden)


def within_budget(case: Case, ranked: list[Passage]) -> list[Passage]:
    kept, left = [], case.size * SHARE
    for passage in ranked:
        if (left := left - tokens(passage.text)) < 0:
            break
        kept.append(passage)
    return kept


async def keep_all(case: Case) -> list[Passage]:
    return case.passages


async def first_n(case: Case) -> list[Passage]:
    return within_budget(case, case.passages)


async def plain_bm25(case: Case) -> list[Passage]:
    """Its query names the chosen option too, so it knows all that the curator knows."""
    index = Index(case.passages, work_kit().lexicon)
    scores = index.scores(index.read(f"{case.task} {case.decided.chosen.name}"))
    ranked = sorted(zip(scores, case.passages, strict=True), key=lambda pair: -pair[0])
    return within_budget(case, [passage for _, passage in ranked])


def curator(model: ChatClient | None = None, encoder: RankingEncoder | None = None) -> Method:
    async def curate(case: Case) -> list[Passage]:
        ratings = rate(case.passages, case.task, [case.decided], work_kit().lexicon, encoder)
        if model:
            ask = asking(model, time.time() + 600)
            calls = Calls("curator", "curator", 0, "bench", model.name, model.profile, ask)
            if failures := await second_opinion(ratings, case.task, calls, work_kit().prompts):
                raise SystemExit(failures[0])
        return select(ratings, default_budget(ratings))

    return curate


async def score(method: Method, some: list[Case], *, misses: bool = False) -> dict[str, float]:
    total: Counter[str] = Counter()
    for case in some:
        kept = await method(case)
        ids = {passage.id for passage in kept}
        total.update(
            found=len(ids & case.needed),
            needed=len(case.needed),
            leaked=len(ids & case.forbidden),
            forbidden=len(case.forbidden),
            kept=sum(tokens(passage.text) for passage in kept),
            size=case.size,
        )
        wrong = (case.needed - ids) | (case.forbidden & ids)
        for passage in (one for one in case.passages if misses and one.id in wrong):
            print(f"  {case.name}: {'leaked' if passage.id in ids else 'missed'}: {passage.text}")
    return {
        "recall": total["found"] / total["needed"],
        "rejected only": total["leaked"] / total["forbidden"],
        "tokens": total["kept"] / total["size"],
    }


async def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--split", choices=["tuning", "held_out", "all"], default="held_out")
    parser.add_argument("--url", help="an OpenAI-compatible server, to try the curator's model")
    parser.add_argument("--model")
    parser.add_argument("--misses", action="store_true", help="list the curator's mistakes")
    given = parser.parse_args()
    some = list(cases(given.split))
    methods = {"keep all": keep_all, "first N": first_n, "plain BM25": plain_bm25}
    encoder = RankingEncoder()
    methods |= {"curator by words": curator(), "curator by meaning": curator(None, encoder)}
    if given.url:
        engine = Engine(model=given.model, url=given.url, profile={"temperature": 0})
        methods[f"curator with {given.model}"] = curator(ChatClient(engine, ""), encoder)
    needed, forbidden = (sum(len(getattr(c, f)) for c in some) for f in ("needed", "forbidden"))
    print(f"{len(some)} cases, {needed} needed passages, {forbidden} about rejected options only")
    for name, method in methods.items():
        started = time.perf_counter()
        figures = await score(method, some, misses=given.misses and name.startswith("curator"))
        shown = "  ".join(f"{label} {value:6.1%}" for label, value in figures.items())
        print(f"{name:28} {shown}  {(time.perf_counter() - started) / len(some):7.3f} s a case")


if __name__ == "__main__":
    asyncio.run(main())
