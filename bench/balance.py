"""The balance of the game on instinct. Exits 1 if a promise fails.

python -m bench.balance [--seeds 200] [--first 2000]
"""

from collections import Counter
from functools import partial

from bench.promises import claim, each, finish, parser_for
from ttwcore.scenarios import wood_rules
from ttwlab import balance
from ttwlab.balance import Result
from ttwlab.board_players import BOARD_PLAYERS, BoardPlayer
from ttwlab.estimate import mean, share
from ttwlab.patrons import EXPLOITS, PATRONS
from ttwlab.story import Patron

VERDICTS = {"acquittal", "fine", "frozen", "exile"}


def results(patron: Patron, seeds: range) -> list[Result]:
    return each(lambda seed: balance.results(patron, [seed])[0], seeds)


def check_economy(seeds: range) -> None:
    wood = balance.economy(seeds)
    claim(
        wood.trading.value >= 0.95,
        f"creatures trade with each other on {wood.trading:.1%} of turns",
    )
    claim(wood.moving.value >= 0.95, f"prices move on {wood.moving:.1%} of turns")
    span = f"{wood.lowest:.2f} to {wood.highest:.2f} times the usual"
    claim(not wood.pinned, f"prices stay within {span}; {wood.pinned} at a bound")
    claim(not wood.unaccounted, f"pebbles failed to add up on {wood.unaccounted} turns")


def check_tips(seeds: range) -> None:
    true = mean(trial.gain for trial in balance.tip_trials(seeds, truth=True))
    claim(true.low > 0, f"the believer of a true tip gains {true} (n={true.count})")
    lies = list(balance.tip_trials(seeds, truth=False))
    false = mean(trial.gain for trial in lies)
    claim(false.high < 0, f"the believer of a false tip gains {false} (n={false.count})")
    rate, bribe = mean(t.rate_change / 10 for t in lies), mean(t.bribe_change for t in lies)
    claim(rate.high < 0, f"then the interest that it accepts changes by {rate:.1f} points a turn")
    claim(bribe.low > 0, f"and its price for a bribe by {bribe}")


def check_patrons(seeds: range) -> None:
    played = {name: results(patron, seeds) for name, patron in (PATRONS | EXPLOITS).items()}
    careful = played["careful schemer"]
    print(
        "\n| Patron | Final worth | Behind the careful schemer by | Convicted |\n|---|---|---|---|"
    )
    for name, stories in played.items():
        worth, convicted = mean(s.worth for s in stories), share(s.convicted for s in stories)
        print(f"| {name} | {worth} | {balance.lead(careful, stories)} | {convicted:.0%} |")
    print()
    over_idle = balance.lead(played["honest lender"], played["idle"])
    claim(over_idle.low > 0, f"the honest lender beats the idle Patron by {over_idle}")
    rivals = [name for name in played if name != "careful schemer"]
    close = [name for name in rivals if balance.lead(careful, played[name]).low <= 0]
    claim(not close, f"the careful schemer beats every other, except: {close}")
    caught = share(story.convicted for story in played["reckless schemer"])
    claim(caught.low > 0.8, f"the reckless schemer is convicted in {caught:.0%} of stories")
    cartels = share(story.cartel for story in played["idle"])
    claim(cartels.low >= 0.25, f"a cartel forms unprompted in {cartels:.0%} of stories")
    every = [story for stories in played.values() for story in stories]
    verdicts = Counter(verdict for story in every for verdict in story.verdicts)
    endings = Counter(story.ending for story in every)
    claim(verdicts.keys() == VERDICTS, f"verdicts: {dict(verdicts)}")
    claim(endings.keys() == wood_rules().story.endings.keys(), f"endings: {dict(endings)}")
    for kind in ("lend", "whisper", "short", "broker", "corner"):
        gain = balance.lead(careful, results(balance.without(kind), seeds))
        claim(gain.low > 0, f"{kind} is worth {gain} to the careful schemer")
    gain = balance.bribe_gain(seeds)
    claim(gain.low > 0, f"bribe is worth {gain} in a case that it could win (n={gain.count})")


def on_the_board(player: BoardPlayer, seed: int) -> Result:
    return Result.of(player.play(seed))


def check_board(seeds: range) -> None:
    without = results(PATRONS["careful schemer"], seeds)
    played = {name: each(partial(on_the_board, one), seeds) for name, one in BOARD_PLAYERS.items()}
    print("\n| The careful schemer | Final worth | Convicted |\n|---|---|---|")
    for name, stories in {"no board": without, **played}.items():
        worth, convicted = mean(s.worth for s in stories), share(s.convicted for s in stories)
        print(f"| {name} | {worth} | {convicted:.0%} |")
    print()
    curated = played.pop("curated context")
    gain = balance.lead(curated, without)
    claim(gain.low > 0, f"the board is worth {gain}")
    for name, stories in played.items():
        more = mean(a.convicted - b.convicted for a, b in zip(stories, curated, strict=True))
        claim(more.low > 0, f"{name}: convicted in {more:.0%} more of stories than on curated")


def main() -> None:
    args = parser_for(__doc__).parse_args()
    for check in (check_economy, check_tips, check_patrons, check_board):
        check(range(args.first, args.first + args.seeds))
    finish()


if __name__ == "__main__":
    main()
