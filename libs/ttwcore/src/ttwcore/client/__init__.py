"""The typed client of the HTTP API. `Client` blocks, and `AsyncClient` has the same methods."""

from ttwcore.client._answers import LoggedEvent
from ttwcore.client._clients import AsyncClient, Client
from ttwcore.client._errors import (
    ApiError,
    Busy,
    Invalid,
    NotFound,
    Refused,
    Unauthorized,
    Unavailable,
    Unreachable,
    Unsendable,
)
from ttwcore.client._operation import path_of

__all__ = [
    "ApiError",
    "AsyncClient",
    "Busy",
    "Client",
    "Invalid",
    "LoggedEvent",
    "NotFound",
    "Refused",
    "Unauthorized",
    "Unavailable",
    "Unreachable",
    "Unsendable",
    "path_of",
]
