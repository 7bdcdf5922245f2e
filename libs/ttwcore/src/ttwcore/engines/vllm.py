"""The `vllm serve` command for a hosted engine. vLLM itself goes only into images."""

import json
from dataclasses import dataclass
from pathlib import Path

from ttwcore.contracts.base import BadInput
from ttwcore.engines.council import Council, Engine, Hosting

VERSION = "0.33.0"
PYTHONS = ("3.11", "3.12", "3.13", "3.14")
"""The versions of Python on which that release of vLLM runs."""
PORT = 8000
LORA_RANKS = (8, 16, 32, 64, 128, 256)
# With `auto`, the first schema would choose the backend. Free whitespace lets a small model pad
# its reply to the token cap.
STRUCTURED = '{"backend":"xgrammar","disable_any_whitespace":true}'
# gpt-oss's prompt holds today's date unless told another, which would change a seed's story.
# FlashInfer's sampler is compiled at its first use, which a cold start would have to wait for.
ENV = {
    "VLLM_SYSTEM_START_DATE": "2026-01-01",
    "VLLM_NO_USAGE_STATS": "1",
    "VLLM_USE_FLASHINFER_SAMPLER": "0",
}
ADAPTER_AT = "/adapter"
# The game calls an engine asleep this long before it is, so no turn meets it closing.
SLEEP_MARGIN_S = 30


@dataclass(frozen=True)
class Served:
    engine: Engine
    hosting: Hosting

    @property
    def repo(self) -> str:
        return self.hosting.repo or self.engine.model

    @property
    def adapter(self) -> Path | None:
        return Path(self.hosting.adapter).expanduser() if self.hosting.adapter else None

    @property
    def idle_s(self) -> int | None:
        """How long a container outlives its last request. None: it is kept warm."""
        sleeps_after_s = self.engine.sleeps_after_s
        return None if sleeps_after_s is None else round(sleeps_after_s) + SLEEP_MARGIN_S

    def arguments(self) -> list[str]:
        """What follows `vllm serve`."""
        engine, hosting = self.engine, self.hosting
        values = {
            "--host": "0.0.0.0",
            "--port": PORT,
            "--served-model-name": "base" if self.adapter else engine.model,
            "--max-model-len": engine.quirks.context,
            "--max-num-seqs": hosting.batch,
            "--structured-outputs-config": STRUCTURED,
            "--revision": hosting.revision,
            "--max-lora-rank": self.adapter and self._lora_rank(self.adapter),
            "--lora-modules": self.adapter and f"{engine.model}={ADAPTER_AT}",
        }
        switches = {"--trust-remote-code": hosting.trust_remote_code, "--enable-lora": self.adapter}
        return [
            self.repo,
            *(f"{flag}={value}" for flag, value in values.items() if value),
            *(flag for flag, wanted in switches.items() if wanted),
            *hosting.flags,
        ]

    def _lora_rank(self, folder: Path) -> int:
        """Checked here, since a wrong adapter would fail only once a GPU is being billed."""
        try:
            config = json.loads((folder / "adapter_config.json").read_bytes())
            base = config["base_model_name_or_path"]
            rank = next(rank for rank in LORA_RANKS if rank >= config["r"])
        except (OSError, ValueError, LookupError, TypeError, StopIteration) as error:
            raise BadInput(
                f"hosted.adapter: {folder} holds no usable adapter_config.json; "
                "name the folder that `ttw train` wrote"
            ) from error
        if base != self.repo:
            raise BadInput(
                f"hosted.adapter: {folder} was trained on {base}, not on {self.repo}; "
                "set hosted.repo to its base"
            )
        return rank


def hosted_engines(council: Council) -> dict[str, Served]:
    return {name: Served(one, one.hosted) for name, one in council.engines.items() if one.hosted}
