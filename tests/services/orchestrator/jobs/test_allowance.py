from testbed.dialects import thinking_for
from testbed.memory import fake_mesh
from testbed.player import Player


def test_a_model_that_never_stops_thinking_gets_no_room_past_the_runs_budget(tmp_path):
    with fake_mesh(tmp_path, token_budget=4000, narrator="instinct") as mesh:
        mesh.fake.behave = thinking_for(10**6, "apart")
        player = Player(mesh)
        player.turn()
        rows = player.traces("creature")
    # Each answer's own cap of 120 is outside the allowance, as it is for any model.
    assert 5 * 500 < sum(row["completion_tokens"] for row in rows) <= 4000 + 5 * 120
    assert all("token cap" in row["reason"] for row in rows)
