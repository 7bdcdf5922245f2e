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
    "//script | //style | //template | //noscript | //nav | //svg | //iframe | //button"
    " | //select | //dialog | //*[@hidden] | //*[@aria-hidden='true'] | //a[@class='headerlink']"
    " | //*[@role='navigation' or @role='banner' or @role='contentinfo' or @role='search']"
    " | //footer[not(ancestor::main or ancestor::article or ancestor::blockquote)]"
)
_MENU_NAMES = frozenset(("nav", "navbar", "navigation", "menu", "breadcrumb", "breadcrumbs"))
_HEADINGS = {f"h{level}": level for level in range(1, 7)}
_INLINE = re.compile(
    "a|abbr|b|bdi|bdo|big|cite|code|data|del|dfn|em|font|i|img|ins|kbd|label|mark|q|s|samp|small"
    "|span|strike|strong|sub|sup|time|tt|u|var|wbr"
)
LONGEST_MENU = 20_000
_HIDDEN = re.compile(r"display\s*:\s*none", re.IGNORECASE)


def blocks(text: str) -> Iterator[TextBlock]:
    parser = html.HTMLParser(
        encoding="utf-8", remove_comments=True, remove_pis=True, huge_tree=True
    )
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
    mains = root.xpath("//main | //*[@role='main']")
    found = list(_walk(mains[0] if len(mains) == 1 else root))
    if title and found and not any(block.level == 1 for block in found):
        yield TextBlock(1, "prose", title, 1, title)
    yield from found


def _is_aside(element: Any) -> bool:
    """Hidden, or a menu on an older page. A restaurant's menu is not made of links."""
    if _HIDDEN.search(element.get("style", "")):
        return True
    names = f"{element.get('id', '')} {element.get('class', '')}".lower().split()
    if element.tag != "header" and _MENU_NAMES.isdisjoint(names):
        return False
    sizes = accumulate(len(text) + 1 for text in element.itertext())
    if any(size > LONGEST_MENU for size in sizes):
        return False
    linked = sum(len(one_line(link.text_content())) for link in element.iter("a"))
    return linked * 2 > len(one_line(element.text_content())) and element.find(".//h1") is None


def _walk(root: Any) -> Iterator[TextBlock]:
    """Without recursion, since a page with unclosed tags can be thousands deep."""
    words: list[str] = []
    line, in_items, bullet = 1, 0, False
    item: list[TextBlock] = []

    def ended() -> Iterator[TextBlock]:
        nonlocal bullet
        text = "\n".join(filter(None, map(one_line, "".join(words).split("\0"))))
        words.clear()
        if text and in_items:
            mark = "  " * min(in_items - 1, 8) + ("- " if bullet else "  ")
            form: Form = "item" if bullet else "prose"
            item.append(TextBlock(line, form, mark + text))
            bullet = False
        elif text:
            yield TextBlock(line, "prose", text)

    walker = etree.iterwalk(root, events=("start", "end"))
    for event, element in walker:
        tag, opens = element.tag, event == "start"
        whole = _whole(element) if opens else None
        if tag == "br":
            words.append("\0" if opens else "")
        elif not _INLINE.fullmatch(tag):
            yield from ended()
            if tag == "li":
                in_items, bullet = in_items + (1 if opens else -1), opens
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


def _last_line(element: Any) -> int:
    last = element[-1] if len(element) else element
    return int(last.sourceline or 1) + str(last.text or "").count("\n")


def _whole(element: Any) -> list[TextBlock] | None:
    """The blocks of an element that is read in one piece."""
    line = element.sourceline or 1
    if element.tag == "pre":
        code = element.text_content().strip("\n").rstrip()
        return [TextBlock(line, "code", fenced(code))] if code else []
    if element.tag in _HEADINGS and len(title := _spaced(element)) <= LONGEST_HEADING:
        return [TextBlock(line, "prose", title, _HEADINGS[element.tag], title)] if title else []
    # A table that holds headings or other tables only lays out the page.
    inner = element.iterdescendants("table", "h1", "h2", "h3")
    if element.tag == "table" and next(inner, None) is None:
        rows = [(row.sourceline or line, [*map(_spaced, row)]) for row in element.iter("tr")]
        captions = [TextBlock(line, "prose", _spaced(one)) for one in element.iter("caption")]
        if len(rows) > 1:
            return [*(caption for caption in captions if caption.text), *table(rows)]
    return None


def _spaced(element: Any) -> str:
    for inner in element.iterdescendants():
        if not _INLINE.fullmatch(inner.tag):
            inner.text, inner.tail = f" {inner.text or ''}", f" {inner.tail or ''}"
    return one_line(element.text_content())
