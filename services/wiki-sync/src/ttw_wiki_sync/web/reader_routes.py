"""The routes for people: pages, disputes, and the code that opens a run on a handheld."""

import asyncio
import hmac
import uuid
from dataclasses import dataclass

from starlette.requests import Request
from starlette.responses import RedirectResponse, Response
from starlette.routing import Route

from ttw_wiki_sync.runs import Runs
from ttw_wiki_sync.web import access
from ttw_wiki_sync.web.access import Codes, Denied, Invitation, TokenCheck
from ttw_wiki_sync.web.bodies import form_of
from ttw_wiki_sync.web.html import as_html, framed
from ttw_wiki_sync.writer import PageWriter
from ttwcore._board_pages.writer import WikiPage
from ttwcore.contracts.base import plain_line, text_ref


def node_of(page: WikiPage) -> str | None:
    folder, _, name = page.path.partition("/")
    return name.partition(".")[0] if folder == "nodes" else None


@dataclass
class ReaderRoutes:
    runs: Runs
    writer: PageWriter
    wiki_url: str | None

    def __post_init__(self) -> None:
        self._tokens, self._codes = TokenCheck(self.runs), Codes()

    def routes(self) -> list[Route]:
        return [
            Route("/", self.keypad),
            Route("/", self.enter_code, methods=["POST"]),
            Route("/runtime/{run}", self.front),
            Route("/runtime/{run}/dispute/{node}", self.dispute, methods=["GET", "POST"]),
            Route("/runtime/{run}/handheld", self.invite, methods=["POST"]),
            Route("/runtime/{run}/{path:path}", self.page),
        ]

    async def front(self, request: Request) -> Response:
        run = request.path_params["run"]
        return _let_in(request, Invitation(run, await self._tokens.admit(request, run), "index"))

    async def page(self, request: Request) -> Response:
        run, asked = request.path_params["run"], request.path_params["path"].lower() or "index"
        token = await self._tokens.admit(request, run)
        page = await self._page(run, asked.removesuffix(".md"))
        if asked.endswith(".md"):
            return Response(page.text, media_type="text/markdown")
        if "token" in request.query_params:
            return _let_in(request, Invitation(run, token, page.path))
        title, body = await asyncio.to_thread(as_html, page.text)
        about = {"run": run, "page": page, "node": node_of(page), "proof": access.proof_of(token)}
        return framed(request, "page", title=title, body=body, **about)

    async def dispute(self, request: Request) -> Response:
        run = request.path_params["run"]
        token = await self._tokens.admit(request, run)
        page = await self._page(run, f"nodes/{request.path_params['node']}")
        node, reason, refusal = node_of(page), "", None
        if request.method == "POST":
            form = await _own_form(request, token)
            reason = form.get("reason", "").strip()
            said = " ".join(filter(None, [form.get("preset"), reason]))
            key = text_ref(f"{form.get('once') or uuid.uuid4()} {said}")
            refusal = await self.runs.dispute(run, str(node), said, key, token) if said else None
            if said and refusal is None:
                return _send_to(request, run, page.path)
            refusal = refusal or "Choose a reason, or write one."
        about = {"run": run, "node": node, "proof": access.proof_of(token), "once": uuid.uuid4()}
        return framed(
            request, "dispute", 422 if refusal else 200, reason=reason, fault=refusal, **about
        )

    async def invite(self, request: Request) -> Response:
        run = request.path_params["run"]
        token = await self._tokens.admit(request, run)
        page = await self._page(run, (await _own_form(request, token)).get("path", "index"))
        code = self._codes.issue(Invitation(run, token, page.path))
        address = self.wiki_url or str(request.base_url)
        local = any(f"//{host}" in address for host in ("127.", "localhost", "[::1]"))
        return framed(
            request, "handheld", run=run, page=page, code=code, address=address, local=local
        )

    async def keypad(self, request: Request) -> Response:
        return framed(request, "keypad", fault=None)

    async def enter_code(self, request: Request) -> Response:
        code = (await form_of(request)).get("code", "")
        client = request.client.host if request.client else ""
        return _let_in(request, self._codes.redeem(code, client))

    async def _page(self, run: str, path: str) -> WikiPage:
        """A path is only a key among the run's pages, and never reaches the disk."""
        if page := await self.writer.page(run, path):
            return page
        raise Denied(404, f"This run has no page {plain_line(path, 80)}. Its index lists them.")


def _send_to(request: Request, run: str, path: str) -> Response:
    return RedirectResponse(f"{access.root_of(request)}/runtime/{run}/{path}", 303)


def _let_in(request: Request, invitation: Invitation) -> Response:
    response = _send_to(request, invitation.run, invitation.path)
    access.remember(response, request, invitation.run, invitation.token)
    return response


async def _own_form(request: Request, token: str) -> dict[str, str]:
    form = await form_of(request)
    if not hmac.compare_digest(form.get("proof", "").encode(), access.proof_of(token).encode()):
        raise Denied(403, "This form is not the wiki's own. Open the page again.")
    return form
