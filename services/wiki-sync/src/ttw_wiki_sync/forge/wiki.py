"""A page in the forge's wiki."""

from ttw_wiki_sync.forge.client import Forge, ForgeFault, encoded
from ttw_wiki_sync.forge.wanted import wiki_name
from ttwcore._board_pages.writer import WikiPage


async def publish(forge: Forge, run: str, page: WikiPage) -> None:
    name, content = wiki_name(run, page.path), encoded(page.text)
    there = await forge.find(f"/wiki/page/{name}")
    if there and there["content_base64"] == content:
        return
    # A change without a title would rename the page to `unnamed`.
    body = {"title": name.replace("-", " "), "content_base64": content, "message": f"Write {name}"}
    method, path = ("PATCH", f"/wiki/page/{name}") if there else ("POST", "/wiki/new")
    made = await forge.write(method, path, body)
    if made["sub_url"] != name:
        raise ForgeFault(f"the wiki put {name} at {made['sub_url']}, where no link leads")
