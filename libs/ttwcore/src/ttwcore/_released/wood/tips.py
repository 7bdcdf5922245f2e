from ttwcore.wood.moves.whisper import could_believe, hear, plant, push, settle, tip_offer, tip_to

__all__ = ["could_believe", "hear", "offer", "plant", "push", "settle", "tip_to"]

offer = tip_offer
