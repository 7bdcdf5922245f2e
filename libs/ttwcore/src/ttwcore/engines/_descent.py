"""One call's way down from a request that is refused to one that is taken."""

from collections.abc import Iterator, Sequence
from functools import reduce

from ttwcore.contracts.chat import Profile, Question
from ttwcore.engines._dialect import Changes, changed, step_down
from ttwcore.engines._errors import ErrorReply

_MOST_STEPS = 16


class Descent:
    def __init__(self, start: Profile, pinned: Profile, question: Question) -> None:
        self.start, self.question = start, question
        self.steps: list[Changes] = []
        self._pinned = pinned
        self._tried = [start]
        self._repeated: Profile | None = None
        self._among_several: list[Changes] = []

    @property
    def profile(self) -> Profile:
        return reduce(changed, self.steps, self.start)

    def options(self, refusal: ErrorReply) -> list[Changes]:
        if refusal.is_garbled:
            return []
        return [*step_down(refusal, self.profile, self.question, self._pinned)]

    def repeats(self, refusal: ErrorReply) -> bool:
        """Whether to send the same request once more. An error that is no 4xx may have passed."""
        if 400 <= refusal.status < 500 or self._repeated == self.profile:
            return False
        self._repeated = self.profile
        return True

    def step(self, options: Sequence[Changes]) -> bool:
        """Takes the first option that is new. False if there is none."""
        step = next((one for one in options if changed(self.profile, one) not in self._tried), None)
        if step is None or len(self.steps) >= _MOST_STEPS:
            return False
        self.steps.append(step)
        self._tried.append(self.profile)
        if len(set(map(_part, options))) > 1:
            self._among_several.append(step)
        return True

    def guesses(self) -> Iterator[tuple[Changes, Profile]]:
        """Where a refusal named several fields, the step may have hit an innocent one.

        Gives each part of the request that was changed on such a guess, with the profile that
        leaves it as it was. The last step is no guess, since it ended the refusals.
        """
        for guess in self._among_several:
            if guess in self.steps and _part(guess) != _part(self.steps[-1]):
                yield guess, reduce(changed, self._without(guess), self.start)

    def take_back(self, guess: Changes) -> None:
        self.steps = self._without(guess)

    def _without(self, guess: Changes) -> list[Changes]:
        return [step for step in self.steps if _part(step) != _part(guess)]


def _part(step: Changes) -> str:
    """The part of a request that a step changes."""
    ((field, value),) = step.items()
    return str(value[0] if field == "omit" else field).replace("omit_keywords", "response_format")
