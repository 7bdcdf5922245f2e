"""One pass over one run: compares what the forge should hold with what it does."""

import time
from asyncio import to_thread
from collections.abc import Callable
from dataclasses import dataclass, field

from ttw_wiki_sync.forge import pulls, wiki
from ttw_wiki_sync.forge.client import ForgeFault, Json
from ttw_wiki_sync.forge.comments import Comments, reply_key
from ttw_wiki_sync.forge.inventory import ForgeInventory
from ttw_wiki_sync.forge.issues import IssueSync, open_issue
from ttw_wiki_sync.forge.repository import Repository
from ttw_wiki_sync.forge.wanted import ForgeAddresses, WantedIssue
from ttw_wiki_sync.pages.renderer import PageRenderer, Shown
from ttw_wiki_sync.runs import Runs
from ttw_wiki_sync.story import forge_reason
from ttwcore._board_pages.writer import WikiPage

SLICE_S = 8
"""After this long among branches and pages, a pass gives way to other runs and newer changes."""
REASON_LIMIT = 2000
# One file or page that is refused, such as a path that is a folder, must not stop the rest.
_ABOUT_ONE_OBJECT = (400, 404, 409, 413, 422, 500)


@dataclass
class Reconciler:
    """What it remembers only spares reads. With nothing remembered, it ends in the same mirror."""

    run_id: str
    runs: Runs
    operator_token: str | None
    others_wait: Callable[[], bool]
    shown: Shown | None = None
    _settled: dict[str, object] = field(default_factory=dict)
    _published: dict[str, WikiPage] = field(default_factory=dict)
    _renderer: tuple[ForgeAddresses, PageRenderer] | None = None

    async def look(self) -> Shown | None:
        """The public view, or None for a run that did not ask for a mirror."""
        run = await self.runs.current(self.run_id)
        if run.mirror and (self.shown is None or self.shown.version != run.version):
            self.shown = await self.runs.show(run, "public", self.shown)
        return self.shown

    async def reconcile(self, repository: Repository, shown: Shown) -> bool:
        """True once nothing is left to do for `shown`."""
        held = await ForgeInventory.read(repository, shown)
        for wanted in held.wanted.issues():
            if wanted.key not in held.issues:
                await open_issue(held, wanted)
        disputed = False
        for wanted in held.wanted.issues():
            disputed |= await self._settle(held, wanted)
        for pull in held.wanted.pulls():
            disputed |= await self._listen_to_pull(held, pull.key)
        if disputed:
            return False
        await held.settle_milestone()
        return await self._write_to_git(held)

    async def _settle(self, held: ForgeInventory, wanted: WantedIssue) -> bool:
        """True if a dispute has just changed the run."""
        issue = held.issues[wanted.key]
        seen = (wanted, *(issue[name] for name in ("id", "state", "body", "labels", "comments")))
        seen += (issue["updated_at"],)
        if self._settled.get(wanted.key) == seen:
            return False
        comments = await Comments.read(held.repository, self.run_id, issue)
        disputed = await self._answer(held, wanted.key, comments)
        if not disputed:
            writes = held.repository.forge.writes
            await IssueSync(held, wanted).settle(comments)
            if writes == held.repository.forge.writes and issue["state"] == wanted.state:
                self._settled[wanted.key] = seen
        return disputed

    async def _listen_to_pull(self, held: ForgeInventory, key: str) -> bool:
        pull = held.issues.get(key)
        if not pull or not pull["comments"]:
            return False
        seen = (pull["id"], pull["comments"], pull["updated_at"])
        if self._settled.get(key) == seen:
            return False
        comments = await Comments.read(held.repository, self.run_id, pull)
        disputed = await self._answer(held, key, comments)
        self._settled[key] = seen
        return disputed

    async def _answer(self, held: ForgeInventory, about: str, comments: Comments) -> bool:
        """True if a dispute has just changed the run."""
        disputed = False
        for comment, reason in comments.unanswered():
            outcome, detail = await self._hear(held, about, comment, reason)
            disputed |= outcome == "accepted"
            words = {"outcome": outcome, "detail": detail, "name": about.partition("/")[2]}
            key = reply_key(comment)
            await comments.say(key, held.wanted.words("reply", key, **words))
        return disputed

    async def _hear(
        self, held: ForgeInventory, about: str, comment: Json, reason: str
    ) -> tuple[str, str | None]:
        login, (kind, _, node) = comment["user"]["login"], about.partition("/")
        if not await held.repository.has_collaborator(login):
            return "stranger", None
        if kind == "case":
            return "not_a_node", None
        if not reason:
            return "no_reason", None
        if self.operator_token is None:
            return "refused", "wiki-sync was started without TTW_OPERATOR_TOKEN"
        said, key = forge_reason(login, reason)[:REASON_LIMIT], f"forge-comment-{comment['id']}"
        refusal = await self.runs.dispute(self.run_id, node, said, key, self.operator_token)
        return "refused" if refusal else "accepted", refusal

    async def _write_to_git(self, held: ForgeInventory) -> bool:
        forge, started = held.repository.forge, time.monotonic()
        faults: list[ForgeFault] = []

        def must_give_way() -> bool:
            return time.monotonic() - started > SLICE_S and self.others_wait()

        def put_aside(what: str, fault: ForgeFault) -> None:
            if fault.status not in _ABOUT_ONE_OBJECT:
                raise fault
            faults.append(ForgeFault(f"the forge refused {what}: {fault}", fault.status))

        delivered = False
        for pull in held.wanted.pulls():
            if not pulls.is_delivered(held, pull):
                try:
                    await pulls.deliver(held, pull)
                    delivered = True
                except ForgeFault as fault:
                    put_aside(f"the file {pull.path}", fault)
            if delivered and must_give_way():
                break
        if delivered:
            return False  # The issues have new links to show.
        for page in await self._pages(held):
            if self._published.get(page.path) != page:
                try:
                    await wiki.publish(forge, self.run_id, page)
                except ForgeFault as fault:
                    put_aside(f"the page {page.path}", fault)
                    continue
                self._published[page.path] = page
                if must_give_way():
                    return False
        if faults:
            raise faults[0]
        return True

    async def _pages(self, held: ForgeInventory) -> list[WikiPage]:
        """Those never published come first, so that a busy run cannot starve them."""
        addresses = held.wanted.addresses
        if self._renderer is None or self._renderer[0] != addresses:
            self._renderer = (addresses, PageRenderer(addresses))
        pages = await to_thread(self._renderer[1].pages, held.shown)
        return sorted(pages.values(), key=lambda page: page.path in self._published)
