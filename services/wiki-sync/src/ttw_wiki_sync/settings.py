"""wiki-sync's own settings."""

import re

from pydantic import Field

from ttwcore.contracts.base import BadInput
from ttwcore.mesh.settings import Settings

DEFAULT_PORT = 8701
WEBHOOK_PATH = "/forge/webhook"
_HTTP_URL = re.compile(r"https?://[^/\s?#]+(/[^\s?#]*)?")


class WikiSettings(Settings):
    forge_webhook_url: str | None = Field(default=None, description="As the forge reaches it.")
    wiki_quiet_s: float = Field(default=1, gt=0, description="A run is written once this quiet.")
    forge_poll_s: float = Field(default=60, gt=0, description="Looks for missed webhooks.")

    @property
    def webhook_url(self) -> str | None:
        usual = self.wiki_url and self.wiki_url.rstrip("/") + WEBHOOK_PATH
        return self.forge_webhook_url or usual

    def has_forge(self) -> bool:
        """Raises BadInput for a forge that is only partly, or wrongly, described."""
        given = {"URL": self.forge_url, "REPO": self.forge_repo, "TOKEN": self.forge_token}
        if not any(given.values()):
            return False
        if missing := [f"TTW_FORGE_{name}" for name, value in given.items() if not value]:
            raise BadInput(f"{' and '.join(missing)}: not set; a forge needs a URL, repo and token")
        for name, url in (("URL", self.forge_url), ("WEBHOOK_URL", self.forge_webhook_url)):
            if url and not _HTTP_URL.fullmatch(url):
                raise BadInput(f"TTW_FORGE_{name}: must start with http:// or https://")
        if not re.fullmatch(r"[\w.-]+/[\w.-]+", self.forge_repo or ""):
            raise BadInput("TTW_FORGE_REPO: must be written as owner/name")
        token = self.forge_token.get_secret_value().strip() if self.forge_token else ""
        if not re.fullmatch(r"[!-~]+", token):
            raise BadInput("TTW_FORGE_TOKEN: holds a space or a character that no token has")
        return True
