"""Holds an arena from the terminal, and serves its local models for as long as that takes."""

import asyncio
import os
import signal
import sys
from collections.abc import Sequence
from contextlib import nullcontext
from pathlib import Path

from ttwcli.stack.ollama import local_models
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
) -> int:
    """Gives the exit status, which is 1 if engines were entered and not one has ever replied."""
    council = load_council(source)
    contest = Contest(council, engines_for(council, only, terms.seat), terms, token_budget)
    if is_a_forecast:
        with_earlier(out, contest.settings())
        print("\n".join(contest.forecast(ArenaFolder(out), price)))
        return 0
    engines = {name: council.engine(name) for name in contest.engines}
    for engine in engines.values():
        engine.address(local_url="")
        engine.api_key()
    spare_the_collector()
    signal.signal(signal.SIGTERM, lambda *_: signal.raise_signal(signal.SIGINT))
    with opened(out, contest.settings()) as folder:
        print("\n".join(contest.forecast(folder, price)), end="\n\n", flush=True)
        given = os.environ.get("TTW_LOCAL_URL", "")
        serves = any(one.local and contest.stories_left(folder, n) for n, one in engines.items())
        try:
            with (
                local_models(source) if serves and not given else nullcontext(given) as url,
                shown_progress() as progress,
            ):
                report = asyncio.run(contest.play(folder, url, progress))
        except KeyboardInterrupt:
            print(f"ttw: stopped. The same command goes on from here, in {out}", file=sys.stderr)
            return INTERRUPTED
    print(f"{report}\n\nWrote {out / 'report.html'} and {out / 'report.json'}")
    return int(bool(engines) and not folder.replies)
