import pytest
from huggingface_hub import hf_hub_download
from tokenizers import Tokenizer

from ttwcore.contracts.chat import Profile
from ttwcore.engines import mind
from ttwlab import patrons
from ttwlab.story import QuickStory, by_instinct

# The chat template's markers, and the system text that it adds when there is none.
TEMPLATE_TOKENS = 40


def helped(view):
    """Plays at random while it is rich, and mends its ways in time to last 1,000 turns."""
    safe = view.patron.worth > 600 and view.patron.heat < 8
    return patrons.at_random(view) if safe else patrons.fair_loans(view)


@pytest.mark.model
def test_prompts_stay_under_a_thousand_tokens_and_with_the_state_stay_flat_over_a_thousand_turns():
    tokenizer = Tokenizer.from_file(
        hf_hub_download("HuggingFaceTB/SmolLM2-135M-Instruct", "tokenizer.json")
    )
    story, prompts, states = QuickStory.begin(3, turns=1000), [], []
    while not story.state.finished:
        views = story.open_turn(helped)
        asked = (mind.market_prompt().question(view, Profile()) for view in views.values())
        longest = max(("".join(m.content for m in q.messages) for q in asked), key=len, default="")
        prompts.append(len(tokenizer.encode(longest).ids) + TEMPLATE_TOKENS)
        states.append(len(story.state.serialised))
        story.close_turn({name: by_instinct(view) for name, view in views.items()})
    assert len(prompts) == 1000 and max(prompts) < 1000
    assert sum(prompts[-200:]) < 1.1 * sum(prompts[100:300])
    assert max(states[500:]) < 1.1 * max(states[:500])
    assert len(list(story.told("market"))[-2].facts["trades"]) > 2
