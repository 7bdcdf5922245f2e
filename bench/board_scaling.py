"""Times compiling and curating at a tenth of a board's limits, and at the limits.

python bench/board_scaling.py
"""

import random
import time
from collections.abc import Callable

from ttwcore.board.compiler import compile_board
from ttwcore.boards import placeholder_units
from ttwcore.contracts.board_file import MAX_NODES, MAX_SOURCE_BYTES, BoardFile
from ttwcore.contracts.board_jobs import Candidate, UpstreamChoice
from ttwcore.documents import split
from ttwcore.mesh.board_jobs import work_kit
from ttwcore.minds.work.curation import default_budget, rate, select

OPTIONS = ["React", "Vue", "Solid", "Go"]
DECIDED = UpstreamChoice(
    chosen=Candidate(name=OPTIONS[0]), rejected=tuple(Candidate(name=one) for one in OPTIONS[1:])
)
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


def best_of_three(work: Timed) -> float:
    """In seconds of CPU, which other work on the machine disturbs least."""
    times = []
    for _ in range(3):
        started = time.process_time()
        work()
        times.append(time.process_time() - started)
    return min(times)


if __name__ == "__main__":
    for name, make, limit in (
        ("compile, by nodes", compiling_nodes, MAX_NODES),
        ("compile, by bytes", compiling_sources, MAX_SOURCE_BYTES),
        ("curate, by bytes", curating, MAX_SOURCE_BYTES),
    ):
        small, large = best_of_three(make(limit // 10)), best_of_three(make(limit))
        print(f"{name:18} {limit // 10:>9,}: {small:.4f} s  {limit:>10,}: {large:.4f} s", end="")
        print(f"  ratio {large / small:.1f}")
