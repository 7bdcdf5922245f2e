"""The short form of bench/local_council.py: three turns on the real models."""

import pytest

from bench.local_council import count_illegal, play
from testbed.stack import ttw
from ttwcore.run.export import Export


@pytest.mark.model
def test_three_turns_on_the_local_council_are_legal_narrated_and_replay(model_stack, tmp_path):
    player, _ = play(model_stack, 3)
    rows = player.traces("creature")
    assert len(rows) == 15 and len({row["model"] for row in rows}) == 2
    assert {row["outcome"] for row in rows} <= {"valid", "repaired"}
    assert all(0 < row["prompt_tokens"] < 1000 for row in rows)
    assert 1 <= len(player.traces("narrator")) <= 3 and player.narration(3)["dialogue"]

    file = tmp_path / "run.json"
    ttw("export", player.id, "-o", file, "--data-dir", model_stack.data_dir)
    assert count_illegal(Export.model_validate_json(file.read_bytes())) == 0
    replayed = ttw("replay", file, env={"TTW_DATA_DIR": str(tmp_path / "no-stack")})
    assert (replayed.returncode, replayed.stdout.strip()) == (0, player.view()["digest"])
