import json

import pytest

from ttw_wiki_sync.forge.markers import Marker
from ttw_wiki_sync.forge.webhook import run_touched

OURS = {"body": Marker("abc", "node/a").above("The task.")}


@pytest.mark.parametrize(
    ("delivery", "run"),
    [
        ({"action": "closed", "issue": OURS}, "abc"),
        ({"action": "reopened", "issue": OURS}, "abc"),
        ({"action": "created", "issue": OURS, "comment": {"body": "/dispute Old."}}, "abc"),
        ({"action": "edited", "issue": OURS, "comment": {"body": "/dispute Old."}}, "abc"),
        ({"action": "deleted", "issue": OURS, "comment": {"body": "/dispute Old."}}, None),
        ({"action": "created", "issue": OURS, "comment": {"body": "I like it."}}, None),
        ({"action": "created", "issue": OURS, "comment": {"body": "/decid Rye"}}, "abc"),
        ({"action": "reviewed", "pull_request": OURS, "review": {"content": ""}}, "abc"),
        ({"action": "edited", "issue": OURS}, None),
        ({"action": "closed", "issue": {"body": "Somebody's own issue."}}, None),
        ({"action": "closed", "issue": None}, None),
        ([], None),
    ],
)
def test_only_what_may_need_an_answer_names_its_run(delivery, run):
    assert run_touched(json.dumps(delivery).encode()) == run
