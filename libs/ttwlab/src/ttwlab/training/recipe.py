"""The settings of a training run. The defaults made the shipped adapter."""

from pydantic import Field

from ttwcore.contracts.base import Contract


class Recipe(Contract):
    base: str = "HuggingFaceTB/SmolLM2-135M-Instruct"
    steps: int = Field(default=470, ge=1, le=100_000)
    batch: int = Field(default=8, ge=1, le=256)
    rank: int = Field(default=12, ge=1, le=256)
    layers: int = Field(default=20, ge=1, description="The top ones. The rest need no gradient.")
    learning_rate: float = Field(default=1.5e-3, gt=0, le=1)
    seed: int = 0

    def rate_at(self, step: int) -> float:
        """Rises, holds, and falls over the last half."""
        warm = (step + 1) / min(20, 1 + self.steps // 10)
        return self.learning_rate * min(1, warm, 2 * (1 - step / self.steps))
