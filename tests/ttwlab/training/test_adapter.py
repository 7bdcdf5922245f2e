import pytest
from jinja2 import Template

from ttwcli.stack.weights import adapter_folder
from ttwcore.contracts.base import BadInput
from ttwcore.contracts.names import CREATURES
from ttwcore.engines import mind
from ttwcore.engines.council import load_council
from ttwcore.minds import _brief
from ttwcore.minds.prompt import MarketPrompt
from ttwcore.shipped import data_text
from ttwlab.training import adapter, examples
from ttwlab.training.recipe import SHIPPED_RECIPES


@pytest.fixture
def shipped():
    return adapter_folder("ttw-trader-135m")


@pytest.mark.parametrize("word", ["needs", "falling", " back", "distrusts"])
def test_the_check_fails_when_the_format_moves_on(shipped, monkeypatch, word):
    source = data_text("prompts", "market_terse.j2")
    moved = source.replace(f'"{word}"', '"other"')
    prompt = mind.market_prompt()
    terse: Template = prompt.terse.environment.from_string(moved)
    monkeypatch.setattr(
        examples, "market_prompt", lambda: MarketPrompt("", prompt.situation, terse)
    )
    with pytest.raises(BadInput, match="learned another prompt format"):
        adapter.check_format(shipped)


@pytest.mark.parametrize("name", SHIPPED_RECIPES)
def test_each_adapter_is_small_in_todays_format_and_made_by_its_recipe(name):
    folder = adapter_folder(name)
    assert (folder / "adapter_model.safetensors").stat().st_size < 20_000_000
    assert (folder / adapter.SAMPLES).stat().st_size
    adapter.check_format(folder)
    record = adapter.TrainingRecord.model_validate_json((folder / adapter.RECORD).read_bytes())
    assert record.recipe == SHIPPED_RECIPES[name]


def test_the_check_fails_when_the_brief_format_moves_on(monkeypatch):
    monkeypatch.setattr(_brief, "POOR", 10)
    with pytest.raises(BadInput, match="learned another prompt format"):
        adapter.check_format(adapter_folder("ttw-sage-135m"))


def test_every_creature_sits_on_a_mind_that_was_tuned_for_it():
    council = load_council("local")
    engines = {name: council.engine(council.seat(name)) for name in CREATURES}
    assert len({engine.local.repo for engine in engines.values()}) == 2
    for name, engine in engines.items():
        recipe = SHIPPED_RECIPES[engine.local.adapter]
        assert name in recipe.creatures and recipe.base == engine.local.repo
        assert engine.quirks.prompt == "brief" and council.talks_for(name) == council.seat(name)
    assert council.engine(council.default_engine).quirks.prompt == "full"


def test_a_council_that_says_tuned_seats_whichever_kind_its_folder_holds(tmp_path):
    for name, prompt in (("ttw-trader-135m", "terse"), ("ttw-sage-135m", "brief")):
        local = f"{{repo: a/b, adapter: {name}}}"
        (file := tmp_path / "council.yaml").write_text(
            f"engines: {{one: {{model: m, profile: tuned, local: {local}}}}}"
        )
        assert load_council(str(file)).engine("one").quirks.prompt == prompt
