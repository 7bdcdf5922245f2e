"""Which token opens what."""

import hmac

from pydantic import SecretStr

from ttw_orchestrator.errors import NoSuchRun, Problem
from ttw_orchestrator.storage.records import Run
from ttw_orchestrator.storage.repository import RunRepository
from ttwcore.contracts.base import text_ref
from ttwcore.mesh.settings import Settings


class RunAccess:
    def __init__(self, settings: Settings, runs: RunRepository) -> None:
        self._settings, self._runs = settings, runs

    def is_operator(self, token: str | None) -> bool:
        return _matches(token, self._settings.operator_token)

    def is_trusted(self, token: str | None) -> bool:
        """Whether it is a service's token or the operator's."""
        return _matches(token, self._settings.service_token) or self.is_operator(token)

    async def for_player(self, run_id: str, token: str | None) -> Run:
        """The run, for its own token or the operator's."""
        if token is None:
            raise Problem(401, "send the run's token, as Authorization: Bearer")
        run = await self._load(run_id)
        if not (hmac.compare_digest(text_ref(token), run.token_hash) or self.is_operator(token)):
            raise NoSuchRun
        return run

    async def for_service(self, run_id: str, token: str | None) -> Run:
        if not self.is_trusted(token):
            raise Problem(401, "this route needs the service token, as Authorization: Bearer")
        return await self._load(run_id)

    async def _load(self, run_id: str) -> Run:
        if not (run_id.isascii() and run_id.isalnum()):
            raise NoSuchRun
        return await self._runs.load(run_id)


def _matches(token: str | None, secret: SecretStr | None) -> bool:
    if secret is None or token is None:
        return False
    return hmac.compare_digest(token.encode(), secret.get_secret_value().encode())
