"""The console's Gradio API. Every change that the page makes goes through it, but an upload.

A refusal is an answer like any other, `{status, body}`, because the page shows it as a reason.
"""

import asyncio
import time
import zlib
from collections.abc import AsyncIterator
from typing import Any

import gradio as gr
from gradio.events import api

from ttw_console.visitor import UNREACHABLE, Answer, Visitor, failure, refusal
from ttw_console.wiki import Wiki
from ttwcore.client import ApiError, AsyncClient, path_of

BOARD_ROUTES = {
    "assign": ("POST", "board", "assignments"),
    "release": ("DELETE", "board", "assignments"),
    "answer": ("POST", "board", "pauses"),
    "decide": ("POST", "board", "decisions"),
    "redo": ("POST", "board", "redos"),
    "retry": ("POST", "board", "retries"),
    "grant": ("POST", "board", "grants"),
    "revoke": ("POST", "board", "revocations"),
    "dispute": ("POST", "disputes"),
}
RUN_OPTIONS = ("scenario", "seed", "turns", "cast", "difficulty", "daily")
# A player who has left is not waited for longer than this. One who stays asks again.
WAIT_S = 10
RETRY_S = 1
RECENT_COMMITS = 40


def _visitor(request: gr.Request, token: str = "", key: str = "") -> Visitor:
    return Visitor(request.client.host if request.client else "", token, key)


class Commands:
    def __init__(self, client: AsyncClient, wiki: Wiki, *, mirror: bool) -> None:
        self._client, self._wiki, self._mirror = client, wiki, mirror

    async def _ask(self, visitor: Visitor, method: str, *path: object, body: Any = None) -> Answer:
        """Both bodies pass as they are, so the API alone judges what the page sends."""
        try:
            response = await visitor.using(self._client).request(
                method, path_of("v1", *path), key=visitor.key, json=body
            )
            return {"status": response.status_code, "body": response.text and response.json()}
        except ApiError as error:
            return failure(error)
        except ValueError:
            return refusal(502, UNREACHABLE)

    async def new_story(self, options: dict[str, Any], key: str, request: gr.Request) -> Answer:
        """Starts a run. With `lesson`, its first legend is a fall, so a first tip is a short."""
        visitor = _visitor(request, key=key)
        body = {name: options[name] for name in RUN_OPTIONS if name in options}
        if options.get("lesson") and "scenario" not in body and not body.get("daily"):
            try:
                legends = await visitor.using(self._client).legends()
            except ApiError as error:
                return failure(error)
            falls = [legend.key for legend in legends if not legend.rising]
            # By the key, because a repeat must send the same body.
            body["deck"] = [falls[zlib.crc32(ascii(key).encode()) % len(falls)]] if falls else []
        return await self._ask(visitor, "POST", "runs", body=body | {"mirror": self._mirror})

    async def quote_move(
        self, run: str, token: str, move: dict[str, Any], request: gr.Request
    ) -> Answer:
        """A move's cost, effect and risk, or the reason why it is blocked."""
        visitor = _visitor(request, token)
        return await self._ask(visitor, "POST", "runs", run, "moves", "quote", body=move)

    async def queue_move(
        self, run: str, token: str, move: dict[str, Any], key: str, request: gr.Request
    ) -> Answer:
        """Queues a move for the next turn."""
        visitor = _visitor(request, token, key)
        return await self._ask(visitor, "POST", "runs", run, "moves", body=move)

    async def cancel_move(
        self, run: str, token: str, move: int, key: str, request: gr.Request
    ) -> Answer:
        """Takes a queued move back."""
        return await self._ask(_visitor(request, token, key), "DELETE", "runs", run, "moves", move)

    async def answer_approach(
        self, run: str, token: str, answer: dict[str, Any], key: str, request: gr.Request
    ) -> Answer:
        """Answers the approach `{id}` with `{choice}`. It costs no move."""
        path = "runs", run, "approaches", answer.get("id")
        body = {"choice": answer.get("choice")}
        return await self._ask(_visitor(request, token, key), "POST", *path, body=body)

    async def note_guess(
        self, run: str, token: str, guess: dict[str, Any], key: str, request: gr.Request
    ) -> Answer:
        """Notes `{creature, agenda}` on a card. A null agenda takes the guess back."""
        visitor = _visitor(request, token, key)
        return await self._ask(visitor, "POST", "runs", run, "guesses", body=guess)

    async def quote_talk(
        self, run: str, token: str, line: dict[str, Any], request: gr.Request
    ) -> Answer:
        """The act that `{target, text}` is heard as, with its effect and risk."""
        visitor = _visitor(request, token)
        return await self._ask(visitor, "POST", "runs", run, "talk", "quote", body=line)

    async def talk(
        self, run: str, token: str, line: dict[str, Any], key: str, request: gr.Request
    ) -> Answer:
        """Says `{target, text, act, about}`, and gives the creature's reply."""
        visitor = _visitor(request, token, key)
        return await self._ask(visitor, "POST", "runs", run, "talk", body=line)

    async def play_turn(
        self, run: str, token: str, turn: int, wait: bool, request: gr.Request
    ) -> AsyncIterator[Answer]:
        """Plays the turn after `turn`. Streams each 429 or 503 while it waits, then the view."""
        visitor, give_up = _visitor(request, token), time.monotonic() + WAIT_S
        body = {"turn": turn, "wait": wait}
        while True:
            answer = await self._ask(visitor, "POST", "runs", run, "turns", body=body)
            yield answer
            if answer["status"] not in (429, 503) or time.monotonic() > give_up:
                return
            await asyncio.sleep(RETRY_S)

    async def plan_turn(
        self, run: str, token: str, asked: dict[str, Any], key: str, request: gr.Request
    ) -> Answer:
        """Has `{engine}` make the Patron's choices after `{turn}`, and gives its report."""
        visitor = _visitor(request, token, key)
        return await self._ask(visitor, "POST", "runs", run, "autopilot", body=asked)

    async def try_turn(self, run: str, token: str, turn: int, request: gr.Request) -> Answer:
        """Asks once for the turn after `turn`, so that no retry outlives a player's taking over."""
        body = {"turn": turn, "wait": True}
        return await self._ask(_visitor(request, token), "POST", "runs", run, "turns", body=body)

    async def fork_story(
        self, run: str, token: str, fork: dict[str, Any], key: str, request: gr.Request
    ) -> Answer:
        """Branches the run at `{turn}`, optionally with another `cast`."""
        visitor = _visitor(request, token, key)
        return await self._ask(visitor, "POST", "runs", run, "forks", body=fork)

    async def work_board(
        self, run: str, token: str, order: dict[str, Any], key: str, request: gr.Request
    ) -> Answer:
        """`{do, body}`, with `id` for a pause to answer or a unit to release."""
        if (route := BOARD_ROUTES.get(str(order.get("do")))) is None:
            return refusal(422, f"do: must be one of {', '.join(BOARD_ROUTES)}")
        method, *path = (*route, order["id"]) if "id" in order else route
        visitor = _visitor(request, token, key)
        return await self._ask(visitor, method, "runs", run, *path, body=order.get("body"))

    async def last_decision(self, run: str, token: str, actor: str, request: gr.Request) -> Answer:
        """The trace of a creature's last decision in the market, or null before its first."""
        client = _visitor(request, token).using(self._client)
        try:
            for last in (RECENT_COMMITS, None):
                for trace in reversed(await client.traces(run, last=last)):
                    if (trace.role, trace.actor, trace.step) == ("creature", actor, None):
                        return {"status": 200, "body": trace.model_dump(mode="json")}
        except ApiError as error:
            return failure(error)
        return {"status": 200, "body": None}

    async def wiki_page(self, run: str, token: str, page: str, request: gr.Request) -> Answer:
        """A page such as `nodes/hex_1`, as a tree of plain elements."""
        return await self._wiki.page(_visitor(request, token), run, page)

    def blocks(self) -> gr.Blocks:
        blocks = gr.Blocks(title="Thousand Token Wood", analytics_enabled=False)
        with blocks:
            # Gradio's default is one call at a time over all players.
            api(self.play_turn, api_name="play_turn", concurrency_limit=None)
            for command in (
                self.new_story,
                self.quote_move,
                self.queue_move,
                self.cancel_move,
                self.answer_approach,
                self.note_guess,
                self.quote_talk,
                self.talk,
                self.plan_turn,
                self.try_turn,
                self.fork_story,
                self.work_board,
                self.last_decision,
                self.wiki_page,
            ):
                api(command, api_name=command.__name__, queue=False, concurrency_limit=None)
        return blocks
