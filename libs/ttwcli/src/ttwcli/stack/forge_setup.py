"""Gives a new forge its repository, and leaves a token for wiki-sync in a file.

It runs at every start of docker-compose.yml, and changes nothing once the token works.
"""

import secrets
import sys
from pathlib import Path

import httpx
from pydantic import SecretStr

from ttwcli.stack.child import StackFault
from ttwcli.stack.folders import write_private
from ttwcli.stack.forge import NEW_REPOSITORY, REPOSITORY, SCOPES, USER
from ttwcli.stack.stackfile import ForgeAccess
from ttwcore.contracts.base import BadInput
from ttwcore.mesh.settings import Settings


class SetupSettings(Settings):
    forge_password: SecretStr
    forge_token_file: Path


def set_up(url: str, password: str, token_file: Path) -> ForgeAccess:
    repo = f"{USER}/{REPOSITORY}"
    token = token_file.read_text(encoding="utf-8").strip() if token_file.exists() else ""
    with httpx.Client(base_url=f"{url}/api/v1/", timeout=60, trust_env=False) as forge:
        if not token or forge.get("user", headers=_as(token)).status_code == 401:
            wanted = {"name": f"wiki-sync-{secrets.token_hex(4)}", "scopes": SCOPES.split(",")}
            made = forge.post(f"users/{USER}/tokens", json=wanted, auth=(USER, password))
            if made.status_code == 401:
                raise StackFault(f"TTW_FORGE_PASSWORD: is not the password of {USER} in the forge")
            token = made.raise_for_status().json()["sha1"]
            write_private(token_file, token)
        if forge.get(f"repos/{repo}", headers=_as(token)).status_code == 404:
            forge.post("user/repos", json=NEW_REPOSITORY, headers=_as(token)).raise_for_status()
    return ForgeAccess(url=url, repo=repo, token=token)


def _as(token: str) -> dict[str, str]:
    return {"Authorization": f"token {token}"}


if __name__ == "__main__":
    try:
        given = SetupSettings.read()
        if not given.forge_url:
            raise BadInput("TTW_FORGE_URL: is not set; set it to the forge's address")
        set_up(given.forge_url, given.forge_password.get_secret_value(), given.forge_token_file)
    except (BadInput, StackFault, OSError, httpx.HTTPError) as fault:
        sys.exit(f"forge set-up: {fault}")
