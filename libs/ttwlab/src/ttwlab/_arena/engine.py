"""Plays an engine's stories, several at once."""

import asyncio
import statistics
import time
from collections.abc import Callable, Iterator

from ttwcore.contracts.base import text_ref
from ttwcore.contracts.chat import Completion, Question
from ttwcore.engines import mind
from ttwcore.engines.client import EngineError, Model
from ttwlab._arena.allowance import BudgetSpent, TokenShare, tokens_of
from ttwlab._arena.folder import ArenaFolder, KeptReply
from ttwlab._arena.terms import ArenaStory, ArenaTerms

GIVE_UP_AFTER = 4
"""An engine that fails so many calls running, for each story in play, is asked no more."""


class EngineSeat:
    def __init__(
        self,
        name: str,
        model: Model,
        terms: ArenaTerms,
        folder: ArenaFolder,
        share: TokenShare,
        deadline_s: float,
    ) -> None:
        self._name, self._model, self._terms, self._folder = name, model, terms, folder
        self._share, self._deadline_s = share, deadline_s
        self._profile = model.profile
        self._failures: list[EngineError] = []
        self._playing = 0
        self.ran_out = False

    @property
    def last_fault(self) -> str | None:
        return str(self._failures[-1]) if self._failures else None

    async def play(self, story_tokens: int, advance: Callable[[int], None]) -> None:
        """`advance` is told of turns played. `story_tokens` is a guess, until a story has ended."""
        seeds = iter(self._terms.seeds)
        await asyncio.gather(
            *(self._take_from(seeds, story_tokens, advance) for _ in range(self._share.slots))
        )

    async def _take_from(
        self, seeds: Iterator[int], story_tokens: int, advance: Callable[[int], None]
    ) -> None:
        while self._has_room(story_tokens) and (seed := next(seeds, None)) is not None:
            if self._folder.is_settled(self._name, seed):
                advance(self._terms.length)
                continue
            self._playing += 1
            try:
                await self._play(seed, advance)
            except BudgetSpent:
                self.ran_out = True
                return
            finally:
                self._playing -= 1

    def _has_room(self, story_tokens: int) -> bool:
        """Stories are not begun side by side unless the budget is likely to see them all out."""
        stories = self._folder.stories.values()
        known = [one.tokens for one in stories if one.entrant == self._name and one.tokens]
        needed = (self._playing + 1) * statistics.fmean(known or [story_tokens])
        return not self._playing or self._share.spent + needed <= self._share.limit

    async def _play(self, seed: int, advance: Callable[[int], None]) -> None:
        game = self._terms.game(seed, self._model.name, self._profile)
        tokens = faults = turn = 0
        while not game.done:
            look = game.observe()
            try:
                completion = await self._ask(seed, look.turn, look.question)
                tokens += tokens_of(look.question, completion)
                game.act(completion)
            except EngineError as error:
                faults += 1
                game.fall_back(str(error))
            advance(look.turn - turn)
            turn = look.turn
            await asyncio.sleep(0)
        advance(self._terms.length - turn)
        file = f"stories/{self._name}/{seed}.json"
        game.save(self._folder.root / file)
        story = ArenaStory(
            entrant=self._name,
            tokens=tokens,
            file=file,
            server_faults=faults,
            **dict(game.result()),
        )
        self._folder.keep_story(story)

    async def _ask(self, seed: int, turn: int, question: Question) -> Completion:
        request = text_ref(f"{turn} {question.model_dump_json()}")
        if kept := self._folder.replies.get((self._name, seed, request)):
            return kept
        if len(self._failures) >= GIVE_UP_AFTER * max(2, self._playing):
            raise self._failures[-1].with_traceback(None)
        with self._share.holding(question) as allowance:
            sent = question.model_copy(update={"allowance": allowance})
            try:
                completion = await mind.complete(self._model, sent, time.time() + self._deadline_s)
            except EngineError as error:
                self._failures.append(error)
                raise
            self._failures.clear()
            if not completion.prompt_tokens + completion.completion_tokens:
                counted = {"prompt_tokens": tokens_of(question, completion)}
                completion = completion.model_copy(update=counted)
            self._share.spent += tokens_of(question, completion)
        self._folder.keep_reply(
            KeptReply(entrant=self._name, seed=seed, request=request, completion=completion)
        )
        return completion
