"""One pass over one run: compares what the forge should hold with what it does."""

import time
from asyncio import to_thread
from collections.abc import Callable
from dataclasses import asdict, dataclass, field

from ttw_wiki_sync.forge import pulls
from ttw_wiki_sync.forge.client import ForgeFault, Json
from ttw_wiki_sync.forge.comments import Comments, reply_key, reviews_of
from ttw_wiki_sync.forge.inventory import ForgeInventory
from ttw_wiki_sync.forge.issues import IssueSync, open_issue
from ttw_wiki_sync.forge.names import page_title, wiki_name
from ttw_wiki_sync.forge.orders import ForgeOrder
from ttw_wiki_sync.forge.repository import Repository
from ttw_wiki_sync.forge.steering import CHANGES_THE_RUN, OrderOutcome, Steering
from ttw_wiki_sync.forge.wanted import ForgeAddresses, WantedIssue
from ttw_wiki_sync.forge.wiki import ForgeWiki
from ttw_wiki_sync.pages.renderer import PageRenderer, Shown
from ttw_wiki_sync.runs import Runs
from ttwcore._board_pages.writer import WikiPage

SLICE_S = 8
"""After this long among branches and pages, a pass gives way to other runs and newer changes."""
# One file or page that is refused, such as a path that is a folder, must not stop the rest.
_ABOUT_ONE_OBJECT = (400, 404, 409, 413, 422, 500)


def _reply(
    held: ForgeInventory, about: str, comment: Json, order: ForgeOrder, heard: OrderOutcome
) -> tuple[str, str]:
    """Its key and its words."""
    key, name = reply_key(comment), about.partition("/")[2]
    return key, held.wanted.words("reply", key, **asdict(heard), order=order, name=name)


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
    _has_tidied: bool = False

    async def look(self) -> Shown | None:
        """The public view, or None for a run that did not ask for a mirror."""
        run = await self.runs.current(self.run_id)
        if run.mirror and (self.shown is None or self.shown.version != run.version):
            self.shown = await self.runs.show(run, "public", self.shown)
        return self.shown

    async def reconcile(self, repository: Repository, shown: Shown) -> bool:
        """True once nothing is left to do for `shown`."""
        held = await ForgeInventory.read(repository, shown)
        if held.is_inherited:
            await self._take_over(held)
        for wanted in held.wanted.issues():
            if wanted.key not in held.issues:
                await open_issue(held, wanted)
        changed = False
        for wanted in (*held.wanted.issues(), *held.left_the_board()):
            changed = changed or await self._settle(held, wanted)
        for key in [key for key in held.issues if key.startswith("pull/")]:
            changed = changed or await self._listen_to_pull(held, key)
        if changed:
            return False
        await held.settle_milestone()
        return await self._write_to_git(held)

    async def _take_over(self, held: ForgeInventory) -> None:
        """A command that release 0.1 ignored may have been overruled since, so it is declined."""
        for about, issue in held.issues.items():
            comments = await Comments.read(held.repository, self.run_id, issue)
            is_pull = about.startswith("pull/")
            reviews = await reviews_of(held.repository.forge, issue) if is_pull else []
            for comment, order in comments.unanswered(reviews):
                await comments.say(*_reply(held, about, comment, order, OrderOutcome("too_old")))
        # Last, since this is what marks the mirror as taken over.
        await held.settle_milestone()

    async def _settle(self, held: ForgeInventory, wanted: WantedIssue) -> bool:
        """True if a command has just changed the run."""
        issue = held.issues[wanted.key]
        seen = (wanted, *(issue[name] for name in ("id", "state", "body", "labels", "comments")))
        seen += (issue["updated_at"],)
        if self._settled.get(wanted.key) == seen:
            return False
        comments = await Comments.read(held.repository, self.run_id, issue)
        changed = await self._answer(held, wanted.key, comments, [])
        if not changed:
            writes = held.repository.forge.writes
            await IssueSync(held, wanted).settle(comments)
            if writes == held.repository.forge.writes and issue["state"] == wanted.state:
                self._settled[wanted.key] = seen
        return changed

    async def _listen_to_pull(self, held: ForgeInventory, key: str) -> bool:
        pull = held.issues[key]
        reviews = await reviews_of(held.repository.forge, pull)
        seen = (pull["id"], pull["comments"], pull["updated_at"], reviews)
        if not (pull["comments"] or reviews) or self._settled.get(key) == seen:
            return False
        comments = await Comments.read(held.repository, self.run_id, pull)
        changed = await self._answer(held, key, comments, reviews)
        await comments.relink(held.wanted.addresses.relinked)
        self._settled[key] = seen
        return changed

    async def _answer(
        self, held: ForgeInventory, about: str, comments: Comments, reviews: list[Json]
    ) -> bool:
        """True if a command has just changed the run."""
        changed = False
        for comment, order in comments.unanswered(reviews):
            heard = await self._hear(held, about, comment, order)
            changed |= heard.outcome in CHANGES_THE_RUN
            await comments.say(*_reply(held, about, comment, order, heard))
        return changed

    async def _hear(
        self, held: ForgeInventory, about: str, comment: Json, order: ForgeOrder
    ) -> OrderOutcome:
        login, (kind, _, node) = comment["user"]["login"], about.partition("/")
        if not await held.repository.has_collaborator(login):
            return OrderOutcome("stranger")
        if kind == "case":
            return OrderOutcome("not_a_node")
        if self.operator_token is None:
            return OrderOutcome("refused", "wiki-sync was started without TTW_OPERATOR_TOKEN")
        client, key = self.runs.public.with_token(self.operator_token), comment["id"]
        steering = Steering(client, held.shown, node, login, f"forge-comment-{key}")
        return await steering.carry_out(order)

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
            try:
                delivered |= await pulls.settle(held, pull)
            except ForgeFault as fault:
                files = ", ".join(pull.files)
                put_aside(f"the file{'s' * (len(pull.files) > 1)} {files}", fault)
            if delivered and must_give_way():
                break
        if delivered:
            return False  # The issues have new links to show.
        await pulls.withdraw_the_rest(held)
        pages = await self._pages(held)
        wiki = ForgeWiki(forge, self.run_id, set(map(wiki_name, pages)))
        self._published = {
            title: self._published[title] for title in pages if title in self._published
        }
        for title, page in pages.items():
            if self._published.get(title) != page:
                try:
                    await wiki.publish(title, page.text)
                except ForgeFault as fault:
                    put_aside(f"the page {page.path}", fault)
                    continue
                self._published[title] = page
                if must_give_way():
                    return False
        if faults:
            raise faults[0]
        if not self._has_tidied:
            await wiki.remove_former_pages()
            self._has_tidied = True
        return True

    async def _pages(self, held: ForgeInventory) -> dict[str, WikiPage]:
        """By title. Those never published come early, so that a busy run cannot starve them.

        Only the index comes before them, because a page is later found through its link there.
        """
        addresses = held.wanted.addresses
        if self._renderer is None or self._renderer[0] != addresses:
            self._renderer = (addresses, PageRenderer(addresses))
        pages = await to_thread(self._renderer[1].pages, held.shown)
        titled = {page_title(held.project, held.shown.board, path): pages[path] for path in pages}
        order = sorted(titled, key=lambda title: (title != held.project, title in self._published))
        return {title: titled[title] for title in order}
