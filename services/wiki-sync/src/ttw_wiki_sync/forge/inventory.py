"""What the forge holds for a run now, found by markers and never by anything remembered."""

import contextlib
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Self

from ttw_wiki_sync.forge.client import Forge, ForgeFault, Json
from ttw_wiki_sync.forge.markers import Marker, marker_of, same_text
from ttw_wiki_sync.forge.names import project_title, wiki_name
from ttw_wiki_sync.forge.repository import Repository
from ttw_wiki_sync.forge.wanted import ForgeAddresses, Wanted, WantedIssue
from ttw_wiki_sync.pages.renderer import Shown


async def _free_title(forge: Forge, board: str, taken: set[str]) -> str:
    """The index takes this title, so it must not be that of somebody's page."""
    while await forge.find(f"/wiki/page/{wiki_name(title := project_title(board, taken))}"):
        taken.add(title)
    return title


@dataclass
class ForgeInventory:
    repository: Repository
    shown: Shown
    milestone: Json
    project: str
    """The run's title in the forge. It is chosen once, so that links to its pages last."""
    issues: dict[str, Json] = field(default_factory=dict)
    """Pull requests too, by key."""
    is_inherited: bool = False
    """Release 0.1 made this mirror, and its milestone has not been settled since."""

    @classmethod
    async def read(cls, repository: Repository, shown: Shown) -> Self:
        """Makes the run's milestone if it has none."""
        forge, milestone, project, taken = repository.forge, None, None, set()
        for one in await forge.every("/milestones", state="all"):
            marker = marker_of(one["description"])
            title = marker and marker.facts.get("project")
            if marker and marker.run == shown.run and milestone is None:
                milestone, project = one, title
            else:
                taken.add(title or one["title"])
        is_named = project is not None
        project = project or await _free_title(forge, shown.board.name, taken)
        held = cls(repository, shown, milestone or {"id": 0}, project)
        if milestone is None:
            held.milestone = await forge.write("POST", "/milestones", held.wanted.milestone())
        else:
            held.is_inherited = not is_named
            await held._take(await forge.every("/issues", state="all", milestones=milestone["id"]))
        keys = [f"node/{name}" for name in shown.board.nodes]
        keys += [f"case/{number}" for number in shown.story.cases]
        if any(key not in held.issues for key in [*keys, *(p.key for p in held.wanted.pulls())]):
            await held._take_strays()
        return held

    @property
    def wanted(self) -> Wanted:
        """With links to all that exists so far."""
        numbers = {key: issue["number"] for key, issue in self.issues.items()}
        address, run = self.repository.address, self.shown.run
        place = (address, run, self.milestone["id"], numbers, self.project, self.shown.board)
        return Wanted(self.shown, ForgeAddresses(*place))

    def left_the_board(self) -> Iterator[WantedIssue]:
        for key, issue in self.issues.items():
            kind, _, name = key.partition("/")
            if kind == "node" and name not in self.shown.board.nodes:
                yield self.wanted.removed(marker_of(issue["body"]) or Marker(self.shown.run, key))

    async def settle_milestone(self) -> None:
        """Its title is left to people, once it has one."""
        wanted = self.wanted.milestone()
        if self.milestone["title"] != self.wanted.former_milestone_title():
            del wanted["title"]
        if not all(same_text(self.milestone[name], wanted[name]) for name in wanted):
            path = f"/milestones/{self.milestone['id']}"
            self.milestone = await self.repository.forge.write("PATCH", path, wanted)

    async def _take_strays(self) -> None:
        """Before anything is made: people move issues to other milestones."""
        since = self.milestone["created_at"]
        found = await self.repository.forge.every("/issues", state="all", since=since)
        # Anyone can open an issue with a marker in it, but only a writer can set a milestone.
        await self._take([one for one in found if one["user"]["login"] in self.repository.writers])

    async def _take(self, found: list[Json]) -> None:
        unmarked = []
        for issue in found:
            marker = marker_of(issue["body"])
            if marker is None:
                unmarked.append(issue)
            elif marker.run == self.shown.run:
                first = self.issues.setdefault(marker.key, issue)
                if issue["pull_request"] and issue["number"] > first["number"]:
                    self.issues[marker.key] = issue
                elif issue["number"] > first["number"] and not issue["comments"]:
                    await self._remove_twin(issue)
        # An edit may have removed the marker.
        titles = {
            one["title"]: one
            for one in unmarked
            if (one["milestone"] or {}).get("id") == self.milestone["id"]
        }
        if titles:
            keys = {one.title: one.key for one in self.wanted.issues()}
            for pull in self.wanted.pulls():
                keys |= {pull.title: pull.key, pull.former_title: pull.key}
            for title in titles.keys() & keys.keys():
                self.issues.setdefault(keys[title], titles[title])

    async def _remove_twin(self, issue: Json) -> None:
        """Left by a write that landed after it was given up on. Only an admin may delete it."""
        if self.repository.about["permissions"]["admin"]:
            with contextlib.suppress(ForgeFault):
                await self.repository.forge.write("DELETE", f"/issues/{issue['number']}")
