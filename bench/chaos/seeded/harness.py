"""One seed: two stories and a workshop under its faults, and then the audit."""

import asyncio
import logging
import random
import tempfile
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from unittest import mock

import httpx

from bench.chaos.audit import Report, audit_run
from bench.chaos.players import failure_of
from bench.chaos.scripts import Acknowledged, Ask, Script, stories, workshops
from bench.chaos.seeded.clock import VirtualLoop, seeded_world
from bench.chaos.seeded.mesh import SERVICES, SeededMesh
from bench.chaos.seeded.planted import Bug
from bench.chaos.seeded.players import SeededPlayer
from bench.chaos.seeded.process import SimulatedProcess
from bench.chaos.seeded.weather import Weather

SEED_FAULTS = 200


@dataclass
class SeededReport(Report):
    during: Counter[str] = field(default_factory=Counter)
    """The faults, by the work that they struck."""
    fingerprint: str = ""

    def add(self, other: "SeededReport") -> None:
        for name, value in vars(other).items():
            setattr(self, name, getattr(self, name) + value)


def run_seed(
    seed: int,
    faults: int = SEED_FAULTS,
    bug: Bug | None = None,
    tell: Callable[[str], None] | None = None,
) -> SeededReport:
    """`tell` is given a line for each step, and the services' logs are then let through."""
    report, loop, weather = SeededReport(), VirtualLoop(), Weather(seed, faults, tell)
    loop.set_task_factory(SimulatedProcess.task_factory)
    logging.disable(logging.NOTSET if tell else logging.CRITICAL)
    try:
        with (
            tempfile.TemporaryDirectory() as folder,
            seeded_world(loop, seed),
            asyncio.Runner(loop_factory=lambda: loop) as runner,
        ):
            mesh = SeededMesh(Path(folder), weather, bug, report.broken)

            def client(_: object, **options: object) -> httpx.AsyncClient:
                return httpx.AsyncClient(transport=mesh, **options)

            with mock.patch("ttwcore.proxies.async_client", client):
                runner.run(_play(mesh, seed, report))
    finally:
        logging.disable(logging.NOTSET)
    report.faults, report.during, report.thoughts = (
        weather.struck,
        weather.during,
        len(mesh.thoughts),
    )
    return report


async def _play(mesh: SeededMesh, seed: int, report: SeededReport) -> None:
    runs: list[Acknowledged] = []

    def is_over() -> bool:
        return mesh.weather.is_over or bool(report.broken)

    async def follow(script: Script) -> None:
        try:
            await SeededPlayer(mesh, report).follow(script)
        except* Exception as errors:
            report.broken += map(failure_of, errors.exceptions)

    services = [asyncio.create_task(mesh.keep_running(name)) for name in SERVICES]
    services.append(asyncio.create_task(mesh.overhear_thoughts()))
    await asyncio.gather(
        *(follow(stories(runs, random.Random(f"{seed} {n}"), is_over)) for n in range(2)),
        follow(workshops(runs, "fake", is_over)),
    )
    for run in runs:
        await follow(audit_run(run, mesh.model, report))
    await follow(_audit_the_list(runs, report))
    report.fingerprint = mesh.weather.fingerprint
    for service in services:
        service.cancel()
    await asyncio.wait(services)


def _audit_the_list(runs: list[Acknowledged], report: Report) -> Script:
    listed = (yield Ask("reads", "GET", "?limit=100")).raise_for_status().json()["runs"]
    if sorted(one["id"] for one in listed) != sorted(run.id for run in runs):
        report.broken.append(f"{len(runs)} runs were acknowledged, and {len(listed)} are listed")
