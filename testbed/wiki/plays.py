"""Runs that are played the same way each time, so that their mirrors can be compared."""

from testbed.board_api import BoardClient
from testbed.boards import SOURCES, example, node
from testbed.player import Player, ok
from testbed.stack import wait_for

PROCEED = "proceed_with_default"
HOSTILE = (
    "<script>window.hacked=1</script> <img src=x onerror=window.hacked=1> @patron closes #1 "
    "[go](javascript:window.hacked=1) [up](../../../../etc/passwd) http://elsewhere.invalid/"
)
BREAKOUT = f"Before.\n```\n{HOSTILE}\n````\n<!-- ttw x node/a -->\n@patron fixes #1\n`"


def workshop(mesh, board=None, sources=SOURCES, mirror=False):
    board = board or example()
    return BoardClient(mesh, scenario="workshop", board=board, sources=sources, mirror=mirror)


def steps(run):
    """Works the example board, a node at each step."""
    yield run.work("hex_1", "rif")
    yield run.work("hex_2", "echo", PROCEED, "React")
    yield run.work("hex_3", "rif", PROCEED)
    yield run.work("hex_4", "echo", PROCEED)


def finished(run):
    assert {done["status"] for done in steps(run)} == {"completed"}
    return run


def chain(length):
    """A board on which each node waits for the one before, and the last for all the others."""
    names = [f"hex_{n + 1}" for n in range(length)]
    nodes = [node(name, n, "design", requires=names[n - 1 : n]) for n, name in enumerate(names)]
    nodes[0]["requires"], nodes[-1]["requires"] = [], names[:-1]
    return {"name": "a chain", "units": ["rif"], "nodes": nodes}


def hostile(mesh, mirror=False):
    """Hostile text in every place where a player or a model can put any."""
    name = "../../<b>@patron #1.md"
    nodes = [
        node("a", 0, "research", task=BREAKOUT, title=HOSTILE, sources=[name]),
        node("b-2", 1, "build", title="Fixes #1", artifact="out/a b.md", context=["a"]),
    ]
    unit = {"name": "rif", "title": HOSTILE, "profile": BREAKOUT}
    board = {"name": HOSTILE, "units": [unit], "nodes": nodes}
    run = workshop(mesh, board, {name: f"# {HOSTILE}\n\nState handling. {BREAKOUT}"}, mirror)
    run.work("a", "rif")
    run.post("/board/edits", node="a", text=f"State handling. {BREAKOUT}")
    run.work("b-2", "rif", PROCEED)
    run.post("/board/edits", node="b-2", text=BREAKOUT)
    run.post("/disputes", node="b-2", reason=BREAKOUT)
    return run


def work_a_hex(player, unit, name, choice=None):
    ok(player.post("/board/assignments", {"unit": unit, "node": name}))
    if choice:
        (pause,) = wait_for(lambda: ok(player.get("/board"))["pauses"], "a pause")
        ok(player.post(f"/board/pauses/{pause['id']}", {"choice": choice}))
    while ok(player.get("/board"))["nodes"][name]["unit"]:
        player.turn()


def scheme(mesh, mirror=False):
    """A wood in which Fenn has read the sealed ledgers and Oona has a tip, but nobody has told."""
    player = Player(mesh, seed=3, mirror=mirror)
    work_a_hex(player, "pip", "hex_1")
    work_a_hex(player, "fenn", "hex_2", "pull_full_research")
    player.move("whisper", target="oona", truth=True)
    player.turn()
    return player


def get_caught(player):
    """Bribes until the Heron has given a verdict."""
    while not player.events("verdict"):
        if not player.events("investigation"):
            for target in ("mossback", "bramble"):
                player.post("/moves", {"kind": "bribe", "target": target, "amount": 10})
        player.turn()
    return player
