"""Ends a stack's processes when their supervisor dies without a word, as under SIGKILL.

The supervisor writes the ids of its children's process groups, a line for each change. Only the
standard library is imported, so the reaper holds little memory.
"""

import contextlib
import os
import signal
import sys


def main() -> None:
    groups: list[str] = []
    for line in sys.stdin:
        groups = line.split()
    for group in groups:
        with contextlib.suppress(ProcessLookupError, PermissionError):
            os.killpg(int(group), signal.SIGKILL)


if __name__ == "__main__":
    main()
