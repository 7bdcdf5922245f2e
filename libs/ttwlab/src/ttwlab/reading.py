"""What a Patron can tell of a creature from its clues and its track record."""

from collections.abc import Mapping

from ttwcore.contracts.patron import CreatureCard

AGENDAS = 9
PER_CLUE = 10
"""How many times likelier a clue makes its agenda."""
# What a player learns from a story or two: how often each agenda does it. "" is any other.
CHEATS = {"swindler": 0.9, "broke": 0.7, "runner": 0.7, "partner": 0, "guardian": 0, "": 0.07}
DEFAULTS = {"broke": 0.35, "runner": 0.6, "": 0.02}
LIES = {"swindler": 0.8, "": 0.15}
INFORMS = {"informant": 1.0, "": 0.0}


def odds(card: CreatureCard, by_agenda: Mapping[str, float], *, reads: bool) -> float:
    """How likely it is to do something. A Patron that does not read knows only the average."""
    dossier, usual = card.dossier, by_agenda[""]
    if dossier is None:
        return 0
    if reads and dossier.agenda:
        return by_agenda.get(dossier.agenda, usual)
    clues = dossier.suspicions if reads else {}
    weights = {key: PER_CLUE ** clues.get(key, 0) for key in (*by_agenda, *clues) if key}
    unnamed = AGENDAS - len(weights)
    suspected = sum(weight * by_agenda.get(key, usual) for key, weight in weights.items())
    return float((suspected + unnamed * usual) / (sum(weights.values()) + unnamed))


def risk(card: CreatureCard, by_agenda: Mapping[str, float], *, reads: bool) -> float:
    """`odds`, moved by how its word has turned out so far."""
    expected = odds(card, by_agenda, reads=reads)
    if not (reads and card.dossier) or card.dossier.agenda:
        return expected
    record = card.dossier.record
    bad = record.false if by_agenda is LIES else record.broken
    good = record.true if by_agenda is LIES else record.kept
    return (2 * expected + bad) / (2 + bad + good / 2)
