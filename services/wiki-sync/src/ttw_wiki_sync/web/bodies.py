"""Reads a request's body, up to a limit."""

from urllib.parse import parse_qsl

from starlette.requests import Request

from ttw_wiki_sync.web.access import Denied

FORM_LIMIT = 32_000
DELIVERY_LIMIT = 1_000_000


async def body_of(request: Request, limit: int) -> bytes:
    body, declared = b"", request.headers.get("content-length", "")
    too_large = Denied(413, f"The request is larger than this route's limit of {limit:,} bytes.")
    if declared.isdecimal() and int(declared) > limit:
        raise too_large
    async for chunk in request.stream():
        if len(body := body + chunk) > limit:
            raise too_large
    return body


async def form_of(request: Request) -> dict[str, str]:
    return dict(parse_qsl((await body_of(request, FORM_LIMIT)).decode(errors="replace")))
