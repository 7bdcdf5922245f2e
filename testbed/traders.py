"""Situations and played runs for the tests of evaluation, training and the dataset."""

from functools import cache

from ttwcore.contracts.base import text_ref
from ttwcore.engines import mind
from ttwcore.run.export import unplayed
from ttwlab import patrons
from ttwlab.evaluation import situations
from ttwlab.story import Story, by_instinct

PROMPT = "What will you do?"


@cache
def unseen():
    return situations.unseen(300)


def a_view(kind, **changes):
    return situations.by_kind(unseen())[kind][0].model_copy(update=changes)


@cache
def played_run(seed=2):
    """A reckless story as an export, and what its creatures saw. Pip's traces have a prompt."""
    story, views = Story.begin(seed), []
    while not story.state.finished:
        seen = story.open_turn(patrons.reckless)
        views += seen.values()
        story.close_turn({name: by_instinct(view) for name, view in seen.items()})
    asked = {"messages": [{"role": "user", "ref": text_ref(PROMPT)}]}
    traces = (
        mind.by_instinct(view).model_dump(mode="json") | (asked if view.name == "pip" else {})
        for view in views
    )
    export = unplayed(story.state.setup, [PROMPT]).model_copy(
        update={
            "digest": story.state.digest,
            "inputs": tuple(story.inputs),
            "events": tuple({"seq": n, **one.flat()} for n, one in enumerate(story.events, 1)),
            "traces": tuple(traces),
        }
    )
    return export, views
