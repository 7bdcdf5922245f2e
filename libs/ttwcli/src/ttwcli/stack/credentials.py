"""The secrets of a data folder: generated at its first start, and kept."""

import secrets
from functools import partial

from pydantic import BaseModel, Field, ValidationError

from ttwcli.stack.folders import DataDir, write_private
from ttwcore.contracts.base import BadInput


def _secret() -> str:
    field: str = Field(default_factory=partial(secrets.token_hex, 24), pattern=r"^[\w-]{16,}$")
    return field


class Credentials(BaseModel):
    operator_token: str = _secret()
    service_token: str = _secret()
    nats_password: str = _secret()
    redis_password: str = _secret()
    forge_webhook_secret: str = _secret()
    forge_secret_key: str = _secret()
    forge_internal_token: str = _secret()


def load_credentials(folder: DataDir) -> Credentials:
    path = folder.root / "credentials.json"
    try:
        credentials = Credentials.model_validate_json(path.read_bytes() if path.exists() else "{}")
    except ValidationError as error:
        raise BadInput(f"{path}: is damaged; delete it to get new credentials") from error
    write_private(path, credentials.model_dump_json(indent=1))
    return credentials
