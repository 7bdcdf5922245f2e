import codecs

import pytest

from testbed.scenarios import OF_THE_WOOD, SALT_ROAD, creature, harbour
from ttwcore.contracts.base import BadInput
from ttwcore.run.header import Header
from ttwcore.scenarios import (
    CLASSIC,
    load_scenario,
    load_setup,
    scenario_from,
    scenario_of,
    shipped_scenario,
    wood_rules,
)
from ttwcore.shipped import data_text
from ttwcore.wood.rules import Rules

STARTER = data_text("starter_scenario.yaml")
GLUT = harbour()["legends"]["glut"]


def written(tmp_path, text):
    (file := tmp_path / "mine.yaml").write_text(text, encoding="utf-8")
    return file


def test_goods_creatures_and_legends_replace_the_bases_and_the_rest_merges():
    rules = scenario_from(harbour(heron={"opens_at": 55}, story={"score": {"objective": 7}})).rules
    assert [*rules.creatures] == ["gull", "clinker", "weevil", "selkie"] == [*rules.voices]
    assert "honey" not in rules.goods and "amber_rush" not in rules.legends
    assert rules.heron == wood_rules().heron.model_copy(update={"opens_at": 55})
    assert (rules.story.score.objective, rules.story.score.conviction) == (7, 150)


def test_nothing_that_is_inherited_names_what_is_gone():
    scenario = scenario_from(harbour())
    assert not OF_THE_WOOD.search("\n".join(scenario.texts.values()))
    assert "Shortages begin with coal" in scenario.content.papers["winters.md"]
    assert [*scenario.board(1).units] == [*scenario.rules.creatures]


def test_a_new_cast_inherits_the_legends_under_its_own_names():
    cast = {"ada": creature("honey"), "bo": creature("firewood"), "pip": creature("acorns")}
    rules = scenario_from({"extends": "wood", "creatures": cast}).rules
    assert rules.legends["run_on_the_hoard"].title == "The Run on Ada's Hoard"
    assert rules.voices["pip"] == wood_rules().voices["pip"]
    assert rules.voices["bo"]["loan_accept"] == ("I will take the loan.",)


def test_the_bases_legends_about_goods_that_are_gone_are_left_out():
    goods = {key: one.model_dump() for key, one in wood_rules().goods.items() if key != "honey"}
    cast = {name: creature(good) for name, good in zip(("a", "b", "c"), goods, strict=False)}
    rules = scenario_from({"extends": "wood", "goods": goods, "creatures": cast}).rules
    assert {legend.good for legend in rules.legends.values()} == goods.keys()


def test_a_file_and_its_json_and_a_renamed_copy_have_one_hash(tmp_path):
    hashes = {load_scenario(written(tmp_path, STARTER)).hash, scenario_from(harbour(name="x")).hash}
    assert len(hashes) == 1 and scenario_from(harbour(legend_every=4)).hash not in hashes


@pytest.mark.parametrize(
    "saved",
    [
        codecs.BOM_UTF8 + STARTER.replace("\n", "\r\n").encode(),
        STARTER.replace("\n", "\n\n").encode("utf-16"),
        STARTER.replace("goods:", "Goods:")
        .replace("  gull:", "  Gull:")
        .replace("makes: coal", "Makes: Coal")
        .replace("extends: wood", "extends: Wood")
        .replace("food: true", "food: yes")
        .encode(),
        (STARTER + "  selkie:\nheron:\n  # opens_at: 60\nlend:\n  limit:\n").encode(),
    ],
)
def test_a_file_reads_the_same_however_it_was_saved(tmp_path, saved):
    (file := tmp_path / "scenario.yaml").write_bytes(saved)
    assert load_scenario(file).hash == load_scenario(tmp_path).hash == scenario_from(harbour()).hash


@pytest.mark.parametrize(
    ("right", "wrong", "cause"),
    [
        ("makes: coal", "makes: cole", "creatures.clinker.makes: 'cole' is not a good; use one of"),
        ("good: kelp, move: 48", "good: kale, move: 48", "legends.tonic.good: 'kale' is not"),
        ("price: 16", "price: cheap", "goods.coal.price: input should be a valid integer"),
        ("price: 16", "price: 0", "greater than or equal to 1"),
        ("forgives_every: 5", "forgives_every: 0", "forgives_every: input should be greater"),
        ("harvest: 6", "harvets: 6", "harvets: is not a known field"),
        ("trust: 30", "trust: 300", "traits.trust: input should be less than or equal to 100"),
        ("move: -36", "move: -100", "legends.glut.move: "),
        ("extends: wood", "extends: ../secrets.yaml", "extends: '../secrets.yaml' does not ship"),
        ("name: harbour", "name: The Harbour", "name: 'The Harbour' cannot be a name"),
        ("  selkie:", "  patron:", "creatures.patron: is a name that the game keeps"),
        ("  selkie:", "  kelp:", "creatures.kelp: is also the name of a good"),
        ("  selkie:", "  Sea Lion:", "as in old-tom"),
        ("  selkie:", "  clinker:", "duplicate key"),
        ("come up full.}", "come up, and full.}", "put quotes around text that has a comma"),
        ("The Silver Tide,", "Silver, Cold,", 'the comma after "Silver" ended the value'),
        ("rot: 0, food: false", "rot: 0, food: false, price:9", "a space after each colon"),
        ("    gossip:", "    gosip:", "voices.gull.gosip: is not a situation"),
        ("I saw that {good}", "I saw {good.__class__}", "{good.__class__} cannot be filled in"),
        ("    harvest: 6", "\tharvest: 6", "indent with spaces"),
    ],
)
def test_a_mistake_names_its_file_line_and_cause(tmp_path, right, wrong, cause):
    file = written(tmp_path, STARTER.replace(right, wrong))
    line = STARTER[: STARTER.index(right)].count("\n") + 1
    with pytest.raises(BadInput) as refused:
        load_scenario(file)
    faults = str(refused.value).splitlines()
    assert any(one.startswith(f"{file}:{line}: ") and cause in one for one in faults), faults


@pytest.mark.parametrize(
    ("sections", "cause"),
    [
        ({"creatures": {n: creature("coal") for n in "ab"}}, "creatures: .* at least 3"),
        ({"creatures": {n: creature("coal") for n in "abcdefg"}}, "creatures: .* at most 6"),
        ({"creatures": ["gull"]}, "creatures: should be a mapping"),
        ({"creatures": None, "voices": None}, "goods: wood's creatures do not fit these goods"),
        ({"legends": None}, "goods: wood's legends do not fit these goods"),
        ({"legends": {f"l{n}": GLUT for n in range(101)}}, "legends: .* at most 100"),
        ({"voices": {"pip": {"idle": "Hello."}}}, "voices.pip: is not a creature"),
        ({"start": {"debt": [9, 1]}}, "start.debt: runs from 9 down to 1"),
        ({"short": {"leverage": {"9": 90}}}, "short.leverage: start with 1: 0"),
        ({"story": {"endings": {"happy": {"title": "a", "text": "b"}}}}, "happy: is never reached"),
        ({"board": "../../etc"}, "board: '../../etc' does not ship"),
        ({"papers": {f"{n}.md": "x" * 99_000 for n in range(6)}}, "the limit is 500,000"),
        ({"extends": None}, "start: is missing; add it, or begin the file with `extends: wood`"),
        ({"heron": {"opens_at 60": None}}, "heron.opens_at 60: is not a known field"),
        ({"voices": {"gull": {"idle": "Well", "well": None}}}, "voices.gull.well: "),
        ({"goods": {"coal": {"price": 9}}}, "rot: is missing.*your `goods` replace all of wood's"),
        ({"name": "workshop"}, "name: is the name of a board"),
    ],
)
def test_a_scenario_that_cannot_be_played_is_refused_with_its_cause(sections, cause):
    with pytest.raises(BadInput, match=rf"^scenario.*{cause}"):
        scenario_from(harbour(**sections))


def test_a_fault_in_a_scenarios_own_board_names_its_line(tmp_path):
    text = SALT_ROAD.read_text()
    line = text[: text.index("sources: [tolls.md]")].count("\n") + 1
    with pytest.raises(BadInput, match=rf"mine.yaml:{line}: board.nodes.0..sources.*`papers`"):
        load_scenario(written(tmp_path, text.replace("[tolls.md]", "[toll.md]")))


def test_a_run_that_stored_no_scenario_is_read_as_wood_classic():
    header = Header(format=1, scenario="wood", seed=1, turns=30)
    assert scenario_of(header) is shipped_scenario(CLASSIC)


def test_a_run_finds_its_scenario_among_its_texts_and_only_an_unchanged_one():
    scenario = scenario_from(harbour())
    header = Header(scenario="harbour", scenario_hash=scenario.hash, seed=1, turns=30)
    assert load_setup(header, scenario.texts).terms.rules.goods == scenario.rules.goods
    with pytest.raises(BadInput, match="'harbour' is not among them"):
        load_setup(header)
    with pytest.raises(BadInput, match="does not match its hash"):
        load_setup(header, {scenario.hash: scenario.text.replace("16", "17")})


def test_the_rules_can_be_dumped_edited_and_read_back():
    edited = Rules.model_validate(wood_rules().model_dump() | {"legend_every": 4})
    assert edited == wood_rules().model_copy(update={"legend_every": 4})


def test_an_inherited_ending_does_not_count_convictions_that_the_scenario_has_changed():
    endings = scenario_from(harbour(heron={"convictions": 1})).rules.story.endings
    assert endings["banished"].text.startswith("At the last conviction")
