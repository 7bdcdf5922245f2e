"""An issue's comments: the mirror's own, each made once, and people's `/dispute`."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Self

from ttw_wiki_sync.forge.client import Json
from ttw_wiki_sync.forge.markers import marker_of
from ttw_wiki_sync.forge.repository import Repository

_DISPUTE = re.compile(r"\s*/dispute(?::|\s|$)(.*)", re.IGNORECASE | re.DOTALL)


def dispute_in(body: str | None) -> str | None:
    """The reason, which may be empty. None for any other comment."""
    found = _DISPUTE.match(body or "")
    return found[1].strip() if found else None


def reply_key(comment: Json) -> str:
    return f"reply/{comment['id']}"


@dataclass
class Comments:
    repository: Repository
    issue: Json
    all: list[Json]
    ours: set[str]

    @classmethod
    async def read(cls, repository: Repository, run: str, issue: Json) -> Self:
        # This list alone is not paged.
        found = await repository.forge.get(f"/issues/{issue['number']}/comments") or []
        trusted = repository.writers | {issue["user"]["login"]}
        ours: dict[str, tuple[str, str]] = {}
        for comment in found:
            marker = marker_of(comment["body"])
            if marker and marker.run == run and comment["user"]["login"] in trusted:
                said = (comment["user"]["login"], comment["body"])
                if ours.get(marker.key) == said and said[0] == issue["user"]["login"]:
                    # Left by a write that landed after it was given up on.
                    await repository.forge.write("DELETE", f"/issues/comments/{comment['id']}")
                ours[marker.key] = said
        return cls(repository, issue, found, set(ours))

    def unanswered(self) -> Iterator[tuple[Json, str]]:
        """Each `/dispute` that has no reply, with its reason."""
        for comment in self.all:
            reason = dispute_in(comment["body"])
            if reason is not None and reply_key(comment) not in self.ours:
                yield comment, reason

    async def say(self, key: str, body: str) -> None:
        if key not in self.ours:
            path = f"/issues/{self.issue['number']}/comments"
            await self.repository.forge.write("POST", path, {"body": body})
            self.ours.add(key)
