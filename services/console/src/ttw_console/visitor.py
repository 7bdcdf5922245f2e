"""The player on whose behalf the console calls the API, and the answers that the page gets."""

from dataclasses import dataclass
from typing import Any, Self

from starlette.requests import Request

from ttwcore.client import ApiError, AsyncClient, Unreachable

Answer = dict[str, Any]
"""`{status, body}`. A refusal's body is a problem, whose `detail` names the cause."""

UNREACHABLE = "the orchestrator cannot be reached"


def refusal(status: int, detail: str) -> Answer:
    return {"status": status, "body": {"status": status, "detail": detail}}


def failure(error: ApiError) -> Answer:
    """A player is not told the orchestrator's address."""
    return refusal(error.status, UNREACHABLE if isinstance(error, Unreachable) else error.detail)


@dataclass(frozen=True)
class Visitor:
    address: str
    token: str = ""
    key: str = ""

    @classmethod
    def of(cls, request: Request) -> Self:
        token = request.headers.get("authorization", "").partition(" ")[2]
        return cls(request.client.host if request.client else "", token)

    def using(self, client: AsyncClient) -> AsyncClient:
        """The address goes along, because the API limits new runs for each address."""
        forwarded = {"X-Forwarded-For": self.address} if self.address else {}
        return client.with_token(self.token, headers=forwarded)
