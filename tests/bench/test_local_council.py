"""The short forms of bench/local_council.py and bench/tuned_council.py, on the real models."""

import pytest

from bench import tuned_council
from bench.local_council import count_illegal, play
from testbed.stack import ttw
from ttwcore.engines.council import load_council
from ttwcore.minds.decision import asked
from ttwcore.run.export import Export
from ttwcore.run.inputs import CloseTurn
from ttwcore.scenarios import wood_rules
from ttwlab import _teacher
from ttwlab.story import Story


@pytest.mark.model
def test_a_turn_on_the_local_council_is_legal_narrated_and_replays(model_stack, tmp_path):
    player, _ = play(model_stack, 1)
    rows = player.traces("creature")
    assert len(rows) == 5 and len({row["model"] for row in rows}) == 2
    assert {row["outcome"] for row in rows} <= {"valid", "repaired"}
    assert not any(row.get("with_instinct") for row in rows)
    assert all(0 < row["prompt_tokens"] < 1000 for row in rows)
    assert not player.traces("narrator") and player.narration(1)["source"] == "ticker"

    file = tmp_path / "run.json"
    ttw("export", player.id, "-o", file, "--data-dir", model_stack.data_dir)
    assert count_illegal(Export.model_validate_json(file.read_bytes())) == 0
    replayed = ttw("replay", file, env={"TTW_DATA_DIR": str(tmp_path / "no-stack")})
    assert (replayed.returncode, replayed.stdout.strip()) == (0, player.view()["digest"])


@pytest.mark.model
async def test_the_shipped_minds_choose_as_their_teacher_does_and_speak_for_themselves(model_stack):
    url = model_stack.info["servers"]["ollama"]
    story, traces = await tuned_council.play(load_council("local"), url, seed=2000, turns=7)
    assert "fallback" not in {row.outcome for row in traces}
    assert sum(not row.stood_in for row in traces) > 0.8 * len(traces)
    assert {"stake", "approach", "errand"} <= {
        one for row in traces for one in row.parsed["answers"]
    }

    replay, agree = Story.begin(2000, 7), []
    for entry in story.inputs:
        if isinstance(entry, CloseTurn):
            for name, view in replay.state.sights.items():
                taught = _teacher.decide(view, wood_rules()).chosen()
                chosen = entry.decisions[name].decision.chosen()
                agree += [chosen[field] == taught[field] for field in asked(view)]
        replay.submit(entry)
    assert sum(agree) > 0.85 * len(agree)
