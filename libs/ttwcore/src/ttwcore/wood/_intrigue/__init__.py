"""Creatures that scheme back: bets, track records, approaches and agendas.

All of it is on only where the scenario has an `intrigue` section. What the Patron may see is in
`World.intrigue`, and what it may not is in `World.secrets`.
"""
