"""Reads a webhook. It only names a run to look at, so a repeat cannot change anything."""

import hashlib
import hmac
from collections.abc import Mapping

import orjson

from ttw_wiki_sync.forge.markers import marker_of
from ttw_wiki_sync.forge.orders import order_in


def is_signed(secret: str, body: bytes, headers: Mapping[str, str]) -> bool:
    given = headers.get("x-forgejo-signature") or headers.get("x-gitea-signature") or ""
    expected = hmac.new(secret.encode(), body, hashlib.sha256).hexdigest()
    return hmac.compare_digest(given.encode(), expected.encode())


def run_touched(body: bytes) -> str | None:
    """Most deliveries echo the mirror's own writes, and give None."""
    try:
        delivery = orjson.loads(body)
        about = delivery["issue"] if "issue" in delivery else delivery["pull_request"]
        marker, action = marker_of(about["body"]), delivery["action"]
        if marker is None:
            return None
        if delivery.get("review"):
            # The delivery leaves out what was said on the lines.
            return marker.run
        if "comment" in delivery:
            asks = action != "deleted" and order_in(delivery["comment"]["body"])
            return marker.run if asks else None
    except (ValueError, LookupError, TypeError):
        return None
    return marker.run if action in ("closed", "reopened") else None
