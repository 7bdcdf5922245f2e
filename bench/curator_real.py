"""Scores the curator on real decision records, beside plain BM25 and an earlier release.

    python -m bench.curator_real FOLDER [--released COMMIT] [--misses]

FOLDER holds `cases.json` and the documents that it names. A case has a `document`, `options`,
the `chosen` one, a `task`, and quotations from passages that are `needed` or `barred`.
"""

import argparse
import json
import os
import random
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

from ttwcore._ranking_encoder import RankingEncoder
from ttwcore.board.compiler import source_ids
from ttwcore.contracts.board import Passage
from ttwcore.contracts.board_jobs import Candidate, UpstreamChoice
from ttwcore.documents import as_markdown, read_source, split_source, tokens
from ttwcore.mesh.board_jobs import work_kit
from ttwcore.minds.work.curation import SHARE, default_budget, rate, select
from ttwcore.minds.work.ranking import Index

ROOT = Path(__file__).parents[1]
DRAWS = 2000


@dataclass(frozen=True)
class RealCase:
    document: str
    text: str
    options: list[str]
    chosen: str
    task: str
    needed: list[str]
    barred: list[str]

    @property
    def passages(self) -> list[Passage]:
        return split_source(
            self.document, self.text, source_ids([self.document], ())[self.document]
        )


def real_cases(folder: Path) -> list[RealCase]:
    cases = json.loads((folder / "cases.json").read_bytes())
    names = {case["document"] for case in cases}
    if not all((folder / name).is_file() for name in names):
        raise SystemExit(f"Fetch the documents: wget -nc -P {folder} -i {folder}/addresses.txt")
    texts = {name: read_source(name, (folder / name).read_bytes()) for name in names}
    return [RealCase(text=texts[case["document"]], **case) for case in cases]


def curated(case: RealCase, encoder: RankingEncoder | None = None) -> str:
    rejected = tuple(Candidate(name=name) for name in case.options if name != case.chosen)
    decided = UpstreamChoice(chosen=Candidate(name=case.chosen), rejected=rejected)
    ratings = rate(case.passages, case.task, [decided], work_kit().lexicon, encoder)
    return as_markdown(select(ratings, default_budget(ratings)))


def plain_bm25(case: RealCase) -> str:
    """With the curator's passages, stemmer and budget, and the chosen option in its query."""
    passages = case.passages
    index = Index(passages, work_kit().lexicon)
    scores = index.scores(index.read(f"{case.task} {case.chosen}"))
    kept, left = [], SHARE * sum(tokens(passage.text) for passage in passages)
    for place in sorted(range(len(passages)), key=lambda place: -scores[place]):
        if (cost := tokens(passages[place].text)) <= left:
            kept.append(place)
            left -= cost
    return as_markdown(passages[place] for place in sorted(kept))


def released(commit: str, cases: Sequence[RealCase]) -> list[str]:
    """What the curator of that commit passes on, in a process of its own."""
    with tempfile.TemporaryDirectory() as folder:
        archive = subprocess.check_output(
            ["git", "archive", f"{commit}:libs/ttwcore/src"], cwd=ROOT
        )
        subprocess.run(["tar", "-x", "-C", folder], input=archive, check=True)
        answer = subprocess.check_output(
            [sys.executable, "-P", Path(__file__).with_name("curator_released.py")],
            input=json.dumps([vars(case) for case in cases]).encode(),
            env=os.environ | {"PYTHONPATH": folder},
        )
    return json.loads(answer)


def passed(quotations: Sequence[str], context: str) -> list[str]:
    folded = " ".join(context.lower().split())
    return [one for one in quotations if " ".join(one.lower().split()) in folded]


def figures(pairs: Sequence[tuple[RealCase, str]]) -> dict[str, tuple[int, int]]:
    def count(field: str) -> tuple[int, int]:
        found = sum(len(passed(getattr(case, field), context)) for case, context in pairs)
        return found, sum(len(getattr(case, field)) for case, _ in pairs)

    size = sum(len(context) for _, context in pairs), sum(len(case.text) for case, _ in pairs)
    return {"recall": count("needed"), "leak": count("barred"), "share": size}


def recall_interval(pairs: Sequence[tuple[RealCase, str]]) -> tuple[float, float]:
    """At 95%, from drawing whole documents again, since a document's cases go together."""
    names = sorted({case.document for case, _ in pairs})
    counts = [
        figures([one for one in pairs if one[0].document == name])["recall"] for name in names
    ]
    dice = random.Random(0)
    draws = (zip(*dice.choices(counts, k=len(counts)), strict=True) for _ in range(DRAWS))
    recalls = sorted(sum(found) / sum(needed) for found, needed in draws)
    return recalls[DRAWS // 40], recalls[-DRAWS // 40]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("folder", type=Path)
    parser.add_argument("--released", metavar="COMMIT", help="also score that commit's curator")
    parser.add_argument("--misses", action="store_true", help="list the curator's mistakes")
    given = parser.parse_args()
    cases, encoder = real_cases(given.folder), RankingEncoder()
    methods: dict[str, Callable[[], list[str]]] = {
        "keep all": lambda: [as_markdown(case.passages) for case in cases],
        "plain BM25": lambda: [plain_bm25(case) for case in cases],
        **({"released": lambda: released(given.released, cases)} if given.released else {}),
        "by words": lambda: [curated(case) for case in cases],
        "by meaning": lambda: [curated(case, encoder) for case in cases],
    }
    print(f"{len(cases)} cases on {len({case.document for case in cases})} documents")
    for name, method in methods.items():
        started = time.process_time()
        pairs = list(zip(cases, method(), strict=True))
        took = (time.process_time() - started) / len(cases)
        shown = "  ".join(f"{key} {a / b:6.1%} ({a}/{b})" for key, (a, b) in figures(pairs).items())
        low, high = recall_interval(pairs)
        print(f"{name:11} {shown}  recall within {low:.0%}-{high:.0%}  {took:.3f} s a case")
    for case, context in pairs if given.misses else ():
        for quotation in sorted(set(case.needed) - set(passed(case.needed, context))):
            print(f"{case.document[:24]}, {case.chosen}: missed: {quotation}")
        for quotation in passed(case.barred, context):
            print(f"{case.document[:24]}, {case.chosen}: leaked: {quotation}")


if __name__ == "__main__":
    main()
