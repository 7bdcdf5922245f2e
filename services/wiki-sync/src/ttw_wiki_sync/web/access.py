"""Who may read a run's pages: whoever holds a token that the API accepts for that run."""

import secrets
from dataclasses import dataclass

from cachetools import TTLCache
from starlette.requests import Request
from starlette.responses import Response

from ttw_wiki_sync.runs import PAST_ALL_EVENTS, RUN_ID, Runs
from ttwcore.client import NotFound, Unauthorized, Unsendable
from ttwcore.contracts.base import text_ref

COOKIE = "ttw_wiki"
COOKIE_S = 30 * 86400
TRUSTED_S = 60
CODE_DIGITS, CODE_S, WRONG_CODES = 8, 300, 20


class Denied(Exception):
    def __init__(self, status: int, detail: str) -> None:
        super().__init__(detail)
        self.status = status


NO_TOKEN = (401, "This page needs its run's token. Open it from the console, or enter a code.")
NO_RUN = (404, "There is no such run, or the token is not this run's.")


def root_of(request: Request) -> str:
    """What goes before every address that a browser is given: the path of TTW_WIKI_URL."""
    return str(request.app.state.root)


def token_of(request: Request) -> str | None:
    scheme, _, bearer = request.headers.get("authorization", "").partition(" ")
    given = bearer.strip() if scheme.lower() == "bearer" else None
    return request.query_params.get("token") or given or request.cookies.get(COOKIE)


def remember(response: Response, request: Request, run: str, token: str) -> None:
    """Lax keeps the cookie from other sites' frames and forms, but not from another port's."""
    secure = request.url.scheme == "https"
    path = f"{root_of(request)}/runtime/{run}"
    response.set_cookie(COOKIE, token, COOKIE_S, path=path, secure=secure, httponly=True)


def proof_of(token: str) -> str:
    """Goes in each form, because a page on another port of this host is sent the cookie too."""
    return text_ref(f"form {token}")


class TokenCheck:
    def __init__(self, runs: Runs) -> None:
        self._runs = runs
        self._accepted: TTLCache[tuple[str, str], bool] = TTLCache(4096, TRUSTED_S)

    async def admit(self, request: Request, run: str) -> str:
        """Gives the reader's token. Raises Denied."""
        if not (token := token_of(request)):
            raise Denied(*NO_TOKEN)
        if not RUN_ID.fullmatch(run):
            raise Denied(*NO_RUN)
        key = (run, text_ref(token))
        if key not in self._accepted:
            try:
                await self._runs.public.with_token(token).events(run, after=PAST_ALL_EVENTS)
            except (Unauthorized, NotFound, Unsendable):
                raise Denied(*NO_RUN) from None
            self._accepted[key] = True
        return token


@dataclass(frozen=True)
class Invitation:
    run: str
    token: str
    path: str


class Codes:
    """Short codes that carry a token to a device with no keyboard. Each works once."""

    def __init__(self) -> None:
        self._open: TTLCache[str, Invitation] = TTLCache(1024, CODE_S)
        self._wrong: TTLCache[str, int] = TTLCache(4096, CODE_S)

    def issue(self, invitation: Invitation) -> str:
        for code in [code for code, one in self._open.items() if one.run == invitation.run]:
            del self._open[code]
        while (code := f"{secrets.randbelow(10**CODE_DIGITS):0{CODE_DIGITS}}") in self._open:
            continue
        self._open[code] = invitation
        return code

    def redeem(self, code: str, client: str) -> Invitation:
        if self._wrong.get(client, 0) >= WRONG_CODES or len(self._wrong) == self._wrong.maxsize:
            raise Denied(429, "Too many wrong codes. Wait five minutes, and get a new one.")
        if invitation := self._open.pop("".join(code.split()), None):
            return invitation
        self._wrong[client] = self._wrong.get(client, 0) + 1
        raise Denied(401, "That code is wrong, used or too old.")
