"""Stores a list of passages as one text, under its hash, and reads it back."""

from collections.abc import Iterable, Mapping
from itertools import chain

from pydantic import TypeAdapter

from ttwcore.contracts.base import text_ref
from ttwcore.contracts.board import Passage
from ttwcore.contracts.board_jobs import Packet, Stored
from ttwcore.documents._json_lists import read_slices, written

_PASSAGES = TypeAdapter(list[Passage])


def pack(passages: list[Passage], texts: dict[str, str]) -> Stored:
    """Adds the passages to `texts`, which the caller stores."""
    text = written(passages, _PASSAGES, exclude_defaults=True)
    return Stored(ref=keep(text, texts), count=len(passages))


def keep(text: str, texts: dict[str, str]) -> str:
    ref = text_ref(text)
    texts[ref] = text
    return ref


def refs_of(packets: Iterable[Packet]) -> list[str]:
    return list(dict.fromkeys(packet.ref for packet in packets if packet.ref))


def unpack(packets: Iterable[Packet], texts: Mapping[str, str]) -> list[Passage]:
    passages: list[Passage] = []
    for packet in packets:
        if packet.ref:
            stored = chain.from_iterable(read_slices(texts[packet.ref], _PASSAGES, "id"))
            # A source's passages are stored without its path, which would be most of their bytes.
            path = {"path": packet.path}
            passages += (one.model_copy(update=path) for one in stored) if packet.path else stored
        elif packet.note:
            passages.append(packet.note)
    return passages
