import io

import docx
import pytest
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls
from hypothesis import given, settings
from hypothesis import strategies as st
from pypdf import PdfWriter
from pypdf.generic import ContentStream, DictionaryObject, NameObject

from ttwcore.contracts.base import BadInput
from ttwcore.documents import (
    UnreadableSource,
    as_markdown,
    decode_text,
    read_source,
    split,
    split_source,
)


def passages(name, content):
    data = content.encode() if isinstance(content, str) else content
    return split_source(name, read_source(name, data), "a")


def pdf(*pages, password=None, algorithm="RC4-128"):
    """Each page is a list of a height, a type size and a line of text."""
    writer = PdfWriter()
    font = {"/Type": "/Font", "/Subtype": "/Type1", "/BaseFont": "/Helvetica"}
    entry = DictionaryObject({NameObject(key): NameObject(value) for key, value in font.items()})
    for lines in pages:
        page = writer.add_blank_page(612, 792)
        fonts = DictionaryObject({NameObject("/F1"): entry})
        page[NameObject("/Resources")] = DictionaryObject({NameObject("/Font"): fonts})
        stream = ContentStream(None, None)
        drawn = (f"BT /F1 {size} Tf 72 {y} Td ({text}) Tj ET" for y, size, text in lines)
        stream.set_data("\n".join(drawn).encode())
        page.replace_contents(stream)
    if password is not None:
        writer.encrypt(password, "owner", algorithm=algorithm)
    writer.write(out := io.BytesIO())
    return out.getvalue()


def test_a_pdf_keeps_its_pages_paragraphs_and_headings():
    first = [(720, 18, "Ovens"), (690, 10, "The deck oven"), (678, 10, "draws nine kilowatts.")]
    data = pdf([*first, (650, 10, "# is not a heading")], [], [(720, 10, "Sweep it cold.")])
    assert [(one.page, one.headings, one.text) for one in passages("Oven.PDF", data)] == [
        (1, ("Ovens",), "The deck oven\ndraws nine kilowatts."),
        (1, ("Ovens",), "\\# is not a heading"),
        (3, ("Ovens",), "Sweep it cold."),
    ]


@pytest.mark.parametrize("algorithm", ["RC4-128", "AES-128", "AES-256-R5"])
def test_a_pdf_that_opens_without_a_password_is_read(algorithm):
    page = [(720, 10, "Sweep it cold.")]
    (one,) = passages("a.pdf", pdf(page, password="", algorithm=algorithm))
    assert one.text == "Sweep it cold."
    with pytest.raises(UnreadableSource, match="locked with a password"):
        read_source("a.pdf", pdf(page, password="rye", algorithm=algorithm))


def test_a_printed_line_break_splits_no_word_and_makes_no_heading():
    lines = ["Sourdough is slow, and sour-", "dough is well-", "known", "="]
    (one,) = passages("a.pdf", pdf([(720 - 12 * n, 10, line) for n, line in enumerate(lines)]))
    assert one.text == "Sourdough is slow, and sourdough is well-\nknown\n\\="


def test_a_numbered_list_in_a_word_file_keeps_its_numbers():
    document = docx.Document()
    for text, style in [("Gas", "List Number"), ("Hot", "List Bullet"), ("Wood", "List Number")]:
        document.add_paragraph(text, style)
    document.save(out := io.BytesIO())
    found = passages("a.docx", out.getvalue())
    assert [one.text for one in found] == ["1. Gas", "- Hot", "2. Wood"]


def test_a_word_file_keeps_its_headings_lists_tables_and_pages():
    document = docx.Document()
    document.add_heading("Mills", 1)
    change = '<w:{0} {1} w:id="1" w:author="a"><w:r><w:{2}>{3}</w:{2}></w:r></w:{0}>'
    paragraph = document.add_paragraph("They deliver on ")._p
    paragraph.append(parse_xml(change.format("del", nsdecls("w"), "delText", "Mondays")))
    paragraph.append(parse_xml(change.format("ins", nsdecls("w"), "t", "Tuesdays")))
    document.add_paragraph("Rye", "List Bullet")
    document.add_page_break()
    for cell, text in zip(
        document.add_table(2, 2)._cells, ["Mill", "Price", "Holm", "4"], strict=True
    ):
        cell.text = text
    document.save(out := io.BytesIO())
    found = passages("mills.docx", out.getvalue())
    assert {one.headings for one in found} == {("Mills",)}
    assert [(one.page, one.form, one.text) for one in found] == [
        (1, "prose", "They deliver on Tuesdays"),
        (1, "item", "- Rye"),
        (2, "head", "| Mill | Price |\n|---|---|"),
        (2, "row", "| Holm | 4 |"),
    ]


PAGE = """<?xml version="1.0" encoding="iso-8859-1"?><html><head><title>Café</title>
<style>p {color: red}</style></head><body>
<div class="navbar"><a href="/">Home</a></div>
<p>Open <b>late</b><script>track()</script> on Fridays<br>and Sundays
<p hidden>Closed
<ul class="menu"><li>Rye<ul><li>Dark</ul>
<li><p>Spelt</p></ul>
<h2>Prices</h2>
<table><tr><th>Loaf<th>Price
<tr><td>Rye<td>4</table>
<pre>if a &lt; b:
    pass</pre>
<footer>Imprint</footer>"""


def test_a_web_page_gives_its_words_and_their_lines():
    assert [(one.line, one.headings[-1], one.text) for one in passages("a.html", PAGE)] == [
        (4, "Café", "Open late on Fridays\nand Sundays"),
        (6, "Café", "- Rye\n  - Dark"),
        (7, "Café", "- Spelt"),
        (9, "Prices", "| Loaf | Price |\n|---|---|"),
        (10, "Prices", "| Rye | 4 |"),
        (11, "Prices", "```\nif a < b:\n    pass\n```"),
    ]


@pytest.mark.parametrize(
    ("page", "shown"),
    [
        ("<ol start=2><li>Gas<li>Wood<li value=7>Oil</ol>", "2. Gas\n3. Wood\n7. Oil"),
        ("<p>It costs <del>4</del> <ins>5</ins> for 10<sup>3</sup> g", "It costs 5 for 10^3 g"),
        ("<p>An <acronym>AB</acronym> <x-term>oven</x-term> is hot", "An AB oven is hot"),
        ("<body style='display: none'><p>Rye", "Rye"),
        ("<div aria-hidden=true><main>Rye<p aria-hidden=true>Oats</main></div>", "Rye"),
        ("<html><body><p>Rye</p></body></html><p>Oats", "Rye\n\nOats"),
        ("<h2><button>When?</button></h2><p hidden=until-found>Nine", "# When?\n\nNine"),
        ("<pre>a<br>b</pre>", "```\na\nb\n```"),
        (
            "<table><tr><th>A<th>B<th>C<tr><td rowspan=2>Rye<td>1<td>2<tr><td>3<td>4"
            "<tr><td colspan=2>All<td>6</table>",
            "| A | B | C |\n|---|---|---|\n| Rye | 1 | 2 |\n| Rye | 3 | 4 |\n| All |  | 6 |",
        ),
    ],
)
def test_a_web_page_says_what_a_browser_shows(page, shown):
    assert as_markdown(passages("a.html", page)).split() == shown.split()
    assert len(passages("a.html", "<p>a <nobr>b</nobr> c")) == 1


@pytest.mark.parametrize(
    ("text", "found"),
    [
        (".. warning::\n   :ref:`oven` is hot", [(2, "`oven` is hot")]),
        ("Use:\n\n-a, --all  Every loaf", [(1, "Use:"), (3, "- -a, --all: Every loaf")]),
        ("Rye.\n\n.. [1] From Holm.", [(1, "Rye."), (3, "- 1: From Holm.")]),
        (
            ".. list-table::\n   :header-rows: 1\n\n   * - A\n     - B\n   * - Rye\n     - 4",
            [(4, "| A | B |\n|---|---|"), (6, "| Rye | 4 |")],
        ),
    ],
)
def test_restructured_text_keeps_together_what_belongs_together(text, found):
    assert [(one.line, one.text) for one in passages("a.rst.txt", text)] == found


RST = """#####
Dough
#####

.. _top:
.. A comment.
.. include:: {path}

Rests
~~~~~

See :doc:`ovens`:

* Cold

  * Slow

.. versionadded:: 2
   :class: new

   Warm too.

.. code-block:: python

   rest = 2

==== =====
Kind Hours
==== =====
Cold 14
==== =====
"""


def test_restructured_text_gives_its_sections_and_runs_no_directive(tmp_path):
    (private := tmp_path / "private.txt").write_text("Never read.")
    found = passages("a.rst", RST.format(path=private))
    assert {one.headings for one in found} == {("Dough", "Rests")}
    assert [(one.line, one.text) for one in found] == [
        (12, "See `ovens`:"),
        (14, "- Cold\n  - Slow"),
        (18, "2"),
        (21, "Warm too."),
        (23, "```python\nrest = 2\n```"),
        (28, "| Kind | Hours |\n|---|---|"),
        (30, "| Cold | 14 |"),
    ]


PIECES = [
    "\n",
    "\n\n",
    "  ",
    "* ",
    "1. ",
    ".. note:: ",
    "::\n\n  ",
    "\n====\n",
    "\n~~~~\n",
    "| ",
    None,
]


@settings(max_examples=60)
@given(st.lists(st.sampled_from(PIECES), max_size=25))
def test_restructured_text_with_mistakes_loses_no_word(pieces):
    text = "".join(piece or f"w{n}w " for n, piece in enumerate(pieces))
    again = as_markdown(split_source("a.rst", text, "a"))
    assert all(f"w{n}w" in again for n, piece in enumerate(pieces) if piece is None)


@pytest.mark.parametrize("name", ["a.py", "A.SH", "Makefile", "a.yaml", "a.csv", "a.R"])
def test_code_keeps_every_line_under_its_own_number(name):
    lines = ["", "# A comment.", "- 1", "", "", "def f():", *(f"    x = {n}" for n in range(400))]
    kept = {}
    for one in passages(name, "\n".join(lines)):
        assert (one.form, one.headings) == ("code", ())
        kept |= dict(enumerate(one.text.split("\n")[1:-1], one.line))
    assert kept == {n: line for n, line in enumerate(lines, 1) if line}


@pytest.mark.parametrize(
    "top",
    [
        "---\ntitle: Starter\ntags: [a]\n---",
        "---\r\nTitle: 'Starter'\r\ndraft: true\r\n...",
        '+++\ntitle = "Starter"\n\n+++',
        "---\ntitle: Starter\nnote: one: two\n---",
        "---\ntitle: Starter\n---\n# Starter",
        "---\n\ntitle: Starter\n---",
        "---\ndraft: true\n---\n# Starter",
    ],
)
def test_front_matter_gives_only_its_title(top):
    (one,) = passages("a.md", f"{top}\n\nFeed it.")
    assert (one.headings, one.text, one.line) == (("Starter",), "Feed it.", 6)


@pytest.mark.parametrize("name", ["a.md", "a.txt", "NOTES", "notes-v1.2"])
def test_other_markdown_and_plain_text_are_split_as_ever(name):
    text = "---\n\nNote: between rules\n\n---\n# Rye\n\n- One\n- Two\n"
    assert passages(name, text) == split(text, "a")


@pytest.mark.parametrize(
    ("encoding", "text"),
    [
        ("cp1252", "Rye costs £3 a loaf."),
        ("cp1252", "Crème brûlée, baked at 220°C."),
        ("cp1252", "It\u2019s the \u201cbest\u201d loaf, at €4."),
        ("cp1250", "Piekarnia otwiera się o siódmej, a chleb żytni kosztuje pięć złotych."),
        ("shift_jis", "パン屋は朝七時に開きます。週末は混みます。"),
        ("utf-16", "Größe"),
        ("utf-32", "Größe"),
        ("utf-8-sig", "Größe"),
        ("utf-8", "# coding: latin-1\ncafé ✓"),
        ("utf-8", "a+b-c +AGE- ~{ab~}"),
        ("utf-8", "\x1b[31mred\x1b[0m"),
        pytest.param("utf-8", "x " * 200_000 + "é", id="late"),
        ("utf-8", ""),
    ],
)
def test_a_text_is_read_in_the_encoding_that_it_was_saved_in(encoding, text):
    assert decode_text("a.txt", text.encode(encoding)) == text


@pytest.mark.parametrize(
    ("name", "data", "reason"),
    [
        ("a.pdf", pdf([]), "holds no text; if it is a scan"),
        ("a.pdf", pdf([(9, 9, "Rye")], password="rye"), "locked with a password"),
        ("a.pdf", pdf([(9, 9, "Rye")])[:200], "is damaged"),
        ("a.docx", b"Plain words.", "is damaged"),
        ("a.docx", b"\xd0\xcf\x11\xe0", "an old .doc"),
        ("a.rtf", b"{\\rtf1}", "save it as .docx or PDF"),
        ("a.svg", b"<svg/>", "is an image"),
        ("a.md", bytes(range(256)), "is not text"),
        ("a.md", b"a" * 10_000_001, "limit of 10 MB"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_file_that_gives_no_text_says_why(name, data, reason):
    with pytest.raises(UnreadableSource, match=f"{name}: .*{reason}"):
        read_source(name, data)


@pytest.mark.parametrize(
    ("name", "text"),
    [("a.html", "<div>" * 3000 + "Lost?"), ("a.rst", "* " * 2000 + "Lost?")],
    ids=["html", "rst"],
)
def test_a_file_that_is_too_deep_for_its_parser_is_refused_and_not_cut(name, text):
    with pytest.raises(BadInput, match=f"{name}: is nested too deeply"):
        passages(name, text)
    assert passages(name, "Kept.")[0].text == "Kept."
