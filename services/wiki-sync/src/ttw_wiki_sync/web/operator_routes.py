"""The routes for machines: health, status, a rebuild and the forge's webhook."""

import hmac
from dataclasses import dataclass

from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from ttw_wiki_sync.forge import webhook
from ttw_wiki_sync.forge.mirror import Mirror
from ttw_wiki_sync.runs import RUN_ID
from ttw_wiki_sync.settings import WEBHOOK_PATH, WikiSettings
from ttw_wiki_sync.web.access import Denied
from ttw_wiki_sync.web.bodies import DELIVERY_LIMIT, body_of
from ttw_wiki_sync.writer import PageWriter


@dataclass(frozen=True)
class OperatorRoutes:
    settings: WikiSettings
    writer: PageWriter
    mirror: Mirror | None

    def routes(self) -> list[Route]:
        return [
            Route("/healthz", self.health),
            Route("/status", self.status),
            Route("/rebuild", self.rebuild, methods=["POST"]),
            Route(WEBHOOK_PATH, self.delivery, methods=["POST"]),
        ]

    async def health(self, request: Request) -> Response:
        return JSONResponse({"status": "ok"})

    async def status(self, request: Request) -> Response:
        self._require_operator(request)
        pages = {"caught_up": self.writer.caught_up, "pending": self.writer.backlog.runs()}
        return JSONResponse({"wiki": pages, "mirror": self.mirror and self.mirror.status()})

    async def rebuild(self, request: Request) -> Response:
        self._require_operator(request)
        if (run := request.query_params.get("run")) is not None and not RUN_ID.fullmatch(run):
            raise Denied(422, "run: must be a run's id")
        return JSONResponse({"runs": await self.writer.rebuild(run)}, 202)

    async def delivery(self, request: Request) -> Response:
        secret = self.settings.forge_webhook_secret
        if self.mirror is None or secret is None:
            raise Denied(404, "No forge with a webhook secret is configured.")
        body = await body_of(request, DELIVERY_LIMIT)
        if not webhook.is_signed(secret.get_secret_value(), body, request.headers):
            raise Denied(401, "The delivery is not signed with TTW_FORGE_WEBHOOK_SECRET.")
        if run := webhook.run_touched(body):
            self.mirror.touched(run)
        return Response(status_code=204)

    def _require_operator(self, request: Request) -> None:
        given = request.headers.get("authorization", "").partition(" ")[2].encode()
        token = self.settings.operator_token
        if not (token and hmac.compare_digest(given, token.get_secret_value().encode())):
            raise Denied(401, "This route needs the operator's token, as Authorization: Bearer.")
