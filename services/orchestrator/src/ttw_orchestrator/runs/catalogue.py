"""The scenarios that a new run may name, and the one that a stored run has."""

from typing import Any

from ttw_orchestrator.storage.records import Run
from ttw_orchestrator.storage.repository import RunRepository
from ttwcore.contracts.base import Refusal
from ttwcore.contracts.scenario import ScenarioView
from ttwcore.scenarios import Scenario, scenario_from, scenario_of, shipped_names, shipped_scenario


class ScenarioCatalogue:
    def __init__(self, default: Scenario, runs: RunRepository) -> None:
        self.default, self._runs = default, runs

    def find(self, wanted: str | dict[str, Any] | None) -> Scenario:
        """A name never opens a file. One that ships always means the shipped scenario."""
        if isinstance(wanted, dict):
            return scenario_from(wanted)
        if wanted is None or (wanted == self.default.name and wanted not in shipped_names()):
            return self.default
        return shipped_scenario(wanted)

    async def of_run(self, run: Run) -> ScenarioView:
        if run.state.setup.terms is None:
            raise Refusal(f"a {run.header.scenario} run has no cast, goods or legends")
        return scenario_of(run.header, await self._runs.scenario_text(run.id, run.header)).view
