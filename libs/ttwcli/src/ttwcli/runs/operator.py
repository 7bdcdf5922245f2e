"""A running stack, as its operator reaches it."""

import contextlib
from collections.abc import Iterator

from ttwcli.stack.stackfile import StackFile
from ttwcore.client import ApiError, Client, Unreachable
from ttwcore.contracts.api import Created
from ttwcore.contracts.base import BadInput


@contextlib.contextmanager
def operator_client(stack: StackFile, patience_s: float = 0) -> Iterator[Client]:
    """A failure that the command does not handle ends it with the API's own words."""
    try:
        with Client(stack.api, stack.operator_token, patience_s=patience_s) as client:
            yield client
    except Unreachable as error:
        raise BadInput(f"{error}; run `ttw doctor`") from error
    except ApiError as error:
        raise BadInput(error.detail) from error


def console_link(stack: StackFile, created: Created) -> str | None:
    address = stack.console and (stack.console_url or stack.console).rstrip("/")
    return address and f"{address}/#run={created.id}&token={created.token}"
