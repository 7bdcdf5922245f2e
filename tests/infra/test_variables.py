import re

from testbed.servers import ROOT
from ttw_orchestrator.settings import OrchestratorSettings
from ttw_wiki_sync.settings import WikiSettings
from ttwcli.stack.forge_setup import SetupSettings


def test_the_operations_page_lists_every_variable():
    kinds = (OrchestratorSettings, WikiSettings, SetupSettings)
    used = {f"TTW_{field.upper()}" for kind in kinds for field in kind.model_fields}
    for file in ("docker-compose.yml", ".env.example", "infra/modal/app.py"):
        used |= set(re.findall(r"TTW_[A-Z_]+", (ROOT / file).read_text()))
    tables = (ROOT / "docs/operations.md").read_text().partition("\n## Variables")[2]
    assert used - set(re.findall(r"`(TTW_[A-Z_]+)`", tables)) == set()
