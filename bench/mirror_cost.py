"""wiki-sync's CPU for each turn of a long story, early and late.

Run it as `python -m bench.mirror_cost`. It exits 1 if late turns cost much more than early ones.
"""

import sys
import tempfile
from pathlib import Path

import psutil

from testbed.player import Player
from testbed.wiki.rig import WikiSync, mesh_stack

TURNS, SAMPLE = 1000, 120
GROWTH_AT_MOST = 1.5


def main() -> int:
    with (
        tempfile.TemporaryDirectory() as folder,
        mesh_stack(Path(folder, "mesh")) as mesh,
        WikiSync(mesh, Path(folder, "sync"), wiki_quiet_s=1) as sync,
    ):
        player, process = Player(mesh, seed=1, turns=TURNS), psutil.Process(sync.process.pid)

        def cost_ms(turns: int, *, read: bool) -> float:
            """With `read`, no two turns are ever written together."""
            before = sum(process.cpu_times()[:2])
            for _ in range(turns):
                player.turn()
                if read:
                    sync.page(player, "chronicle.md")
            sync.page(player, "chronicle.md")
            return (sum(process.cpu_times()[:2]) - before) / turns * 1000

        sync.settle(player)
        early = cost_ms(SAMPLE, read=True)
        unread = cost_ms(TURNS - 2 * SAMPLE, read=False)
        late = cost_ms(SAMPLE, read=True)
    print(f"turns played back to back: {unread:.2f} ms each")
    print(f"with a page read after every turn: {early:.1f} ms early, {late:.1f} ms late")
    print(f"late over early: {late / early:.2f} (target: at most {GROWTH_AT_MOST})")
    print(f"cores: {psutil.cpu_count()}, load average: {psutil.getloadavg()[0]:.1f}")
    return int(late / early > GROWTH_AT_MOST)


if __name__ == "__main__":
    sys.exit(main())
