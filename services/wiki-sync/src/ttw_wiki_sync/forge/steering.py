"""Carries out a collaborator's command through the API, and says what came of it."""

import re
from dataclasses import dataclass

from ttw_wiki_sync.forge.orders import VERBS, ForgeOrder
from ttw_wiki_sync.pages.renderer import Shown
from ttw_wiki_sync.story import forge_reason
from ttwcore._options import near_option
from ttwcore.client import AsyncClient, Invalid, Refused
from ttwcore.contracts.board import Phase

REASON_LIMIT = 2000
NO_FEEDBACK = "Do the task afresh."
CHANGES_THE_RUN = ("disputed", "decided", "decided_ahead", "redoing", "started")
_WRITE_IN = re.compile(r"other:\s*(.+)", re.IGNORECASE)


@dataclass(frozen=True)
class OrderOutcome:
    """`outcome` picks the reply's wording."""

    outcome: str
    detail: str | None = None


@dataclass(frozen=True)
class Steering:
    """One command. `key` makes it take effect once, however often it is carried out."""

    client: AsyncClient
    shown: Shown
    node: str
    login: str
    key: str

    async def carry_out(self, order: ForgeOrder) -> OrderOutcome:
        if order.verb not in VERBS:
            return OrderOutcome("unknown", order.meant)
        if not order.is_alone:
            return OrderOutcome("several")
        if self.node not in self.shown.board.nodes:
            return OrderOutcome("removed")
        if order.verb != "dispute" and self.shown.has_turns:
            return OrderOutcome("in_a_story")
        do = {"decide": self._decide, "redo": self._redo, "dispute": self._dispute}[order.verb]
        try:
            return await do(order.words)
        except (Refused, Invalid) as error:
            return OrderOutcome("refused", error.detail)

    async def _dispute(self, reason: str) -> OrderOutcome:
        if not reason:
            return OrderOutcome("no_reason")
        await self.client.dispute(self.shown.run, self.node, self._signed(reason), key=self.key)
        return OrderOutcome("disputed")

    async def _decide(self, words: str) -> OrderOutcome:
        node = self.shown.board.nodes[self.node]
        if node.phase is not Phase.DEFINE:
            return OrderOutcome("nothing_to_decide")
        line = words.partition("\n")[0].strip()
        own = _WRITE_IN.fullmatch(line)
        choice = _bare(own[1] if own else line, node.options)
        if not choice:
            return OrderOutcome("no_such_option")
        try:
            board = await self.client.decide_again(
                self.shown.run, self.node, choice, write_in=bool(own), key=self.key
            )
        except Invalid:
            if own:
                raise
            return OrderOutcome("no_such_option", near_option(choice, node.options))
        if ahead := board.nodes[self.node].decided_ahead:
            return OrderOutcome("decided_ahead", ahead)
        made = (one.choice for one in board.decisions if one.node == self.node)
        return OrderOutcome("decided", next(made, choice))

    async def _redo(self, feedback: str) -> OrderOutcome:
        """A node that has no result is started, so that comments alone can work a board."""
        said = self._signed(feedback or NO_FEEDBACK)
        await self.client.redo(self.shown.run, self.node, said, proceed=True, key=self.key)
        return OrderOutcome("redoing" if self.shown.board.nodes[self.node].worked_by else "started")

    def _signed(self, words: str) -> str:
        return forge_reason(self.login, words)[:REASON_LIMIT]


def _bare(typed: str, options: list[str]) -> str:
    """Without the quotes, ticks or full stop that people put around an option."""
    is_exact = typed.casefold() in map(str.casefold, options)
    return typed if is_exact else typed.rstrip(".!").strip("`'\"*\u201c\u201d\u2018\u2019 ")
