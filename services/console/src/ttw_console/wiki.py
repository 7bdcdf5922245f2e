"""A wiki page as a tree of plain elements, which the browser builds without parsing any markup."""

from typing import Any

from markdown_it import MarkdownIt
from markdown_it.tree import SyntaxTreeNode

from ttw_console.visitor import Answer, Visitor, failure, refusal
from ttwcore.client import AsyncClient, Unreachable, Unsendable, path_of

MAX_SHOWN = 60_000
CUT = "\n\nThe page goes on in the wiki."
_MARKDOWN = MarkdownIt("commonmark", {"html": False}).enable("table")
_KEPT = {"p", "ul", "ol", "li", "blockquote", "em", "strong", "hr"}
_KEPT |= {"table", "thead", "tbody", "tr", "th", "td"}


class Wiki:
    def __init__(self, url: str | None) -> None:
        # The wiki takes the API's tokens, so the API's client can fetch from it.
        self._client = AsyncClient(url, timeout_s=10) if url else None

    async def aclose(self) -> None:
        if self._client:
            await self._client.aclose()

    async def page(self, visitor: Visitor, run: str, page: str) -> Answer:
        if not self._client:
            return refusal(404, "this stack has no wiki")
        try:
            path = path_of("runtime", run, *page.split("/"))
            response = await visitor.using(self._client).request("GET", f"{path}.md")
        except Unsendable as error:
            return failure(error)
        except Unreachable:
            return refusal(502, "the console cannot reach the wiki")
        if not response.is_success:
            return refusal(response.status_code, "the wiki does not have this page yet")
        return {"status": 200, "body": outline(response.text)}


def outline(markdown: str) -> list[Any]:
    """Strings, and lists of a tag and its children. Links and images leave only their words."""
    if markdown.startswith("---\n"):
        markdown = markdown.partition("\n---\n")[2] or markdown
    if len(markdown) > MAX_SHOWN:
        markdown = markdown[:MAX_SHOWN] + CUT
    return _children(SyntaxTreeNode(_MARKDOWN.parse(markdown)))


def _children(parent: SyntaxTreeNode) -> list[Any]:
    parts: list[Any] = []
    for node in parent.children:
        if node.type in ("fence", "code_block", "code_inline"):
            parts.append(["code" if node.type == "code_inline" else "pre", node.content])
        elif node.type in ("softbreak", "hardbreak"):
            parts.append(" ")
        elif node.type == "heading":
            parts.append(["h3" if node.tag == "h1" else "h4", *_children(node)])
        elif node.tag in _KEPT:
            parts.append([node.tag, *_children(node)])
        else:
            parts += _children(node) if node.children else [node.content]
    return [part for part in parts if part]
