"""Makes Gradio forget a call once it is answered.

Each queued call that names no session is a session of its own, and the page names none. Gradio
would keep a copy of the app's configuration, a message queue and a row of statistics for each.
"""

import sys

import gradio as gr
from starlette.types import ASGIApp, Receive, Scope, Send

# No command keeps anything in a session, so one that is dropped in mid-call loses nothing.
SESSIONS_KEPT = 8


def keep_no_history(blocks: gr.Blocks) -> None:
    """Call it before the app is mounted."""
    blocks.state_session_capacity = SESSIONS_KEPT
    # Their summary is otherwise made again, with pandas and from every row, after each call.
    blocks._queue.ANALYTICS_MAX_EVENTS, blocks._queue.ANAYLTICS_CACHE_FREQUENCY = 1, sys.maxsize


class ForgetAnswered:
    def __init__(self, app: ASGIApp, blocks: gr.Blocks) -> None:
        self._app, self._queue = app, blocks._queue

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope.get("method") == "POST":
            unread = self._queue.pending_messages_per_session
            for session, calls in list(self._queue.pending_event_ids_session.items()):
                # Gradio itself bounds the answers that nobody comes for.
                if not calls or session not in unread:
                    del self._queue.pending_event_ids_session[session]
                    unread.pop(session, None)
        await self._app(scope, receive, send)
