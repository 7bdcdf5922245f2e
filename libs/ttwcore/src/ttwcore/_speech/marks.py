"""Short marks by which a line is known again, so that none is heard too often."""

import base64
import re
from hashlib import blake2b

MOST_TIMES = 2
_KEPT = 160 * 5
"""Characters, at five for a mark."""


def _mark(text: str) -> str:
    digest = blake2b(text.lower().encode(), digest_size=3).digest()
    return f"{base64.b64encode(digest).decode()} "


def times(said: str, line: str) -> int:
    """How often `line` was spoken, whole or as the first sentence of a longer one."""
    return said.count(_mark(line))


def noted(said: str, line: str) -> str:
    first = re.split(r"(?<=[.!?]) ", line, maxsplit=1)[0]
    return (said + "".join(map(_mark, dict.fromkeys((first, line)))))[-_KEPT:]
