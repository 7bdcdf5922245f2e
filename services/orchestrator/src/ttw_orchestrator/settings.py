"""The orchestrator's own settings."""

from pathlib import Path

from limits import parse
from pydantic import Field, field_validator

from ttwcore.mesh.settings import Settings


class OrchestratorSettings(Settings):
    public_runs: bool = Field(default=True, description="False: only the operator creates runs.")
    create_limit: str = Field(default="240/minute", description="New runs, for each address.")
    run_ttl_days: float | None = Field(default=None, gt=0, description="Unset: runs never expire.")
    redis_replicas: int | None = Field(default=None, ge=0, description="Unset: 1 under Sentinels.")
    watched_dir: Path | None = Field(default=None, description="On the disk that the servers use.")
    sweep: bool = Field(default=True, description="False: unfinished work is not taken up.")
    max_open_turns: int = Field(default=256, ge=1)
    max_streams: int = Field(default=512, ge=1)
    max_streams_per_run: int = Field(default=16, ge=1)
    max_streams_per_address: int = Field(default=64, ge=1)
    max_run_mb: float = Field(default=500, gt=0, description="What one run may store.")
    max_commands_per_turn: int = Field(default=500, ge=1, description="In a story.")
    max_forks: int = Field(default=500, ge=1, description="Of a run, with its ancestors'.")

    @field_validator("create_limit")
    @classmethod
    def _is_a_rate(cls, limit: str) -> str:
        try:
            parse(limit)
        except ValueError:
            raise ValueError("must be a rate such as 30/minute") from None
        return limit
