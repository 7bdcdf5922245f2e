"""Checks of each server, service and engine. A failure comes with its mend."""

import asyncio
import shutil
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal

from ttwcli._serving.building import built_folder
from ttwcli.council.diagnosis import as_profile, decide_by_a_worker, decide_here, models_on_offer
from ttwcli.council.mends import mend_for
from ttwcli.stack import probes
from ttwcli.stack.append_only import cut_off, find_damage
from ttwcli.stack.folders import DataDir
from ttwcli.stack.forge_check import forge_fault
from ttwcli.stack.local_server import process_name
from ttwcli.stack.models import is_built
from ttwcli.stack.plan import chosen_council, configured_values, engine_faults, outside_forge
from ttwcli.stack.programs import NATS, OLLAMA, REDIS, Program
from ttwcli.stack.services import WORKER
from ttwcli.stack.stackfile import ForgeAccess, NoStack, StackFile, read_stack
from ttwcli.stack.weights import local_engines
from ttwcore.contracts.base import BadInput, Refusal
from ttwcore.contracts.chat import Outcome, Trace
from ttwcore.engines._errors import Fault, fault_in
from ttwcore.engines.council import Council, Engine, LocalWeights, load_council
from ttwcore.mesh._outages import FULL_DISK_BYTES, LOW_DISK_BYTES, MB, Cause
from ttwcore.mesh.settings import Settings
from ttwcore.scenarios import load_scenario

SERVERS = {"nats": (NATS, probes.nats_fault), "redis": (REDIS, probes.redis_fault)}


@dataclass(frozen=True)
class Finding:
    verdict: Literal["ok", "note", "FAIL"]
    subject: str
    text: str


def examine(data_dir: Path | None, council: str | None) -> Iterator[Finding]:
    """The running stack; with none, or with a council named, what `ttw up` would meet."""
    settings, folder = Settings.read(), DataDir.of(data_dir)
    try:
        stack = read_stack(data_dir)
    except NoStack as absence:
        yield Finding("note", "stack", str(absence))
        yield from _before_a_start(settings, council, folder)
        return
    yield Finding("ok", "stack", f"runs in {folder.root}, with the council {stack.council}")
    yield _disk(folder)
    servers = {name: _server(name, stack, folder) for name in SERVERS}
    yield from servers.values()
    yield from _services(stack, folder)
    if council is not None:
        yield from _council(settings, council)
    elif servers["nats"].verdict == "FAIL":
        yield Finding("note", "engines", "cannot be tried until NATS is mended")
    elif "orchestrator" in stack.services:
        yield from _running_engines(stack, folder)
    if stack.forge:
        yield (forge := _forge(stack.forge))
        if forge.verdict == "ok":
            yield from _mirror(stack)


def mend_files(data_dir: Path | None) -> Finding:
    """Cuts a damaged tail from Redis's append-only file. It is refused while a stack runs."""
    folder = DataDir.of(data_dir)
    if folder.is_claimed():
        raise Refusal(f"--mend: a stack is running in {folder.root}; stop it first")
    if (folder.root / "redis").is_dir():
        with folder.claim():
            damage = find_damage(folder)
            if damage and damage.sound_bytes is not None:
                return Finding("note", "mend", cut_off(damage))
    return Finding("note", "mend", "there is nothing that a cut would mend")


def _free_bytes(folder: DataDir) -> int:
    nearest = next(one for one in (folder.root, *folder.root.parents) if one.exists())
    return shutil.disk_usage(nearest).free


def _disk(folder: DataDir) -> Finding:
    text = f"{(free := _free_bytes(folder)) // MB:,} MB are free for {folder.root}"
    if free >= LOW_DISK_BYTES:
        return Finding("ok", "disk", text)
    needed = f"NATS and Redis need {LOW_DISK_BYTES // MB} MB; make room"
    return Finding("FAIL", "disk", f"only {text}, and {needed}")


def _server(name: str, stack: StackFile, folder: DataDir) -> Finding:
    # A Redis that syncs every write exits when one fails.
    fault = SERVERS[name][1](stack.servers[name], write=_free_bytes(folder) >= FULL_DISK_BYTES)
    if fault and "does not answer (" in fault:
        if name == "redis" and (damage := find_damage(folder)):
            fault = str(damage)
        elif stack.pids(name):
            fault = f"runs but does not answer; {_log(folder, name)}, then restart `ttw up`"
    return Finding("FAIL" if fault else "ok", name, fault or "answers")


def _log(folder: DataDir, name: str) -> str:
    return f"see {folder.logs / name}.log"


def _before_a_start(settings: Settings, council: str | None, folder: DataDir) -> Iterator[Finding]:
    configured = configured_values(settings)
    yield _disk(folder)
    for name, (program, check) in SERVERS.items():
        if url := configured.get(program.variable):
            fault = check(url, write=True)
            yield Finding(
                "FAIL" if fault else "ok", name, f"{program.variable}: {fault or 'answers'}"
            )
        elif program is REDIS and (damage := find_damage(folder)):
            yield Finding("FAIL", name, str(damage))
        else:
            yield _program(name, program)
    yield from _council(settings, council)
    try:
        if access := outside_forge(settings):
            yield _forge(access)
    except BadInput as fault:
        yield Finding("FAIL", "forge", str(fault))


def _program(name: str, program: Program) -> Finding:
    if found := program.find():
        return Finding("ok", name, f"will run from {found}")
    return Finding("note", name, f"`ttw up` will download it; or {program.how_to_install()}")


def _council(settings: Settings, flag: str | None) -> Iterator[Finding]:
    try:
        council, source = chosen_council(flag, settings)
        creatures = load_scenario(settings.scenario).rules.creatures
    except BadInput as error:
        yield from (Finding("FAIL", "council", line) for line in str(error).splitlines())
        return
    yield _size(council, source, creatures)
    local_url = configured_values(settings).get("TTW_LOCAL_URL")
    served_here = {} if local_url else local_engines(council)
    if served_here and council.local_server == "ollama":
        yield _program("ollama", OLLAMA)
    faults = engine_faults(council)
    for name, engine in council.engines.items():
        if name in faults:
            yield Finding("FAIL", f"engine {name}", faults[name])
        elif name in served_here and engine.local:
            yield _weights(f"engine {name}", engine.local, council)
        elif engine.sleeps_after_s:
            yield Finding("note", f"engine {name}", "asking would start its GPU; use `ttw smoke`")
        elif not engine.is_instinct:
            trying = decide_here(name, engine, local_url or "", council.turn_deadline_s)
            yield _decision(engine, *asyncio.run(trying), local_url or "")


def _size(council: Council, source: str, creatures: Iterable[str]) -> Finding:
    models = [engine for engine in council.engines.values() if not engine.is_instinct]
    try:
        total = council.check_wood_budget({name: council.seat(name) for name in creatures})
    except BadInput as error:
        # A council over the cap may be meant for boards. A size of 0 is a mistake.
        is_mistake = any(engine.size_b == 0 for engine in models)
        text = f"can work boards, but not play the wood: {error}"
        return Finding("FAIL" if is_mistake else "note", "council", text)
    unknown = ", ".join(dict.fromkeys(one.model for one in models if one.size_b is None))
    if unknown and not total:
        return Finding("ok", "council", f"{source}, with {unknown}, of unknown size")
    rest = f", not counting {unknown}, of unknown size" if unknown else ""
    return Finding("ok", "council", f"{source}, {total:g}B parameters{rest}")


def _weights(subject: str, weights: LocalWeights, council: Council) -> Finding:
    try:
        if (
            is_built(weights)
            if council.local_server == "ollama"
            else built_folder(weights).exists()
        ):
            return Finding("ok", subject, f"{weights.repo} is in the cache")
    except BadInput as fault:
        return Finding("FAIL", subject, str(fault))
    when = " when it is first needed" * weights.on_demand
    return Finding("note", subject, f"`ttw up` will download {weights.repo}{when}")


def _decision(
    engine: Engine, trace: Trace, profile: dict[str, Any], local_url: str, load: str = ""
) -> Finding:
    subject, learned = f"engine {trace.engine}", _learned(profile)
    if trace.outcome != Outcome.FALLBACK or trace.reason is None:
        made = f"one decision took {trace.latency_ms / 1000:.1f} s and was {trace.outcome}"
        made += f", since {trace.reason}" if trace.reason else ""
        return Finding("ok", subject, f"serves {engine.model}{load}: {made}{learned}")
    if fault_in(trace.reason) is Fault.WAKING:
        return Finding("note", subject, "is waking; ask again in a few minutes")
    listed = asyncio.run(models_on_offer(trace.reason, engine, local_url))
    mend = mend_for(trace.reason, engine, listed)
    return Finding("FAIL", subject, f"{trace.reason}; {mend}{learned}")


def _learned(profile: dict[str, Any] | None) -> str:
    return f"; it has learned the profile {as_profile(profile)}" if profile else ""


def _services(stack: StackFile, folder: DataDir) -> Iterator[Finding]:
    checks = {
        "console": f"{stack.console}/healthz",
        "wiki-sync": f"{stack.wiki}/healthz",
    }
    for name in stack.services:
        if name == WORKER:
            continue
        if not stack.pids(name):
            yield Finding("FAIL", name, f"has died and waits for its restart; {_log(folder, name)}")
        elif name == "orchestrator":
            yield _orchestrator(stack, folder)
        elif name in checks and not probes.answers(checks[name], timeout_s=10):
            yield Finding("FAIL", name, f"{checks[name]} is not well; {_log(folder, name)}")
        else:
            yield Finding("ok", name, "answers" if name in checks else "runs")


def _orchestrator(stack: StackFile, folder: DataDir) -> Finding:
    name, report = "orchestrator", probes.readiness(stack.api)
    if report is None:
        return Finding("FAIL", name, f"{stack.api}/readyz does not answer; {_log(folder, name)}")
    if not report.can_play:
        return Finding("FAIL", name, f"says that the mesh cannot play: {report.detail}")
    if not report.detail:
        return Finding("ok", name, "answers")
    # The disk and the engines have findings of their own.
    is_stuck = Cause.QUEUE_STALLED in report.causes and {"curator", "narrator"} <= {*stack.services}
    return Finding("FAIL" if is_stuck else "note", name, f"answers, but {report.detail}")


def _running_engines(stack: StackFile, folder: DataDir) -> Iterator[Finding]:
    reports = probes.engine_reports(stack.api, stack.operator_token)
    if reports is None:
        text = f"the orchestrator does not report on them; {_log(folder, 'orchestrator')}"
        yield Finding("FAIL", "engines", text)
        return
    if stack.models == "failed":
        yield Finding("FAIL", "models", f"{stack.models_fault}; then start `ttw up` again")
    try:
        council = load_council(stack.council)
    except BadInput as error:
        council = Council()
        yield Finding("FAIL", "council", f"a service that restarts would fail: {error}")
    for name, report in reports.items():
        yield _running_engine(name, report, council, stack, folder)


def _running_engine(
    name: str, report: dict[str, Any], council: Council, stack: StackFile, folder: DataDir
) -> Finding:
    """An engine that is awake makes one decision. One that sleeps is left to sleep."""
    subject, state, engine = f"engine {name}", report["state"], council.engines.get(name)
    load = f" (workers: {report['workers']}, queue: {report['queue']})"
    log = _log(folder, process_name(council) if engine and engine.local else f"{WORKER}-{name}")
    if stack.workers.get(name) == 0:
        return Finding("FAIL", subject, f"has no worker; run `ttw scale {name} 1`")
    if state == "waking" and not (engine and engine.local and stack.models == "failed"):
        return Finding("note", subject, f"{report['model']} is waking; ask again in a while")
    if engine and not engine.is_instinct and report["workers"]:
        may_wake_it = engine.sleeps_after_s or engine.local
        if state == "ready" or (state == "down" and not may_wake_it):
            asking = decide_by_a_worker(name, stack.servers["nats"], council.turn_deadline_s)
            if trace := asyncio.run(asking):
                after = probes.engine_reports(stack.api, stack.operator_token) or {name: report}
                learned, local_url = after[name].get("learned", {}), stack.servers.get("ollama", "")
                return _decision(engine, trace, learned, local_url, load)
            return Finding("FAIL", subject, f"no worker made the decision it was asked for; {log}")
    if state in ("ready", "asleep"):
        more = _learned(report.get("learned"))
        return Finding("ok", subject, f"{report['model']} is {state}{load}{more}")
    reason = report.get("reason") or state
    mend = mend_for(reason, engine) if engine and fault_in(reason) and not engine.local else log
    return Finding("FAIL", subject, f"{reason}; {mend}")


def _forge(access: ForgeAccess) -> Finding:
    fault = forge_fault(access)
    return Finding("FAIL" if fault else "ok", "forge", fault or f"can write to {access.repo}")


def _mirror(stack: StackFile) -> Iterator[Finding]:
    """A sound forge can still refuse one run's file or page."""
    status = probes.wiki_status(stack.wiki, stack.operator_token)
    if not (mirror := status and status["mirror"]):
        return
    for about, fault in mirror["faults"].items():
        text = f"{fault}; it is tried again within a minute"
        if about != "forge":
            drop = f"DELETE {stack.api}/v1/runs/{about}"
            text = f"run {about}: {text}. If it cannot be mended, export the run and send {drop}"
        yield Finding("FAIL", "mirror", text)
    if not mirror["faults"]:
        yield Finding("ok", "mirror", f"runs waiting: {len(mirror['pending'])}")
