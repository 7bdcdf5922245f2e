"""The settings of a training run, and those that made the shipped adapters."""

from typing import Literal

from pydantic import Field

from ttwcore.contracts.base import Contract


class Recipe(Contract):
    """The defaults make a tuned trader, like `ttw-trader-135m`."""

    base: str = "HuggingFaceTB/SmolLM2-135M-Instruct"
    steps: int = Field(default=470, ge=1, le=100_000)
    batch: int = Field(default=8, ge=1, le=256)
    rank: int = Field(default=12, ge=1, le=256)
    layers: int = Field(default=20, ge=1, description="The top ones. The rest need no gradient.")
    learning_rate: float = Field(default=1.5e-3, gt=0, le=1)
    seed: int = 0
    prompt: Literal["terse", "brief"] = "terse"
    creatures: tuple[str, ...] = Field(default=(), description="They get most of the lessons.")

    @property
    def profile(self) -> str:
        """The one that seats the result."""
        return "brief" if self.prompt == "brief" else "tuned"

    def rate_at(self, step: int) -> float:
        """Rises, holds, and falls over the last half."""
        warm = (step + 1) / min(20, 1 + self.steps // 10)
        return self.learning_rate * min(1, warm, 2 * (1 - step / self.steps))


_MIND = Recipe(prompt="brief", steps=1400, batch=4, rank=16, layers=24, learning_rate=9e-4)
DEFAULT_RECIPE = "ttw-schemer-135m"
SHIPPED_RECIPES = {
    DEFAULT_RECIPE: _MIND.model_copy(update={"creatures": ("pip", "bramble", "fenn")}),
    "ttw-sage-135m": _MIND.model_copy(
        update={
            "base": "HuggingFaceTB/SmolLM-135M-Instruct",
            "creatures": ("mossback", "oona"),
            "seed": 1,
        }
    ),
    "ttw-trader-135m": Recipe(),
}
