from ttwcore.wood.market.living import lacks, need, pass_the_night, spoiled

__all__ = ["FUEL", "lacks", "need", "pass_the_night", "spoiled"]

FUEL = "firewood"
