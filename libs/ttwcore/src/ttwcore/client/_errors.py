"""The API's problems (RFC 9457), as exceptions."""

import httpx
from pydantic import ValidationError

from ttwcore.contracts.api import ProblemDetails
from ttwcore.contracts.base import BadInput, Refusal


class ApiError(Exception):
    """A request failed. `detail` names the cause, and `retry_after_s` is any `Retry-After`."""

    def __init__(self, status: int, detail: str, retry_after_s: float | None = None) -> None:
        super().__init__(status, detail, retry_after_s)
        self.status, self.detail, self.retry_after_s = status, detail, retry_after_s

    def __str__(self) -> str:
        return self.detail


class Unauthorized(ApiError):
    """401: the route needs a token, or the operator's token."""


class NotFound(ApiError):
    """404: there is no such run, or this token does not open it."""


class Refused(ApiError, Refusal):
    """409: the rules do not allow this now. Nothing has changed."""


class Invalid(ApiError, BadInput):
    """413 or 422: the body is too large, or one of its fields is wrong."""


class Unsendable(Invalid):
    """An id, token or key would not stay in its place in the request, so nothing was sent."""


class Busy(ApiError):
    """429: a limit is reached. The same request may succeed later."""


class Unavailable(ApiError):
    """503: an engine is waking, or a server is away. The same request may succeed later."""


class Unreachable(Unavailable):
    """No whole answer came back. Its status is 502, as a proxy would report it."""


_BY_STATUS: dict[int, type[ApiError]] = {
    401: Unauthorized,
    404: NotFound,
    409: Refused,
    413: Invalid,
    422: Invalid,
    429: Busy,
    503: Unavailable,
}


def error_of(response: httpx.Response) -> ApiError:
    status = response.status_code
    try:
        detail = ProblemDetails.model_validate_json(response.content, extra="ignore").detail
    except ValidationError:
        # A proxy in front of the API writes error pages of its own.
        detail = f"HTTP {status}"
    wait = response.headers.get("Retry-After", "")
    return _BY_STATUS.get(status, ApiError)(status, detail, int(wait) if wait.isdecimal() else None)
