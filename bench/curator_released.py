"""Run by `curator_real` on an earlier commit's ttwcore, so it uses only what that one had."""

import json
import sys

from ttwcore.board.compiler import source_ids
from ttwcore.contracts.board_jobs import Candidate, UpstreamChoice
from ttwcore.documents import as_markdown, split
from ttwcore.mesh.board_jobs import work_kit
from ttwcore.minds.work.curation import default_budget, rate, select

if __name__ == "__main__":
    contexts = []
    for case in json.load(sys.stdin):
        (source,) = source_ids([case["document"]], ()).values()
        rejected = tuple(Candidate(name=one) for one in case["options"] if one != case["chosen"])
        decided = UpstreamChoice(chosen=Candidate(name=case["chosen"]), rejected=rejected)
        ratings = rate(split(case["text"], source), case["task"], [decided], work_kit().lexicon)
        contexts.append(as_markdown(select(ratings, default_budget(ratings))))
    json.dump(contexts, sys.stdout)
