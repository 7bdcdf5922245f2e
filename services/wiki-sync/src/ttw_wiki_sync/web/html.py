"""Markdown pages as HTML, in a frame that a D-pad can drive."""

import re
from itertools import pairwise

import nh3
from jinja2 import Environment, PackageLoader, StrictUndefined
from markdown_it import MarkdownIt
from starlette.requests import Request
from starlette.responses import HTMLResponse

from ttw_wiki_sync.web.access import root_of

_MARKDOWN = MarkdownIt("commonmark", {"html": False}).disable("image")
_FRAMES = Environment(
    loader=PackageLoader("ttw_wiki_sync.web"), autoescape=True, undefined=StrictUndefined
)
_MARKERS = ("seed", "active", "disputed", "evidence")
_CLEANER = nh3.Cleaner(
    attributes={"a": {"href"}, "h2": {"id"}, "h3": {"id"}, "strong": {"class"}},
    url_schemes=set(),
    link_rel=None,
)


def as_html(markdown: str) -> tuple[str, str]:
    """The page's title and its body. Links lose their `.md`."""
    tokens = _MARKDOWN.parse(markdown)
    for block, content in pairwise(tokens):
        if block.type == "heading_open":
            block.attrSet("id", re.sub(r"[^a-z0-9_]+", "-", content.content.lower()))
        for token, inner in pairwise(block.children or []) if block.type == "inline" else ():
            if token.type == "link_open":
                token.attrSet("href", re.sub(r"\.md(?=#|$)", "", str(token.attrGet("href"))))
            elif token.type == "strong_open" and inner.content in _MARKERS:
                token.attrSet("class", f"marker {inner.content}")
    title = "".join(token.content for token in tokens[1].children or ())
    return title, _CLEANER.clean(_MARKDOWN.renderer.render(tokens, _MARKDOWN.options, {}))


def framed(request: Request, template: str, status: int = 200, **values: object) -> HTMLResponse:
    page = _FRAMES.get_template(f"{template}.html").render(values, root=root_of(request))
    return HTMLResponse(page, status)
