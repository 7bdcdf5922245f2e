"""The alert rules speak only of what /metrics reports."""

import re

from prometheus_client.parser import text_string_to_metric_families

from testbed.servers import ROOT
from ttwcore.mesh._outages import Cause
from ttwcore.yamlfile import Document

(GROUP,) = Document.read(ROOT / "infra/prometheus/alerts.yml").plain()["groups"]
EXPRESSIONS = " ".join(rule["expr"] for rule in GROUP["rules"])


def test_every_metric_in_a_rule_is_reported(memory_mesh):
    families = list(text_string_to_metric_families(memory_mesh.http.get("/metrics").text))
    reported = {one.name + "_total" * (one.type == "counter") for one in families}
    used = set(re.findall(r"\bttw_\w+", EXPRESSIONS))
    assert len(used) > 5 and used <= reported
    (outage,) = (one for one in families if one.name == "ttw_outage")
    assert {sample.labels["cause"] for sample in outage.samples} == {one.label for one in Cause}


def test_every_cause_of_an_outage_has_a_rule_and_is_explained():
    matched = re.findall(r'ttw_outage\{cause=~?"([^"]+)"\}', EXPRESSIONS)
    labels = {cause.label for cause in Cause}
    assert set("|".join(matched).split("|")) == labels
    assert labels <= set(re.findall(r"`(\w+)`", (ROOT / "docs/outages.md").read_text()))
