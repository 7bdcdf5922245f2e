"""What the forge should hold for a run. All of it is cut from the public view."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import PurePosixPath
from typing import Any

from ttw_wiki_sync.forge.markers import Marker, fingerprint
from ttw_wiki_sync.forge.names import former_path, page_title, wiki_name
from ttw_wiki_sync.forge.repository import DISPUTED, INVESTIGATION, REMOVED, STALE
from ttw_wiki_sync.pages.renderer import TURNS_PER_VOLUME, Shown
from ttw_wiki_sync.story import came_from_the_forge
from ttwcore._board_pages.addresses import Addresses, Links, is_on
from ttwcore._board_pages.quoting import Templates, bare_title
from ttwcore.contracts.base import text_ref
from ttwcore.contracts.board import BoardView, NodeView

TEMPLATES = Templates("ttw_wiki_sync.forge", "ttw_wiki_sync.pages", "ttwcore._board_pages")
TITLE_LIMIT = 120
RESULT_LIMIT = 1500
# A forge, or the CI beside it, runs what is pushed here.
_RUN_ON_PUSH = (".forgejo", ".gitea", ".github", ".woodpecker", ".drone")


def branch_name(run: str, node: str) -> str:
    return f"ttw/{run}/{node}"


@dataclass(frozen=True)
class ForgeAddresses(Addresses):
    repository: str
    run: str
    milestone: int
    numbers: Mapping[str, int]
    project: str
    board: BoardView

    wraps_fences = False

    def page(self, path: str, seen_from: str) -> str | None:
        if not is_on(self.board, path):
            return None
        return f"{self.repository}/wiki/{wiki_name(page_title(self.project, self.board, path))}"

    def relinked(self, text: str) -> str:
        """A comment of release 0.1, with its links led to where the pages are now."""

        def again(found: re.Match[str]) -> str:
            return self.page(former_path(self.run, found[1]), "") or found[0]

        return re.sub(rf"(?<=\]\()\S+/wiki/({self.run}-(?:nodes|units)-[\w~]+)", again, text)

    def issue(self, key: str) -> str | None:
        if key == "run":
            return f"{self.repository}/milestone/{self.milestone}"
        kind = "pulls" if key.startswith("pull/") else "issues"
        return f"{self.repository}/{kind}/{self.numbers[key]}" if key in self.numbers else None


@dataclass(frozen=True)
class WantedIssue:
    key: str
    title: str
    body: str
    state: str
    labels: tuple[str, ...]
    blocked_by: tuple[str, ...]
    comments: tuple[tuple[str, str], ...]
    """Each with its key."""


@dataclass(frozen=True)
class WantedPull:
    key: str
    title: str
    body: str
    branch: str
    files: Mapping[str, str]
    """Each one's content, by path."""
    ref: str
    former_title: str
    """The one that release 0.1 gave it."""


def _title(name: str, node: NodeView) -> str:
    return f"{name}: {bare_title(node.title, TITLE_LIMIT) or node.phase}"


def may_push(path: str) -> bool:
    parts = PurePosixPath(path.lower()).parts
    return not (parts[0].startswith(_RUN_ON_PUSH) or {"/", "..", ".git"} & set(parts))


@dataclass(frozen=True)
class Wanted:
    shown: Shown
    addresses: ForgeAddresses

    def __post_init__(self) -> None:
        if self.shown.audience != "public":
            raise ValueError("the forge is given only the public view")

    def words(self, template: str, marker: Marker | str, /, **values: Any) -> str:
        """A bare key stands for a marker with nothing else in it."""
        marker = Marker(self.shown.run, marker) if isinstance(marker, str) else marker
        return marker.above(self._render(template, **values))

    def _render(self, template: str, /, **values: Any) -> str:
        links, shown = Links(self.addresses, "", self.shown.board), self.shown
        return TEMPLATES.render(template, to=links, shown=shown, board=shown.board, **values)

    def milestone(self) -> dict[str, str]:
        shown, project = self.shown, self.addresses.project
        settled = not shown.has_turns and all(node.done for node in shown.board.nodes.values())
        marker = Marker(shown.run, "run", facts={"project": project})
        return {
            "title": project,
            "description": self.words("milestone", marker),
            "state": "closed" if settled or (shown.has_turns and shown.finished) else "open",
        }

    def former_milestone_title(self) -> str:
        """The one that release 0.1 gave it."""
        return f"{bare_title(self.shown.board.name, TITLE_LIMIT)} ({self.shown.run})".strip()

    def issues(self) -> Iterator[WantedIssue]:
        """Each after those that block it."""
        yield from map(self._node, self.shown.board.nodes)
        yield from map(self._case, self.shown.story.cases)

    def pulls(self) -> Iterator[WantedPull]:
        run = self.shown.run
        for name, node in self.shown.board.nodes.items():
            pushed = [file for file in node.artifacts if may_push(file.path)]
            files = {file.path: file.content for file in pushed if file.content is not None}
            if not files:
                continue
            key, title = f"pull/{name}", f"Build {_title(name, node)}"
            refs = [file.ref for file in pushed if file.ref]
            ref = refs[0] if len(refs) == 1 else text_ref(" ".join(refs))
            text = self._render("pull", name=name, node=node, files=list(files))
            facts = {
                "title": fingerprint(title),
                "text": fingerprint(text),
                "files": "\n".join(files),
            }
            yield WantedPull(
                key=key,
                title=title,
                body=Marker(run, key, ref, facts).above(text),
                branch=branch_name(run, name),
                files=files,
                ref=ref,
                former_title=f"Build {name} of run {run}",
            )

    def _node(self, name: str) -> WantedIssue:
        board = self.shown.board
        node, key, output = board.nodes[name], f"node/{name}", board.node_output.get(name)
        findings, title = output.findings if output else "", _title(name, node)
        too_late = self.shown.has_turns and self.shown.finished and not node.done
        state = "closed" if node.done or too_late else "open"
        blocked_by = tuple(f"node/{before}" for before in node.requires)
        facts = {"title": fingerprint(title), "after": "\n".join(blocked_by)}
        asking = (one for one in board.pauses if (one.node, one.kind) == (name, "decision"))
        body = self.words(
            "node_issue",
            Marker(self.shown.run, key, state, facts),
            name=name,
            node=node,
            too_late=too_late,
            question=None if self.shown.has_turns else next(asking, None),
            result=findings[:RESULT_LIMIT],
            cut=len(findings) > RESULT_LIMIT,
            unpushed=[file.path for file in node.artifacts if not may_push(file.path)],
        )
        flags = [DISPUTED] if node.dispute else [STALE] if node.stale else []
        changes = enumerate(self.shown.story.histories.get(name, ()), 1)
        return WantedIssue(
            key=key,
            title=title,
            body=body,
            state=state,
            labels=(f"status/{node.status}", f"phase/{node.phase}", *flags),
            blocked_by=blocked_by,
            # A dispute from the forge has its reply, and needs no second comment.
            comments=tuple(
                (f"change/{n}", self.words("change", f"change/{n}", event=event))
                for n, event in changes
                if not came_from_the_forge(event)
            ),
        )

    def removed(self, was: Marker) -> WantedIssue:
        """The issue of a node that has left the board. It comes back if the node does."""
        marker = Marker(was.run, was.key, "closed", {"title": was.facts.get("title", "")})
        return WantedIssue(was.key, "", self.words("removed", marker), "closed", (REMOVED,), (), ())

    def _case(self, number: int) -> WantedIssue:
        stages, key = self.shown.story.cases[number], f"case/{number}"
        decided = stages[-1]["type"] == "verdict"
        state = "closed" if decided else "open"
        volume = (stages[0]["turn"] - 1) // TURNS_PER_VOLUME + 1
        shelved = len(self.shown.story.turns) > volume * TURNS_PER_VOLUME
        page = f"chronicles/{volume}" if shelved else "chronicle"
        return WantedIssue(
            key=key,
            title=f"Investigation {number}: Magistrate Heron against the Patron",
            body=self.words(
                "case_issue", Marker(self.shown.run, key, state), stages=stages, page=page
            ),
            state=state,
            labels=("status/completed" if decided else "status/in_progress", INVESTIGATION),
            blocked_by=(),
            comments=tuple(
                (f"stage/{n}", self.words("stage", f"stage/{n}", event=event))
                for n, event in enumerate(stages, 1)
            ),
        )
