"""What the benchmarks of balance share: their seeds, their verdicts, and every core."""

import argparse
import sys
from collections.abc import Callable, Iterable
from multiprocessing import get_context
from typing import TypeVar

T = TypeVar("T")
_failed: list[str] = []
_jobs: list[Callable[[int], object]] = []


def parser_for(doc: str | None) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=doc)
    parser.add_argument("--seeds", type=int, default=200)
    parser.add_argument("--first", type=int, default=2000, help="Tuning saw no seed from 2000.")
    return parser


def _do(number: int) -> object:
    return _jobs[-1](number)


def each(job: Callable[[int], T], numbers: Iterable[int]) -> list[T]:
    """The workers are forked for each job, so that it need not be picklable."""
    _jobs[:] = [job]
    with get_context("fork").Pool() as pool:
        return pool.map(_do, numbers, chunksize=2)  # type: ignore[arg-type]


def claim(holds: bool, text: str) -> None:
    print(f"{'ok  ' if holds else 'FAIL'} {text}", flush=True)
    if not holds:
        _failed.append(text)


def finish() -> None:
    sys.exit(bool(_failed))
