"""Whether minds, reading and style matter in `wood`, on instinct. Exits 1 if a promise fails.

python -m bench.minds_matter [--seeds 200] [--first 2000]
"""

from dataclasses import replace
from functools import partial

from bench.promises import claim, each, finish, parser_for
from ttwlab import policies, stakes
from ttwlab.estimate import mean, ratio, share
from ttwlab.patrons import STYLES, careful
from ttwlab.stakes import Year
from ttwlab.story import Decide, Patron, by_instinct


def worths(seeds: range, patron: Patron, decide: Decide = by_instinct) -> list[int]:
    return [one.worth for one in each(lambda seed: stakes.year(seed, patron, decide), seeds)]


def check_creatures(seeds: range, years: list[Year]) -> None:
    own = [one.pebbles[stakes.seat_of(seed)] for seed, one in zip(seeds, years, strict=True)]
    print(f"On instinct a creature ends on {mean(own)}")
    for name, decide in policies.MINDLESS.items():
        theirs = each(partial(stakes.purse_in_seat, patron=careful, decide=decide), seeds)
        times = ratio(own, theirs)
        claim(times.value >= 1.25, f"{name} ends on {mean(theirs)}: instinct has {times:.2f} times")


def check_patron(seeds: range, own: list[int]) -> None:
    print(f"The careful schemer ends on {mean(own)}")
    dull = worths(seeds, careful, policies.always_first)
    times = ratio(dull, own)
    claim(abs(times.value - 1) >= 0.2, f"against always first, on {mean(dull)}: {times:.2f} times")
    blind = worths(seeds, replace(careful, reads=False))
    times = ratio(own, blind)
    claim(times.value >= 1.15, f"not reading, on {mean(blind)}: reading gives {times:.2f} times")
    for name, caution in (("wary", 0.15), ("trusting everyone", 1)):
        other = worths(seeds, replace(careful, reads=False, caution=caution))
        print(f"Not reading and {name}, on {mean(other)}: reading gives {ratio(own, other):.2f}")


def check_styles(seeds: range, own: list[int]) -> None:
    played = {name: own if one is careful else worths(seeds, one) for name, one in STYLES.items()}
    best = max(played.values(), key=sum)
    winners = [max(played, key=lambda name: played[name][at]) for at in range(len(seeds))]
    for name, ended in played.items():
        near, wins = ratio(ended, best), share(winner == name for winner in winners)
        text = f"the {name} ends on {mean(ended)}, {near:.2f} of the best"
        claim(near.value >= 0.85 and wins.value >= 0.15, f"{text}, and wins on {wins:.0%} of seeds")


def check_life(years: list[Year]) -> None:
    for what, least in (("approaches", 8), ("cartels", 1), ("schemes", 2)):
        count = mean(getattr(one, what) for one in years)
        claim(count.value >= least, f"a story has {count:.1f} {what}")
    refused = ratio((one.turned_down for one in years), (one.offers for one in years))
    claim(0.2 <= refused.value <= 0.5, f"{refused:.0%} of offers are refused or countered")


def main() -> None:
    args = parser_for(__doc__).parse_args()
    seeds = range(args.first, args.first + args.seeds)
    years = each(partial(stakes.year, patron=careful), seeds)
    check_life(years)
    check_styles(seeds, [one.worth for one in years])
    check_patron(seeds, [one.worth for one in years])
    check_creatures(seeds, years)
    finish()


if __name__ == "__main__":
    main()
