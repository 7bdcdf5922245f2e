"""What an adapter's folder holds beside the weights: its record, its card and its format."""

from pathlib import Path
from random import Random

import orjson
from pydantic import ValidationError

from ttwcore.contracts.base import BadInput, Contract
from ttwcore.contracts.creature import CreatureView, Decision
from ttwcore.scenarios import wood_rules
from ttwlab import _teacher
from ttwlab.cards import card
from ttwlab.evaluation import situations, tables
from ttwlab.evaluation.scores import Report
from ttwlab.story import by_instinct
from ttwlab.training import _syllabus
from ttwlab.training.examples import Chat, as_chat, prompt_of
from ttwlab.training.recipe import Recipe

RECORD, SAMPLES, COUNCIL = "training.json", "format.jsonl", "council.yaml"
SAMPLE_COUNT = 60


class TrainingRecord(Contract):
    recipe: Recipe
    teacher: str
    examples: int
    params_b: float
    first_loss: float
    last_loss: float
    report: Report | None = None


Record = TrainingRecord
"""Its name in release 0.1."""


class Sample(Contract):
    """A situation and a decision, and how they were written when the adapter learned."""

    view: CreatureView
    decision: Decision
    chat: Chat


def _trades() -> list[tuple[CreatureView, Decision]]:
    return [(view, by_instinct(view)) for view in situations.unseen(SAMPLE_COUNT)]


def _briefs() -> list[tuple[CreatureView, Decision]]:
    """One of each kind of choice, and then others."""
    met, random = _syllabus.Situations(), Random(0)
    for seed in range(len(_syllabus.PATRONS)):
        met.play(situations.FIRST_UNSEEN_SEED + seed, random)
    views = [*(some[0] for some in met.choices.values()), *met.turns][:SAMPLE_COUNT]
    said = (_syllabus.spoken(one, _teacher.decide(one, wood_rules()), random) for one in views)
    return [(view, one) for view, one in zip(views, said, strict=True) if one]


def describe(folder: Path, record: TrainingRecord) -> Path:
    """Writes every file but the weights. Gives a council file that seats the adapter."""
    prompt = record.recipe.prompt
    samples = [
        Sample(view=view, decision=decision, chat=as_chat(view, decision, prompt))
        for view, decision in (_briefs() if prompt == "brief" else _trades())
    ]
    place, report = folder.resolve(), record.report
    facts = {"name": place.name, "record": record, "recipe": record.recipe}
    files = {
        SAMPLES: "".join(f"{sample.model_dump_json()}\n" for sample in samples),
        RECORD: f"{record.model_dump_json(indent=1)}\n",
        COUNCIL: card("council.yaml.j2", folder=str(place), **facts),
        "README.md": card(
            "model.md.j2",
            example=next((one for one in samples if one.view.offers), samples[0]).chat,
            scores=tables.summary(report) if report else None,
            **facts,
        ),
    }
    for name, text in files.items():
        (folder / name).write_text(text, encoding="utf-8")
    return folder / COUNCIL


def check_format(folder: Path) -> None:
    """Refuses an adapter that learned another prompt format. One made elsewhere has no samples."""
    if not (folder / SAMPLES).exists():
        return
    try:
        lines = (folder / SAMPLES).read_bytes().splitlines()
        samples = [Sample.model_validate(orjson.loads(line)) for line in lines]
    except (orjson.JSONDecodeError, ValidationError):
        samples = []
    if not samples or any(
        as_chat(one.view, one.decision, prompt_of(one.chat)) != one.chat for one in samples
    ):
        raise BadInput(
            f"adapter: {folder.name} learned another prompt format than this release sends "
            f"(see its {SAMPLES}); make it again with `ttw train`"
        )
