import pytest
from hypothesis import given
from hypothesis import strategies as st

from bench.curator import cases, curator, plain_bm25, score
from ttwcore.contracts.board_jobs import Candidate, UpstreamChoice
from ttwcore.contracts.chat import Completion, Profile
from ttwcore.documents import as_markdown, split, tokens
from ttwcore.mesh.board_jobs import work_kit
from ttwcore.minds.work._curating.outline import lead_ins
from ttwcore.minds.work.calls import Calls
from ttwcore.minds.work.curation import rate, select
from ttwcore.minds.work.curator import second_opinion
from ttwcore.minds.work.naming import Names

LEXICON = work_kit().lexicon
NAMES = ["Vue", "Go", "Solid", "React", "React Native", "C", "C++", "Java", "Apache Kafka"]
REACT = UpstreamChoice(chosen=Candidate(name="React"), rejected=(Candidate(name="Vue"),))


@pytest.mark.parametrize(
    ("text", "named"),
    [
        ("Vue.js, VueJS and vue-router", {"Vue"}),
        ("The revue was good.", set()),
        ("Go through the list, then go home.", set()),
        ("Go compiles quickly.", {"Go"}),
        ("We wrote it in golang.", {"Go"}),
        ("Solid test coverage is a solid start.", set()),
        ("Solid uses signals.", {"Solid"}),
        ("Follow the SOLID principles.", set()),
        ("Users react badly.", set()),
        ("React Native has a bridge.", {"React Native"}),
        ("We prefer C++ to JavaScript.", {"C++"}),
        ("Kafka's log", {"Apache Kafka"}),
    ],
)
def test_an_option_is_found_by_any_name_and_not_as_an_everyday_word(text, named):
    assert Names([Candidate(name=name) for name in NAMES], text, LEXICON)(text) == named


def curated(text, task="Design state.", source="notes", budget=1000):
    return as_markdown(select(rate(split(text, source), task, [REACT], LEXICON), budget))


@pytest.mark.parametrize(
    "text",
    [
        "## Vue\n\n### State\n\nPinia holds state.",
        "Vue is small.\n\nIt keeps state in Pinia.",
        "Vue offers:\n\n- Pinia, for state",
        "**Vue**\n\nPinia holds state.",
        "Vue keeps state so:\n\n```js\nPinia.state()\n```",
        "| Name | State |\n|---|---|\n| React | hooks |\n| Vue | Pinia |",
        "React has hooks for state.\nVue has Pinia for state.",
        "# React or Vue\n\nVue has Pinia for state.",
    ],
)
def test_a_passage_about_only_a_rejected_option_is_dropped(text):
    assert "Pinia" not in curated(text)


def test_a_file_named_for_a_rejected_option_is_about_it():
    assert curated("Pinia holds state.", source="notes-vue-md") == ""


@pytest.mark.parametrize(
    "text", ["React keeps state by hand, unlike Vue.", "## React\n\nUnlike Vue, it needs a store."]
)
def test_a_comparison_with_the_chosen_option_gets_through(text):
    assert "Vue" in curated(text)


def test_a_kept_row_brings_its_table_head():
    table = "| Name | Size |\n|---|---|\n| React | 45 kB |"
    assert curated(f"{table}\n| Vue | 30 kB |") == table


async def test_the_model_can_lift_a_passage_but_never_a_rejected_one():
    async def yes(_):
        return Completion(text='{"needed": true}')

    text = "State is shared.\n\n# Garden\n\nFerns grow.\n\n# Vue\n\nPinia holds state."
    ratings = rate(split(text, "notes"), "Design state.", [REACT], LEXICON)
    calls = Calls("curator", "curator", 0, "fake", "fake", Profile(), yes)
    await second_opinion(ratings, "Design state.", calls, work_kit().prompts)
    assert [one.text for one in select(ratings, 99)] == ["State is shared.", "Ferns grow."]
    assert "Pinia" not in str(calls.traces)


PIECES = [
    "React ",
    "Vue ",
    "state ",
    "\n",
    "\n\n",
    "# ",
    "- ",
    "```",
    "|",
    "---",
    "é",
    "word. " * 99,
]


@given(st.lists(st.sampled_from(PIECES), max_size=40).map("".join), st.integers(50, 400))
def test_the_curator_only_selects_and_keeps_to_its_budget(text, budget):
    passages = split(text, "notes")
    kept = select(rate(passages, "Design state.", [REACT], LEXICON), budget)
    assert all(one.text in text for one in kept)
    assert kept == [one for one in passages if one in kept]
    leads = {passages[place].id for place in lead_ins(passages).values()}
    rest = [one for one in kept if one.id not in leads]
    assert len(rest) <= 1 or sum(tokens(one.text) for one in kept) <= budget


async def test_the_curator_meets_its_targets_on_the_tuning_cases():
    some = list(cases("tuning"))
    ours, plain = await score(curator(), some), await score(plain_bm25, some)
    assert ours["recall"] >= 0.95 and ours["recall"] > plain["recall"]
    assert ours["rejected only"] <= 0.02 < plain["rejected only"]
    assert ours["tokens"] <= 0.45
