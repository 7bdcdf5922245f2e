"""What the speed benchmarks share: a mesh of four instinct engines, a lean client, and meters."""

import asyncio
import contextlib
import json
import tempfile
import time
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from urllib.parse import urlsplit

import orjson
import psutil

from testbed.stack import TTW, Stack

ENGINES = {name: {"model": "instinct", "concurrency": 64} for name in "abcd"}
CAST = {"mossback": "a", "pip": "a", "bramble": "b", "fenn": "c", "oona": "d"}


@contextlib.contextmanager
def instinct_mesh(args: Sequence[str] = (), program: Sequence[str] = TTW) -> Iterator[Stack]:
    """Seated like the full council: four engines, each with a worker of its own."""
    with tempfile.TemporaryDirectory() as folder:
        council = Path(folder, "council.yaml")
        council.write_text(json.dumps({"engines": ENGINES, "cast": CAST, "default": "d"}))
        with Stack(Path(folder, "data"), council=council, args=args, program=program) as stack:
            stack.wait_for_engines()
            yield stack


class Line:
    """One keep-alive HTTP connection. A full client would cost as much CPU as a bare turn."""

    def __init__(self, api: str, token: str = "") -> None:
        self._address, self._token = urlsplit(api), token
        self._streams: tuple[asyncio.StreamReader, asyncio.StreamWriter] | None = None

    async def post(self, path: str, body: object = None) -> bytes:
        if self._streams is None or self._streams[0].at_eof():
            self._streams = await asyncio.open_connection(
                self._address.hostname, self._address.port
            )
        reader, writer = self._streams
        content = orjson.dumps(body or {})
        head = (
            f"POST {path} HTTP/1.1\r\nHost: bench\r\nAuthorization: Bearer {self._token}\r\n"
            f"Content-Type: application/json\r\nContent-Length: {len(content)}\r\n\r\n"
        )
        writer.write(head.encode() + content)
        headers = (await reader.readuntil(b"\r\n\r\n")).lower()
        answer = await reader.readexactly(int(headers.split(b"content-length:")[1].split()[0]))
        if headers[9:10] != b"2":
            raise RuntimeError(f"{path}: {answer.decode()}")
        return answer

    async def new_run(self, seed: int, turns: int = 10_000, **more: str) -> str:
        body = {"seed": seed, "turns": turns, **more}
        return orjson.loads(await self.post("/v1/runs", body))["id"]

    async def turn(self, run: str) -> float:
        """How long it took, in milliseconds."""
        started = time.perf_counter()
        await self.post(f"/v1/runs/{run}/turns")
        return (time.perf_counter() - started) * 1000


def cpu_ms(processes: Iterable[psutil.Process]) -> dict[int, float]:
    return {one.pid: sum(one.cpu_times()[:4]) * 1000 for one in processes}
