"""Times one story's turns beside the largest legal board, its fork and its import.

    python -m bench.fairness [--rounds N] [--only beside|chains]

It also compares a node's cost in a chain of 100 and in a chain of 1,000. It exits with 1 if a
turn's 99th percentile beside any load is more than 3 times the quiet one.
"""

import argparse
import asyncio
import contextlib
import multiprocessing
import os
import signal
import statistics
import time
import uuid
from collections import defaultdict
from collections.abc import Iterator
from typing import Any

import httpx
import orjson

from bench.board_scaling import notes
from bench.rig import Line, cpu_ms, instinct_mesh
from testbed.boards import SOURCES
from testbed.large_boards import Workbench, chain, full, laid_out, research
from testbed.stack import Stack, wait_for
from ttwcore.contracts.board_file import MAX_EDGES, MAX_NODES

MOST_RATIO = 3
ARCHIVE_BYTES = 86_000_000
QUIET_S, BOARD_S, FORK_S, BETWEEN_TURNS_S = 6, 12, 12, 0.01
HUBS, DECISIONS, LEFT_OPEN = 10, 10, 100


def largest_board() -> tuple[dict[str, Any], dict[str, str]]:
    """1,000 nodes and 10,000 edges, and within 2% of the limits on sources, text and decisions."""
    sources = {"big.md": notes(9_900_000)} | {f"{n}.md": notes(1000) for n in range(HUBS)}
    nodes = [research("big", "big.md")]
    nodes += [{"id": f"whole{n}", "context": [full("big")]} for n in range(7)]
    nodes += [{"id": "sifted", "context": ["big"]}]
    for n in range(DECISIONS):
        earlier = [f"pick{n - 1}"] if n else []
        nodes += [{"id": f"pick{n}", "phase": "define", "options": ["Vue"], "requires": earlier}]
    nodes += [research(f"hub{n}", f"{n}.md", requires=[nodes[-1]["id"]]) for n in range(HUBS)]
    hubs = [node["id"] for node in nodes[-HUBS:]]
    readers = [{"id": f"n{n}", "context": hubs} for n in range(MAX_NODES - len(nodes))]
    nodes += readers
    edges = sum(len(node.get("context", ())) + len(node.get("requires", ())) for node in nodes)
    for node in readers[: MAX_EDGES - edges]:
        node["requires"] = ["pick0"]
    return laid_out(nodes), sources


def worked_archive(board: dict[str, Any], sources: dict[str, str]) -> bytes:
    """All but the last nodes are done, so the state is near its largest. Edits make up the size."""
    bench = Workbench(board, sources)
    order = [name for name in bench.table.graph.order if name not in ("sifted", "whole0")]
    for name in order[:-LEFT_OPEN]:
        # Quoting 10 MB again would take long, and add nothing to the state but a trail entry.
        if not name.startswith("whole"):
            bench.work(name)
    for name in order[-LEFT_OPEN:]:
        bench.curate(name)
    text, size = notes(990_000), len(bench.export().model_dump_json())
    while size < ARCHIVE_BYTES:
        before = sum(map(len, bench.texts.values()))
        bench.edit("n0", f"Draft {size}.\n\n{text}")
        size += sum(map(len, bench.texts.values())) - before
    return bench.export().model_dump_json().encode()


def play_turns(api: str, token: str, pipe: Any) -> None:
    """In a process of its own, until it is told to stop. It gives each turn's start and length."""

    async def play() -> list[tuple[float, float]]:
        line, turns = Line(api, token), []
        run = await line.new_run(seed=7)
        while not pipe.poll():
            turns.append((time.time(), await line.turn(run)))
            if len(turns) == 100:
                pipe.send("warm")
            await asyncio.sleep(BETWEEN_TURNS_S)
        return turns

    pipe.send(asyncio.run(play()))


class Neighbour:
    """The operator of the heavy runs. It reads every answer, and parses only the short ones."""

    def __init__(self, stack: Stack) -> None:
        headers = {"Authorization": f"Bearer {stack.operator_token}"}
        self.http = httpx.Client(base_url=f"{stack.api}/v1", headers=headers, timeout=300)
        self.runs: list[str] = []
        self._seen: dict[str, int] = defaultdict(int)

    def post(self, path: str, body: object, **headers: str) -> bytes:
        content = body if isinstance(body, bytes) else orjson.dumps(body)
        headers |= {"Content-Type": "application/json", "Idempotency-Key": str(uuid.uuid4())}
        answer = self.http.post(path, content=content, headers=headers)
        assert answer.is_success, f"{path}: {answer.text}"
        return answer.content

    def create(self, path: str, body: object, events: int = 0) -> str:
        self.runs.append(run := orjson.loads(self.post(path, body))["id"])
        self._seen[run] = events
        return run

    def work(self, run: str, node: str, **headers: str) -> None:
        body = {"unit": "u0", "node": node, "proceed": True}
        self.post(f"/runs/{run}/board/assignments", body, **headers)
        while True:
            events = self.http.get(f"/runs/{run}/events", params={"after": self._seen[run]}).json()
            self._seen[run] += len(events)
            assert not any(one["type"] == "hex_left" for one in events), events
            if any((one["type"], one.get("node")) == ("hex_completed", node) for one in events):
                return
            time.sleep(0.002)

    def delete_all(self) -> None:
        while self.runs:
            self.http.delete(f"/runs/{self.runs.pop()}").raise_for_status()


def beside(stack: Stack, rounds: int) -> float:
    """Prints a row for each load, and gives the worst ratio."""
    board, sources = largest_board()
    archive, new_run = (
        worked_archive(board, sources),
        orjson.dumps({"board": board, "sources": sources}),
    )
    events = len(orjson.loads(archive)["events"])
    print(f"The archive has {len(archive) / 1e6:.0f} MB.", flush=True)
    neighbour, spans, done = Neighbour(stack), defaultdict(list), defaultdict(int)
    spawning = multiprocessing.get_context("spawn")
    pipe, far_end = spawning.Pipe()
    arguments = (stack.api, stack.operator_token, far_end)
    spawning.Process(target=play_turns, args=arguments, daemon=True).start()
    far_end.close()
    pipe.recv()

    @contextlib.contextmanager
    def phase(name: str) -> Iterator[float]:
        yield (started := time.time())
        spans[name].append((started, time.time()))

    for _ in range(rounds):
        with phase("quiet"):
            time.sleep(QUIET_S)
        with phase("import"):
            run = neighbour.create("/imports", archive, events)
        with phase("board") as started:
            neighbour.create("/runs", new_run)
            neighbour.work(run, "whole0")
            # Its 971 readers are all curated again, while the last nodes are worked.
            neighbour.post(f"/runs/{run}/board/edits", {"node": "hub0", "text": "Vue has state."})
            for node in board["nodes"][-LEFT_OPEN:]:
                neighbour.work(run, node["id"])
                done["board"] += 1
                if time.time() > started + BOARD_S:
                    break
        with phase("fork") as started:
            while time.time() < started + FORK_S:
                neighbour.create(f"/runs/{run}/forks", {"turn": 0})
                neighbour.http.delete(f"/runs/{neighbour.runs.pop()}").raise_for_status()
                done["fork"] += 1
        done["import"] += 1
        neighbour.delete_all()
        _wait_for_calm(stack)
    with phase("quiet"):
        time.sleep(QUIET_S)
    pipe.send("stop")
    return _report(pipe.recv(), spans, done)


def _wait_for_calm(stack: Stack) -> None:
    """A job or a wiki that was in hand when its run was deleted would spoil the quiet phase."""
    os.kill(writing := stack.pid("wiki-sync"), signal.SIGKILL)
    wait_for(lambda: stack.pid("wiki-sync") != writing, "wiki-sync to start again")
    pids = {*stack.pids("wiki-sync"), *stack.pids("curator")}
    followers = [one for one in stack.family() if one.pid in pids]
    while True:
        before = sum(cpu_ms(followers).values())
        time.sleep(0.5)
        if sum(cpu_ms(followers).values()) - before < 100:
            return


def _report(
    turns: list[tuple[float, float]], spans: dict[str, list[Any]], done: dict[str, int]
) -> float:
    print("beside    done     s  turns  p50 ms  p99 ms    most  p99 over quiet")
    p99 = {}
    for name, times in spans.items():
        took = [
            ms
            for at, ms in turns
            if any(at < end and at + ms / 1000 > start for start, end in times)
        ]
        p99[name] = statistics.quantiles(took, n=100, method="inclusive")[98]
        print(
            f"{name:8} {done[name]:5} {sum(end - start for start, end in times):5.0f} "
            f"{len(took):6} {statistics.median(took):7.1f} {p99[name]:7.1f} {max(took):7.1f}"
            f"  {p99[name] / p99['quiet']:.2f}"
        )
    return max(p99.values()) / p99["quiet"]


def chains(stack: Stack) -> None:
    """Both are worked from end to end, ten nodes of the long one for each of the short one."""
    neighbour, took = Neighbour(stack), defaultdict(list)
    runs = {
        n: neighbour.create("/runs", {"board": chain(n), "sources": SOURCES}) for n in (100, 1000)
    }
    answers = {"with the board": {}, "with no board": {"Prefer": "return=minimal"}}
    for number in range(1000):
        for length, n in [(1000, number), *([(100, number // 10)] if number % 10 == 0 else [])]:
            answer = list(answers)[n % 2]
            started = time.perf_counter()
            neighbour.work(runs[length], f"n{n}", **answers[answer])
            took[answer, length].append((time.perf_counter() - started) * 1000)
    neighbour.delete_all()
    for answer in answers:
        short, long = (statistics.median(took[answer, length]) for length in runs)
        print(
            f"A node, answered {answer}: {short:.1f} ms in a chain of 100, "
            f"{long:.1f} ms in one of 1,000, ratio {long / short:.2f}"
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--rounds", type=int, default=2)
    parser.add_argument("--only", choices=("beside", "chains"))
    given = parser.parse_args()
    with instinct_mesh() as stack:
        worst = 0 if given.only == "chains" else beside(stack, given.rounds)
        if given.only != "beside":
            chains(stack)
    raise SystemExit(worst > MOST_RATIO)


if __name__ == "__main__":
    main()
