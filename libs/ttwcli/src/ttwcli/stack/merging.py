"""Folds a LoRA into its base model's weights, so that serving needs no torch."""

import json
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import ml_dtypes  # noqa: F401  (teaches numpy bfloat16)
import numpy as np
from safetensors import SafetensorError
from safetensors.numpy import load_file, save_file

from ttwcore.contracts.base import BadInput, plain_line

CONFIG, WEIGHTS = "adapter_config.json", "adapter_model.safetensors"
PREFIX, DOWN, UP = "base_model.model.", ".lora_A.weight", ".lora_B.weight"
UNSUPPORTED = ("use_dora", "rank_pattern", "alpha_pattern", "fan_in_fan_out")


@dataclass(frozen=True)
class Lora:
    base: str | None
    factors: dict[str, tuple[Any, Any]]
    """By the name of a weight, two matrices whose product is its change."""

    @classmethod
    def read(cls, folder: Path) -> "Lora":
        try:
            config = json.loads((folder / CONFIG).read_bytes())
            tensors = {k: v.astype(np.float32) for k, v in load_file(folder / WEIGHTS).items()}
            scale = config["lora_alpha"] / config["r"] ** (0.5 if config.get("use_rslora") else 1)
            factors = {
                f"{name.removeprefix(PREFIX).removesuffix(DOWN)}.weight": (
                    scale * tensors[name.removesuffix(DOWN) + UP],
                    down,
                )
                for name, down in tensors.items()
                if name.endswith(DOWN)
            }
        except (OSError, ValueError, LookupError, TypeError, SafetensorError) as error:
            raise BadInput(
                f"adapter: {folder} holds no whole {CONFIG} and {WEIGHTS} "
                f"({plain_line(str(error), 120)}); name a folder that `ttw train` wrote"
            ) from error
        if not factors or len(tensors) != 2 * len(factors) or any(map(config.get, UNSUPPORTED)):
            raise BadInput(f"adapter: {folder} is not a plain LoRA; serve the model by `url`")
        return cls(config.get("base_model_name_or_path"), factors)

    def merge_into(self, model: Path) -> None:
        """Replaces the folder's files, which may be hard links into the hub's cache."""
        left = dict(self.factors)
        for file in sorted(model.glob("*.safetensors")):
            weights = load_file(file)
            for name in left.keys() & weights.keys():
                up, down = left[name]
                if (len(up), down.shape[1]) == weights[name].shape:
                    merged = weights[name].astype(np.float32) + up @ down
                    weights[name] = merged.astype(weights[name].dtype)
                    del left[name]
            file.unlink()
            save_file(weights, file, metadata={"format": "pt"})
        if left:
            raise BadInput(f"adapter: does not fit this `repo`; it was made for {self.base}")
