"""Each agenda changes what its creature may do, leaves clues, and comes out at the ending."""

import pytest

from testbed.wood import HONEY_FALLS, Wood, answers
from ttwcore.contracts.base import BadInput, Refusal
from ttwcore.contracts.intrigue import Guess
from ttwcore.run.inputs import NoteGuess
from ttwcore.scenarios import wood_rules
from ttwcore.wood._intrigue import agendas
from ttwcore.wood.court import heat
from ttwlab.board_players import BoardPlayer
from ttwlab.story import Story

AGENDAS = list(wood_rules().intrigue.agendas)


def run_errand(wood, name="fenn"):
    views = wood.open_turn()
    wood.close(views, **{name: {"errand": answers(views[name], "errand")[0]}})


def guess(wood, creature, agenda):
    wood.submit(NoteGuess(guess=Guess(creature=creature, agenda=agenda)))


def test_the_seed_deals_each_creature_another_of_at_least_eight_agendas():
    deals = [Story.begin(seed).state.snapshot.wood.secrets.plots for seed in range(20)]
    dealt = [tuple(plot.agenda for plot in plots.values()) for plots in deals]
    assert all(len(set(one)) == 5 for one in dealt) and len(set(dealt)) == 20
    assert {key for one in dealt for key in one} == set(AGENDAS) and len(AGENDAS) >= 8


@pytest.mark.parametrize("agenda", AGENDAS)
def test_an_agendas_errand_leaves_a_clue_to_it(agenda):
    wood = Wood.scheming(fenn=agenda)
    run_errand(wood)
    (clue,) = wood.dossier("fenn").clues
    assert (clue.agenda, wood.dossier("fenn").suspicions) == (agenda, {agenda: 1})
    assert "{" not in clue.text and wood.dossier("fenn").agenda is None


def test_an_innocent_leaves_clues_too():
    wood = Wood.scheming(intrigue={"errands": {"own_chance": 0, "other_chance": 100}})
    for _ in range(3):
        run_errand(wood)
    assert wood.dossier("fenn").suspicions.keys() - {"hoarder"}


def test_an_informants_visits_become_a_letter_and_no_bribe_silences_it():
    wood = Wood.scheming(fenn="informant")
    wood.move("bribe", target="fenn", amount=40)
    wood.turn(fenn={"bribe": "accept"})
    heat.record(wood.table(), "short", 20, witness="fenn")
    run_errand(wood)
    wood.until(5)
    wood.table().patron.heat = 70
    wood.turn()
    assert wood.last("letter")["heat"] == 13
    wood.turn(fenn={"heron": "testify"})
    assert wood.view().investigation.statements["fenn"] == "testify"


def test_a_runner_that_has_packed_can_flee_with_a_loan():
    wood = Wood.scheming(fenn="runner")
    wood.move("lend", target="fenn", amount=200, interest=10, term=8)
    wood.turn(fenn={"loan": "accept", "errand": "pack", "approach": "partner:patron"})
    wood.answer(wood.view().approaches[0].id, "accept")
    assert "flee" not in answers(wood.turn(fenn={"errand": "pack"})["fenn"], "errand")
    wood.turn(fenn={"errand": "flee"})
    view = wood.view()
    assert not wood.last("partnership_settled")["honest"]
    assert view.patron.worth == 90 and view.creatures["fenn"].exiled_until
    assert wood.dossier("fenn").agenda == "runner"


def test_one_who_is_secretly_broke_defaults_with_a_full_purse():
    wood = Wood.scheming(fenn="broke", intrigue={"errands": {"broke_fails": 100}})
    wood.move("lend", target="fenn", amount=100, interest=5, term=2)
    wood.turn(fenn={"loan": "accept"})
    wood.until(3)
    assert wood.last("default")["amount"] == 80 < wood.view().creatures["fenn"].pebbles


def test_a_copycat_bets_as_the_patron_does_and_its_win_brings_heat():
    wood = Wood.scheming(HONEY_FALLS, fenn="copycat", intrigue={"stakes": {"omens": {}}})
    run_errand(wood)
    wood.move("short", good="honey", qty=5)
    wood.turn(fenn={"stake": "lot"})
    wood.turn()
    assert wood.last("bet_settled")["gain"] > 0
    assert "a copied bet" in [event.cause for event in wood.told("heat")]


def test_one_who_wants_to_be_the_patrons_partner_cannot_cheat_or_testify():
    wood = Wood.scheming(fenn="partner")
    wood.answer(wood.knock("fenn", "partner").id, "accept")
    wood.until(4)
    heat.record(wood.table(), "short", 70, witness="fenn")
    assert answers(wood.turn()["fenn"], "takings") == ("share",)
    assert "testify" not in answers(wood.turn()["fenn"], "heron")


def test_an_ally_can_sell_what_it_has_learned():
    wood = Wood.scheming(pip="swindler")
    wood.move("broker", targets=["pip", "fenn"])
    wood.turn(pip={"pact": "accept"}, fenn={"pact": "accept"})
    offer = wood.knock("fenn", "expose")
    assert wood.dossier("pip").agenda is None
    wood.answer(offer.id, "accept")
    assert wood.dossier("pip").agenda == "swindler" and wood.sentiment("pip", "fenn") < 0


def test_working_hexes_gives_an_agenda_away(monkeypatch):
    by_hex, count = [], agendas.count_hex

    def counting(table, unit):
        known = len(table.events)
        count(table, unit)
        by_hex.append(len(table.events) - known)

    monkeypatch.setattr(agendas, "count_hex", counting)
    BoardPlayer().play(1)
    assert by_hex[:3] == [0, 0, 1]


def test_the_ending_reveals_every_agenda_and_only_then_scores_the_guesses():
    wood, silent = (Wood.scheming(turns=6, fenn="guardian", pip="broke") for _ in range(2))
    guess(wood, "fenn", "guardian")
    guess(wood, "pip", "runner")
    guess(wood, "oona", "runner")
    guess(wood, "oona", None)
    for one in (wood, silent):
        one.table().pay("commons", "bramble", 400)
        for _ in range(5):
            run_errand(one, "bramble")
    assert wood.view().score == silent.view().score and wood.view().agendas == {}
    wood.turn()
    silent.turn()
    told = wood.view().agendas
    assert [told[name].points for name in ("fenn", "pip", "oona")] == [60, -30, 0]
    assert wood.view().score.total == silent.view().score.total + 30
    assert [name for name, one in told.items() if one.achieved] == ["bramble"]
    assert told["bramble"].missed == ("It left 5 clues to this.",)
    assert wood.view().ending.story[-1] == "You knew 1 of 5 agendas, and 1 of them came off."
    with pytest.raises(Refusal, match="the guesses are scored"):
        guess(wood, "pip", "broke")


def test_a_guess_names_what_is_wrong_with_it():
    with pytest.raises(BadInput, match="agenda: 'pirate' is unknown; use one of informant"):
        guess(Wood.scheming(), "pip", "Pirate")
    with pytest.raises(BadInput, match="creature: 'wolf' is unknown"):
        guess(Wood.scheming(), "wolf", "broke")
    with pytest.raises(Refusal, match="have no agendas"):
        guess(Wood.calm(), "pip", "broke")
