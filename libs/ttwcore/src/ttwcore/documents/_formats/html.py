"""The blocks of a web page, by lxml, without its markup, scripts and menus."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import accumulate
from typing import Any

from lxml import etree, html

from ttwcore.contracts.board import Form
from ttwcore.documents._blocks import LONGEST_HEADING, TextBlock
from ttwcore.documents._formats.markup import fenced, one_line, table

_NOT_CONTENT = (
    "//script | //style | //template | //noscript | //nav | //svg | //iframe | //select"
    " | //button[not(@aria-expanded or parent::h2 or parent::h3 or parent::h4)] | //dialog"
    " | //del | //s | //strike | //annotation | //a[@class='headerlink']"
    " | //*[@role='navigation' or @role='banner' or @role='contentinfo' or @role='search']"
    " | //footer[not(ancestor::main or ancestor::article or ancestor::blockquote)]"
)
_MENU_NAMES = frozenset(("nav", "navbar", "navigation", "menu", "breadcrumb", "breadcrumbs"))
_HEADINGS = {f"h{level}": level for level in range(1, 7)}
# As in a browser, any other element runs on in its line.
_BLOCK = re.compile(
    "address|article|aside|blockquote|body|br|caption|center|dd|details|dir|div|dl|dt|fieldset"
    "|figcaption|figure|footer|form|h[1-6]|header|hgroup|hr|html|legend|li|main|menu|ol|p|pre"
    "|section|summary|table|tbody|td|textarea|tfoot|th|thead|tr|ul"
)
# The parser would drop whatever follows these, which a browser shows.
_EARLY_END = re.compile(r"</(?:body|html)[ \t]*>", re.IGNORECASE)
WIDEST_TABLE = 50
LONGEST_MENU = 20_000
_HIDDEN = re.compile(r"display\s*:\s*none", re.IGNORECASE)


def blocks(text: str) -> Iterator[TextBlock]:
    parser = html.HTMLParser(
        encoding="utf-8", remove_comments=True, remove_pis=True, huge_tree=True
    )
    text = _EARLY_END.sub("", text)
    root = etree.fromstring(text.encode(), parser) if text.strip() else None
    if any("depth" in error.message for error in parser.error_log.filter_from_fatals()):
        # The parser stops there, and the rest of the page would be lost.
        raise RecursionError
    if root is None:
        return
    title = one_line(root.findtext("head/title") or "")[:LONGEST_HEADING]
    for element in [*root.xpath(f"//head | {_NOT_CONTENT}"), *filter(_is_aside, root.iter())]:
        if element.getparent() is not None:
            element.drop_tree()
    for raised in root.iter("sup"):
        # Or ten cubed would read as 103.
        if (raised.text or "").lstrip("-\u2212").isdigit():
            raised.text = f"^{raised.text}"
    mains = root.xpath("//main | //*[@role='main']")
    found = list(_walk(mains[0] if len(mains) == 1 else root))
    if title and found and not any(block.level == 1 for block in found):
        yield TextBlock(1, "prose", title, 1, title)
    yield from found


def _is_aside(element: Any) -> bool:
    """Hidden, or a menu on an older page. A restaurant's menu is not made of links."""
    if (
        _HIDDEN.search(element.get("style", ""))
        or element.get("hidden") not in (None, "until-found")
        or element.get("aria-hidden") == "true"
    ):
        # A whole page is hidden only until its script has run, or while a dialog lies over it.
        return element.tag != "body" and not _holds_the_page(element)
    names = f"{element.get('id', '')} {element.get('class', '')}".lower().split()
    if element.tag != "header" and _MENU_NAMES.isdisjoint(names):
        return False
    sizes = accumulate(len(text) + 1 for text in element.itertext())
    if any(size > LONGEST_MENU for size in sizes):
        return False
    linked = sum(len(one_line(link.text_content())) for link in element.iter("a"))
    return linked * 2 > len(one_line(element.text_content())) and element.find(".//h1") is None


def _holds_the_page(element: Any) -> bool:
    is_around_main = next(element.iter("main"), None) is not None
    return is_around_main and bool(element.xpath("count(//main) = 1"))


def _walk(root: Any) -> Iterator[TextBlock]:
    """Without recursion, since a page with unclosed tags can be thousands deep."""
    words: list[str] = []
    line, in_items, bullet = 1, 0, ""
    numbers: dict[Any, int] = {}
    item: list[TextBlock] = []

    def ended() -> Iterator[TextBlock]:
        nonlocal bullet
        text = "\n".join(filter(None, map(one_line, "".join(words).split("\0"))))
        words.clear()
        if text and in_items:
            mark = "  " * min(in_items - 1, 8) + (bullet or "  ")
            form: Form = "item" if bullet else "prose"
            item.append(TextBlock(line, form, mark + text))
            bullet = ""
        elif text:
            yield TextBlock(line, "prose", text)

    walker = etree.iterwalk(root, events=("start", "end"))
    for event, element in walker:
        tag, opens = element.tag, event == "start"
        whole = _whole(element) if opens else None
        if tag == "br":
            words.append("\0" if opens else "")
        elif _BLOCK.fullmatch(tag):
            yield from ended()
            if tag == "li":
                in_items += 1 if opens else -1
                bullet = _bullet(element, numbers) if opens else ""
            if item and (whole is not None or not in_items):
                yield replace(item[0], text="\n".join(part.text for part in item))
                item.clear()
            line = _last_line(element) if not opens else element.sourceline or line
        if whole is not None:
            yield from whole
            walker.skip_subtree()
        elif opens or element is not root:
            words.append((element.text if opens else element.tail) or "")
    yield from ended()


def _bullet(item: Any, numbers: dict[Any, int]) -> str:
    """An item keeps its number, by which the text may refer to it."""
    parent = item.getparent()
    if parent.tag != "ol":
        return "- "
    following = numbers[parent] + 1 if parent in numbers else _number(parent, "start", 1)
    numbers[parent] = _number(item, "value", following)
    return f"{numbers[parent]}. "


def _number(element: Any, attribute: str, default: int) -> int:
    given = element.get(attribute, "").strip()
    return int(given) if re.fullmatch("[0-9]{1,4}", given) else default


def _rows(element: Any) -> Iterator[tuple[int, list[str]]]:
    """Each cell stays in its column, and one that spans rows stands in each of them."""
    spanning: dict[int, tuple[int, str]] = {}
    for place, row in enumerate(element.iter("tr")):
        cells = {column: text for column, (end, text) in spanning.items() if place < end}
        column = 0
        for cell in row:
            while column in cells:
                column += 1
            cells[column] = _spaced(cell)
            if column < WIDEST_TABLE:
                end = place + _number(cell, "rowspan", 1)
                spanning[column] = end, cells[column][:LONGEST_HEADING]
                column = min(column + _number(cell, "colspan", 1), WIDEST_TABLE)
        width = max(cells, default=-1) + 1
        yield row.sourceline or 1, [cells.get(column, "") for column in range(width)]


def _last_line(element: Any) -> int:
    last = element[-1] if len(element) else element
    return int(last.sourceline or 1) + str(last.text or "").count("\n")


def _whole(element: Any) -> list[TextBlock] | None:
    """The blocks of an element that is read in one piece."""
    line = element.sourceline or 1
    if element.tag == "pre":
        for end in element.iter("br"):
            end.text = "\n"
        code = element.text_content().strip("\n").rstrip()
        return [TextBlock(line, "code", fenced(code))] if code else []
    if element.tag in _HEADINGS and len(title := _spaced(element)) <= LONGEST_HEADING:
        return [TextBlock(line, "prose", title, _HEADINGS[element.tag], title)] if title else []
    # A table that holds headings or other tables only lays out the page.
    inner = element.iterdescendants("table", "h1", "h2", "h3")
    if element.tag == "table" and next(inner, None) is None:
        rows = list(_rows(element))
        captions = [TextBlock(line, "prose", _spaced(one)) for one in element.iter("caption")]
        if len(rows) > 1:
            return [*(caption for caption in captions if caption.text), *table(rows)]
    return None


def _spaced(element: Any) -> str:
    for inner in element.iterdescendants():
        if _BLOCK.fullmatch(inner.tag):
            inner.text, inner.tail = f" {inner.text or ''}", f" {inner.tail or ''}"
    return one_line(element.text_content())
