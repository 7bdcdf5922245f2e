"""Exports on disk: writing, reading, replaying and importing them."""

import os
from collections.abc import Sequence
from pathlib import Path

import orjson
from pydantic import ValidationError

from ttwcli.runs.operator import console_link, operator_client
from ttwcli.stack.stackfile import read_stack
from ttwcore.contracts.base import BadInput
from ttwcore.contracts.faults import explain, field_path
from ttwcore.run.export import Export, replay
from ttwcore.run.header import RULES_VERSION
from ttwcore.run.soundness import check_format
from ttwcore.scenarios import load_setup
from ttwcore.yamlfile import read_text

MAX_BYTES = 256_000_000


def read(file: Path) -> Export:
    text = read_text(file, MAX_BYTES)
    try:
        content = orjson.loads(text)
        check_format(content.get("format") if isinstance(content, dict) else None)
        return Export.model_validate(content)
    except orjson.JSONDecodeError as error:
        raise BadInput(f"{file}: is not a whole export ({error}); export the run again") from error
    except ValidationError as error:
        first = error.errors()[0]
        raise BadInput(f"{file}: {field_path(first['loc'])}: {explain(first)}") from error
    except BadInput as error:
        raise BadInput(f"{file}: {error}") from error


def fetch(run: str, data_dir: Path | None) -> bytes:
    if not (run.isascii() and run.isalnum()):
        raise BadInput(f"RUN: {run!r} is neither a run's id nor an exported file")
    try:
        with operator_client(read_stack(data_dir)) as client:
            return client.export_run(run.lower())
    except BadInput as error:
        raise BadInput(f"{run}: {error}") from error


def find(run_or_file: str, data_dir: Path | None) -> Export:
    if Path(run_or_file).is_file():
        return read(Path(run_or_file))
    return Export.model_validate_json(fetch(run_or_file, data_dir))


def save(runs: Sequence[str], out: Path, data_dir: Path | None) -> str:
    if len(runs) > 1:
        raise BadInput("RUN: a file holds one run; name one, or add --dataset")
    content = fetch(runs[0], data_dir)
    # Written beside it first, so that a full disk cannot spoil an earlier export.
    draft = out.parent / f".{out.name}.{os.getpid()}"
    try:
        out.parent.mkdir(parents=True, exist_ok=True)
        draft.write_bytes(content + b"\n")
        draft.replace(out)
    except OSError as error:
        if draft.exists():
            draft.unlink()
        raise BadInput(f"--out: {out} cannot be written ({error.strerror}); name a file") from error
    return f"Saved {out}. Its digest is {orjson.loads(content)['digest']}"


def save_dataset(runs: Sequence[str], out: Path, data_dir: Path | None) -> str:
    from ttwlab.dataset import write_dataset

    rows = write_dataset([find(run, data_dir) for run in runs], out)
    return f"Saved {rows} rows and their card in {out}"


def replay_file(file: Path) -> tuple[str | None, str | None]:
    """The digest that the replay reached, and how it differs from the record."""
    export = read(file)
    if export.header.rules > RULES_VERSION:
        return None, (
            f"{file} was played under rules version {export.header.rules}, and this release has "
            f"rules version {RULES_VERSION}; replay it with its own release, or `ttw import` it"
        )
    result = replay(load_setup(export.header, export.texts), export)
    return result.state.digest, result.mismatch


def load(file: Path, data_dir: Path | None) -> str:
    export, stack = read(file), read_stack(data_dir)
    with operator_client(stack) as client:
        created = client.import_run(export.model_dump_json().encode())
    lines = {"id": created.id, "token": created.token, "open": console_link(stack, created)}
    return "\n".join(f"{name:6}{value}" for name, value in lines.items() if value)
