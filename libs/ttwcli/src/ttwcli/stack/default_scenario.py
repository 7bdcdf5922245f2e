"""The scenario that a stack gives to new stories."""

import io

import orjson
from ruamel.yaml import YAML

from ttwcli.stack.folders import DataDir, write_private
from ttwcore.scenarios import Scenario, shipped_names, shipped_scenario


def handed_over(scenario: Scenario, folder: DataDir) -> str:
    """TTW_SCENARIO for the orchestrator. It gets a copy, which outlives the user's own file."""
    if scenario.name in shipped_names() and scenario is shipped_scenario(scenario.name):
        return scenario.name
    text, file = io.StringIO(), folder.live / "scenario.yaml"
    YAML().dump({"name": scenario.name, **orjson.loads(scenario.text)}, text)
    write_private(file, text.getvalue())
    return str(file)
