"""What every entrant plays: the same seats on the same seeds."""

from dataclasses import dataclass
from typing import Literal

from ttwcore.contracts.base import BadInput, Contract
from ttwcore.contracts.chat import Profile
from ttwcore.contracts.names import PATRON
from ttwcore.scenarios import Scenario
from ttwlab._play.game import Wood, WoodResult

STORIES, MOST_STORIES = 100, 10_000
FIRST_SEED = 5_000_000
"""Far from the seeds that training and balancing play."""
SEATS = ("creature", PATRON)


class ArenaEntrant(Contract):
    name: str
    model: str
    kind: Literal["engine", "baseline"]
    note: str | None = None


class ArenaStory(WoodResult):
    entrant: str
    tokens: int = 0
    file: str | None = None
    """The saved run, from the report's folder."""
    server_faults: int = 0
    """Fallbacks for which no reply came. Running the arena again asks for them again."""


@dataclass(frozen=True)
class ArenaTerms:
    scenario: Scenario
    seat: str = "creature"
    stories: int = STORIES
    first_seed: int = FIRST_SEED
    turns: int | None = None
    difficulty: str | None = None

    def __post_init__(self) -> None:
        if self.seat not in SEATS:
            raise BadInput(f"seat: {self.seat!r} is unknown; use creature or patron")
        if not 1 <= self.stories <= MOST_STORIES:
            raise BadInput(f"stories: must be from 1 to {MOST_STORIES:,}")
        self.game(self.seeds[-1])

    @property
    def seeds(self) -> range:
        return range(self.first_seed, self.first_seed + self.stories)

    @property
    def length(self) -> int:
        return self.turns or self.scenario.rules.story.turns

    def game(
        self,
        seed: int,
        model: str = "caller",
        profile: Profile | None = None,
        timeout_s: float | None = None,
    ) -> Wood:
        """A creature's seat follows from the seed, so the seats rotate."""
        names = list(self.scenario.rules.creatures)
        return Wood(
            seed,
            PATRON if self.seat == PATRON else names[seed % len(names)],
            self.scenario,
            turns=self.turns,
            difficulty=self.difficulty,
            model=model,
            profile=profile,
            timeout_s=timeout_s,
        )
