"""Holds an arena from the terminal, and serves its local models for as long as that takes."""

import asyncio
import signal
import sys
from collections.abc import Sequence
from pathlib import Path

from ttwcli.lab._engines import check_settings, served
from ttwcore.engines.council import load_council
from ttwcore.mesh.service import spare_the_collector
from ttwlab._arena.contest import Contest, engines_for
from ttwlab._arena.folder import ArenaFolder, opened, with_earlier
from ttwlab._arena.progress import shown_progress
from ttwlab._arena.terms import ArenaTerms

INTERRUPTED = 130


def hold(
    source: str,
    only: Sequence[str],
    terms: ArenaTerms,
    out: Path,
    token_budget: int | None,
    price: float | None,
    is_a_forecast: bool,
    with_teacher: bool = False,
) -> int:
    """Gives the exit status, which is 1 if engines were entered and not one has ever replied."""
    council = load_council(source)
    contest = Contest(
        council, engines_for(council, only, terms.seat), terms, token_budget, with_teacher
    )
    if is_a_forecast:
        with_earlier(out, contest.settings())
        print("\n".join(contest.forecast(ArenaFolder(out), price)))
        return 0
    engines = {name: council.engine(name) for name in contest.engines}
    check_settings(engines.values())
    spare_the_collector()
    signal.signal(signal.SIGTERM, lambda *_: signal.raise_signal(signal.SIGINT))
    with opened(out, contest.settings()) as folder:
        print("\n".join(contest.forecast(folder, price)), end="\n\n", flush=True)
        serves = [n for n, one in engines.items() if one.local and contest.stories_left(folder, n)]
        try:
            with served(source, serves) as url, shown_progress() as progress:
                report = asyncio.run(contest.play(folder, url, progress))
        except KeyboardInterrupt:
            print(f"ttw: stopped. The same command goes on from here, in {out}", file=sys.stderr)
            return INTERRUPTED
    print(f"{report}\n\nWrote {out / 'report.html'} and {out / 'report.json'}")
    return int(bool(engines) and not folder.replies)
