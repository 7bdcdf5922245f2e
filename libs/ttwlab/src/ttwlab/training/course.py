"""One training run in its folder, which keeps all that a resume needs."""

import statistics
import sys
import time
from collections.abc import Callable, Sequence
from pathlib import Path

from pydantic import ValidationError

from ttwcore.contracts.base import BadInput
from ttwlab.evaluation.harness import progress_bar
from ttwlab.training import adapter, examples
from ttwlab.training.examples import Chat
from ttwlab.training.recipe import Recipe

CHECKPOINT_EVERY_S = 30
_AS_A_FLAG = {"prompt": "another --like", "creatures": "another --creature"}


class Course:
    def __init__(self, folder: Path) -> None:
        self.folder, self.work = folder, folder / "work"
        self.examples = self.work / "examples.jsonl"
        self.recipe = self.work / "recipe.json"
        self.teacher = self.work / "teacher.txt"
        self.checkpoint = self.work / "checkpoint.pt"

    def open(self) -> None:
        """Makes the folder, unless it holds something else."""
        if not self.recipe.exists() and set(self.folder.glob("*")) - {self.work}:
            raise BadInput(f"--out: {self.folder} holds other files; name a new or empty folder")
        self.work.mkdir(parents=True, exist_ok=True)

    def begun(self) -> Recipe | None:
        """The recipe of the run that it holds, if that has got as far as a checkpoint."""
        try:
            return (
                Recipe.model_validate_json(self.recipe.read_bytes())
                if self.checkpoint.exists()
                else None
            )
        except (OSError, ValidationError) as error:
            raise BadInput(f"{self.recipe} is damaged; name a new folder") from error

    def enrol(
        self,
        recipe: Recipe,
        teacher: str,
        given: Sequence[Chat],
        otherwise: Callable[[], Sequence[Chat]],
    ) -> None:
        """Starts a run, or checks that this is the one that was started. Steps may be added."""
        if begun := self.begun():
            self._check_same(dict(begun), recipe, given)
        else:
            examples.write(given or otherwise(), self.examples)
            self.teacher.write_text(teacher, encoding="utf-8")
        self.recipe.write_text(recipe.model_dump_json(), encoding="utf-8")

    def _check_same(self, begun: dict[str, object], recipe: Recipe, given: Sequence[Chat]) -> None:
        changed = [
            _AS_A_FLAG.get(name) or f"--{name.replace('_', '-')} {begun[name]}"
            for name, value in recipe
            if name != "steps" and value != begun[name]
        ]
        if given and list(given) != examples.read(self.examples):
            changed.append("another --teacher")
        if changed:
            raise BadInput(
                f"--out: {self.folder} holds a run begun with {', '.join(changed)}; "
                "repeat that to resume it, or name a new folder"
            )

    def train(self, recipe: Recipe, threads: int) -> adapter.TrainingRecord:
        chats = examples.read(self.examples)
        from ttwlab.training.lora import Trainer

        trainer, saved = Trainer(recipe, threads), time.monotonic()
        losses = trainer.losses
        if self.checkpoint.exists():
            trainer.resume(self.checkpoint)
            print(f"Resuming after step {len(losses)}.", file=sys.stderr)
        with progress_bar() as progress:
            task = progress.add_task("Training", total=recipe.steps, completed=len(losses))
            for loss in trainer.train(chats):
                progress.update(task, advance=1, description=f"Loss {loss:.2f}")
                if time.monotonic() - saved > CHECKPOINT_EVERY_S or len(losses) == recipe.steps:
                    trainer.save_checkpoint(self.checkpoint)
                    saved = time.monotonic()
                    print(f"Step {len(losses)} of {recipe.steps}: loss {loss:.2f}", file=sys.stderr)
        trainer.save_adapter(self.folder)
        return adapter.TrainingRecord(
            recipe=recipe.model_copy(update={"steps": len(losses)}),
            teacher=self.teacher.read_text(encoding="utf-8"),
            examples=len(chats),
            params_b=round(trainer.base_size / 1e9, 3),
            first_loss=round(losses[0], 3),
            last_loss=round(statistics.fmean(losses[-1 - len(losses) // 20 :]), 3),
        )
