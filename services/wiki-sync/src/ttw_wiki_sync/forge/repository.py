"""What all runs share in the repository: its labels, its writers and the webhook."""

import hashlib
from dataclasses import dataclass
from urllib.parse import quote

from ttw_wiki_sync.forge.client import Forge, Json

DISPUTED, INVESTIGATION = "ttw/disputed", "ttw/investigation"
LABELS = {
    "status/locked": ("6b7280", "A prerequisite is not met"),
    "status/open": ("1d76db", "Ready for a unit"),
    "status/in_progress": ("e3a008", "Being worked"),
    "status/completed": ("0e8a16", "Finished"),
    "status/deepened": ("006b75", "Finished, then worked further"),
    "phase/research": ("c5def5", "Reads sources"),
    "phase/define": ("d4c5f9", "Makes a decision"),
    "phase/synth": ("bfdadc", "Filters context"),
    "phase/design": ("fef2c0", "Writes a design"),
    "phase/build": ("f9d0c4", "Writes a file"),
    DISPUTED: ("b60205", "Needs to be worked again"),
    INVESTIGATION: ("5319e7", "Magistrate Heron's case"),
}


@dataclass(frozen=True)
class Repository:
    forge: Forge
    about: Json
    labels: dict[str, int]
    writers: set[str]

    @property
    def address(self) -> str:
        """As browsers reach it."""
        return str(self.about["html_url"])

    async def has_collaborator(self, login: str) -> bool:
        path = f"/collaborators/{quote(login, safe='')}"
        return login in self.writers or await self.forge.find(path) is not None


async def open_repository(forge: Forge) -> Repository:
    about = await forge.get("")
    # A forge accepts a second label of the same name, so the oldest is ours.
    labels = {one["name"]: one["id"] for one in reversed(await forge.every("/labels"))}
    for name, (colour, description) in LABELS.items():
        if name not in labels:
            exclusive = not name.startswith("ttw/")
            label = {"color": f"#{colour}", "description": description, "exclusive": exclusive}
            labels[name] = (await forge.write("POST", "/labels", label | {"name": name}))["id"]
    # Unlike the collaborators, these include the owner and the members of teams.
    writers = {one["login"] for one in await forge.get("/assignees")}
    return Repository(forge, about, labels, writers)


async def register_webhook(forge: Forge, url: str, secret: str) -> None:
    """A hook's secret can be neither read nor changed, so its address carries a fingerprint."""
    fingerprint = f"?ttw={hashlib.sha256(f'webhook {secret}'.encode()).hexdigest()[:12]}"
    hooks = {one["id"]: one["config"].get("url", "") for one in await forge.every("/hooks")}
    for number, address in hooks.items():
        # One of the two matches after a change of address, or of secret.
        if address.startswith(f"{url}?ttw=") != address.endswith(fingerprint):
            await forge.write("DELETE", f"/hooks/{number}")
    if url + fingerprint not in hooks.values():
        config = {"url": url + fingerprint, "content_type": "json", "secret": secret}
        events = ["issues", "issue_comment", "pull_request_comment"]
        hook = {"type": "gitea", "active": True, "events": events}
        await forge.write("POST", "/hooks", hook | {"config": config})
