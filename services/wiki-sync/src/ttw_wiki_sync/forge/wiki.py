"""A run's pages in the forge's wiki. One that no page links to any longer is removed."""

import base64
import re
from collections.abc import Collection
from dataclasses import dataclass, field

from ttw_wiki_sync.forge.client import Forge, ForgeFault, Json, encoded
from ttw_wiki_sync.forge.markers import Marker, marker_of
from ttw_wiki_sync.forge.names import former_name, wiki_name

_LINK = re.compile(r"\]\(\S+/wiki/([\w%+.~-]+)(?:#\S*?)?\)", re.ASCII)


def _text(page: Json) -> str:
    return base64.b64decode(page["content_base64"] or "").decode(errors="replace")


@dataclass
class ForgeWiki:
    forge: Forge
    run: str
    wanted: Collection[str]
    """The names of all the pages that the run should have."""
    _met: set[str] = field(default_factory=set)

    async def publish(self, title: str, text: str) -> None:
        name, content = wiki_name(title), encoded(Marker(self.run, "page").above(text))
        there = await self.forge.find(f"/wiki/page/{name}")
        if there and there["content_base64"] == content:
            return
        if there:
            await self._remove_behind(there)
        # A change without a title would rename the page to `unnamed`.
        body = {"title": title, "content_base64": content, "message": f"Write {title}"}
        method, path = ("PATCH", f"/wiki/page/{name}") if there else ("POST", "/wiki/new")
        made = await self.forge.write(method, path, body)
        if made["sub_url"] != name:
            raise ForgeFault(f"the wiki put {name} at {made['sub_url']}, where no link leads")

    async def remove_former_pages(self) -> None:
        await self._remove(former_name(self.run, "index"))

    async def _remove_behind(self, page: Json) -> None:
        for name in _LINK.findall(_text(page)):
            await self._remove(name)

    async def _remove(self, name: str) -> None:
        """What a page leads to goes first, so that after a crash the rest can still be found."""
        if name in self.wanted or name in self._met:
            return
        self._met.add(name)
        if (there := await self.forge.find(f"/wiki/page/{name}")) and self._is_ours(name, there):
            await self._remove_behind(there)
            await self.forge.write("DELETE", f"/wiki/page/{name}")

    def _is_ours(self, name: str, page: Json) -> bool:
        marker = marker_of(_text(page))
        return marker.run == self.run if marker else name.startswith(f"{self.run}-")
