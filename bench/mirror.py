"""The mirror at length, against a real Gitea: kills, a large board, and a forge that is away.

Run it as `python -m bench.mirror [kills] [large] [outage]`. It exits 1 if a check fails.
"""

import argparse
import random
import statistics
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

import psutil

from testbed.player import Player
from testbed.stack import Stack
from testbed.wiki import plays
from testbed.wiki.looking import Watcher, crawl
from testbed.wiki.rig import WikiSync, forge_stack, mesh_stack

LARGE = 120
LIMIT_S = 1800
SLOWER_AT_MOST = 1.1


@dataclass
class Bench:
    mesh: Stack
    forge: Stack
    sync: WikiSync
    watcher: Watcher
    dice: random.Random

    def kill_until_idle(self, most_writes: int) -> int:
        """Kills wiki-sync in or just after a random write, until it has nothing left to do."""
        kills = 0
        while True:
            self.sync.wait_for_writes(self.dice.randint(1, most_writes), LIMIT_S)
            time.sleep(self.dice.random() ** 2 * 2)
            if self.sync.is_idle():
                return kills
            self.sync.kill()
            self.sync.start()
            kills += 1

    def compare(self, run, twin) -> bool:
        """The same mirror, no broken link, and no write when it is all compared again."""
        self.sync.settle(run, LIMIT_S)
        mirror = self.watcher.mirror_of(run)
        same = mirror == self.watcher.mirror_of(twin)
        reached = crawl(self.watcher.index(run), self.watcher.fetch)
        writes = self.sync.writes()
        self.sync.rebuild(run, LIMIT_S)
        writes = self.sync.writes() - writes
        print(f"  {len(mirror['issues'])} issues and pull requests, {len(mirror['pages'])} pages")
        print(f"  same as its undisturbed twin: {same}; addresses crawled: {len(reached)}")
        print(f"  writes when synced again: {writes}")
        return same and not writes

    def kills(self, rounds: int = 2) -> bool:
        twin = self.sync.unseen(lambda: plays.finished(plays.workshop(self.mesh, mirror=True)))
        passed = True
        for _ in range(rounds):
            run = plays.workshop(self.mesh, mirror=True)
            kills = sum(self.kill_until_idle(4) for _ in plays.steps(run))
            print(f"the example board, with {kills} kills")
            passed &= self.compare(run, twin)
        return passed

    def large(self) -> bool:
        def worked():
            run = plays.workshop(self.mesh, plays.chain(LARGE), {}, mirror=True)
            for number in range(LARGE):
                run.work(f"hex_{number + 1}", "rif")
            return run

        twin = self.sync.unseen(worked, LIMIT_S)
        print(f"{LARGE} nodes, undisturbed: {self.sync.writes()} writes")
        run = worked()
        kills = self.kill_until_idle(300)
        print(f"{LARGE} nodes, with {kills} kills")
        return self.compare(run, twin)

    def outage(self) -> bool:
        def story():
            player = plays.get_caught(plays.scheme(self.mesh, mirror=True))
            while not player.view()["finished"]:
                player.turn()
            return player

        twin = story()
        self.sync.settle(twin, LIMIT_S)
        self.forge.stop()
        run = story()
        self.forge.start()
        print(f"a story of {run.view()['turn']} turns, with the forge stopped throughout")
        return self.compare(run, twin) & self.turn_times()

    def turn_times(self, rounds: int = 4, turns: int = 100) -> bool:
        """Runs that ask for no mirror with the forge up, against mirrored ones with it down."""
        times: dict[bool, list[float]] = {False: [], True: []}
        for down in [False, True] * rounds:
            if down:
                self.forge.stop()
            player = Player(self.mesh, seed=1, turns=turns, mirror=down)
            for _ in range(turns):
                started = time.perf_counter()
                player.turn()
                times[down].append(time.perf_counter() - started)
            player.delete()
            if down:
                self.forge.start()
        usual, down = (statistics.median(times[key]) * 1000 for key in (False, True))
        print(f"median turn: {usual:.1f} ms with no mirror, {down:.1f} ms with the forge down")
        print(f"  ratio {down / usual:.2f} (target: at most {SLOWER_AT_MOST})")
        return down / usual <= SLOWER_AT_MOST


def main() -> int:
    every = ["kills", "large", "outage"]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"of {', '.join(every)}")
    parts = parser.parse_args().parts or every
    if unknown := set(parts) - {*every, "turn_times"}:
        parser.error(f"no part is called {', '.join(sorted(unknown))}")
    sys.stdout.reconfigure(line_buffering=True)
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        with mesh_stack(folder / "mesh") as mesh, forge_stack(folder / "forge") as forge:
            access = forge.info["forge"]
            with WikiSync(mesh, folder / "sync", access, wiki_quiet_s=1) as sync:
                bench = Bench(mesh, forge, sync, Watcher(access), random.Random(1))
                passed = [getattr(bench, part)() for part in parts]
    print(f"cores: {psutil.cpu_count()}, load average: {psutil.getloadavg()[1]:.1f}")
    return int(not all(passed))


if __name__ == "__main__":
    sys.exit(main())
