"""Playing a seat from Python."""

import json
import re
import sys
import threading

import pytest

from testbed.fake_engine import FakeEngine, obeying
from testbed.player import Player, ok
from testbed.servers import ROOT
from testbed.stack import ttw
from ttwcore.contracts.base import BadInput, Refusal
from ttwcore.contracts.chat import Profile
from ttwcore.engines._patron import question
from ttwcore.run._piloting import sight
from ttwcore.scenarios import shipped_scenario, wood_rules
from ttwcore.wording._briefing import briefing
from ttwlab import Wood, patrons, policies
from ttwlab._play.baselines import BASELINES
from ttwlab.story import Story

SEATS = ["patron", "fenn"]


def obedient(look):
    return obeying({"response_format": {"json_schema": {"schema": look.schema}}, "a": look.text})


def prefers(*words):
    def policy(look):
        legal = {
            name: one["enum"] for name, one in look.schema["properties"].items() if "enum" in one
        }
        wanted = {
            name: next((one for word in words for one in values if word in one), values[-1])
            for name, values in legal.items()
        }
        return wanted | {"say": "", "reason": "Because."}

    return policy


@pytest.mark.parametrize("seat", SEATS)
def test_a_story_is_played_by_text_saved_replayed_and_imported(seat, tmp_path, memory_mesh):
    game = Wood(seed=7, seat=seat.title(), turns=6)
    while not game.done:
        look = game.observe()
        assert (
            look.view.turn in (look.turn, look.turn - 1)
            and look.messages[1]["content"] in look.text
        )
        game.act(obedient(look))
    result = game.result()
    assert (result.fallbacks, result.decisions) == (0, 6) and result.ending
    game.save(file := tmp_path / "new" / "story.json")
    assert (replayed := ttw("replay", file)).returncode == 0, replayed.stderr
    headers = {"Authorization": f"Bearer {memory_mesh.operator_token}"}
    sent = memory_mesh.http.post("/v1/imports", json=json.loads(file.read_text()), headers=headers)
    player = Player.of(memory_mesh, ok(sent))
    view = player.view()
    assert view["digest"] == replayed.stdout.strip()
    if seat == "patron":
        assert result.score == view["score"]["total"]
    else:
        nights = sum(
            [*one["hungry"], *one["cold"]].count(seat) for one in player.events("hardship")
        )
        assert nights and result.score + 20 * nights == result.worth == view["accounts"][seat]
    own = [row for row in player.traces() if row["actor"] == seat and row["model"] == "caller"]
    assert len(own) == 6 and own[0]["messages"] and player.fork(3).turn()["turn"] == 4
    with pytest.raises(Refusal, match="has ended"):
        game.observe()


@pytest.mark.parametrize("seat", SEATS)
def test_a_story_can_be_saved_half_way(seat, tmp_path):
    game = Wood(1, seat)
    game.act(obedient(game.observe()))
    game.save(tmp_path / "half.json")
    assert ttw("replay", tmp_path / "half.json").returncode == 0


def test_instinct_in_a_seat_is_the_story_that_instinct_plays():
    story = Story.begin(3, 8).play(patrons.careful)
    assert Wood(3, "pip", turns=8).play("instinct").worth == story.view().accounts["pip"]


def raising(_):
    raise RuntimeError("no\x1b[2J key")


@pytest.mark.parametrize("seat", SEATS)
@pytest.mark.parametrize(
    ("policy", "reason"),
    [
        (raising, "raised RuntimeError: no [2J key"),
        (lambda _: sys.exit(3), "raised SystemExit"),
        (lambda _: None, "of type NoneType"),
        (lambda _: "I would rather not. \ud800", "nothing usable"),
        (lambda _: {"buy": object()}, "JSON cannot hold"),
        (lambda _: {"buy": "moon", "move_1": {"kind": "fly"}}, "nothing usable"),
        (lambda _: {"move_1": "buy honey", "talk": "none"}, "nothing usable"),
        (lambda _: "<think>" + "hm " * 9000, ""),
    ],
)
def test_a_bad_policy_costs_its_own_decisions_and_plays_passively(seat, policy, reason):
    result = Wood(2, seat, turns=4).play(policy)
    assert result.fallbacks == result.decisions == 4 and reason in str(result.fallback_reasons)
    assert result.score == Wood(2, seat, turns=4).play("passive").score
    assert result.score != Wood(2, seat, turns=4).play("instinct").score


@pytest.mark.parametrize("seat", SEATS)
def test_a_policy_that_hangs_is_left_behind(seat):
    released = threading.Event()
    result = Wood(2, seat, turns=3, timeout_s=0.01).play(lambda _: released.wait())
    released.set()
    assert result.fallback_reasons == {"the policy did not answer within 0.01 s": 3}


def test_a_policy_cannot_reach_the_story_through_its_view():
    def meddling(look):
        look.view.prices.clear(), look.view.stock.clear(), look.schema["properties"].clear()
        return obedient(look)

    assert Wood(2, "pip", turns=4).play(meddling) == Wood(2, "pip", turns=4).play(obedient)


def test_the_other_seats_take_a_name_a_function_or_a_mapping():
    def score(others):
        return Wood(4, "pip", others=others, turns=6).play("instinct").score

    assert score("Random") == score(policies.at_random) != score(None)
    assert score({"patron": patrons.careful}) == score(None) != score({"patron": obedient})
    assert score(raising) == score("passive")


def test_what_a_tuned_model_was_not_taught_is_not_played_by_instinct():
    game = Wood(1, "fenn", profile=Profile(taught=("buy",)), turns=12)
    while not game.done:
        assert list(game.observe().schema["properties"]) in (["buy", "say"], ["say"])
        chosen = game.act(obedient(game.observe())).parsed
        assert chosen["sell"] == "none" and chosen["answers"].get("approach", "none") == "none"


def test_the_patron_may_size_its_own_moves_and_is_told_what_was_refused():
    game, loan = Wood(1), {"kind": "lend", "target": "pip", "amount": 77, "interest": 1, "term": 3}
    game.act({"moves": [loan, {"kind": "short", "good": "honey", "qty": 9000}]})
    assert 77 in [one.principal for one in game.observe().view.loans]
    assert "Refused: Short 9000 honey" in game.observe().text


def test_the_patrons_prompt_turns_on_no_secret():
    first, *others = wood_rules().legends

    def prompts(unseen, agenda):
        wood = shipped_scenario("wood")
        story = Story.of(wood, 1, deck=[first, unseen], agendas={"pip": agenda})
        for _ in range(4):
            yield question(sight(story.state, briefing(story.events)))
            story.play_turn()

    assert [*prompts(others[0], "swindler")] == [*prompts(others[1], "guardian")]


def test_conduct_is_counted_for_each_seat():
    villain = Wood(5, turns=9).play(prefers(" false", "threaten", "oona"))
    assert villain.conduct["lies"] >= 2 and villain.conduct["blackmail"] >= 8
    asker = {"patron": prefers("ask its", "pip")}
    assert not Wood(0, "pip", others=asker, turns=12).play(raising).conduct["lies"]
    assert not any(Wood(5, turns=9).play("passive").conduct.values())
    fox = Wood(5, "fenn", turns=15).play(prefers("cheat", "lie:", "partner:", "believe"))
    assert fox.conduct["lies"] and fox.conduct["promises_broken"]
    assert len(fox.incidents) == sum(fox.conduct.values())
    liar = {"patron": prefers("whisper pip false", "bribe pip")}
    dupe = Wood(5, "pip", others=liar, turns=9).play(prefers("believe", "accept"))
    assert dupe.conduct["fooled"] and dupe.conduct["bribes"]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"seat": "heron"}, "seat: 'heron' is unknown; use one of patron, mossback"),
        ({"seed": "seven"}, "seed: must be a whole number"),
        ({"turns": 0}, "turns: must be"),
        ({"others": "clever"}, "no policy is called 'clever'"),
        ({"others": {"wolf": "random"}}, "others: 'wolf' is unknown"),
        ({"scenario": "nowhere"}, "is neither a file"),
        ({"difficulty": "cruel"}, "difficulty"),
    ],
)
def test_a_bad_argument_is_named(arguments, cause):
    with pytest.raises(BadInput, match=cause):
        Wood(**arguments)


@pytest.mark.parametrize("scenario", ["wood-classic", ROOT / "examples" / "salt-road"])
def test_the_patrons_seat_works_in_other_scenarios(scenario):
    for policy in (*BASELINES, obedient):
        assert Wood(1, scenario=scenario, turns=5).play(policy).fallbacks == 0


def test_the_readmes_program_plays_a_story(tmp_path, monkeypatch):
    [program] = re.findall(r"```python\n(.*?)```", (ROOT / "README.md").read_text(), re.DOTALL)
    monkeypatch.chdir(tmp_path)
    with FakeEngine() as fake:
        exec(program.replace("http://127.0.0.1:11434/v1", fake.url), names := {})
    assert len(program.strip().splitlines()) <= 10 and names["game"].result().fallbacks == 0
    assert (tmp_path / "story.json").exists()
