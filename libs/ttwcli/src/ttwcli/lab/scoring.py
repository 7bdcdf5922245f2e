"""Serves a council's local models for as long as it takes to score them."""

from collections.abc import Sequence
from pathlib import Path

from ttwcli.lab._engines import check_settings, served
from ttwcli.stack.weights import local_engines
from ttwcore.contracts.base import BadInput
from ttwcore.engines.council import load_council
from ttwlab.evaluation import tables
from ttwlab.evaluation.harness import evaluate
from ttwlab.evaluation.scores import LEAST_VALID, Report


def check_writable(file: Path) -> None:
    """Before the work, so that none of it is lost. An earlier file stays as it is."""
    try:
        file.parent.mkdir(parents=True, exist_ok=True)
        is_new = not file.exists()
        file.open("a").close()
        if is_new:
            file.unlink()
    except OSError as error:
        raise BadInput(f"--out: {file} cannot be written ({error.strerror})") from error


def score_council(
    source: str, only: Sequence[str], decisions: int, schema: bool = True, own_server: bool = False
) -> Report:
    council = load_council(source)
    names = [name.strip().lower() for name in only] or council.engine_names
    check_settings(map(council.engine, names))
    serves = local_engines(council).keys() & names
    with served(source, serves, own_server) as url:
        return evaluate(council, names, url, decisions, schema)


def as_text(report: Report, details: bool) -> str:
    how = "with" if report.with_schema else "without"
    heading = f"{report.decisions} decisions each, {how} the schema. Intervals are 95%."
    heading += " This scores single choices; `ttw arena` scores outcomes."
    return "\n\n".join([heading, tables.summary(report), *[tables.details(report)] * details])


def failures(report: Report) -> list[str]:
    lines = []
    for score in report.scores:
        if score.valid and not score.passes:
            reasons = score.fallback_reasons
            cause = f"; most often {max(reasons, key=reasons.__getitem__)}" if reasons else ""
            share = f"{score.valid.share:.1%} valid, under {LEAST_VALID:.0%}"
            lines.append(f"{score.engine} is {share}{cause}")
    return lines
