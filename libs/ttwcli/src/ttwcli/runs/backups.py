"""Every run of a stack in one zip file, and back again."""

import os
import tempfile
import zlib
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile

from pydantic import ValidationError

from ttwcli.runs.operator import operator_client
from ttwcli.stack.stackfile import read_stack
from ttwcore.client import ApiError, Client, NotFound, Unauthorized, Unavailable
from ttwcore.contracts.base import BadInput, Contract, plain_line

MANIFEST = "backup.json"
VERSION = 1
PATIENCE_S = 30


class BackupManifest(Contract):
    backup: int
    """The version of this file's layout. Each run states its own format."""
    runs: tuple[str, ...]


@dataclass
class BackupTally:
    summary: str = ""
    faults: list[str] = field(default_factory=list)
    """A run that fails stops no other."""

    def note(self, run: str, error: Exception) -> None:
        self.faults.append(plain_line(f"run {run}: {error}", 500))


def back_up(out: Path, data_dir: Path | None) -> BackupTally:
    tally = BackupTally()
    with operator_client(read_stack(data_dir), PATIENCE_S) as client:
        try:
            out.parent.mkdir(parents=True, exist_ok=True)
            # Beside it, so that a failure cannot spoil an earlier backup. Only its owner reads it.
            with tempfile.TemporaryDirectory(dir=out.parent, prefix=".ttw-backup-") as folder:
                draft = Path(folder) / "draft"
                draft.touch(0o600)
                with draft.open("wb") as file:
                    with ZipFile(file, "w", ZIP_DEFLATED, compresslevel=1) as archive:
                        count = _save(client, archive, tally)
                    file.flush()
                    os.fsync(file.fileno())
                if tally.faults and out.exists():
                    tally.faults.append(f"{out} is kept, since it may hold what this backup lacks")
                    out = out.with_stem(f"{out.stem}-partial")
                draft.replace(out)
        except OSError as error:
            raise BadInput(f"--out: {out} cannot be written ({error.strerror})") from error
    tally.summary = f"Saved {_runs(count)} in {out}"
    return tally


def _save(client: Client, archive: ZipFile, tally: BackupTally) -> int:
    saved = []
    for run in _every_run(client):
        try:
            archive.writestr(f"runs/{run}.json", client.back_up_run(run))
            saved.append(run)
        except NotFound:
            continue  # It was deleted after it was listed.
        except (Unavailable, Unauthorized):
            raise
        except ApiError as error:
            tally.note(run, error)
    archive.writestr(MANIFEST, BackupManifest(backup=VERSION, runs=tuple(saved)).model_dump_json())
    return len(saved)


def _every_run(client: Client) -> Iterator[str]:
    after = None
    while True:
        page = client.list_runs(after=after, limit=500)
        yield from (run.id for run in page.runs)
        if not (after := page.next):
            return


def restore(file: Path, data_dir: Path | None) -> BackupTally:
    tally, written, present = BackupTally(), 0, 0
    archive, manifest = _opened(file)
    with archive, operator_client(read_stack(data_dir), PATIENCE_S) as client:
        for run in manifest.runs:
            try:
                is_new = client.restore_run(run, archive.read(f"runs/{run}.json")).written
                written, present = written + is_new, present + (not is_new)
            except (Unavailable, Unauthorized):
                raise
            except (ApiError, BadZipFile, KeyError, zlib.error) as error:
                tally.note(run, error)
    tally.summary = f"Restored {_runs(written)}, each checked by replay"
    if present:
        tally.summary += f". Left {_runs(present)} that the stack already has"
    return tally


def _opened(file: Path) -> tuple[ZipFile, BackupManifest]:
    try:
        archive = ZipFile(file)
        manifest = BackupManifest.model_validate_json(archive.read(MANIFEST), extra="ignore")
    except OSError as error:
        raise BadInput(f"{file}: cannot be read ({error.strerror})") from error
    except (BadZipFile, KeyError, ValidationError, zlib.error) as error:
        mend = "a file from `ttw export` goes to `ttw import`"
        raise BadInput(f"{file}: is not a whole file from `ttw backup`; {mend}") from error
    if manifest.backup > VERSION:
        raise BadInput(f"{file}: is from a later release; upgrade to restore it")
    return archive, manifest


def _runs(count: int) -> str:
    return f"{count:,} run{'s' * (count != 1)}"
