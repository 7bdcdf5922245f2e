"""Scores a council's engines on the same unseen situations, with instinct beside them."""

import asyncio
from collections.abc import Sequence
from functools import partial

from rich.console import Console
from rich.progress import MofNCompleteColumn, Progress

from ttwcore.contracts.chat import INSTINCT
from ttwcore.engines.council import Council
from ttwlab.evaluation import situations
from ttwlab.evaluation.inference import ask
from ttwlab.evaluation.scores import Report, score


def progress_bar() -> Progress:
    columns = (*Progress.get_default_columns(), MofNCompleteColumn())
    return Progress(*columns, console=Console(stderr=True), transient=True)


def evaluate(
    council: Council, engines: Sequence[str], local_url: str, decisions: int, schema: bool = True
) -> Report:
    views, scores = situations.unseen(decisions), []
    with progress_bar() as progress:
        for name in dict.fromkeys([*engines, INSTINCT]):
            task = progress.add_task(name, total=len(views))
            advance = partial(progress.advance, task)
            traces = ask(council, name, local_url, views, schema=schema, answered=advance)
            scores.append(score(views, asyncio.run(traces)))
    return Report.on(views, scores, schema)
