"""The life of a stack: servers, then services, then models, then watch until told to stop."""

import contextlib
import os
import shutil
import signal
from collections.abc import Callable
from functools import partial

from ttwcli.stack import probes
from ttwcli.stack.child import StackFault
from ttwcli.stack.credentials import load_credentials
from ttwcli.stack.engine_alarm import watch_engines
from ttwcli.stack.folders import write_private
from ttwcli.stack.forge import Login, start_forge
from ttwcli.stack.local_server import serve_models
from ttwcli.stack.orphans import end_orphans
from ttwcli.stack.outage_alarm import OutageAlarm
from ttwcli.stack.plan import FLAG_ENGINE, Plan
from ttwcli.stack.ports import LOOPBACK, Ports, http_url
from ttwcli.stack.scaling import follow_scale_files
from ttwcli.stack.servers import start_nats, start_redis
from ttwcli.stack.services import SERVICES, WORKER, Wiring
from ttwcli.stack.stackfile import Process, StackFile
from ttwcli.stack.supervisor import Stopped, Supervisor, announce

WATCH_S = 0.2


def up(plan: Plan, *, free_ports: bool, quiet: bool, parent: int | None) -> None:
    """Runs until a signal, or until the process `parent` is gone."""
    folder, supervisor = plan.folder, Supervisor(plan.folder)
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, supervisor.request_stop)
    if signal.getsignal(signal.SIGHUP) != signal.SIG_IGN:
        signal.signal(signal.SIGHUP, supervisor.request_stop)

    def follow_parent() -> None:
        if parent is not None and os.getppid() != parent:
            raise Stopped

    supervisor.on_tick.append(follow_parent)
    with folder.claim():
        folder.stack_file.unlink(missing_ok=True)
        if ended := end_orphans(folder.children_file):
            announce(f"Ended {ended} processes that the last stack left behind.")
        shutil.rmtree(folder.live, ignore_errors=True)
        if plan.has_council_file_to_write:
            write_private(folder.flag_council, plan.council.model_dump_json(exclude_unset=True))
        for warning in plan.warnings:
            announce(f"Warning: {warning}")
        with Ports(folder.root / "ports.json", use_defaults=not free_ports) as ports, supervisor:
            try:
                _Stack(plan, supervisor, ports, quiet).run()
            except Stopped:
                if not quiet:
                    announce("Stopping. Press Ctrl-C again to cut short the calls in flight.")
            finally:
                folder.stack_file.unlink(missing_ok=True)
        shutil.rmtree(folder.live, ignore_errors=True)


class _Stack:
    def __init__(self, plan: Plan, supervisor: Supervisor, ports: Ports, quiet: bool) -> None:
        self.plan, self.supervisor, self.ports, self.quiet = plan, supervisor, ports, quiet
        self.credentials = load_credentials(plan.folder)
        self.forge = plan.outside_forge
        self.login: Login | None = None
        self.ollama_port = ports.take("ollama") if plan.needs_ollama else None
        self.written = ""

    def run(self) -> None:
        wiring = self._wire(self._start_servers())
        info = self._describe(wiring)
        alarm = OutageAlarm(info.api, self.plan.folder, self.supervisor)
        self._start_services(wiring, info, alarm)
        self.supervisor.on_tick += [
            partial(follow_scale_files, self.supervisor, self.plan.folder, wiring, info.workers),
            partial(self._publish, info),
        ]
        self._publish(info)
        self._welcome(info)
        if "orchestrator" in info.services:
            alarm.watch()
        if {"orchestrator", WORKER} <= set(info.services):
            watch_engines(info, self.plan.council)
        if self.ollama_port:
            self._load_models(info, self.ollama_port)
        self.supervisor.wait_until(lambda: False, poll_s=WATCH_S)

    def _start_servers(self) -> dict[str, str]:
        """Starts what the user did not configure, and gives the variables that reach it all."""
        parts = (self.supervisor, self.plan.folder, self.ports, self.credentials)
        variables = {
            "TTW_COUNCIL": self.plan.council_source,
            "TTW_DATA_DIR": str(self.plan.folder.root),
            "TTW_OPERATOR_TOKEN": self.credentials.operator_token,
            "TTW_SERVICE_TOKEN": self.credentials.service_token,
            **self.plan.configured,
        }
        if self.plan.scenario:
            variables["TTW_SCENARIO"] = self.plan.scenario.handed_over(self.plan.folder)
        for variable, start in (("TTW_NATS_URL", start_nats), ("TTW_REDIS_URL", start_redis)):
            if variable not in variables:
                variables[variable] = start(*parts)
                variables["TTW_WATCHED_DIR"] = str(self.plan.folder.root)
        if watched := os.environ.get("TTW_WATCHED_DIR"):
            variables["TTW_WATCHED_DIR"] = watched
        if self.ollama_port:
            variables["TTW_LOCAL_URL"] = f"{http_url(LOOPBACK, self.ollama_port)}/v1"
        if self.plan.local_forge:
            self.forge, self.login = start_forge(*parts)
        if self.forge:
            variables.setdefault("TTW_FORGE_WEBHOOK_SECRET", self.credentials.forge_webhook_secret)
            variables |= {f"TTW_FORGE_{key.upper()}": value for key, value in self.forge}
        return variables

    def _wire(self, variables: dict[str, str]) -> Wiring:
        host = self.plan.host
        listeners = dict.fromkeys([SERVICES["orchestrator"], *self.plan.services])
        ports = {s.name: self.ports.take(s.name, s.port, host) for s in listeners if s.port}
        variables["TTW_API_URL"] = http_url(host, ports["orchestrator"])
        if "wiki-sync" in ports:
            variables.setdefault("TTW_WIKI_URL", http_url(host, ports["wiki-sync"]))
        return Wiring(self.plan.council, variables, host, ports)

    def _describe(self, wiring: Wiring) -> StackFile:
        urls = {name: http_url(wiring.host, port) for name, port in wiring.ports.items()}
        services, variables = [service.name for service in self.plan.services], wiring.variables
        servers = {"nats": "TTW_NATS_URL", "redis": "TTW_REDIS_URL", "ollama": "TTW_LOCAL_URL"}
        return StackFile(
            api=urls["orchestrator"],
            console=urls.get("console"),
            console_url=os.environ.get("TTW_CONSOLE_URL") or None,
            wiki=urls.get("wiki-sync"),
            operator_token=variables["TTW_OPERATOR_TOKEN"],
            forge=self.forge,
            processes=[],
            pid=os.getpid(),
            council=self.plan.council_source,
            service_token=variables["TTW_SERVICE_TOKEN"],
            servers={name: variables[key] for name, key in servers.items() if key in variables},
            workers=dict.fromkeys(self.plan.council.engine_names, int(WORKER in services)),
            services=services,
            models="loading" if self.ollama_port else "none",
        )

    def _start_services(self, wiring: Wiring, info: StackFile, alarm: OutageAlarm) -> None:
        def workers_reported() -> bool:
            reports = probes.engine_reports(info.api, info.operator_token) or {}
            return all(reports.get(engine, {}).get("workers") for engine in info.workers)

        commands = []
        ready: dict[str, Callable[[], bool]] = {}
        for service in self.plan.services:
            engines = list(info.workers) if service.name == WORKER else [None]
            commands += [wiring.command(service, engine) for engine in engines]
            if service.name == "orchestrator":
                ready[service.name] = alarm.is_ready
            elif service.port:
                url = http_url(wiring.host, wiring.ports[service.name])
                ready[service.name] = partial(probes.answers, f"{url}/healthz")
        if "orchestrator" in ready and WORKER in info.services:
            ready[WORKER] = workers_reported
        self.supervisor.start_ready(commands, ready)

    def _load_models(self, info: StackFile, port: int) -> None:
        plan = self.plan
        try:
            serve_models(self.supervisor, plan.folder, port, plan.council, plan.council_source)
        except (StackFault, OSError) as fault:
            info.models, info.models_fault = "failed", str(fault)
            if not self.quiet:
                announce(f"The models did not all load:\n{fault}")
                announce("You can play on instinct meanwhile. Start `ttw up` again to retry.")
        else:
            info.models = "ready"
            if not self.quiet:
                announce("The models are loaded.")

    def _publish(self, info: StackFile) -> None:
        info.processes = [
            Process(name=child.name, pid=child.process.pid)
            for child in self.supervisor.children
            if child.process and not child.retiring
        ]
        text, path = info.model_dump_json(indent=1), self.plan.folder.stack_file
        if text != self.written or not path.exists():
            # A full disk is no reason to stop the game; the next tick tries again.
            with contextlib.suppress(OSError):
                write_private(path, text)
                self.written = text

    def _welcome(self, info: StackFile) -> None:
        if self.quiet:
            return
        login = self.login and f"  (user {self.login.user}, password {self.login.password})"
        own = self.plan.has_council_file_to_write and self.plan.council.engine(FLAG_ENGINE)
        rows = {
            "Play": info.console,
            "API": info.api if "orchestrator" in info.services else None,
            "Wiki": info.wiki,
            "Forge": info.forge and f"{info.forge.url}/{info.forge.repo}{login or ''}",
            "Council": f"everyone on {own.model}" if own else info.council,
            "Data": self.plan.folder.root,
        }
        lines = [f"  {label:<8} {value}" for label, value in rows.items() if value]
        print("\n".join(["Thousand Token Wood is ready. Ctrl-C stops it.", *lines]), flush=True)
        if self.ollama_port:
            announce("Loading the models. Wait for them, or play on instinct meanwhile.")
