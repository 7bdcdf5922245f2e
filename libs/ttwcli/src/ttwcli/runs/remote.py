"""The public API of a running stack, as its operator."""

from typing import Any

import httpx

from ttwcli.stack.stackfile import StackFile
from ttwcore.contracts.base import BadInput, Refusal


class Api:
    def __init__(self, stack: StackFile) -> None:
        self._http = httpx.Client(
            base_url=f"{stack.api}/v1/",
            headers={"Authorization": f"Bearer {stack.operator_token}"},
            timeout=600,
            trust_env=False,
        )

    def call(self, method: str, path: str, **options: Any) -> httpx.Response:
        """Raises Refusal for what the rules refuse, and BadInput for any other failure."""
        try:
            response = self._http.request(method, path, **options)
        except httpx.HTTPError as error:
            raise BadInput(f"the stack does not answer ({error}); run `ttw doctor`") from error
        if response.is_success:
            return response
        is_problem = "json" in response.headers.get("content-type", "")
        detail = response.json()["detail"] if is_problem else f"HTTP {response.status_code}"
        raise (Refusal if response.status_code == 409 else BadInput)(detail)


def console_link(stack: StackFile, created: dict[str, str]) -> str | None:
    return stack.console and f"{stack.console}/#run={created['id']}&token={created['token']}"
