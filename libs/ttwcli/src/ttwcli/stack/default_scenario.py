"""The scenario that a stack gives to new stories, where that is not the wood.

Loading the rules takes a moment, so `ttw up` imports this only when it has such a scenario.
"""

import io

import orjson
from ruamel.yaml import YAML

from ttwcli.stack.folders import DataDir, write_private
from ttwcore.engines.council import Council
from ttwcore.scenarios import load_scenario, shipped_names


class DefaultScenario:
    def __init__(self, name_or_file: str) -> None:
        self._scenario = load_scenario(name_or_file)
        self._ships = name_or_file.lower() in shipped_names()
        self.creatures = list(self._scenario.rules.creatures)

    def seating_warning(self, council: Council) -> str | None:
        """A cast that names others in place of these is for another story, or is misspelt."""
        unseated = [name for name in self.creatures if name not in council.cast]
        if unseated and (
            strangers := [name for name in council.cast if name not in self.creatures]
        ):
            return (
                f"The council's cast names {', '.join(strangers)}, whom this scenario lacks. "
                f"The default engine, {council.default_engine}, seats {', '.join(unseated)}."
            )
        return None

    def handed_over(self, folder: DataDir) -> str:
        """TTW_SCENARIO for the orchestrator. It gets a copy, which outlives the user's own file."""
        if self._ships:
            return self._scenario.name
        text, file = io.StringIO(), folder.live / "scenario.yaml"
        YAML().dump({"name": self._scenario.name, **orjson.loads(self._scenario.text)}, text)
        write_private(file, text.getvalue())
        return str(file)
