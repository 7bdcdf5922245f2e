"""ttw backup and ttw restore."""

import base64
import json
import threading
import zipfile
from concurrent.futures import ThreadPoolExecutor

import pytest

from testbed.board_api import BoardClient
from testbed.fake_council import fake_stack
from testbed.memory import MemoryMesh
from testbed.player import Player, ok
from testbed.stack import only, ttw, wait_for
from ttw_orchestrator.storage.keys import keys_of
from ttwcli.runs import backups
from ttwcli.stack.stackfile import StackFile
from ttwcore.contracts.base import BadInput

pytestmark = pytest.mark.usefixtures("capped")


@pytest.fixture
def at(monkeypatch):
    """Lets a mesh in memory stand where a data folder would."""

    def read(mesh):
        return StackFile.model_construct(api=mesh.api, operator_token=mesh.operator_token)

    monkeypatch.setattr(backups, "read_stack", read)


@pytest.mark.stack
def test_a_backup_under_load_restores_every_run_with_its_token_and_its_keys(tmp_path):
    file, done, digests = tmp_path / "saved" / "wood.zip", threading.Event(), {}
    services = only("orchestrator", "creature-worker", "curator", "narrator")

    def play(player):
        digests[player.id] = seen = [player.view()["digest"]]
        while not done.is_set():
            seen.append(ok(player.post("/turns", key=f"turn-{len(seen)}"))["digest"])

    with fake_stack(tmp_path, args=services) as stack, ThreadPoolExecutor(3) as pool:
        players = [Player(stack, seed=seed, turns=1000) for seed in range(3)]
        board = BoardClient(stack)
        playing = [pool.submit(play, player) for player in players]
        try:
            wait_for(lambda: players[0].view()["turn"] > 1, "some turns")
            (fork := players[0].fork(2)).narration(2)
            saved = ttw("backup", "-o", file, "--data-dir", stack.data_dir)
        finally:
            done.set()
        [one.result() for one in playing]
        assert (saved.returncode, saved.stdout) == (0, f"Saved 5 runs in {file}\n"), saved.stderr
        assert file.stat().st_mode & 0o077 == 0
        kept = [fork, Player.of(stack, vars(board))]
        exports = [one.export() for one in kept]
        for one in (*players, *kept):
            one.delete()

        restored = ttw("restore", file, "--data-dir", stack.data_dir)
        assert restored.stdout == "Restored 5 runs, each checked by replay\n", restored.stderr
        assert [one.export() for one in kept] == exports
        for player in players:
            # Each request is sent again, as by a client that cannot know what the backup holds.
            for turn, digest in enumerate(digests[player.id][1:], 1):
                assert ok(player.post("/turns", key=f"turn-{turn}"))["digest"] == digest
            assert player.view()["digest"] == digests[player.id][-1]


def test_a_restore_replaces_no_run_and_names_each_that_is_damaged(at, tmp_path):
    file, spoiled = tmp_path / "wood.zip", tmp_path / "spoiled.zip"
    with MemoryMesh() as mesh:
        sound, forged, cut = players = [Player(mesh, seed=seed) for seed in range(3)]
        digests = [player.turns(2)["digest"] for player in players]
        assert not backups.back_up(file, mesh).faults
        sound.turn()
        assert "Left 3 runs" in backups.restore(file, mesh).summary
        assert sound.view()["turn"] == 3
    with zipfile.ZipFile(file) as archive, zipfile.ZipFile(spoiled, "w") as copy:
        for name in archive.namelist():
            content = archive.read(name)
            if forged.id in name:
                run = json.loads(content)
                run["stored"]["events"][-1] = base64.b64encode(b'{"type":"turn_closed"}').decode()
                content = json.dumps(run)
            copy.writestr(name, content[:-9] if cut.id in name else content)
    with MemoryMesh() as mesh:
        tally = backups.restore(spoiled, mesh)
        assert tally.summary.startswith("Restored 1 run,")
        assert [fault.split()[1] for fault in tally.faults] == [f"{cut.id}:", f"{forged.id}:"]
        again = [Player.of(mesh, vars(player)) for player in players]
        assert [one.get().status_code for one in again] == [200, 404, 404]
        assert again[0].view()["digest"] == digests[0]
        for token in (None, sound.token):
            headers = {"Authorization": f"Bearer {token}"}
            assert mesh.http.get(f"/v1/backups/{sound.id}", headers=headers).status_code == 401


def test_a_backup_that_lacks_a_run_does_not_replace_the_last_one(at, tmp_path):
    file = tmp_path / "wood.zip"
    with MemoryMesh() as mesh:
        damaged, _ = Player(mesh), Player(mesh)
        backups.back_up(file, mesh)
        whole = file.read_bytes()
        mesh.store._keys[keys_of(damaged.id).head][b"format"] = b"999"
        with mesh.without("orchestrator"):
            pass
        tally = backups.back_up(file, mesh)
    assert tally.summary == f"Saved 1 run in {tmp_path / 'wood-partial.zip'}"
    assert damaged.id in tally.faults[0] and file.read_bytes() == whole


@pytest.mark.parametrize("content", [b"", b'{"format": 1}', b"PK\x05\x06" + bytes(18)])
def test_a_file_that_is_no_backup_is_refused_by_name(tmp_path, content):
    (file := tmp_path / "run.json").write_bytes(content)
    with pytest.raises(BadInput, match=r"run\.json: is not a whole file from `ttw backup`"):
        backups.restore(file, tmp_path)
