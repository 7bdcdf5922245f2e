"""Whether the console's memory stays flat over a long story. Exits 1 if it does not.

python -m bench.console_memory [--turns 2000]
"""

import argparse
import json
import sys
import tempfile
import uuid
from pathlib import Path

import httpx
import psutil

from testbed.stack import Stack

WARM_UP = 200
STAGES = 4
MOST_GROWTH = 1.02


def play_turn(console: httpx.Client, run: dict[str, str], turn: int) -> None:
    """With the requests that the page makes."""
    data = {"data": [run["id"], run["token"], turn, True]}
    call = console.post("/gradio_api/call/play_turn", json=data).raise_for_status().json()
    stream = console.get(f"/gradio_api/call/play_turn/{call['event_id']}").raise_for_status()
    [answer] = json.loads(stream.text.strip().rpartition("data: ")[2])
    if answer["status"] != 200 or answer["body"]["turn"] != turn + 1:
        sys.exit(f"turn {turn + 1} was not played: {answer}")
    bearer = {"Authorization": f"Bearer {run['token']}"}
    for path in ("", "/desks"):
        console.get(f"/v1/runs/{run['id']}{path}", headers=bearer).raise_for_status()
    move = {"kind": "whisper", "target": "pip", "truth": True}
    quoted = {"data": [run["id"], run["token"], move]}
    console.post("/gradio_api/run/quote_move", json=quoted).raise_for_status()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--turns", type=int, default=2000, help=f"After the first {WARM_UP}.")
    turns = parser.parse_args().turns
    spared = [f"--without={name}" for name in ("wiki-sync", "curator", "narrator")]
    with (
        tempfile.TemporaryDirectory() as folder,
        Stack(Path(folder), args=spared) as stack,
        httpx.Client(base_url=stack.info["console"], timeout=60, trust_env=False) as console,
    ):
        new = {"data": [{"seed": 1, "turns": WARM_UP + turns + 1}, str(uuid.uuid4())]}
        run = console.post("/gradio_api/run/new_story", json=new).json()["data"][0]["body"]
        process, sizes = psutil.Process(stack.pid("console")), []
        for turn in range(WARM_UP + turns + 1):
            if turn >= WARM_UP and (turn - WARM_UP) % (turns // STAGES) == 0:
                sizes.append(process.memory_info().rss)
                print(f"after {turn:6,} turns: {sizes[-1] / 1e6:.1f} MB resident", flush=True)
            play_turn(console, run, turn)
    growth, each = sizes[-1] / sizes[0], (sizes[-1] - sizes[0]) / turns / 1000
    print(f"{each:.2f} kB a turn; {growth:.3f} times the first size (at most {MOST_GROWTH})")
    sys.exit(growth > MOST_GROWTH)


if __name__ == "__main__":
    main()
