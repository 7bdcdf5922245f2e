import pytest
from jinja2 import Template

from ttwcli.stack.weights import adapter_folder
from ttwcore.contracts.base import BadInput
from ttwcore.engines import mind
from ttwcore.engines.council import load_council
from ttwcore.minds.prompt import MarketPrompt
from ttwcore.shipped import data_text
from ttwlab.training import adapter, examples


@pytest.fixture
def shipped():
    return adapter_folder("ttw-trader-135m")


def test_the_shipped_adapter_learned_the_format_that_this_release_sends(shipped):
    assert (shipped / adapter.SAMPLES).stat().st_size
    adapter.check_format(shipped)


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


def test_the_adapter_is_small_and_trades_in_a_mixed_council(shipped):
    assert (shipped / "adapter_model.safetensors").stat().st_size < 5_000_000
    council = load_council("local")
    models = {council.engine(council.seat(name)).model for name in council.cast}
    assert models == {"ttw-trader-135m", "smollm2-360m"}
    for other in (council.default_engine, council.narrator_engine, council.curator_engine):
        assert council.engine(other).quirks.prompt == "full"
