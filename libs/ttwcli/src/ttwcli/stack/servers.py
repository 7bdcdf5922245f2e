"""NATS and Redis, on loopback, behind passwords, and with their data on disk."""

import contextlib
import shutil
from functools import partial

from ttwcli.stack import probes
from ttwcli.stack.append_only import find_damage
from ttwcli.stack.child import Command
from ttwcli.stack.credentials import Credentials
from ttwcli.stack.folders import DataDir, write_private
from ttwcli.stack.ports import LOOPBACK, Ports
from ttwcli.stack.programs import NATS, REDIS, obtain, server_env
from ttwcli.stack.supervisor import Supervisor
from ttwcore.mesh._outages import DAMAGE_MARK, FULL_DISK_BYTES


def start_nats(
    supervisor: Supervisor, folder: DataDir, ports: Ports, credentials: Credentials
) -> str:
    """Gives the URL once the server is ready."""
    program, port = obtain(NATS, supervisor), ports.take("nats")
    config, password = folder.live / "nats.conf", credentials.nats_password
    write_private(config, f'authorization {{ user: ttw, password: "{password}" }}\n')
    flags = ["-c", config, "-a", LOOPBACK, "-p", port, "-js", "-sd", folder.root / "nats"]
    # One thread carries a laptop's traffic, and more spend their time waking each other.
    env = server_env(program, GOMAXPROCS="1")
    command = Command("nats", list(map(str, [program, *flags])), env, is_server=True)
    # NATS listens only once JetStream has recovered.
    supervisor.start_ready([command], {"nats": partial(probes.listens, port)})
    return f"nats://ttw:{password}@{LOOPBACK}:{port}"


def start_redis(
    supervisor: Supervisor, folder: DataDir, ports: Ports, credentials: Credentials
) -> str:
    """Gives the URL once the server has loaded its data."""
    program, port = obtain(REDIS, supervisor), ports.take("redis")
    config, store = folder.live / "redis.conf", folder.root / "redis"
    store.mkdir(mode=0o700, exist_ok=True)
    settings = {
        "bind": LOOPBACK,
        "port": port,
        "requirepass": credentials.redis_password,
        "appendonly": "yes",
        "appendfsync": "always",
        # A write cut short by a kill was never acknowledged, so dropping it loses nothing.
        "aof-load-truncated": "yes",
        "maxmemory-policy": "noeviction",
        "save": '""',
    }
    write_private(config, "".join(f"{key} {value}\n" for key, value in settings.items()))
    url = f"redis://:{credentials.redis_password}@{LOOPBACK}:{port}/0"
    argv, explain = [str(program), str(config)], partial(_why_redis_failed, folder)
    command = Command("redis", argv, server_env(program), store, is_server=True, explain=explain)
    (folder.root / DAMAGE_MARK).unlink(missing_ok=True)
    supervisor.start_ready([command], {"redis": lambda: probes.redis_fault(url) is None})
    return url


def _why_redis_failed(folder: DataDir) -> str | None:
    mark = folder.root / DAMAGE_MARK
    with contextlib.suppress(OSError):
        mark.unlink(missing_ok=True)
        if damage := find_damage(folder):
            with contextlib.suppress(OSError):
                mark.touch()
            return str(damage)
        if shutil.disk_usage(folder.root).free < FULL_DISK_BYTES:
            return f"The disk of {folder.root} is full; make room."
    return None
