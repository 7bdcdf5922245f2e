"""A built file is the right text, or the node fails and says why."""

import pytest

from testbed.boards import Desktop, compiled, node
from ttwcore.contracts.chat import Completion
from ttwcore.minds.work._files import syntax_fault
from ttwcore.minds.work.calls import UnfitReply
from ttwcore.minds.work.replies import read_file

CODE = "def left(stock):\n    return sum(stock.values())"
BROKEN = CODE[:-1]
DOCUMENTED = f'"""Counts the loaves.\n\n```python\nleft({{"rye": 4}})\n```\n"""\n\n\n{CODE}'
BARE_EXAMPLE = DOCUMENTED.replace("```python", "```")
COMMENTED = "/*\n```js\nleft(stock)\n```\n*/\nexport const left = 1;"
HEREDOC = "cat <<'EOF'\n```\nmake\n```\nEOF\necho done"
IN_YAML = "help: |\n  ```sh\n  make\n  ```\nname: stock"
GUIDE = "# Use\n\n```sh\nmake\n```\n\nThat is all."
INSTALL = "It needs one package:\n\n```bash\npip install tabulate\n```\n\n"


def fenced(text, tag="python"):
    return f"```{tag}\n{text}\n```\n"


def built(*replies, paths=("src/stock.py",), context=4096):
    def model(question):
        board.asked.append(question)
        return replies[min(len(board.asked), len(replies)) - 1]

    board = Desktop(*compiled({"nodes": [node("a", 0, "build", artifacts=paths)]}), model, context)
    board.asked = []
    board.work("a")
    return board.view().nodes["a"], board.asked


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
@pytest.mark.parametrize(
    ("path", "reply", "content"),
    [
        ("a.py", f"{INSTALL}And this is the file:\n\n{fenced(CODE)}", CODE),
        ("a.py", INSTALL + fenced(CODE, ""), CODE),
        ("a.py", fenced(CODE, "Python3") + "It prints:\n" + fenced("6", ""), CODE),
        ("a.py", fenced(CODE) + fenced(CODE), CODE),
        ("a.py", f"~~~py\n{CODE}\n~~~", CODE),
        ("a.py", "1. Save this:\n   ```python\n   x = 1\n   ```", "x = 1"),
        ("a.py", f"**b.py**\n{fenced('b = 1')}\n### a.py\n{fenced(CODE)}", CODE),
        ("a.py", fenced("b = 1") + fenced(CODE, 'python title="a.py"'), CODE),
        ("a.py", fenced(DOCUMENTED), DOCUMENTED),
        ("a.py", fenced(BARE_EXAMPLE) + INSTALL, BARE_EXAMPLE),
        ("a.py", f"````python\n{DOCUMENTED}\n````", DOCUMENTED),
        ("a.py", f"```python\n{DOCUMENTED}", DOCUMENTED),
        ("a.py", DOCUMENTED, DOCUMENTED),
        ("a.js", INSTALL + fenced(COMMENTED, "javascript"), COMMENTED),
        ("a.js", COMMENTED, COMMENTED),
        ("a.js", fenced('glob("src/*.js");', "js") + INSTALL, 'glob("src/*.js");'),
        ("a.sh", fenced(HEREDOC, "bash"), HEREDOC),
        ("a.sh", HEREDOC, HEREDOC),
        ("a.yaml", fenced(IN_YAML, "yaml"), IN_YAML),
        ("a.yaml", IN_YAML, IN_YAML),
        ("a.yaml", "Here it is\n" + fenced("a: 1", ""), "a: 1"),
        ("Dockerfile", INSTALL + fenced("FROM x", "dockerfile"), "FROM x"),
        ("a.md", f"Here is the guide:\n\n{fenced(GUIDE, 'markdown')}\nEnjoy.", GUIDE),
        ("a.md", "```\nmake\n```\nThat builds it.", "```\nmake\n```\nThat builds it."),
        ("requirements.txt", "Here it is:\n" + fenced("tabulate", ""), "tabulate"),
        ("requirements.txt", fenced("tabulate", "") + INSTALL + "A tip.\n" * 9, "tabulate"),
        ("memo.txt", INSTALL + "The memo:\n" + fenced("Bake.", "text"), "Bake."),
        ("memo.txt", "The memo:\n" + fenced("Bake.", "") + INSTALL, "Bake."),
        ("a.md", INSTALL + fenced(GUIDE, "markdown"), GUIDE),
        ("a.md", fenced(GUIDE, "md") + INSTALL, GUIDE),
        ("a.md", fenced(GUIDE, "md") + "### Notes\nIt is short.", GUIDE),
        ("a.md", fenced(GUIDE, ""), GUIDE),
        ("a.md", fenced(GUIDE.replace("sh", ""), "md"), GUIDE.replace("sh", "")),
        ("a.md", f"```markdown\n{GUIDE}", GUIDE),
        ("a.md", f"````markdown\n{GUIDE}\n````\n{INSTALL}", GUIDE),
        ("a.md", f"### a.py\n{fenced(CODE)}\n### a.md\n{fenced(GUIDE, 'md')}", GUIDE),
        ("a.md", f"{GUIDE}\n{fenced('- a', 'md')}Done.", f"{GUIDE}\n{fenced('- a', 'md')}Done."),
    ],
)
def test_the_file_is_found_whole_among_talk_and_other_blocks(path, reply, content, newline):
    assert read_file(reply.replace("\n", newline), path)[0] == f"{content}\n"


@pytest.mark.parametrize(
    ("path", "reply", "fault"),
    [
        ("a.py", fenced(CODE) + fenced("print(left({}))"), "2 code blocks"),
        ("a.py", fenced(BROKEN) + fenced("print(left({}))"), "2 code blocks"),
        ("a.js", INSTALL, "no code block"),
        ("a.py", "I cannot write that.", "does not parse"),
        ("a.py", "return 1", "outside function"),
        ("a.json", '{"a": 1,}', "line 1"),
        ("a.toml", "a = ", "does not parse"),
        ("A.YML", "a: [1", "does not parse"),
        ("a.yaml", "a: *b", "undefined alias"),
        ("a.md", fenced("# A", "md") + "Or:\n" + fenced("# B", "md"), "2 code blocks"),
        ("a.md", fenced("- a", "md") + "That is a list.\n" * 9, "the whole reply, or only"),
        ("a.py", "```python\n```", "no code block"),
        ("a.xml", "<a><b></a>", "mismatched tag"),
    ],
)
def test_a_reply_that_is_unclear_or_does_not_parse_is_not_used(path, reply, fault):
    with pytest.raises(UnfitReply, match=fault):
        read_file(reply, path)


def test_if_two_blocks_fit_equally_the_unit_is_asked_again():
    result, asked = built(fenced(CODE) + fenced("left({})"), fenced(CODE))
    assert result.done and result.artifact.content == f"{CODE}\n"
    assert "2 code blocks" in asked[1].messages[-1].content


def test_the_parsers_message_goes_back_to_the_unit_and_then_to_the_player():
    result, asked = built(fenced(BROKEN), fenced(CODE))
    assert result.done and BROKEN in asked[1].messages[-2].content
    assert "'(' was never closed (line 2)" in asked[1].messages[-1].content

    result, asked = built(fenced(BROKEN))
    assert (result.done, result.artifact.content, len(asked)) == (False, None, 3)
    assert "src/stock.py does not parse: '(' was never closed (line 2)" in result.failure


def test_a_reply_that_was_cut_off_gets_more_room_or_fails_with_the_cap():
    half = Completion(text=f"```python\n{CODE}\n\ncount = stock", finish_reason="length")
    result, (first, second) = built(half, fenced(CODE))
    assert result.artifact.content == f"{CODE}\n" and second.max_tokens > 3 * first.max_tokens

    for paths in (["a.py"], []):
        result, asked = built(half, paths=paths)
        assert not result.done and f"token cap of {asked[-1].max_tokens}" in result.failure


def test_each_of_several_files_is_written_with_the_earlier_ones_in_view():
    result, asked = built(CODE, "# Stock", paths=["stock.py", "README.md"])
    assert [one.content for one in result.artifacts] == [f"{CODE}\n", "# Stock\n"]
    assert result.artifact == result.artifacts[0] and CODE in asked[1].messages[-1].content


@pytest.mark.parametrize("reply", ["", "```python\n```", "It is empty:\n```\n\n```"])
def test_a_packages_init_file_may_be_empty(reply):
    result, _ = built(reply, CODE, paths=["stock/__init__.py", "stock/count.py"])
    assert result.done and [one.content for one in result.artifacts] == ["", f"{CODE}\n"]


def test_one_bad_file_fails_the_whole_node():
    result, _ = built(CODE, "{", paths=["stock.py", "stock.json"])
    assert "stock.json" in result.failure and not any(one.ref for one in result.artifacts)


def test_what_instinct_builds_parses():
    paths = [f"a.{ending}" for ending in ("py", "json", "yaml", "toml", "xml")]
    board = Desktop(*compiled({"nodes": [node("a", 0, "build", task="<a: {", artifacts=paths)]}))
    board.work("a")
    assert not any(syntax_fault(one.path, one.content) for one in board.view().nodes["a"].artifacts)
