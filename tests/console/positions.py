"""Positions that are reached through the API, whatever the wood's numbers are."""

SEEDS = range(1, 21)


def wood(extends="wood", **sections):
    """A scenario with a few numbers changed."""
    return {"extends": extends, "name": "test-wood", **sections}


def first_seed(position):
    """The first true answer of `position(seed)`."""
    found = next(filter(None, map(position, SEEDS)), None)
    assert found, f"no seed leads to {position.__name__}"
    return found


def play_until(player, test):
    """The first view that passes `test`, or None if the story ends first."""
    view = player.view()
    while not test(view):
        if view["finished"]:
            return None
        view = player.turn()
    return view
