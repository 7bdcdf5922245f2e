"""The sizes of a model, from its config.json."""

from pathlib import Path
from typing import Literal, Self

from pydantic import BaseModel, ValidationError

from ttwcore.contracts.base import BadInput

GRAPH = "model.onnx"


class Shape(BaseModel):
    """It admits only the plain Llama layout, which is the one that `graph` writes."""

    model_type: Literal["llama"]
    hidden_act: Literal["silu"] = "silu"
    attention_bias: Literal[False] = False
    mlp_bias: Literal[False] = False
    rope_scaling: None = None
    head_dim: int | None = None
    hidden_size: int
    num_hidden_layers: int
    num_attention_heads: int
    num_key_value_heads: int
    max_position_embeddings: int
    vocab_size: int
    rms_norm_eps: float
    rope_theta: float

    @classmethod
    def read(cls, folder: Path) -> Self:
        try:
            return cls.model_validate_json((folder / "config.json").read_bytes())
        except ValidationError as error:
            field = ".".join(map(str, error.errors()[0]["loc"]))
            raise BadInput(
                f"repo: is not in the plain Llama layout (see {field} in its config.json); "
                "set `local_server: ollama`"
            ) from error

    @property
    def head_size(self) -> int:
        return self.head_dim or self.hidden_size // self.num_attention_heads

    @property
    def cache_names(self) -> list[str]:
        return [f"{at}.{part}" for at in range(self.num_hidden_layers) for part in ("key", "value")]
