"""What a case weighs, part by part."""

from collections.abc import Iterator

from ttwcore.contracts.accounts import CaseLine
from ttwcore.wood.court import heat
from ttwcore.wood.table import Table
from ttwcore.wood.world import Case, Deed

_DEEDS = {
    "whisper": "A whisper about {about}",
    "tip": "A paid tip on {about}",
    "short": "A well-timed short on {about}",
    "funding": "Funding a hoard of {about}",
    "corner": "A corner in {about}",
    "bribe": "A bribe",
    "tampering": "Tampering with a witness",
    "threat": "A threat",
    "boast": "A boast",
    "letter": "An unsigned letter",
    heat.PAPERS: "Papers on a creature's trail",
}


def _named(deed: Deed) -> str:
    what = _DEEDS.get(deed.kind, deed.kind.capitalize()).replace("{about}", deed.about or "")
    return f"{what}, turn {deed.turn}"


def _parts(table: Table, case: Case) -> Iterator[tuple[str, int, str | None]]:
    """Each with its words, its weight in hundredths, and its witness."""
    heron = table.rules.heron
    for deed in table.world.deeds:
        yield _named(deed), deed.weight * heron.ledger_share, None
    for name, statement in case.statements.items():
        who = name.title()
        if statement == "testify":
            seen = sum(deed.weight for deed in heat.witnessed(table, name)) * heron.testimony_share
            yield f"{who} testified", heron.testimony * 100 + seen, name
            if heard := sum(deed.weight for deed in heat.overheard(table, name)):
                yield f"{who} repeated hearsay", heard * heron.hearsay_share, name
        elif statement == "lie" and name in case.caught:
            yield f"{who} was caught lying for you", heron.lie * 100, name
        elif statement == "lie":
            yield f"{who} vouched for you", -heron.lie * 100, name


def _standing(table: Table) -> int:
    above = table.patron.reputation - table.rules.start.reputation
    return -(above // table.rules.heron.reputation_per_weight)


def total(table: Table, case: Case) -> int:
    hundredths = sum(weight for _, weight, _ in _parts(table, case))
    return max(0, hundredths // 100 + _standing(table))


def lines(table: Table, case: Case) -> tuple[CaseLine, ...]:
    """Each takes up the rounding of those before it, so that they add up to `total`."""
    found, so_far = [], 0
    for text, weight, witness in _parts(table, case):
        whole = (so_far + weight) // 100 - so_far // 100
        found.append(CaseLine(text=text, weight=whole, witness=witness))
        so_far += weight
    if standing := _standing(table):
        text = f"Your reputation of {table.patron.reputation}"
        found.append(CaseLine(text=text, weight=standing, witness=None))
    if (below := sum(line.weight for line in found)) < 0:
        found.append(CaseLine(text="No case weighs less than nothing", weight=-below, witness=None))
    return tuple(found)
