import subprocess
import sys

from tests.compat.source import ROOT


def test_this_tree_keeps_what_every_release_made_public():
    # In a process of its own, which imports the mirrors and stands in for the training extra.
    argv = [sys.executable, "-m", "tests.compat"]
    done = subprocess.run(argv, cwd=ROOT, capture_output=True, text=True, timeout=600)
    assert (done.returncode, done.stdout) == (0, "Every release's promise is kept.\n"), done.stderr
