"""Scores both listeners on model-labelled lines: python -m bench.hearing [FILE] [--misses]

A row of the file is `act<TAB>style<TAB>line`, and the style may be left out.
"""

import argparse
import statistics
import sys
import time
from collections import Counter
from collections.abc import Callable, Sequence
from pathlib import Path

from ttwcore._hearing import words
from ttwcore._hearing.encoder import EncoderListener, ListenerUnavailable
from ttwcore._hearing.objects import about
from ttwcore._hearing.setting import Setting
from ttwcore.contracts.talk import ACTS, Act
from ttwlab._listener.lines import WOOD, LabelledLine, read_lines
from ttwlab.estimate import share

HELD_OUT = Path(__file__).parent / "talk_cases" / "held_out.tsv"
TARGET = 0.85

Listen = Callable[[str, Setting], Act]


def seconds_to_hear(listen: Listen | None = None, file: Path = HELD_OUT) -> float:
    """The median over a file's lines, for the act and its object. Unset, the encoder listens."""
    listen = listen or EncoderListener.load().act_of
    times = []
    for line in read_lines(file):
        start = time.perf_counter()
        about(listen(line.text, WOOD), line.text, WOOD)
        times.append(time.perf_counter() - start)
    return statistics.median(times)


def print_confusion(lines: Sequence[LabelledLine], heard: Sequence[Act]) -> None:
    counts = Counter((line.act, act) for line, act in zip(lines, heard, strict=True))
    print("| meant \\ heard |", " | ".join(ACTS), "|")
    print("|---" * (len(ACTS) + 1) + "|")
    for meant in ACTS:
        cells = (f"{counts[meant, act] or '':>{len(act)}}" for act in ACTS)
        print(f"| {meant:<13} |", " | ".join(cells), "|")


def score(name: str, listen: Listen, file: Path, misses: bool) -> float:
    lines = read_lines(file)
    heard = [listen(line.text, WOOD) for line in lines]
    marked = [(line, line.act == act) for line, act in zip(lines, heard, strict=True)]
    overall = share(right for _, right in marked)
    print(f"\n{name}: {overall:.1%} of {overall.count} lines get the right act")
    for style in sorted({line.style for line in lines if line.style}):
        part = share(right for line, right in marked if line.style == style)
        print(f"  {style}: {part:.0%} of {part.count}")
    print(f"  median time to hear a line: {seconds_to_hear(listen, file) * 1000:.1f} ms\n")
    print_confusion(lines, heard)
    for line, act in zip(lines, heard, strict=True):
        if misses and act != line.act:
            print(f"{line.act} heard as {act}: {line.text}")
    return overall.value


def main(arguments: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", nargs="?", type=Path, default=HELD_OUT)
    parser.add_argument("--misses", action="store_true", help="print each line that is misheard")
    args = parser.parse_args(arguments)
    try:
        score("rule-based", words.act_of, args.file, args.misses)
        listener = EncoderListener.load()
    except (OSError, ValueError, ListenerUnavailable) as error:
        parser.error(str(error))
    return int(score(listener.name, listener.act_of, args.file, args.misses) < TARGET)


if __name__ == "__main__":
    sys.exit(main())
