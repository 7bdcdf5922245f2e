"""What an earlier release stored or exported opens whole, and continues."""

import base64
import gzip
import json
from pathlib import Path

import pytest

from testbed.player import Player, ok
from ttw_orchestrator.storage.batch import Batch
from ttwcore.run.header import FORMAT_VERSION

FIXTURES = Path(__file__).parents[3] / "fixtures"
CASES = [(n, name) for n in range(1, FORMAT_VERSION + 1) for name in ("wood", "workshop")]


def from_the_store(mesh, record):
    batch = Batch()
    for command in record["redis"]:
        name, key, *arguments = map(base64.b64decode, command)
        batch.do(name.decode(), key.decode(), *arguments)
    assert mesh.call(mesh.store.write(batch))
    return Player.of(mesh, record)


def send(mesh, export):
    headers = {"Authorization": f"Bearer {mesh.operator_token}"}
    return mesh.http.post("/v1/imports", json=export, headers=headers)


def from_export(mesh, record):
    return Player.of(mesh, ok(send(mesh, record["export"])))


def pick(source, *keys):
    return {key: source[key] for key in keys}


def from_other_rules(mesh, record):
    record["export"]["header"]["rules"] = 99
    return from_export(mesh, record)


def recorded(version, scenario):
    file = FIXTURES / f"format-{version}" / f"{scenario}.json.gz"
    return json.loads(gzip.decompress(file.read_bytes()))


@pytest.mark.parametrize("load", [from_the_store, from_export, from_other_rules])
@pytest.mark.parametrize(("version", "scenario"), CASES)
def test_an_old_run_opens_whole_and_continues(mesh, version, scenario, load):
    record = recorded(version, scenario)
    player, then = load(mesh, record), record["answers"]
    view, board = player.view(), ok(player.get("/board"))
    kept = ("turn", "prices", "accounts", "loans", "tips", "pacts")
    assert pick(view, *kept) == pick(then["view"], *kept)
    assert (player.events(), player.traces()) == (then["events"], then["traces"])
    assert board["node_output"]["hex_1"]["full"] == then["board"]["node_output"]["hex_1"]["full"]

    if scenario == "workshop":
        (pause,) = board["pauses"]
        ok(player.post(f"/board/pauses/{pause['id']}", {"choice": pause["default"]}))
        return
    assert player.narration(3) == record["export"]["narration"][2]
    assert player.turn()["turn"] == 5 and player.events("answer")[-1]["kind"] == "bribe"
    assert player.fork(2).turn()["turn"] == 3
    if load is from_the_store:
        assert ok(player.post("/turns", key="turn-2"))["turn"] == 2


@pytest.mark.parametrize(
    ("damage", "fault"),
    [
        (lambda export: export.update(traces=[{"messages": []}]), "trace in the export is damaged"),
        (lambda export: export.update(traces=[], texts={}), "texts: "),
        (lambda export: export["checkpoints"][2].update(inputs=1), "checkpoints: "),
        (lambda export: export["checkpoints"][2].update(events=9), "checkpoints: "),
    ],
)
def test_a_damaged_export_is_refused(mesh, damage, fault):
    damage(export := recorded(1, "wood")["export"])
    refused = send(mesh, export)
    assert refused.status_code == 422 and fault in refused.json()["detail"]


def test_an_import_is_not_mirrored(mesh):
    record = recorded(1, "wood")
    record["export"]["header"]["mirror"] = True
    assert not from_export(mesh, record).export()["header"]["mirror"]


def test_an_import_may_leave_out_token_counts(mesh):
    record = recorded(1, "wood")
    for row in record["export"]["traces"]:
        del row["prompt_tokens"], row["completion_tokens"]
    player = from_export(mesh, record)
    assert len(player.traces()) == len(record["answers"]["traces"]) > 0
    assert player.turn()["turn"] == 5
