"""The TTW_* variables that configure every service."""

from pathlib import Path
from typing import Literal, Self

from platformdirs import user_data_path
from pydantic import Field, SecretStr, ValidationError
from pydantic_settings import BaseSettings, SettingsConfigDict

from ttwcore.contracts.base import BadInput
from ttwcore.contracts.chat import INSTINCT
from ttwcore.contracts.faults import explain


class Settings(BaseSettings):
    """What all services share. A service adds its own fields in a subclass."""

    model_config = SettingsConfigDict(env_prefix="TTW_", env_ignore_empty=True)

    host: str = "127.0.0.1"
    port: int | None = Field(default=None, ge=1, le=65535)
    data_dir: Path = Field(default_factory=lambda: user_data_path("thousand-token-wood"))
    log_level: Literal["debug", "info", "warning", "error"] = "info"

    council: str = "local"
    dummy: bool = False
    engine: str = Field(default=INSTINCT, description="The engine that a worker serves.")
    local_url: str = Field(default="http://127.0.0.1:11434/v1", description="For `local` engines.")

    nats_url: SecretStr = Field(
        default=SecretStr("nats://127.0.0.1:4222"), description="Several, with commas."
    )
    nats_replicas: int = Field(default=1, ge=1, le=5)
    ack_wait_s: float = Field(default=10, gt=0)
    redis_url: SecretStr = SecretStr("redis://127.0.0.1:6379/0")

    api_url: str = "http://127.0.0.1:8700"
    wiki_url: str | None = Field(default=None, description="As a browser reaches it.")
    operator_token: SecretStr | None = None
    service_token: SecretStr | None = Field(default=None, description="Opens /internal alone.")

    forge_url: str | None = None
    forge_repo: str | None = None
    forge_token: SecretStr | None = None
    forge_webhook_secret: SecretStr | None = None

    @property
    def council_choice(self) -> str:
        return INSTINCT if self.dummy else self.council

    @classmethod
    def read(cls) -> Self:
        """From the environment, with faults that name the variable."""
        try:
            return cls()
        except ValidationError as error:
            faults = (f"TTW_{str(e['loc'][0]).upper()}: {explain(e)}" for e in error.errors())
            raise BadInput("\n".join(faults)) from error
