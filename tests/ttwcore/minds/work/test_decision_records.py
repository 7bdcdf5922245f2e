"""The curator on documents that are laid out as real decision records are."""

import pytest

from ttwcore._ranking_encoder import RankingEncoder
from ttwcore.contracts.board_jobs import Candidate, UpstreamChoice
from ttwcore.documents import as_markdown, split
from ttwcore.mesh.board_jobs import work_kit
from ttwcore.minds.work.curation import rate, select
from ttwcore.minds.work.naming import Names

LEXICON = work_kit().lexicon
OPTIONS = ["Gas deck oven", "Electric rack ovens", "Do nothing"]
RECORD = """# Use an electric rack oven

## Context

Bread is late on most days, and the old gas deck oven is why. Bakers do nothing while it heats.
It has been so for years.

## Considered Options

1. Buy a deck oven that runs on gas
2. Lease two rack ovens, both electric
3. Do nothing

## Decision Outcome

Chosen option: option 2, because bread is early.

### Consequences

- The wiring must carry ninety amps.
- The gas deck oven is sold.

## Pros and Cons of the Options

### (1) Buy a deck oven that runs on gas

- Good, because the crust is dark.

### (2) Lease two rack ovens, both electric

- Bad, because the fans are loud.

### (3) Do nothing

- Good, because it is free.

## Notes

Option 1 needs a flue.
"""


@pytest.fixture(scope="module")
def encoder():
    return RankingEncoder()


def rated(text, chosen, options=OPTIONS, task="Plan the work.", encoder=None):
    rejected = tuple(Candidate(name=name) for name in options if name != chosen)
    decided = [UpstreamChoice(chosen=Candidate(name=chosen), rejected=rejected)] if chosen else []
    return rate(split(text, "notes"), task, decided, LEXICON, encoder)


def barred(*given, **more):
    return " ".join(one.passage.text for one in rated(*given, **more) if one.barred)


def test_an_option_is_known_by_other_words_and_by_its_number():
    dropped = barred(RECORD, "Electric rack ovens")
    assert all(words in dropped for words in ("crust is dark", "it is free", "needs a flue"))
    assert not any(words in dropped for words in ("Bread is late", "ninety amps", "sold", "fans"))


def test_the_documents_own_outcome_is_dropped_when_the_user_chose_otherwise():
    dropped = barred(RECORD, "Gas deck oven")
    assert all(words in dropped for words in ("bread is early", "ninety amps", "fans are loud"))
    assert not any(words in dropped for words in ("Bread is late", "crust is dark", "flue"))


@pytest.mark.parametrize(
    "decision", ["We will stop using Travis.", "We move away from Travis.", "To be decided."]
)
def test_an_option_that_a_decision_turns_down_is_not_its_outcome(decision):
    text = f"# CI\n## Context\nSlow.\n## Decision\n{decision}\n## Consequences\nKeys move."
    assert "Keys move" not in barred(text, "Jenkins", ["Jenkins", "Travis"])


def test_a_rejected_alternative_that_the_board_does_not_list_is_dropped_too():
    text = "# CI\n## Decision\nUse Jenkins.\n## Rejected alternatives\n### A cron job\nIt is crude."
    assert barred(text, "Jenkins", ["Jenkins", "Travis"]) == "It is crude."


def test_a_general_section_beside_the_options_is_not_taken_for_one():
    text = "# Hosting options\n## Heroku\nDear.\n## Netlify\nCheap.\n## Our team\nTwo people."
    assert barred(text, "Heroku", ["Heroku", "Netlify"]) == "Cheap."


@pytest.mark.parametrize(
    ("text", "named"),
    [
        ("At night the workers do nothing.", set()),
        ("Do nothing until the light is green.", set()),
        ("Do nothing: it costs the least.", {"Do nothing"}),
        ('We weighed "do nothing" too.', {"Do nothing"}),
        ("We keep our keys in Vault today.", {"HashiCorp Vault"}),
        ("The bank has a vault.", set()),
        ("We tried Harbor last year.", {"Harbor"}),
        ("The law offers a safe harbor.", set()),
    ],
)
def test_an_everyday_phrase_is_not_taken_for_an_option(encoder, text, named):
    options = [Candidate(name=name) for name in ("Do nothing", "HashiCorp Vault", "Harbor")]
    assert Names(options, f"{text} We like Harbor a lot.", LEXICON, encoder.knows)(text) == named


def test_a_list_and_its_lead_in_are_kept_together():
    steps = "To rotate the key, do this:\n\n- Stop the workers\n- Run the script"
    text = f"{steps}\n\n# Office\n\nThese are due on Fridays:\n\n- Ferns\n- Invoices"
    assert as_markdown(select(rated(text, None, task="Rotate the key."), 99)) == steps
    kept = select(rated(text, None, task="Send invoices."), 13)
    assert [one.text for one in kept] == ["These are due on Fridays:", "- Invoices"]


def test_the_encoder_finds_an_answer_in_other_words(encoder):
    answer = "If the server crashes, customers are locked out."
    text = f"# A\nThe logo is blue.\n# B\nInvoices go out monthly.\n# C\n{answer}"
    by = [rated(text, None, task="Prepare for outages.", encoder=one) for one in (None, encoder)]
    assert [select(ratings, 1)[0].text for ratings in by] == ["The logo is blue.", answer]
    assert "meaning" in by[1][2].reason


@pytest.mark.parametrize("text", ["", "---", "[](http://a.example)", "# Do nothing\n\nFree."])
@pytest.mark.parametrize("task", ["?", "Plan it."])
def test_the_encoder_copes_with_nothing_to_read(encoder, text, task):
    ratings = rated(text, "Gas deck oven", task=task, encoder=encoder)
    assert all(one.score >= 0 for one in ratings)


@pytest.mark.parametrize(
    ("text", "named"),
    [
        ("No flour may lie on the floor.", set()),
        ("No: the lease ends in May.", {"No"}),
        ("A loaf costs 3.90, and 39 are left.", set()),
        ("Python 3.9.2 lacks it.", {"3.9"}),
        ("Bake at 200 C, or at 180 \u00b0C with the fan.", set()),
        ("The driver is in C.", {"C"}),
    ],
)
def test_a_short_option_is_not_found_in_an_amount_or_an_everyday_word(text, named):
    options = [Candidate(name=name) for name in ("Yes", "No", "3.9", "C")]
    assert Names(options, text, LEXICON)(text) == named
