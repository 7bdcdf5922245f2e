import json

import datasets
import pytest

from testbed.traders import PROMPT, played_run
from ttwcore.contracts.base import BadInput
from ttwlab.dataset import COLUMNS, write_dataset


def test_datasets_loads_the_folder_offline_with_its_beats(tmp_path, monkeypatch):
    monkeypatch.setattr(datasets.config, "HF_HUB_OFFLINE", True)
    (export, views), folder = played_run(), tmp_path / "traces"
    assert write_dataset([export, export], folder) == len(views)
    rows = datasets.load_dataset(str(folder), split="train", cache_dir=str(tmp_path / "cache"))
    assert (len(rows), rows.column_names) == (len(views), list(COLUMNS))
    assert json.loads(rows[0]["parsed"]).keys() >= {"buy", "say"}
    pips = next(row for row in rows if row["actor"] == "pip")
    assert pips["messages"] == [{"role": "user", "content": PROMPT}]
    stages = {beat["type"] for row in rows for beat in row["investigation"]}
    assert stages >= {"investigation", "testimony", "verdict"}
    felt = [(row["actor"], beat) for row in rows for beat in row["relationship"]]
    assert felt and all(f'"{actor}"' in beat["facts"] for actor, beat in felt)
    assert (
        f"{len(rows)} decisions and model calls from 1 run " in (folder / "README.md").read_text()
    )


@pytest.mark.parametrize(("traces", "fault"), [((), "no traces yet"), (({},), "is damaged")])
def test_a_run_with_no_sound_traces_is_refused(tmp_path, traces, fault):
    with pytest.raises(BadInput, match=fault):
        write_dataset([played_run()[0].model_copy(update={"traces": traces})], tmp_path / "out")
    assert not (tmp_path / "out").exists()


def test_a_readme_that_is_not_a_dataset_card_is_kept(tmp_path):
    (tmp_path / "README.md").write_text("Mine.")
    with pytest.raises(BadInput, match="of its own"):
        write_dataset([played_run()[0]], tmp_path)
    assert (tmp_path / "README.md").read_text() == "Mine."
