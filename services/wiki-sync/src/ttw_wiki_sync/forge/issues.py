"""Brings one issue to what it should be. Each step can be repeated, or cut short, safely."""

import re
from dataclasses import dataclass

from ttw_wiki_sync.forge.client import ForgeFault, Json
from ttw_wiki_sync.forge.comments import Comments
from ttw_wiki_sync.forge.inventory import ForgeInventory
from ttw_wiki_sync.forge.markers import marker_of, new_title, same_text
from ttw_wiki_sync.forge.repository import LABELS
from ttw_wiki_sync.forge.wanted import WantedIssue

STILL_BLOCKED = 412


async def open_issue(held: ForgeInventory, wanted: WantedIssue) -> None:
    issue = {
        "title": wanted.title,
        "body": wanted.body,
        "labels": [held.repository.labels[name] for name in wanted.labels],
        "milestone": held.milestone["id"],
    }
    held.issues[wanted.key] = await held.repository.forge.write("POST", "/issues", issue)


@dataclass
class IssueSync:
    held: ForgeInventory
    wanted: WantedIssue

    def __post_init__(self) -> None:
        self.forge = self.held.repository.forge
        self.issue = self.held.issues[self.wanted.key]
        self.path = f"/issues/{self.issue['number']}"

    async def settle(self, comments: Comments) -> None:
        """The body's marker says `closed` before the mirror closes, and until it has reopened.

        So a closed issue whose marker says `open` was closed by hand, whenever a crash came.
        """
        wanted, issue = self.wanted, self.issue
        for key, body in wanted.comments:
            await comments.say(key, body)
        await comments.relink(self.held.wanted.addresses.relinked)
        marker = marker_of(issue["body"])
        if (issue["state"], wanted.state) == ("closed", "open"):
            if marker is None or marker.note == "open":
                key = f"closed/{re.sub(r'[^0-9]', '', issue['closed_at'] or '')}"
                words = self.held.wanted.words("closed_by_hand", key, kind=wanted.key[:4])
                await comments.say(key, words)
            await self.forge.write("PATCH", self.path, {"state": "open"})
        await self._label()
        await self._untie(set(marker.listed("after") if marker else ()) - {*wanted.blocked_by})
        if not same_text(issue["body"], wanted.body):
            title = new_title(issue, wanted.title) if wanted.title else {}
            await self.forge.write("PATCH", self.path, {"body": wanted.body, **title})
        if (issue["state"], wanted.state) == ("open", "closed"):
            await self._close()
        await self._depend()

    async def _label(self) -> None:
        """Touches only the mirror's labels, and yields a scope in which a person set their own."""
        has = {label["name"]: label for label in self.issue["labels"]}
        theirs = {
            name.rpartition("/")[0]
            for name, label in has.items()
            if name not in LABELS and label.get("exclusive")
        }
        for name in sorted(has.keys() & LABELS.keys() - {*self.wanted.labels}):
            await self.forge.write("DELETE", f"{self.path}/labels/{has[name]['id']}")
        missing = [n for n in self.wanted.labels if n not in has and n.split("/")[0] not in theirs]
        if missing:
            labels = [self.held.repository.labels[name] for name in missing]
            await self.forge.write("POST", f"{self.path}/labels", {"labels": labels})

    async def _close(self) -> None:
        """A forge will not close an issue whose prerequisite was reopened, so the tie is lifted."""
        blocking = [one for one in await self._dependencies() if one["state"] == "open"]
        if any(one["id"] not in self._blockers() for one in blocking):
            return  # A person's own dependency keeps it open.
        for one in blocking:
            await self.forge.write("DELETE", f"{self.path}/dependencies", self._reference(one))
        try:
            await self.forge.write("PATCH", self.path, {"state": "closed"})
        except ForgeFault as fault:
            if fault.status != STILL_BLOCKED:
                raise

    async def _untie(self, keys: set[str]) -> None:
        """Takes back the dependencies that the mirror made, and that the board has since lost."""
        gone = {self.held.issues[key]["id"] for key in keys & self.held.issues.keys()}
        for one in await self._dependencies() if gone else ():
            if one["id"] in gone:
                await self.forge.write("DELETE", f"{self.path}/dependencies", self._reference(one))

    async def _depend(self) -> None:
        # Adding one twice gives 500.
        if blockers := self._blockers():
            present = {one["id"] for one in await self._dependencies()}
            for key, one in blockers.items():
                if key not in present and self._has_dependencies():
                    path = f"{self.path}/dependencies"
                    await self.forge.write("POST", path, self._reference(one))

    def _has_dependencies(self) -> bool:
        tracker = self.held.repository.about.get("internal_tracker") or {}
        return bool(tracker.get("enable_issue_dependencies"))

    async def _dependencies(self) -> list[Json]:
        if not self._has_dependencies():
            return []
        return await self.forge.every(f"{self.path}/dependencies")

    def _blockers(self) -> dict[int, Json]:
        return {
            self.held.issues[key]["id"]: self.held.issues[key] for key in self.wanted.blocked_by
        }

    def _reference(self, issue: Json) -> Json:
        about = self.held.repository.about
        return {"owner": about["owner"]["login"], "repo": about["name"], "index": issue["number"]}
