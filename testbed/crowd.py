"""Players who take turns as fast as they can, on a stack with a quick and a slow engine."""

import contextlib
import json
import threading
import time
from concurrent.futures import ThreadPoolExecutor

from testbed.player import Player, ok
from testbed.stack import Stack, wait_for
from ttwcli.stack import scaling
from ttwcore.contracts.names import CREATURES


@contextlib.contextmanager
def two_engine_stack(folder, quick, slow, slots):
    """Gives the stack, and `scale(engine, count)`, which returns once the workers have reported."""
    engines = {
        name: {"url": fake.url, "model": name, "params_b": 1, "concurrency": slots}
        for name, fake in (("quick", quick), ("slow", slow))
    }
    council = folder / "council.yaml"
    council.write_text(json.dumps({"engines": engines, "narrator": "instinct"}))
    without = [f"--without={name}" for name in ("console", "wiki-sync", "narrator", "curator")]
    with Stack(folder / "data", council, args=without) as stack:

        def scale(engine, count):
            scaling.scale(stack.data_dir, engine, count)
            wait_for(lambda: stack.engines()[engine]["workers"] == count, f"{count} workers", 120)

        stack.wait_for_engines()
        yield stack, scale


def player_on(stack, engine):
    return Player(stack, cast=dict.fromkeys(CREATURES, engine))


class Crowd:
    """Plays from `with` to its end. `turns` holds when each turn began and stopped."""

    def __init__(self, stack, engine, size):
        self._stack, self._engine, self._size = stack, engine, size
        self._stop = threading.Event()
        self.players, self.turns = [], []

    def __enter__(self):
        self._pool = ThreadPoolExecutor(self._size)
        self.threads = [self._pool.submit(self._play) for _ in range(self._size)]
        return self

    def __exit__(self, *_):
        self._stop.set()
        self._pool.shutdown()
        for thread in self.threads:
            thread.result()

    def wait_for_turns(self, count):
        wait_for(lambda: len(self.turns) >= count, f"{count} turns", 180)

    def traces(self):
        return [row for player in self.players for row in player.traces("creature")]

    def fallbacks(self):
        return sum(row["outcome"] == "fallback" for row in self.traces())

    def _play(self):
        while not self._stop.is_set():
            player, finished = player_on(self._stack, self._engine), False
            self.players.append(player)
            while not (finished or self._stop.is_set()):
                began, answer = time.monotonic(), player.post("/turns", {})
                if answer.status_code == 429:
                    self._stop.wait(0.2)
                    continue
                finished = ok(answer)["finished"]
                self.turns.append((began, time.monotonic()))
