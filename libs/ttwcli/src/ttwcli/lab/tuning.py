"""From a teacher to a scored adapter: examples, training, evaluation and the card."""

import importlib.util
import os
from collections.abc import Sequence
from pathlib import Path

import typer
from filelock import FileLock, Timeout
from pydantic import ValidationError

from ttwcli.lab import scoring
from ttwcli.runs import exports
from ttwcore.contracts.base import BadInput, Refusal
from ttwcore.contracts.chat import INSTINCT
from ttwcore.contracts.faults import explain
from ttwcore.contracts.names import CREATURES
from ttwcore.engines.council import profiles
from ttwlab import _teacher
from ttwlab.training import _syllabus, adapter, examples, teachers
from ttwlab.training.course import Course
from ttwlab.training.examples import Chat
from ttwlab.training.recipe import DEFAULT_RECIPE, SHIPPED_RECIPES, Recipe

EXTRA = ("torch", "peft", "transformers")


def recipe_for(out: Path, like: str | None, files: Sequence[Path], **flags: object) -> Recipe:
    """The flags, over the recipe of `like`, or of the run that `out` holds, or the default.

    Files that a user gives teach a tuned trader, unless `like` or their own format says otherwise.
    """
    if like and like.lower() not in SHIPPED_RECIPES:
        raise BadInput(f"--like: {like!r} is unknown; use one of {', '.join(SHIPPED_RECIPES)}")
    chats = (examples.read(file)[0] for file in files if _holds_chats(file))
    is_brief = not files or "brief" in map(examples.prompt_of, chats)
    usual = SHIPPED_RECIPES[DEFAULT_RECIPE] if is_brief else Recipe()
    start = SHIPPED_RECIPES[like.lower()] if like else Course(out).begun() or usual
    recipe = recipe_of(**dict(start) | {k: v for k, v in flags.items() if v is not None})
    if unknown := set(recipe.creatures) - set(CREATURES):
        raise BadInput(f"--creature: {min(unknown)!r} is unknown; use {', '.join(CREATURES)}")
    return recipe


def recipe_of(**flags: object) -> Recipe:
    try:
        return Recipe.model_validate({k: v for k, v in flags.items() if v is not None})
    except ValidationError as error:
        first = error.errors()[0]
        raise BadInput(f"--{str(first['loc'][0]).replace('_', '-')}: {explain(first)}") from error


def tune(out: Path, recipe: Recipe, files: Sequence[Path], threads: int, decisions: int) -> bool:
    """Whether the adapter passed its evaluation."""
    given = [chat for file in files for chat in _taught_by(file, recipe)]
    if missing := [name for name in EXTRA if not importlib.util.find_spec(name)]:
        raise Refusal(f"training needs {', '.join(missing)}: pip install -e '.[train]'")
    # OpenMP's threads otherwise spin while they wait, which is ruinous on a busy machine.
    os.environ.setdefault("OMP_WAIT_POLICY", "PASSIVE")
    built_in = _teacher.NAME if recipe.prompt == "brief" else INSTINCT
    teacher = ", ".join(file.name for file in files) or built_in
    course = Course(out)
    try:
        course.open()
        with FileLock(course.work / "lock", timeout=0):
            course.enrol(recipe, teacher, given, lambda: _taught_by_playing(recipe))
            record = course.train(recipe, threads)
            return _score(out, record, decisions)
    except Timeout as error:
        raise Refusal(f"--out: another `ttw train` is at work in {out}") from error
    except OSError as error:
        raise BadInput(f"--out: {out} cannot be written ({error.strerror})") from error


def _holds_chats(file: Path) -> bool:
    return file.suffix.lower() in (".jsonl", ".ndjson")


def _taught_by(file: Path, recipe: Recipe) -> list[Chat]:
    if _holds_chats(file):
        chats = examples.read(file)
        if any(examples.prompt_of(chat) != recipe.prompt for chat in chats):
            raise BadInput(f"{file}: this run learns {recipe.prompt} prompts, and it holds others")
        return chats
    export = exports.read(file)
    try:
        lessons = teachers.from_export(export, recipe.profile)
        if recipe.prompt == "brief":
            return list(_syllabus.in_their_voices(lessons, recipe.seed))
    except (BadInput, Refusal) as error:
        raise BadInput(f"{file}: {error}") from error
    return [examples.as_chat(lesson.view, lesson.decision) for lesson in lessons]


def _taught_by_playing(recipe: Recipe) -> list[Chat]:
    typer.echo("Playing stories for examples.", err=True)
    count, temperature = recipe.steps * recipe.batch, profiles()["tuned"].temperature
    if recipe.prompt == "brief":
        return list(_syllabus.lessons(count, recipe.creatures, recipe.seed))
    lessons = teachers.from_instinct(count, temperature, recipe.seed)
    return [examples.as_chat(lesson.view, lesson.decision) for lesson in lessons]


def _score(out: Path, record: adapter.TrainingRecord, decisions: int) -> bool:
    council, failures = adapter.describe(out, record), []
    typer.echo(f"The loss went from {record.first_loss} to {record.last_loss}. Saved {out}.")
    if decisions:
        report = scoring.score_council(str(council), [], decisions, own_server=True)
        adapter.describe(out, record.model_copy(update={"report": report}))
        typer.echo(scoring.as_text(report, details=False))
        failures = scoring.failures(report)
    typer.echo("\n".join(failures) or f"Play against it: ttw up --council {council}")
    return not failures
