"""The TTW_* variables that configure every service."""

import ipaddress
import os
from pathlib import Path
from typing import Literal, Self

from platformdirs import user_data_path
from pydantic import Field, SecretStr, ValidationError, field_validator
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
    trusted_proxies: str = Field(default="", description="Who may set X-Forwarded-For.")
    log_level: Literal["debug", "info", "warning", "error"] = "info"

    council: str = "local"
    scenario: str = Field(
        default="wood", description="A name or file: the default for new stories."
    )
    dummy: bool = False
    engine: str = Field(default=INSTINCT, description="The engine that a worker serves.")
    local_url: str = Field(default="http://127.0.0.1:11434/v1", description="For `local` engines.")

    nats_url: SecretStr = Field(
        default=SecretStr("nats://127.0.0.1:4222"), description="Several, with commas."
    )
    nats_replicas: int = Field(default=1, ge=1, le=5)
    alive_file: Path | None = Field(default=None, description="Touched while NATS is usable.")
    ack_wait_s: float = Field(default=10, gt=0)
    redis_url: SecretStr = SecretStr("redis://127.0.0.1:6379/0")

    api_url: str = "http://127.0.0.1:8700"
    wiki_url: str | None = Field(default=None, description="As a browser reaches it.")
    console_url: str | None = Field(default=None, description="As a browser reaches it.")
    operator_token: SecretStr | None = None
    service_token: SecretStr | None = Field(default=None, description="Opens /internal alone.")

    forge_url: str | None = None
    forge_repo: str | None = None
    forge_token: SecretStr | None = None
    forge_webhook_secret: SecretStr | None = None

    @field_validator("trusted_proxies")
    @classmethod
    def _are_networks(cls, proxies: str) -> str:
        try:
            entries = proxies.replace(",", " ").split()
            return ",".join(str(ipaddress.ip_network(entry)) for entry in entries)
        except ValueError:
            raise ValueError("must be IP addresses or networks, such as ::1,10.0.0.0/24") from None

    @property
    def council_choice(self) -> str:
        return INSTINCT if self.dummy else self.council

    @classmethod
    def read(cls) -> Self:
        """From the environment, else from a file of the variable's name in TTW_SECRETS_DIR."""
        files = os.environ.get("TTW_SECRETS_DIR") or None
        if files and not Path(files).is_dir():
            raise BadInput(f"TTW_SECRETS_DIR: {files} is not a folder")
        try:
            return cls(_secrets_dir=files)
        except ValidationError as error:
            faults = (f"TTW_{str(e['loc'][0]).upper()}: {explain(e)}" for e in error.errors())
            raise BadInput("\n".join(faults)) from error
