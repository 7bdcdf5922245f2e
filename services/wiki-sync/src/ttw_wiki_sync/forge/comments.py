"""An issue's comments and reviews: the mirror's own, each made once, and people's commands."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Self

from ttw_wiki_sync.forge.client import Forge, Json
from ttw_wiki_sync.forge.markers import marker_of
from ttw_wiki_sync.forge.orders import ForgeOrder, order_in
from ttw_wiki_sync.forge.repository import Repository


def reply_key(comment: Json) -> str:
    return f"reply/{comment['id']}"


async def reviews_of(forge: Forge, pull: Json) -> list[Json]:
    """What was said in each review that has been sent, and on its lines, shaped as comments."""
    path, said = f"/pulls/{pull['number']}/reviews", []
    for review in await forge.every(path):
        if review["state"] != "PENDING" and review["user"]:
            lines = review["comments_count"] and await forge.get(f"{path}/{review['id']}/comments")
            when = {"created_at": review["submitted_at"]}
            # Reviews are numbered apart from comments.
            said += [review | when | {"id": f"review-{review['id']}"}]
            said += [line | when for line in lines or ()]
    return said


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
                    found = [one for one in found if one is not comment]
                ours[marker.key] = said
        return cls(repository, issue, found, set(ours))

    def unanswered(self, reviews: list[Json]) -> Iterator[tuple[Json, ForgeOrder]]:
        """Each command that has no reply, the oldest first."""
        for comment in sorted([*self.all, *reviews], key=lambda one: one["created_at"]):
            if reply_key(comment) not in self.ours and (order := order_in(comment["body"])):
                yield comment, order

    async def relink(self, relinked: Callable[[str], str]) -> None:
        for comment in self.all:
            is_ours = comment["user"]["login"] == self.issue["user"]["login"]
            if is_ours and marker_of(body := comment["body"]) and relinked(body) != body:
                path = f"/issues/comments/{comment['id']}"
                await self.repository.forge.write("PATCH", path, {"body": relinked(body)})

    async def say(self, key: str, body: str) -> None:
        if key not in self.ours:
            path = f"/issues/{self.issue['number']}/comments"
            await self.repository.forge.write("POST", path, {"body": body})
            self.ours.add(key)
