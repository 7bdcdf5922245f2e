from typing import Any

from ttwcore.board.table import BoardTable
from ttwcore.contracts.events import Event

__all__ = ["Table"]


class _TableThatTells(BoardTable):
    def tell(self, event: str, *, public: bool = True, **facts: Any) -> None:
        self.events.append(Event(turn=self.turn, type=event, public=public, **facts))


Table = _TableThatTells
