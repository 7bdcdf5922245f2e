"""The short form of bench/cluster.py, and what a cluster's settings do on a single server."""

import json
import os
import subprocess
import sys

import pytest

from testbed.servers import ROOT
from testbed.stack import clean_env, ttw

pytestmark = pytest.mark.stack


def has_namespaces():
    if sys.platform != "linux":
        return False
    trial = ["unshare", "--user", "--map-root-user", "--net", "true"]
    return os.geteuid() == 0 or subprocess.run(trial, capture_output=True).returncode == 0


@pytest.mark.skipif(not has_namespaces(), reason="needs Linux, with root or user namespaces")
def test_a_story_across_hosts_ends_the_same_while_the_leading_nats_node_is_cut_off():
    done = subprocess.run(
        [sys.executable, "-m", "bench.cluster", "--turns=6"],
        cwd=ROOT,
        env=clean_env(),
        capture_output=True,
        text=True,
        timeout=600,
    )
    assert done.returncode == 0, done.stdout + done.stderr
    story = json.loads(done.stdout)
    assert story["replicas"] == [3]
    assert story["leader_after"] != story["node"]
    assert (story["finished"], story["same_story"], story["fallbacks"]) == (True, True, 0)


def test_replicas_on_a_single_server_are_refused_by_name(servers):
    env = servers.env | {"TTW_NATS_REPLICAS": "3", "TTW_DUMMY": "1"}
    done = ttw("serve", "creature-worker", env=env)
    assert done.returncode == 78
    assert "TTW_NATS_REPLICAS: NATS is not a cluster" in done.stderr
