"""Measures a board's CPU time and memory at one size, and at ten times that size.

    python -m bench.board_scaling [--limits]

It exits with 1 if ten times the example's sources cost more than 12 times as much.
"""

import argparse
import gc
import random
import re
import shutil
import tempfile
import time
import tracemalloc
from collections.abc import Callable
from functools import partial
from pathlib import Path

from ttwcli.board.loader import load_board
from ttwcore._ranking_encoder import RankingEncoder
from ttwcore.board.compiler import compile_board
from ttwcore.boards import placeholder_units
from ttwcore.contracts.board_file import MAX_NODES, MAX_SOURCE_BYTES, BoardFile
from ttwcore.contracts.board_jobs import Candidate, UpstreamChoice
from ttwcore.documents import as_markdown, split, unpack
from ttwcore.mesh.board_jobs import work_kit
from ttwcore.minds.work.curation import default_budget, rate, select

OPTIONS = ["React", "Vue", "Solid", "Go"]
DECIDED = UpstreamChoice(
    chosen=Candidate(name=OPTIONS[0]), rejected=tuple(Candidate(name=one) for one in OPTIONS[1:])
)
EXAMPLE = Path(__file__).parents[1] / "examples/job-queue"
MOST_RATIO = 12
Timed = Callable[[], object]


def notes(size: int) -> str:
    """Sections of paragraphs, in words whose frequencies fall off as those of prose do."""
    dice = random.Random(0)
    words = ["state", "store", *(f"word{n}" for n in range(20_000))]
    text = dice.choices(words, [1 / (rank + 20) for rank in range(len(words))], k=size // 6)
    blocks = []
    for number, start in enumerate(range(0, len(text), 40)):
        if number % 5 == 0:
            blocks.append(f"## {dice.choice([*OPTIONS, 'General'])} {number}")
        blocks.append(f"{dice.choice([*OPTIONS, 'We'])} has {' '.join(text[start : start + 40])}.")
    return "\n\n".join(blocks)[:size]


def compiling_nodes(count: int) -> Timed:
    nodes = [
        {"id": f"n{n}", "at": [n, 0], "phase": "design", "task": "Design it."}
        | {"context": [f"n{before}" for before in range(max(n - 3, 0), n)]}
        for n in range(count)
    ]
    units = placeholder_units()
    return lambda: compile_board(BoardFile.model_validate({"nodes": nodes}), {}, placeholders=units)


def compiling_sources(size: int) -> Timed:
    node = {"id": "a", "at": [0, 0], "phase": "research", "task": "Read.", "sources": ["a.md"]}
    file, sources = BoardFile.model_validate({"nodes": [node]}), {"a.md": notes(size)}
    return lambda: compile_board(file, sources, placeholders=placeholder_units())


def curating(size: int) -> Timed:
    passages, lexicon = split(notes(size), "a"), work_kit().lexicon

    def curate() -> object:
        ratings = rate(passages, "Design the state store.", [DECIDED], lexicon)
        return select(ratings, default_budget(ratings)), [one.verdict() for one in ratings]

    return curate


def example(folder: Path, encoder: RankingEncoder | None, times: int) -> Timed:
    """Reads and compiles the example, and curates its sources for each of its later tasks."""
    shutil.copytree(EXAMPLE, here := folder / f"{times}-{bool(encoder)}")
    board = here / "board.yaml"
    board.write_text(re.sub(r"(notes/[\w-]+)\.(md|txt)", r"\1*.\2", board.read_text()))
    for file in sorted((here / "notes").iterdir()):
        for n in range(1, times):
            # No copy repeats another, or the curator would drop it unread.
            text = file.read_text().replace(" ", f" n{n} ", 1).replace(". ", f" {n}. ")
            lines = (
                f"{line[:-1]} {n}." if line.endswith(".") else line for line in text.split("\n")
            )
            file.with_stem(f"{file.stem}-{n}").write_text("\n".join(lines))

    def work() -> object:
        loaded = load_board(board)
        graph, texts = compile_board(loaded.file, loaded.sources, placeholders=placeholder_units())
        nodes = graph.nodes.values()
        assert len(graph.sources) == times * len(list((EXAMPLE / "notes").iterdir()))
        passages = unpack(graph.spread(one for node in nodes for one in graph.papers(node)), texts)
        chosen, *rejected = next(node.options for node in nodes if node.options)
        decided = UpstreamChoice(chosen=chosen, rejected=tuple(rejected))
        if encoder:
            encoder.embed.cache_clear()
        for node in (node for node in nodes if any(map(node.curates, node.context))):
            ratings = rate(passages, node.task, [decided], work_kit().lexicon, encoder)
            as_markdown(select(ratings, default_budget(ratings)))
        return graph

    return work


def best_of_three(work: Timed) -> float:
    """In seconds of CPU, which other work on the machine disturbs least."""
    times = []
    for _ in range(3):
        gc.collect()
        started = time.process_time()
        work()
        times.append(time.process_time() - started)
    return min(times)


def peak_bytes(work: Timed) -> int:
    """What Python and numpy allocate for it, over what the process already holds."""
    gc.collect()
    tracemalloc.start()
    try:
        work()
        return tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()


def _times(name: str, quick: float, slow: float) -> str:
    return f"{name:26} {quick:7.3f} s {slow:7.3f} s  ratio {slow / quick:4.1f}"


def compare(name: str, make: Callable[[int], Timed], size: int) -> float:
    """Prints a row, and gives the worse of its two ratios."""
    both = make(size // 10), make(size)
    (quick, slow), (small, large) = map(best_of_three, both), map(peak_bytes, both)
    print(
        f"{_times(name, quick, slow)}   "
        f"{small / 1e6:7.2f} MB {large / 1e6:7.2f} MB  ratio {large / small:4.1f}"
    )
    return max(slow / quick, large / small)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--limits", action="store_true", help="also time it at a board's limits")
    given = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        worst = max(
            compare(f"the example, by {name}", partial(example, Path(folder), encoder), 10)
            for name, encoder in (("words", None), ("meaning", RankingEncoder()))
        )
    if given.limits:
        for name, make, limit in (
            ("compile 1,000 nodes", compiling_nodes, MAX_NODES),
            ("compile 10 MB", compiling_sources, MAX_SOURCE_BYTES),
            ("curate 10 MB, by words", curating, MAX_SOURCE_BYTES),
        ):
            print(_times(name, best_of_three(make(limit // 10)), best_of_three(make(limit))))
    raise SystemExit(worst > MOST_RATIO)


if __name__ == "__main__":
    main()
