"""Runs the benchmarks that print figures, one after another: python -m bench [NAME ...]"""

import subprocess
import sys

BENCHMARKS = (
    *("startup", "turn_cost", "endurance", "chaos", "chaos.seeded", "console_memory"),
    *("scaling", "cluster", "mirror", "mirror_cost", "project_mirror", "failover", "bad_days"),
    *("balance", "minds_matter", "exploit_search", "curator", "board_scaling"),
    *("local_council", "tuned_arena", "tuned_council", "serving"),
    *("hearing", "talk_worth", "talk_council", "lines", "narrator", "arena_ranking"),
    *("sensible_baseline", "bare_machine", "refusals", "fairness"),
)

chosen = sys.argv[1:] or BENCHMARKS
if unknown := [name for name in chosen if name not in BENCHMARKS]:
    sys.exit(f"no benchmark is called {unknown[0]}; use {', '.join(BENCHMARKS)}")
failed = []
for name in chosen:
    print(f"\n== {name}", flush=True)
    if subprocess.run([sys.executable, "-m", f"bench.{name}"]).returncode:
        failed.append(name)
sys.exit(f"failed: {', '.join(failed)}" if failed else 0)
