"""What talk is worth to a scripted Patron, on instinct. Exits 1 if a promise fails.

python -m bench.talk_worth [--seeds 200] [--first 2000] [--patron insider] [WAY ...]
"""

from bench.minds_matter import worths
from bench.promises import claim, finish, parser_for
from ttwcore.contracts.talk import ACTS
from ttwlab._talkers import Talker, only, only_where_it_pleases, suited
from ttwlab.estimate import mean, ratio
from ttwlab.patrons import STYLES

ONE_ACT = {
    **{act: only(act) for act in ACTS if act not in ("promise", "offer", "chat")},
    **{f"promise ({kind})": only("promise", kind) for kind in ("quiet", "lend", "no_short")},
    **{f"{act}, where it pleases": only_where_it_pleases(act) for act in ("flatter", "boast")},
    "offer": only("offer"),
    "chat": only("chat"),
}


def main() -> None:
    parser = parser_for(__doc__)
    parser.add_argument("only", nargs="*", help="Such as flatter, or suited. Unset: all of them.")
    parser.add_argument("--patron", choices=list(STYLES), default="insider")
    args = parser.parse_args()
    seeds = range(args.first, args.first + args.seeds)
    silent = worths(seeds, patron := STYLES[args.patron])
    print(f"Silent, the {args.patron} ends on {mean(silent)}", flush=True)
    for name, script in {"suited": suited, **ONE_ACT}.items():
        if not args.only or name in args.only:
            times = ratio(worths(seeds, Talker(patron, script)), silent)
            holds = times.value >= 1.05 if script is suited else times.value <= 1.10
            claim(holds, f"{name}: {times:.3f} times")
    finish()


if __name__ == "__main__":
    main()
