"""Keeps one run for a board, through every edit to it."""

import sys

from ttwcli.board._options import BoardOptions
from ttwcli.board.loader import LoadedBoard
from ttwcli.board.pauses import Say, agrees
from ttwcli.board.results import Results
from ttwcore.client import Client, NotFound, Unauthorized
from ttwcore.contracts.board import BoardView, RevisionPlan


def open_run(
    client: Client, loaded: LoadedBoard, options: BoardOptions, results: Results, say: Say
) -> str | None:
    """The run, brought up to date with the board. None if the user only wanted the plan."""
    progress, body = results.progress, loaded.body()
    before = None if options.fresh else _earlier_board(client, results, say)
    if progress.run is None or before is None:
        if options.plan:
            say(new_plan(loaded))
            return None
        created = client.create_run(scenario="workshop", mirror=options.mirror, **body)
        progress.run, progress.token, progress.mirrored = created.id, created.token, options.mirror
        results.save_progress()
        return created.id
    plan = client.plan_revision(progress.run, **body)
    lines = _in_words(plan)
    for line in lines or ["No edit has changed what is to be worked."] * options.plan:
        say(line)
    asks = plan.stale and not options.yes and sys.stdin.isatty()
    if options.plan or (asks and not agrees("Go on?", default=True)):
        say("Nothing was changed.")
        return None
    if plan.changed:
        results.clear_away(before, client.revise(progress.run, **body))
    if options.mirror and not progress.mirrored:
        client.start_mirror(progress.run)
        progress.mirrored = True
        results.save_progress()
    return progress.run


def new_plan(loaded: LoadedBoard) -> str:
    return f"A new run would work: {', '.join(loaded.graph.order)}"


def _earlier_board(client: Client, results: Results, say: Say) -> BoardView | None:
    if (run := results.progress.run) is None:
        return None
    try:
        return client.with_token(results.progress.token).board(run, texts=False)
    except (NotFound, Unauthorized):
        say("This stack does not hold the earlier run, so this one starts afresh.")
        return None


def _in_words(plan: RevisionPlan) -> list[str]:
    lists = {"new": plan.added, "removed": plan.removed, "stopped": plan.stopped}
    changes = [f"- {name} is stale: {reason}" for name, reason in plan.stale.items()]
    changes += [f"- {word}: {', '.join(names)}" for word, names in lists.items() if names]
    kept = f"- kept: {', '.join(plan.kept) or 'nothing'}"
    return ["The board has changed. The plan:", *changes, kept] if changes else []
