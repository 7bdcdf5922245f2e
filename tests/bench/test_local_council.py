"""The short forms of bench/local_council.py and bench/model_servers.py, on the real models."""

import pytest

from bench.local_council import count_illegal, play
from bench.model_servers import STOCK
from testbed.stack import ttw
from ttwcore.run.export import Export


@pytest.mark.model
def test_a_turn_on_the_local_council_is_legal_narrated_and_replays(model_stack, tmp_path):
    player, _ = play(model_stack, 1)
    rows = player.traces("creature")
    assert len(rows) == 5 and len({row["model"] for row in rows}) == 2
    assert {row["outcome"] for row in rows} <= {"valid", "repaired"}
    assert [row["actor"] for row in rows if not row.get("with_instinct")] == ["oona"]
    assert all(0 < row["prompt_tokens"] < 1000 for row in rows)
    assert not player.traces("narrator") and player.narration(1)["source"] == "ticker"

    file = tmp_path / "run.json"
    ttw("export", player.id, "-o", file, "--data-dir", model_stack.data_dir)
    assert count_illegal(Export.model_validate_json(file.read_bytes())) == 0
    replayed = ttw("replay", file, env={"TTW_DATA_DIR": str(tmp_path / "no-stack")})
    assert (replayed.returncode, replayed.stdout.strip()) == (0, player.view()["digest"])


@pytest.mark.model
def test_the_doctor_gets_a_decision_from_ollama_by_its_bare_address(model_stack, tmp_path):
    url = model_stack.info["servers"]["ollama"].removesuffix("/v1")
    file = tmp_path / "council.yaml"
    file.write_text(
        f"engines:\n  right: {{url: '{url}', model: {STOCK.model}}}\n"
        f"  wrong: {{url: '{url}', model: absent}}\nturn_deadline_s: 600\n"
    )
    done = ttw("doctor", "--council", file, "--data-dir", tmp_path / "no-stack")
    right, wrong = (line for line in done.stdout.splitlines() if " engine " in line)
    assert right.startswith("ok") and "one decision" in right and "add_v1: true" in right
    assert wrong.startswith("FAIL") and "'absent' not found" in wrong and done.returncode == 1
    assert STOCK.model in wrong.partition("to what it serves: ")[2]
