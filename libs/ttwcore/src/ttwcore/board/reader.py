"""Reads a board's texts for one audience, keeping sealed what that audience may not see."""

from collections.abc import Iterable, Iterator, Mapping

from ttwcore.board.table import BoardTable
from ttwcore.contracts.board import SEALED, Audience, Passage, Verdict
from ttwcore.contracts.board_jobs import VERDICTS, Packet
from ttwcore.documents import as_markdown, unpack
from ttwcore.documents._json_lists import read_slices


class Reader:
    """Without `texts` it reads nothing, and notes in `wanted` the hashes that it would read."""

    def __init__(
        self, table: BoardTable, audience: Audience, texts: Mapping[str, str] | None
    ) -> None:
        self.wanted: set[str] = set()
        self._graph = table.graph
        self._texts = texts
        self._read: dict[str, list[Passage]] = {}
        self.unsealed = set(table.state.exposed)
        if audience == "patron" and table.graph.played:
            self.unsealed.update(*(unit.secrets for unit in table.state.units.values()))

    def may_read(self, packet: Packet) -> bool:
        return self.unsealed.issuperset(packet.secrets)

    def sealed(self, packets: Iterable[Packet]) -> int:
        secret = self._graph.spread(packet for packet in packets if packet.secrets)
        return sum(packet.count for packet in secret if not self.may_read(packet))

    def text(self, ref: str) -> str:
        self.wanted.add(ref)
        return "" if self._texts is None else self._texts[ref]

    def verdicts(self, ref: str) -> list[Verdict]:
        return [verdict for some in self.verdict_slices(ref) for verdict in some]

    def verdict_slices(self, ref: str) -> Iterator[list[Verdict]]:
        return read_slices(self.text(ref) or "[]", VERDICTS, "passage")

    def passages(self, packets: Iterable[Packet]) -> list[Passage]:
        """One stand-in takes the place of each packet that is sealed."""
        found: list[Passage] = []
        for packet in self._graph.spread(packets):
            if not self.may_read(packet):
                name = packet.note.id if packet.note else f"{packet.origin}#sealed"
                found.append(Passage(id=name, source=packet.origin, written=True, text=SEALED))
            elif packet.ref is None:
                found += unpack([packet], {})
            elif self._texts is None or packet.ref not in self._texts:
                self.wanted.add(packet.ref)
            else:
                if packet.ref not in self._read:
                    self._read[packet.ref] = unpack([packet], self._texts)
                found += self._read[packet.ref]
        return found

    def markdown(self, packets: Iterable[Packet], *, cited: bool = False) -> str:
        return as_markdown(self.passages(packets), cited=cited)
