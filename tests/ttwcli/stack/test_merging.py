import json

import ml_dtypes
import numpy as np
import pytest
from safetensors.numpy import load_file, save_file

from ttwcli.stack.merging import CONFIG, WEIGHTS, Lora
from ttwcore.contracts.base import BadInput


@pytest.fixture
def adapter(tmp_path):
    config = {"r": 2, "lora_alpha": 4, "base_model_name_or_path": "some/model"}
    (tmp_path / CONFIG).write_text(json.dumps(config))
    down, up = np.ones((2, 3), np.float32), np.full((4, 2), 0.25, np.float32)
    name = "base_model.model.layer.lora_{}.weight"
    save_file({name.format("A"): down, name.format("B"): up}, tmp_path / WEIGHTS)
    return tmp_path


def linked_model(folder, shape):
    ones, cached = np.ones(shape, ml_dtypes.bfloat16), folder / "cached"
    save_file({"layer.weight": ones, "other.weight": ones}, cached)
    (folder / "model").mkdir()
    (folder / "model" / "model.safetensors").hardlink_to(cached)
    return folder / "model"


def test_the_scaled_product_is_added_and_the_hubs_copy_is_untouched(adapter):
    model = linked_model(adapter, (4, 3))
    Lora.read(adapter).merge_into(model)
    merged = load_file(model / "model.safetensors")
    assert merged["layer.weight"].dtype == ml_dtypes.bfloat16
    assert (merged["layer.weight"] == 2).all() and (merged["other.weight"] == 1).all()
    assert (load_file(adapter / "cached")["layer.weight"] == 1).all()


def test_an_adapter_for_another_model_is_refused(adapter):
    with pytest.raises(BadInput, match="made for some/model"):
        Lora.read(adapter).merge_into(linked_model(adapter, (5, 3)))


@pytest.mark.parametrize("file", [CONFIG, WEIGHTS])
def test_a_cut_file_is_refused(adapter, file):
    (adapter / file).write_bytes((adapter / file).read_bytes()[:-9])
    with pytest.raises(BadInput, match="holds no whole"):
        Lora.read(adapter)
