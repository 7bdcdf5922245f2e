"""The address of a Redis that Sentinels watch."""

import re
from typing import NamedTuple
from urllib.parse import parse_qsl, unquote

from ttwcore.contracts.base import BadInput

SCHEME = "redis+sentinel://"
FORM = f"{SCHEME}:PASSWORD@HOST:PORT,HOST:PORT,HOST:PORT/NAME"
SENTINEL_PORT = 26379
_URL = re.compile(
    r"(?:(?P<user>[^:@/]*)(?::(?P<password>[^/]*))?@)?"
    r"(?P<hosts>[^@/]+)/(?P<name>[^/?]+)(?:/(?P<db>\d{0,4}))?(?:\?(?P<query>.*))?"
)
_HOST = re.compile(r"(?:\[([0-9a-fA-F:.]+)\]|([\w.-]+))(?::(\d{1,5}))?")


class SentinelUrl(NamedTuple):
    sentinels: list[tuple[str, int]]
    name: str
    """What the Sentinels call the primary and its replicas."""
    db: int
    login: dict[str, str | None]
    sentinel_login: dict[str, str | None]


def sentinel_url(url: str) -> SentinelUrl | None:
    """None for any other kind of URL. A refusal never repeats the URL, which holds a password."""
    if not url.startswith(SCHEME):
        return None
    parts = _URL.fullmatch(url.removeprefix(SCHEME))
    hosts = [_HOST.fullmatch(host.strip()) for host in parts["hosts"].split(",")] if parts else []
    sentinels = [(one[1] or one[2], int(one[3] or SENTINEL_PORT)) for one in hosts if one]
    if not parts or len(sentinels) < len(hosts) or any(port > 65535 for _, port in sentinels):
        raise BadInput(f"is not a Sentinel URL; write it as {FORM}")
    options = dict(parse_qsl(parts["query"] or "", keep_blank_values=True))
    password = unquote(parts["password"] or "") or None
    sentinel_login = {
        "username": options.pop("sentinel_username", None) or None,
        "password": options.pop("sentinel_password", password) or None,
    }
    if options:
        raise BadInput("takes only the options sentinel_username and sentinel_password")
    login = {"username": unquote(parts["user"] or "") or None, "password": password}
    name, db = unquote(parts["name"]), int(parts["db"] or 0)
    return SentinelUrl(sentinels, name, db, login, sentinel_login)
