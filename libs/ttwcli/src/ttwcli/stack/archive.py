"""Fetches a server from its makers' release archive, against a pinned checksum."""

import hashlib
import io
import os
import platform
import re
import sys
import tarfile
from dataclasses import dataclass
from pathlib import Path, PurePosixPath

import httpx

from ttwcli.stack.child import StackFault
from ttwcore import proxies

LARGEST_BYTES = 100_000_000
TIMEOUT = httpx.Timeout(60, connect=10)
_MACHINES = {"x86_64": "amd64", "aarch64": "arm64"}


@dataclass(frozen=True)
class ReleaseArchive:
    url: str
    """With `{system}` in place of a name such as linux-amd64."""
    sums: dict[str, str]
    """The SHA-256 of each system's archive."""
    variable: str
    """Names another copy, as URL or URL#sha256=SUM."""

    def source(self) -> tuple[str, str]:
        """The URL for this machine, and the checksum that its content must have."""
        machine = platform.machine().lower()
        system = f"{sys.platform}-{_MACHINES.get(machine, machine)}"
        url, _, given = os.environ.get(self.variable, "").strip().partition("#sha256=")
        if given and not re.fullmatch("[0-9a-fA-F]{64}", given):
            raise StackFault(f"{self.variable}: a SHA-256 is 64 hexadecimal digits")
        if not (checksum := given.lower() or self.sums.get(system)):
            raise StackFault(f"none is pinned for {system}; set {self.variable} to URL#sha256=SUM")
        return url or self.url.format(system=system), checksum

    def unpack(self, name: str, target: Path) -> None:
        """Writes the program called `name` to `target`. Nothing else is taken from the archive."""
        url, expected = self.source()
        content = _download(url)
        if (found := hashlib.sha256(content).hexdigest()) != expected:
            raise StackFault(f"its checksum is {found}, and {expected} is pinned")
        with tarfile.open(fileobj=io.BytesIO(content)) as archive:
            files = (
                one for one in archive if one.isfile() and PurePosixPath(one.name).name == name
            )
            member = next(files, None)
            if not (member and (program := archive.extractfile(member))):
                raise StackFault(f"it holds no {name}")
            target.parent.mkdir(parents=True)
            target.write_bytes(program.read())
        target.chmod(0o755)


def _download(url: str) -> bytearray:
    content = bytearray()
    with (
        proxies.sync_client(url, follow_redirects=True, timeout=TIMEOUT) as http,
        http.stream("GET", url) as response,
    ):
        if not response.is_success:
            raise StackFault(f"{response.url.host} answered {response.status_code}")
        for chunk in response.iter_bytes():
            content += chunk
            if len(content) > LARGEST_BYTES:
                raise StackFault(f"it is larger than {LARGEST_BYTES // 10**6} MB")
    return content
