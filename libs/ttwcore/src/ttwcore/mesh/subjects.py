"""The names of every NATS subject, stream and consumer."""

from dataclasses import dataclass

JOBS, REPLIES, NOTICES, NARRATION = "TTW_JOBS", "TTW_REPLIES", "TTW_NOTICES", "TTW_NARRATION"
STREAMS = {
    JOBS: "ttw.job.>",
    REPLIES: "ttw.reply.>",
    NOTICES: "ttw.notice.*",
    NARRATION: "ttw.narration",
}
"""The subjects that each stream captures."""
WORK_QUEUES = (JOBS, NARRATION)
"""The streams that drop a message once it is acknowledged."""

# No stream captures these.
STATUS = "ttw.status"
ROLL_CALL = "ttw.roll_call"
WAKE = "ttw.wake"
CHANGED = "ttw.changed"
ALIVE = "ttw.alive"


@dataclass(frozen=True)
class Queue:
    """A durable pull consumer, shared by every process that reads it."""

    stream: str
    durable: str
    subject: str


def market(engine: str) -> Queue:
    return Queue(JOBS, f"market_{engine}", f"ttw.job.market.{engine}")


def ahead(engine: str) -> Queue:
    return Queue(JOBS, f"ahead_{engine}", f"ttw.job.ahead.{engine}")


def work(engine: str) -> Queue:
    return Queue(JOBS, f"work_{engine}", f"ttw.job.work.{engine}")


def talk(engine: str) -> Queue:
    return Queue(JOBS, f"talk_{engine}", f"ttw.job.talk.{engine}")


def patron(engine: str) -> Queue:
    return Queue(JOBS, f"patron_{engine}", f"ttw.job.patron.{engine}")


def notices(follower: str) -> Queue:
    """Each follower has its own place in the notices."""
    return Queue(NOTICES, follower, "ttw.notice.*")


CURATION = Queue(JOBS, "curation", "ttw.job.curation")
NARRATOR = Queue(JOBS, "narrator", "ttw.job.narration")
NARRATIONS = Queue(NARRATION, "orchestrator", "ttw.narration")
"""Where a narrator of release 0.1 leaves its words. The orchestrator still collects them."""


def reply(job_id: str) -> str:
    return f"ttw.reply.{job_id}"


def holding(queue: Queue) -> str:
    """Asks a queue's workers whether one of them has a job in hand. No stream captures it."""
    return f"ttw.holding.{queue.durable}"


def notice(run: str) -> str:
    return f"ttw.notice.{run}"
