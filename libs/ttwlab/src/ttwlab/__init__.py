"""The wood with no servers: play a seat, rank policies, evaluate and train."""

from ttwlab._arena.ranking import rank
from ttwlab._play.game import Wood, WoodResult
from ttwlab._play.look import Look

__all__ = ["Look", "Wood", "WoodResult", "rank"]
