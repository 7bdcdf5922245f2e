"""schemathesis over the OpenAPI document."""

import subprocess
import sys

from testbed.player import Player

CONFIG = """\
[parameters]
"path.id" = "{run}"

[phases.stateful]
enabled = false

# An export has thousands of boundary cases, which take longer than all the others. It is fuzzed.
[[operations]]
include-name = "POST /v1/imports"
phases.coverage.enabled = false
"""


def test_no_request_that_the_document_suggests_gets_a_server_error(mesh, tmp_path):
    player = Player(mesh, seed=1, turns=1000)
    player.turns(2)
    (tmp_path / "schemathesis.toml").write_text(CONFIG.format(run=player.id))
    argv = [sys.executable, "-m", "schemathesis.cli", "run", f"{mesh.api}/openapi.json"]
    argv += ["--checks", "not_a_server_error", "--max-examples", "10", "--seed", "1"]
    argv += ["--header", f"Authorization: Bearer {mesh.operator_token}"]
    # Deleting the run would leave the other routes nothing to act on.
    argv += ["--exclude-name", "DELETE /v1/runs/{id}"]
    done = subprocess.run(argv, cwd=tmp_path, capture_output=True, text=True, timeout=600)
    assert done.returncode == 0, done.stdout[-6000:] + done.stderr
    assert player.view()["turn"] > 2
