"""Runs a board's `check` commands on the user's machine, which no service ever does.

A command is taken only from the board file that the user named, and never from a server's answer.
"""

import os
import re
import subprocess
import sys
import tempfile
from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path
from typing import IO

from ttwcli.board.pauses import Say, agrees
from ttwcli.board.results import Results
from ttwcli.stack.child import Command, kill_group, launch
from ttwcore.board.graph import Graph
from ttwcore.client import Client
from ttwcore.contracts.base import text_ref
from ttwcore.contracts.board import NodeView

ROUNDS = 3
TIMEOUT_S = 600
FAILED = "Its check failed"
HEAD, TAIL = 400, 1200
"""Bytes of a long output that the unit sees. A compiler gives the cause first, and tests last."""
_COLOURS = re.compile(r"\x1b\[[0-9;?]*[A-Za-z]")


def allowed_checks(graph: Graph, results: Results, yes: bool, say: Say) -> dict[str, str]:
    """The commands by node, or none if the user declines. Raises EOFError if nobody is there.

    A yes is remembered for each command in this folder, so only a new one is asked about.
    """
    commands = {name: node.check for name, node in graph.nodes.items() if node.check}
    marks = {one: text_ref(f"{results.folder.resolve()}\n{one}") for one in commands.values()}
    if new := [one for one, mark in marks.items() if mark not in results.progress.allowed]:
        say(f"This board checks its builds in {results.folder}, as you, with:")
        for command in new:
            print("".join(f"  $ {line}\n" for line in command.split("\n")), end="", flush=True)
        if not (yes or agrees("They may run code that a model wrote. Run them?", default=False)):
            return {}
        results.progress.allowed += [marks[one] for one in new]
        results.save_progress()
    return commands


@dataclass
class BuildChecks:
    client: Client
    run: str
    results: Results
    commands: dict[str, str]
    say: Say
    timeout_s: float = TIMEOUT_S
    secrets: tuple[str, ...] = ()
    """Variables that a command is not given."""
    failures: Counter[str] = field(default_factory=Counter)
    _tried: set[str] = field(default_factory=set)

    def is_due(self, name: str, node: NodeView) -> bool:
        """An earlier command's failure is tried again first, since the user may have mended it."""
        if name not in self.commands or not node.depth or node.unit or node.stale:
            return False
        if node.check != self.commands[name]:
            return False
        if node.dispute:
            return has_failed(node) and name not in self._tried
        return node.check_passed is None

    def check(self, name: str, node: NodeView) -> bool:
        """Runs and reports it. False once the node is not to be built again."""
        is_a_round = node.check_passed is None
        self._tried.add(name)
        for path, text in self.results.edits_to(node).items():
            self.say(f"{name}: taking your edits to {path} into the run")
            node = self.client.edit(self.run, name, text, path=path).nodes[name]
        self.say(f"{name}: checking with {self.commands[name]}")
        ending, output = self._outcome(self.commands[name])
        failure = ending and f"{FAILED}: `{self.commands[name][:200]}` {ending}.\n{output}"
        self.client.report_check(self.run, name, node.revision, failure)
        if not failure:
            self.failures.pop(name, None)
            self.say(f"{name}: its check passed")
            return True
        self.failures[name] += is_a_round
        turn = f" in round {self.failures[name]} of {ROUNDS}" if is_a_round else ""
        self.say(f"{name}: its check failed{turn}: it {ending}")
        for line in output.splitlines()[-12:]:
            self.say(f"| {line}")
        # Instinct would only write the same again.
        return self.failures[name] < (1 if node.instinct else ROUNDS)

    def _outcome(self, command: str) -> tuple[str | None, str]:
        """How it ended, unless it passed, and what it printed."""
        env = {k: v for k, v in os.environ.items() if k[:4] != "TTW_" and k not in self.secrets}
        # A file that is built twice in a second would be run from its first bytecode.
        env["PYTHONDONTWRITEBYTECODE"] = "1"
        # As a last resort, `python` is the one that runs ttw.
        env["PATH"] = os.pathsep.join(
            [env.get("PATH", os.defpath), str(Path(sys.executable).parent)]
        )
        folder = self.results.folder.resolve()
        with tempfile.TemporaryFile() as log:
            shell = Command("check", ["/bin/sh", "-c", command], env, folder)
            process = launch(shell, log, subprocess.STDOUT)
            try:
                status = process.wait(self.timeout_s)
                ending = f"exited with status {status}" if status else None
            except subprocess.TimeoutExpired:
                ending = f"was stopped after {self.timeout_s:g} s"
            finally:
                kill_group(process.pid)
                process.wait()
            return ending, _excerpt(log).replace(f"{folder}/", "")


def has_failed(node: NodeView) -> bool:
    """Whether its check is what the node is disputed for."""
    return node.check_passed is False and (node.dispute or "").startswith(FAILED)


def _excerpt(log: IO[bytes]) -> str:
    size = log.seek(0, os.SEEK_END)
    log.seek(0)
    kept = log.read(HEAD)
    if size > HEAD + TAIL:
        kept += b"\n[...]\n"
        log.seek(-TAIL, os.SEEK_END)
    text = _COLOURS.sub("", (kept + log.read()).decode(errors="replace"))
    return "".join(char for char in text if char.isprintable() or char in "\n\t").strip()
