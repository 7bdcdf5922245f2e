"""What all runs share in the repository: its labels, its writers and the webhook."""

from collections.abc import Awaitable
from dataclasses import dataclass
from typing import Any
from urllib.parse import quote

from ttw_wiki_sync.forge.client import Forge, ForgeFault, Json
from ttwcore.contracts.base import text_ref

DISPUTED, INVESTIGATION = "ttw/disputed", "ttw/investigation"
STALE, REMOVED = "ttw/stale", "ttw/removed"
HOOK_EVENTS = ("issues", "issue_comment", "pull_request_comment", "pull_request_review")
_CAN_WRITE = ("write", "admin", "owner")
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
    STALE: ("d93f0b", "What it was made from has changed"),
    REMOVED: ("cccccc", "No longer on the board"),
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
        return login in self.writers or await _is_collaborator(self.forge, login)


async def open_repository(forge: Forge) -> Repository:
    about = await forge.get("")
    # A forge accepts a second label of the same name, so the oldest is ours.
    labels = {one["name"]: one["id"] for one in reversed(await forge.every("/labels"))}
    for name, (colour, description) in LABELS.items():
        if name not in labels:
            exclusive = not name.startswith("ttw/")
            label = {"color": f"#{colour}", "description": description, "exclusive": exclusive}
            labels[name] = (await forge.write("POST", "/labels", label | {"name": name}))["id"]
    return Repository(forge, about, labels, await _writers(forge, about))


async def _is_collaborator(forge: Forge, login: str) -> bool:
    # A login that does not exist gets 422. A deleted account has one: it shows as Ghost.
    return await _unless((404, 422), forge.get(_about(login))) is not None


async def _writers(forge: Forge, about: Json) -> set[str]:
    """Those who can be assigned an issue, less any who may be there only to read."""
    listed = await _unless((403, 404), forge.get("/assignees"))
    logins = {one["login"] for one in listed or await forge.every("/collaborators")}
    # A repository that a person owns has no teams, and says so with an error.
    teams = await _unless((403, 404, 405, 422), forge.get("/teams")) or []
    if not all(map(_can_write, teams)):
        logins = {login for login in logins if await _is_known_to_write(forge, about, login)}
    return {about["owner"]["login"], *logins}


def _can_write(team: Json) -> bool:
    rights = team.get("units_map") or {}
    return any(right in _CAN_WRITE for right in (team["permission"], *rights.values()))


async def _is_known_to_write(forge: Forge, about: Json, login: str) -> bool:
    """The token's scopes do not show who is in which team, so a doubt counts against the login."""
    rights = await _unless((403, 404, 422), forge.get(f"{_about(login)}/permission"))
    # A token that is not an admin's gets an answer only about its own user.
    is_our_own = rights and not about["permissions"]["admin"]
    if is_our_own or (rights and rights["permission"] in _CAN_WRITE):
        return True
    return await _is_collaborator(forge, login)


def _about(login: str) -> str:
    return f"/collaborators/{quote(login, safe='')}"


async def _unless(statuses: tuple[int, ...], call: Awaitable[Any]) -> Any:
    """None where the forge answers with one of these."""
    try:
        return await call
    except ForgeFault as fault:
        if fault.status not in statuses:
            raise
        return None


async def register_webhook(forge: Forge, url: str, secret: str) -> None:
    """A hook's secret can be neither read nor changed, so its address carries a fingerprint."""
    fingerprint = f"?ttw={text_ref(f'webhook {secret} {HOOK_EVENTS}')[:12]}"
    hooks = {one["id"]: one["config"].get("url", "") for one in await forge.every("/hooks")}
    for number, address in hooks.items():
        # One of the two matches after a change of address, or of secret or events.
        if address.startswith(f"{url}?ttw=") != address.endswith(fingerprint):
            await forge.write("DELETE", f"/hooks/{number}")
    if url + fingerprint not in hooks.values():
        config = {"url": url + fingerprint, "content_type": "json", "secret": secret}
        hook = {"type": "gitea", "active": True, "events": HOOK_EVENTS}
        await forge.write("POST", "/hooks", hook | {"config": config})
