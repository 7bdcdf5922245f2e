"""Reads a webhook. It only names a run to look at, so a repeat cannot change anything."""

import hashlib
import hmac
from collections.abc import Mapping

import orjson

from ttw_wiki_sync.forge.comments import dispute_in
from ttw_wiki_sync.forge.markers import marker_of


def is_signed(secret: str, body: bytes, headers: Mapping[str, str]) -> bool:
    given = headers.get("x-forgejo-signature") or headers.get("x-gitea-signature") or ""
    expected = hmac.new(secret.encode(), body, hashlib.sha256).hexdigest()
    return hmac.compare_digest(given.encode(), expected.encode())


def run_touched(body: bytes) -> str | None:
    """Most deliveries echo the mirror's own writes, and give None."""
    try:
        delivery = orjson.loads(body)
        marker, action = marker_of(delivery["issue"]["body"]), delivery["action"]
        if marker is None:
            return None
        if "comment" in delivery:
            disputes = action != "deleted" and dispute_in(delivery["comment"]["body"]) is not None
            return marker.run if disputes else None
    except (ValueError, LookupError, TypeError):
        return None
    return marker.run if action in ("closed", "reopened") else None
