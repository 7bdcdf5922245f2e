"""An arena's folder. Every reply and every result is kept as it comes, so a kill costs neither."""

import contextlib
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import TypeVar

import orjson
from filelock import FileLock, Timeout
from pydantic import ValidationError

from ttwcore.contracts.base import BadInput, Contract
from ttwcore.contracts.chat import Completion
from ttwlab._arena.terms import ArenaStory
from ttwlab._play.saving import write_whole

Row = TypeVar("Row", bound=Contract)
SETTINGS = "settings.json"


class KeptReply(Contract):
    entrant: str
    seed: int
    request: str
    """The hash of what was asked."""
    completion: Completion


class ArenaFolder:
    def __init__(self, root: Path) -> None:
        self.root, self._work = root, root / "work"
        self.replies = {
            (one.entrant, one.seed, one.request): one.completion
            for one in self._rows("replies.jsonl", KeptReply)
        }
        self.stories = {
            (one.entrant, one.seed): one for one in self._rows("stories.jsonl", ArenaStory)
        }

    def is_settled(self, entrant: str, seed: int) -> bool:
        story = self.stories.get((entrant, seed))
        return story is not None and not story.server_faults

    def keep_reply(self, kept: KeptReply) -> None:
        self._append("replies.jsonl", kept)
        self.replies[kept.entrant, kept.seed, kept.request] = kept.completion

    def keep_story(self, story: ArenaStory) -> None:
        self._append("stories.jsonl", story)
        self.stories[story.entrant, story.seed] = story

    def _append(self, name: str, row: Contract) -> None:
        # Each row opens its own line, in case the last was cut short.
        try:
            with (self._work / name).open("a", encoding="utf-8") as file:
                file.write("\n" + row.model_dump_json())
        except OSError as error:
            raise BadInput(f"--out: {self.root} cannot be written ({error.strerror})") from error

    def _rows(self, name: str, kind: type[Row]) -> Iterator[Row]:
        file = self._work / name
        for line in file.read_bytes().splitlines() if file.exists() else ():
            with contextlib.suppress(ValidationError):
                yield kind.model_validate_json(line)


def with_earlier(root: Path, settings: Mapping[str, object]) -> dict[str, object]:
    """The folder's settings and these together. Refuses if its stories were played under others."""
    file = root / "work" / SETTINGS
    try:
        earlier = dict(orjson.loads(file.read_bytes())) if file.exists() else {}
    except (OSError, ValueError, TypeError):
        raise BadInput(f"--out: {file} is damaged; name a new folder") from None
    for name, value in settings.items():
        if earlier.get(name, value) != value:
            raise BadInput(f"--out: {root} holds an arena with another {name}; name a new folder")
    return earlier | dict(settings)


@contextlib.contextmanager
def opened(root: Path, settings: Mapping[str, object]) -> Iterator[ArenaFolder]:
    lock = FileLock(root / "work" / "lock", timeout=0)
    try:
        (root / "work").mkdir(parents=True, exist_ok=True)
        lock.acquire()
    except Timeout:
        raise BadInput(f"--out: another arena is running in {root}; name another folder") from None
    except OSError as error:
        raise BadInput(f"--out: {root} cannot be written ({error.strerror})") from error
    try:
        write_whole(root / "work" / SETTINGS, orjson.dumps(with_earlier(root, settings)).decode())
        yield ArenaFolder(root)
    finally:
        lock.release()
