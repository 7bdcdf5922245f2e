"""What the forge should hold for a run. All of it is cut from the public view."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import PurePosixPath
from typing import Any

from ttw_wiki_sync.forge.markers import Marker
from ttw_wiki_sync.forge.repository import DISPUTED, INVESTIGATION
from ttw_wiki_sync.pages.renderer import TURNS_PER_VOLUME, Shown
from ttw_wiki_sync.story import came_from_the_forge
from ttwcore._board_pages.addresses import Addresses, Links
from ttwcore._board_pages.quoting import Templates, bare_title
from ttwcore.contracts.board import NodeView, Status

TEMPLATES = Templates("ttw_wiki_sync.forge", "ttw_wiki_sync.pages", "ttwcore._board_pages")
TITLE_LIMIT = 120
RESULT_LIMIT = 1500
# A forge, or the CI beside it, runs what is pushed here.
_RUN_ON_PUSH = (".forgejo", ".gitea", ".github", ".woodpecker", ".drone")


def wiki_name(run: str, path: str) -> str:
    """A page's place in the forge's flat wiki. A dash there stands for a space in the title."""
    return f"{run}-{path.replace('-', '~').replace('/', '-')}"


def branch_name(run: str, node: str) -> str:
    return f"ttw/{run}/{node}"


@dataclass(frozen=True)
class ForgeAddresses(Addresses):
    repository: str
    run: str
    milestone: int
    numbers: Mapping[str, int]

    wraps_fences = False

    def page(self, path: str, seen_from: str) -> str:
        return f"{self.repository}/wiki/{wiki_name(self.run, path)}"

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
    path: str
    content: str
    ref: str


def is_settled(node: NodeView) -> bool:
    return node.status in (Status.COMPLETED, Status.DEEPENED) and not node.dispute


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

    def words(self, template: str, key: str, note: str | None = None, /, **values: Any) -> str:
        links, shown = Links(self.addresses, key), self.shown
        body = TEMPLATES.render(template, to=links, shown=shown, board=shown.board, **values)
        return Marker(shown.run, key, note).above(body)

    def milestone(self) -> dict[str, str]:
        shown = self.shown
        settled = not shown.has_turns and all(map(is_settled, shown.board.nodes.values()))
        return {
            "title": f"{bare_title(shown.board.name, TITLE_LIMIT)} ({shown.run})".strip(),
            "description": self.words("milestone", "run"),
            "state": "closed" if settled or (shown.has_turns and shown.finished) else "open",
        }

    def issues(self) -> Iterator[WantedIssue]:
        """Each after those that block it."""
        yield from map(self._node, self.shown.board.nodes)
        yield from map(self._case, self.shown.story.cases)

    def pulls(self) -> Iterator[WantedPull]:
        for name, node in self.shown.board.nodes.items():
            file, key = node.artifact, f"pull/{name}"
            if file and file.ref and file.content is not None and may_push(file.path):
                yield WantedPull(
                    key=key,
                    title=f"Build {name} of run {self.shown.run}",
                    body=self.words("pull", key, file.ref, name=name, node=node),
                    branch=branch_name(self.shown.run, name),
                    path=file.path,
                    content=file.content,
                    ref=file.ref,
                )

    def _node(self, name: str) -> WantedIssue:
        node, key = self.shown.board.nodes[name], f"node/{name}"
        output = self.shown.board.node_output.get(name)
        findings = output.findings if output else ""
        too_late = self.shown.has_turns and self.shown.finished and not is_settled(node)
        state = "closed" if is_settled(node) or too_late else "open"
        body = self.words(
            "node_issue",
            key,
            state,
            name=name,
            node=node,
            too_late=too_late,
            result=findings[:RESULT_LIMIT],
            cut=len(findings) > RESULT_LIMIT,
            unpushed=node.artifact and not may_push(node.artifact.path),
        )
        flags = [DISPUTED] if node.dispute else []
        changes = enumerate(self.shown.story.histories.get(name, ()), 1)
        return WantedIssue(
            key=key,
            title=f"{name}: {bare_title(node.title, TITLE_LIMIT) or node.phase}",
            body=body,
            state=state,
            labels=(f"status/{node.status}", f"phase/{node.phase}", *flags),
            blocked_by=tuple(f"node/{before}" for before in node.requires),
            # A dispute from the forge has its reply, and needs no second comment.
            comments=tuple(
                (f"change/{n}", self.words("change", f"change/{n}", event=event))
                for n, event in changes
                if not came_from_the_forge(event)
            ),
        )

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
            body=self.words("case_issue", key, state, stages=stages, page=page),
            state=state,
            labels=("status/completed" if decided else "status/in_progress", INVESTIGATION),
            blocked_by=(),
            comments=tuple(
                (f"stage/{n}", self.words("stage", f"stage/{n}", event=event))
                for n, event in enumerate(stages, 1)
            ),
        )
