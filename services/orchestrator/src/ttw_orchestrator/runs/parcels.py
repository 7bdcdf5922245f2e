"""Whole runs as they travel: an export that is imported, and a run in a backup.

These functions take and give plain values, since they may be called in another process.
"""

import zlib
from dataclasses import replace

import orjson
from pydantic import ConfigDict, ValidationError

from ttw_orchestrator.storage.records import Opening, body_hash
from ttw_orchestrator.storage.stored import StoredRun, decoded, encoded
from ttwcore.contracts._first_faults import validated
from ttwcore.contracts.base import BadInput, Contract
from ttwcore.contracts.faults import explain, field_path
from ttwcore.run.export import Export
from ttwcore.run.soundness import check_format, check_sound
from ttwcore.scenarios import load_setup

_AS_GIVEN = ("salt", "token_hash", "request", "header", "snapshot")


class RunBackup(Contract):
    model_config = ConfigDict(ser_json_bytes="base64", val_json_bytes="base64")

    id: str
    stored: StoredRun


def imported(body: bytes, is_keyed: bool) -> tuple[StoredRun, str]:
    """The run, checked by replay, and the hash by which a repeat of the request is known."""
    try:
        export: Export = validated(Export, orjson.loads(body))
    except orjson.JSONDecodeError as error:
        raise BadInput(f"body: is not JSON ({error})") from None
    except ValidationError as error:
        raise _first_faults(error) from None
    setup = load_setup(export.header, export.texts)
    check_sound(setup, export)
    # Somebody else's file must not write to this forge.
    setup = replace(setup, header=export.header.model_copy(update={"mirror": False}))
    return encoded(setup, export), body_hash(export) if is_keyed else ""


def backed_up(run_id: str, stored: StoredRun) -> bytes:
    return RunBackup(id=run_id, stored=stored).model_dump_json().encode()


def restored(run_id: str, body: bytes) -> tuple[StoredRun, str]:
    """The run, and the digest that its replay reached."""
    try:
        backup = RunBackup.model_validate_json(body)
        if backup.id != run_id:
            raise BadInput("id: this is the backup of another run")
        given = backup.stored.head
        check_format(int(given["format"]))
        setup, export = decoded(backup.stored)
        check_sound(setup, export)
        # The counts are made again from what was replayed. Only what no replay gives is believed.
        stored = encoded(setup, export)
        head = stored.head | {name: given[name] for name in _AS_GIVEN}
        head |= {name: str(int(given[name])) for name in ("format", "version")}
        head["listed"] = f"{int(given['listed'].partition(':')[0]):013d}:{run_id}"
        if head["opening"]:
            head["opening"] = Opening.model_validate_json(given["opening"]).model_dump_json()
    except ValidationError as error:
        raise _first_faults(error) from None
    except (LookupError, ValueError, zlib.error) as error:
        raise BadInput(f"body: is a damaged backup ({error!r})") from None
    return replace(backup.stored, head=head), export.digest


def _first_faults(error: ValidationError) -> BadInput:
    first = error.errors(include_url=False)[:10]
    return BadInput(
        "; ".join(f"{field_path(one['loc']) or 'body'}: {explain(one)}" for one in first)
    )
