"""Damage to the files in which the stack's Redis keeps the runs: finding it, and mending it."""

import os
import re
import shlex
import shutil
import subprocess
import time
from dataclasses import dataclass
from pathlib import Path

import hiredis

from ttwcli.stack.child import StackFault
from ttwcli.stack.folders import DataDir
from ttwcli.stack.programs import REDIS, server_env
from ttwcore.contracts.base import plain_line
from ttwcore.mesh._outages import DAMAGE_MARK

MANIFEST = "appendonly.aof.manifest"
RUNS_NAMED = 10
_ANALYSIS = re.compile(r"filename=(\S+), size=(\d+), ok_up_to=(\d+)")
_RUN_HEAD = re.compile(rb"\r\nttw:run:([\w-]+):head\r\n")


@dataclass(frozen=True)
class Damage:
    folder: DataDir
    file: Path
    sound_bytes: int | None
    """Where the last whole commit ends. None if no cut can mend the file."""
    account: str

    def __str__(self) -> str:
        if self.sound_bytes is None:
            mend = f"move {self.folder.root / 'redis'} away, start `ttw up`, and use `ttw restore`"
            mend = f"No cut can mend it. If you have a backup, {mend}"
        else:
            command = f"ttw doctor --mend --data-dir {shlex.quote(str(self.folder.root))}"
            mend = f"With the stack stopped, run `{command}`, which keeps a copy and cuts that off"
        return f"Redis's append-only file {self.file} is damaged: {self.account}. {mend}"


def find_damage(folder: DataDir) -> Damage | None:
    """By Redis's own checker. A last write that was only cut short is no damage: Redis drops it."""
    manifest, program = folder.root / "redis" / "appendonlydir" / MANIFEST, REDIS.find()
    if not (program and manifest.exists()):
        return None
    checked = subprocess.run(
        # The server and the checker are one program, which looks at the name that it is run under.
        ["redis-check-aof", MANIFEST],
        executable=program,
        env=server_env(program),
        cwd=manifest.parent,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        check=False,
    )
    if not checked.returncode:
        return None
    said = checked.stdout.decode(errors="replace").strip()
    for name, size, sound in _ANALYSIS.findall(said):
        if int(sound) < int(size):
            return _in_the_log(folder, manifest, manifest.with_name(name), int(sound))
    verdict = plain_line(said.rpartition("\n")[2], 200)
    return Damage(folder, manifest.parent, None, f"redis-check-aof says: {verdict}")


def cut_off(damage: Damage) -> str:
    """Says what was cut, and where the copy is. The caller must hold the data folder."""
    if damage.sound_bytes is None:
        raise StackFault(str(damage))
    copy = damage.folder.root / time.strftime("redis-before-mend-%Y%m%d-%H%M%S")
    try:
        _copy_durably(damage.file.parent, copy)
    except OSError as error:
        why = plain_line(error.strerror or str(error), 200)
        raise StackFault(f"{copy} cannot be written ({why}), so nothing was cut") from error
    with damage.file.open("r+b") as log:
        log.truncate(damage.sound_bytes)
        os.fsync(log.fileno())
    (damage.folder.root / DAMAGE_MARK).unlink(missing_ok=True)
    return f"cut from {damage.file.name}: {damage.account}. The files as they were are in {copy}"


def _copy_durably(source: Path, copy: Path) -> None:
    copy.mkdir(mode=0o700)
    try:
        for file in source.iterdir():
            with Path(shutil.copy2(file, copy)).open("rb") as written:
                os.fsync(written.fileno())
    except OSError:
        shutil.rmtree(copy)
        raise


def _in_the_log(folder: DataDir, manifest: Path, file: Path, sound: int) -> Damage | None:
    with file.open("rb") as log:
        log.seek(sound)
        rest = log.read()
    logs = re.findall(r"^file (\S+) .*type i", manifest.read_text(errors="replace"), re.MULTILINE)
    if [file.name] != logs[-1:]:
        return Damage(folder, file, None, f"it breaks off at byte {sound:,}, and more files follow")
    return None if _is_only_cut_short(rest) else Damage(folder, file, sound, _account(rest, sound))


def _is_only_cut_short(rest: bytes) -> bool:
    reader = hiredis.Reader()
    reader.feed(rest)
    try:
        while isinstance(command := reader.gets(), list):
            # The checker refused a commit that has its end, so the fault lies inside it.
            if command == [b"EXEC"]:
                return False
    except hiredis.ProtocolError:
        return False
    return command is False and not rest.endswith(b"\0\0")


def _account(rest: bytes, sound: int) -> str:
    zeros = len(rest) - len(rest.rstrip(b"\0"))
    text = f"the last {len(rest):,} bytes, from byte {sound:,}"
    if zeros == len(rest):
        text += ", are all zeros, as a power cut may leave them"
    else:
        text += ", do not begin with a whole commit" + f", and end in {zeros:,} zeros" * bool(zeros)
    runs = list(dict.fromkeys(name.decode() for name in _RUN_HEAD.findall(rest)))
    if runs:
        more = f" and {len(runs) - RUNS_NAMED} more" * (len(runs) > RUNS_NAMED)
        text += f"; they hold the latest changes to the runs {', '.join(runs[:RUNS_NAMED])}{more}"
    if commits := rest.count(b"*1\r\n$4\r\nEXEC\r\n"):
        text += f"; writes among them that were finished, and so may be acknowledged: {commits}"
    return text
