"""The short form of bench/balance.py."""

from ttwlab import balance, patrons
from ttwlab.board_players import BoardPlayer
from ttwlab.estimate import mean, share

SEEDS = range(1000, 1005)


def test_a_true_tip_pays_and_a_false_one_costs_the_believer_and_worsens_its_terms():
    lies = list(balance.tip_trials(range(40), truth=False))
    assert mean(trial.gain for trial in balance.tip_trials(range(40), truth=True)).low > 0
    assert mean(trial.gain for trial in lies).high < 0
    assert mean(trial.rate_change for trial in lies).high < 0


def test_care_beats_honesty_which_beats_idleness_and_recklessness_is_caught():
    played = {name: balance.results(patron, SEEDS) for name, patron in patrons.PATRONS.items()}
    assert balance.lead(played["careful schemer"], played["honest lender"]).low > 0
    assert balance.lead(played["honest lender"], played["idle"]).low > 0
    assert balance.lead(played["careful schemer"], played["reckless schemer"]).low > 0
    assert share(story.convicted for story in played["reckless schemer"]).value > 0.8
    assert share(story.cartel for story in played["idle"]).value >= 0.25


def test_no_exploit_beats_the_careful_schemer():
    careful = balance.results(patrons.careful, SEEDS[:2])
    for name, exploit in patrons.EXPLOITS.items():
        assert balance.lead(careful, balance.results(exploit, SEEDS[:2])).value > 0, name


def test_the_board_pays_and_pulling_the_full_research_gets_a_schemer_convicted():
    seeds = range(1000, 1010)
    curated = [balance.Result.of(BoardPlayer().play(seed)) for seed in seeds]
    pulling = [balance.Result.of(BoardPlayer(pulls=True).play(seed)) for seed in seeds[:3]]
    assert balance.lead(curated, balance.results(patrons.careful, seeds)).value > 0
    assert share(s.convicted for s in pulling).value > share(s.convicted for s in curated).value
