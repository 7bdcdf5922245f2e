import re

import pytest

from ttwcore.contracts.base import BadInput
from ttwcore.contracts.board_file import BoardFile
from ttwcore.engines.council import load_council
from ttwcore.scenarios import load_scenario
from ttwcore.yamlfile import Document

BLOCK = "nodes:\n  - id: a\n    at: [0, 0]\n    task: {}\n    phase: design\n"
FLOW = "nodes:\n  - id: b\n    at: [1, 0]\n    task: B\n    phase: design\n  - {{id: a, at: [0, 0], task: {}, phase: design}}\n"  # noqa: E501


def node(text):
    return Document.parse(text, "b.yaml").validate(BoardFile, lower_keys=True).nodes[-1]


@pytest.mark.parametrize(
    ("form", "typed", "cause"),
    [
        (FLOW, "Set prices for rye, spelt and sourdough.", "comma after"),
        (FLOW, "Price rye, spelt, spelt, title", "comma after"),
        (FLOW, "One question: which oven?", "colon"),
        (FLOW, "Repair oven #2 today", "# starts a comment"),
        (FLOW, "Fill in a[0] first", "bracket"),
        (FLOW, "`left()` is wrong", "backtick"),
        (BLOCK, "Answer one question: which oven goes first?", "colon"),
        (BLOCK, "Do these:", "colon"),
        (BLOCK, "`left()` must ignore sold loaves.", "backtick"),
        (BLOCK, "*All* loaves", "alias"),
        (BLOCK, "@ann asks for rye", "begin with @"),
        (BLOCK, "[draft] Plan it", "list"),
        (BLOCK, '"Rye" loaves first', "quotation mark"),
        (BLOCK, "- first the rye", "dash"),
        (BLOCK, "> 5 loaves a day", "block of text"),
        (BLOCK, "!urgent Fix the oven", "tag"),
        (BLOCK, "{name}", "braces"),
    ],
)
def test_a_misread_value_gets_its_line_its_cause_and_a_form_that_works(form, typed, cause):
    with pytest.raises(BadInput, match=f"^b.yaml:{4 if form is BLOCK else 6}: .*{cause}") as error:
        node(form.format(typed))
    mend = re.search(r"""(?:a comma|quote the text): ("[^"]*"|'.*')""", str(error.value))[1]
    assert node(form.format(mend)).task == typed


@pytest.mark.parametrize(
    ("line", "mend"),
    [
        ("sources: [*.md]", '"*.md"'),
        ("sources: [a.md, **/*.md, *.txt]", '"**/*.md"'),
        ("sources:\n      - *.md", '"*.md"'),
        ('sources: ["C:\\Users\\a.md"]', "'C:\\Users\\a.md'"),
        ("options: [Plan A: rye, Plan B]", '"Plan A: rye"'),
    ],
)
def test_an_item_of_a_list_is_quoted_alone(line, mend):
    with pytest.raises(BadInput, match=f"quote the text: {re.escape(mend)}$"):
        node(f"{BLOCK.format('A')}    {line}\n")


@pytest.mark.parametrize("slip", ["     title: A", "    options: [a, b\n    title: A"])
def test_quoting_is_not_offered_where_it_would_not_help(slip):
    with pytest.raises(BadInput, match=r"check th(at this line is indented|e commas)"):
        node(f"{BLOCK.format('A')}{slip}\n")


@pytest.mark.parametrize(
    ("typed", "warns"),
    [
        ("Plan the repair of oven #2 before the weekend.", True),
        ("Repair oven # 2 today", True),
        ("Ask #general about it", True),
        ("#2 oven", True),
        ("Plan the repair.  # by Friday", False),
        ("Plan the repair  #2", False),
        ("Plan the repair # Ann wrote this", False),
        ("Learn C# and F#", False),
        ('"Oven #2"', False),
    ],
)
def test_a_comment_that_seems_to_go_on_with_a_sentence_gets_a_warning(typed, warns):
    warnings = Document.parse(BLOCK.format(typed), "b.yaml").warnings
    assert [line.startswith("b.yaml:4: ") and f'"{typed}"' in line for line in warnings] == (
        [True] if warns else []
    )


@pytest.mark.parametrize(
    ("line", "warning"),
    [
        ("task: &Co sells rye", '"&Co sells rye"'),
        ('task: "Read C:\\new\\table.md"', "'Read C:\\new\\table.md'"),
        ("options: [1,000 loaves, None]", '"1,000 loaves"'),
        ("- #1 flour", '"#1 flour"'),
        ("{sources: [a.md], b.md}", '"b.md" stands alone'),
        ("[&task Bake, *task]", None),
        ("{at: [1,0], options: [100,200], task: 'C:\\new', title: \"Do:\\nthis\"}", None),
    ],
)
def test_other_words_that_yaml_would_change_get_a_warning(line, warning):
    warnings = Document.parse(line, "b.yaml").warnings
    assert [warning in one for one in warnings] == ([True] if warning else [])


@pytest.mark.parametrize(
    ("slip", "cause"),
    [
        ("---\nname: b", "--- starts a second"),
        ("name: a\vb", "U\\+000B"),
        ("```", "a Markdown fence"),
    ],
)
def test_a_stray_sign_is_named_with_its_line(slip, cause):
    with pytest.raises(BadInput, match=f"b.yaml:6: .*{cause}"):
        node(BLOCK.format("A") + slip)


@pytest.mark.parametrize("typed", ["-_", "0x_", "._"])
def test_what_only_looks_like_a_number_is_text(typed):
    assert node(BLOCK.format(typed)).task == typed


def test_a_text_field_keeps_what_was_typed():
    typed = [
        "3.10",
        "3.1",
        "007",
        "1e3",
        "0x1F",
        "1_000",
        "+1",
        "true",
        "True",
        "null",
        "2024-13-01",
    ]
    extra = f"    options: [{', '.join(typed)}]\n    aliases: {{3.10: 3.100}}\n    requires: 01\n"
    read = node(BLOCK.format("1.50") + extra + "    title: null\n    cost: 0x10\n")
    assert (read.task, list(read.options), read.aliases) == ("1.50", typed, {"3.10": ("3.100",)})
    assert (read.requires[0].node, read.title, read.cost) == ("01", None, 16)


def test_councils_and_scenarios_share_the_reader(tmp_path, caplog):
    file = tmp_path / "file.yaml"
    file.write_text("engines:\n  a: {url: 'http://127.0.0.1:1/v1', model: 3.10, params_b: 0.50}\n")
    engine = load_council(str(file)).engine("a")
    assert (engine.model, engine.params_b) == ("3.10", 0.5)
    file.write_text("extends: wood\npapers:\n  ford.md: 1.10\n  x.md: The ford at mile #2 floods\n")
    assert load_scenario(file).content.papers["ford.md"] == "1.10"
    assert "file.yaml:4: a # starts a comment" in caplog.text
    file.write_text("extends: wood\npapers: {ford.md: It floods, then it dries}\n")
    with pytest.raises(BadInput, match=r"file.yaml:2: .*comma"):
        load_scenario(file)


def test_a_pasted_space_after_a_colon_is_named():
    with pytest.raises(BadInput, match=r"b.yaml:1: has a no-break or wide space"):
        node(f"name:\u00a0shop\n{BLOCK.format('A')}")
