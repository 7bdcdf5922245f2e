"""What can keep a mesh from playing, in the words of /readyz, the metrics and `ttw doctor`."""

from enum import Enum
from typing import NamedTuple

from nats.js.errors import APIError, NoStreamResponseError, NotFoundError, ServiceUnavailableError

from ttwcore.contracts.base import plain_line

MB = 1_000_000
FULL_DISK_BYTES = 64 * MB
"""With less, a large commit or a rewrite of Redis's file would soon fail."""
LOW_DISK_BYTES = 512 * MB
"""JetStream takes up to three quarters of what is free, and the replies reserve 268 MB."""
PROBE_KEY = "ttw:probe"
"""Set in Redis and removed at once, to see whether Redis takes writes."""
DAMAGE_MARK = "redis-is-damaged"
"""A file that `ttw up` leaves in the data folder while Redis cannot read its data."""

# Past an account's limits, short of resources, and short of storage.
_NO_ROOM = (10002, 10023, 10047)
_WRITE_FAILED = 10077
_TURNED_OFF = (None, 10039, 10076)
_REFUSALS = {
    "MISCONF": "it cannot write to its disk; make room",
    "maxmemory": "it has reached `maxmemory`; raise it, or delete runs",
    "read only": "it is a replica; name the primary, or the Sentinels",
    "NOREPLICAS": "it has fewer replicas than `min-replicas-to-write`",
}


class Cause(Enum):
    """A name, in lower case, is the label in the metrics. A value opens the message."""

    BUS_DOWN = "NATS cannot be reached"
    BUS_SILENT = "JetStream does not answer, as when a cluster has no quorum"
    BUS_OFF = "JetStream is off, as it is once its disk has filled; make room, and restart NATS"
    BUS_DISK = "JetStream has too little disk; make room, and restart NATS"
    BUS_FILES = "JetStream cannot write its files; check its folder, and restart NATS"
    BUS_STREAMS = "JetStream lacks a stream or a consumer, and it has not been made again yet"
    STORE_DOWN = "Redis cannot be reached"
    STORE_DAMAGED = "Redis's append-only file is damaged; run `ttw doctor` for the mend"
    STORE_REFUSES = "Redis refuses writes"
    STORE_UNREPLICATED = "too few of Redis's replicas confirm its writes"
    DISK_FULL = "the disk is full; make room"
    NO_WORKERS = "the workers have gone from every engine that creatures sit on"
    DISK_LOW = "the disk is nearly full"
    NO_WORKER = "an engine has no worker"
    ENGINE_DOWN = "an engine's model server fails"
    QUEUE_STALLED = "jobs are waiting, and no service takes them"

    @property
    def label(self) -> str:
        return self.name.lower()

    @property
    def stops_play(self) -> bool:
        """The others leave a mesh that plays, though not as it should."""
        return self not in (Cause.DISK_LOW, Cause.NO_WORKER, Cause.ENGINE_DOWN, Cause.QUEUE_STALLED)


class Outage(NamedTuple):
    cause: Cause
    detail: str = ""
    """Anyone may read it, so it holds no address, path or secret."""

    def __str__(self) -> str:
        return f"{self.cause.value} ({self.detail})" if self.detail else self.cause.value


def jetstream_outage(error: Exception) -> Outage:
    """What an error of the JetStream API says of the server."""
    if isinstance(error, NotFoundError | NoStreamResponseError):
        return Outage(Cause.BUS_STREAMS)
    if not isinstance(error, APIError):
        return Outage(Cause.BUS_SILENT)
    # What follows a colon may be a path on the server.
    said = plain_line((error.description or "").rpartition(": ")[2], 120)
    if error.err_code in _NO_ROOM or "insufficient storage" in said or "no space" in said:
        return Outage(Cause.BUS_DISK, said)
    if error.err_code == _WRITE_FAILED:
        return Outage(Cause.BUS_FILES, said)
    if isinstance(error, ServiceUnavailableError):
        return Outage(Cause.BUS_OFF if error.err_code in _TURNED_OFF else Cause.BUS_SILENT, said)
    return Outage(Cause.BUS_STREAMS, said)


def redis_refusal(said: str) -> Outage:
    """What an error that Redis has answered a write with says of the server."""
    reasons = (reason for sign, reason in _REFUSALS.items() if sign in said)
    return Outage(Cause.STORE_REFUSES, next(reasons, ""))
