"""A whole stack loses NATS's store, fills its disk, and has Redis's file damaged.

Run it as `python -m bench.bad_days`. The disk is a tmpfs in a mount namespace that the script makes
for itself, so it needs Linux, and root or user namespaces. It exits 1 if the mesh fails in silence,
does not heal, or plays a turn on instinct.
"""

import argparse
import json
import os
import shutil
import signal
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from pathlib import Path

import httpx
import psutil

from testbed.fake_council import fake_stack
from testbed.fake_engine import completion, obeying
from testbed.player import Player
from testbed.stack import Stack, alive, ttw, wait_for
from ttwcli.stack import probes
from ttwcore.mesh._outages import MB

HEAL_S = 30
DISK_MB = 600
# NATS closes a file that it has not used for a while.
IDLE_S = 6


def play(player: Player) -> None:
    key = str(time.time())
    wait_for(lambda: player.post("/turns", {}, key=key).is_success, "a turn", 120)


def told(stack: Stack, words: str) -> dict:
    """What each of the three says, once /readyz has these words."""
    wait_for(lambda: words in probes.readiness(stack.api).detail, f"/readyz to say {words}")
    report, metrics = probes.readiness(stack.api), httpx.get(f"{stack.api}/metrics", timeout=10)
    doctor = ttw("doctor", "--data-dir", stack.data_dir)
    assert not report.can_play and "ttw_ready 0.0" in metrics.text and doctor.returncode == 1
    outages = (line for line in metrics.text.splitlines() if line.startswith("ttw_outage{"))
    return {
        "readyz": report.detail,
        "metrics": [line for line in outages if line.endswith(" 1.0")],
        "doctor": [line for line in doctor.stdout.splitlines() if line.startswith("FAIL")],
    }


@contextmanager
def stopped(stack: Stack, name: str) -> Iterator[None]:
    """The supervisor is paused, so that it restarts the server only afterwards."""
    server = psutil.Process(stack.pid(name))
    stack.process.send_signal(signal.SIGSTOP)
    try:
        server.terminate()
        wait_for(lambda: not alive(server), f"{name} to stop")
        yield
    finally:
        stack.process.send_signal(signal.SIGCONT)


@contextmanager
def filled(folder: Path, left_mb: int) -> Iterator[None]:
    with (filler := folder / "filler").open("wb", buffering=0) as file, suppress(OSError):
        while (excess := shutil.disk_usage(folder).free - left_mb * MB) > 0:
            file.write(bytes(min(excess, 8 * MB)))
    try:
        yield
    finally:
        filler.unlink()


def lose_the_store(stack: Stack, player: Player) -> dict:
    """In the middle of a turn, and then the narrator and the wiki must work too."""

    def slowly(body):
        time.sleep(0.5)
        return completion(obeying(body))

    stack.fake.behave = slowly
    stack.fake.requests.clear()
    with ThreadPoolExecutor() as pool:
        turn = pool.submit(play, player)
        wait_for(lambda: stack.fake.requests, "a model call")
        with stopped(stack, "nats"):
            shutil.rmtree(stack.data_dir / "nats")
            said = told(stack, "NATS cannot be reached")
        back = time.monotonic()
        turn.result()
    seconds = {"open_turn_s": time.monotonic() - back}
    number = player.turn()["turn"]
    seconds["next_turn_s"] = time.monotonic() - back
    player.narration(number)
    seconds["narration_s"] = time.monotonic() - back
    pages = stack.data_dir / "wiki" / "runtime" / Player(stack).id
    wait_for(pages.exists, "the wiki")
    seconds["wiki_s"] = time.monotonic() - back
    assert max(seconds.values()) < HEAL_S, seconds
    return said | {name: round(value, 1) for name, value in seconds.items()}


def lose_the_store_under_nats(stack: Stack, player: Player) -> dict:
    """NATS is not restarted, so it finds out only when it next opens a file."""
    shutil.rmtree(stack.data_dir / "nats")
    lost, nats, longest_s = time.monotonic(), stack.pid("nats"), 0.0
    while stack.pid("nats") == nats:
        assert time.monotonic() - lost < 120, "NATS was never restarted"
        time.sleep(IDLE_S)
        asked = time.monotonic()
        play(player)
        longest_s = max(longest_s, time.monotonic() - asked)
    return {"longest_turn_s": round(longest_s, 1)}


def restart_on_a_low_disk(stack: Stack, player: Player) -> dict:
    with filled(stack.data_dir, left_mb=200):
        with stopped(stack, "nats"):
            pass
        said = told(stack, "too little disk")
        assert player.post("/turns", {}).status_code == 503
    freed = time.monotonic()
    play(player)
    return said | {"next_turn_s": round(time.monotonic() - freed, 1)}


def fill_the_disk(stack: Stack, player: Player) -> dict:
    with filled(stack.data_dir, left_mb=0):
        with suppress(httpx.HTTPError):
            player.post("/turns", {})
        said = told(stack, "the disk is full")
    freed = time.monotonic()
    play(player)
    return said | {"next_turn_s": round(time.monotonic() - freed, 1)}


def zero_the_tail(stack: Stack, player: Player) -> dict:
    digest = player.view()["digest"]
    with stopped(stack, "redis"):
        (file,) = stack.data_dir.glob("redis/*/*.incr.aof")
        file.write_bytes(file.read_bytes() + bytes(8192))
    said = told(stack, "append-only file is damaged")
    stack.stop()
    start = ttw("up", "--data-dir", stack.data_dir, "--council=instinct", "--free-ports")
    mend = ttw("doctor", "--mend", "--data-dir", stack.data_dir, "--council=instinct")
    assert start.returncode == 2 and "--mend" in start.stderr and mend.returncode == 0, mend.stdout
    stack.start().wait_for_engines()
    assert player.view()["digest"] == digest
    play(player)
    return said | {"up": start.stderr.splitlines(), "mend": mend.stdout.splitlines()[0]}


DAYS = (
    lose_the_store,
    restart_on_a_low_disk,
    fill_the_disk,
    zero_the_tail,
    lose_the_store_under_nats,
)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--inside", action="store_true", help=argparse.SUPPRESS)
    if not parser.parse_args().inside:
        argv = ["unshare", *(["--user", "--map-root-user"] if os.geteuid() else []), "--mount"]
        os.execvp("unshare", [*argv, sys.executable, "-m", "bench.bad_days", "--inside"])
    with tempfile.TemporaryDirectory() as scratch:
        (disk := Path(scratch, "data")).mkdir()
        subprocess.run(["mount", "-t", "tmpfs", "-o", f"size={DISK_MB}m", "ttw", disk], check=True)
        try:
            with fake_stack(Path(scratch), args=["--without=console"]) as stack:
                player = Player(stack)
                for day in DAYS:
                    try:
                        print(json.dumps({day.__name__: day(stack, player)}, indent=1), flush=True)
                    except AssertionError:
                        print(stack.logs(), file=sys.stderr)
                        raise
                outcomes = {row["outcome"] for row in player.traces("creature")}
                print(f"Outcomes of the creatures' calls: {', '.join(sorted(outcomes))}")
                print(stack.output())
                assert "fallback" not in outcomes
        finally:
            subprocess.run(["umount", "--lazy", disk], check=True)


if __name__ == "__main__":
    main()
