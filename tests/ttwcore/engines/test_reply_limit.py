"""A server's reply has a limit, which holds after it is unpacked."""

import gzip
import json
import struct
import tracemalloc
import zlib
from functools import cache

import brotli
import pytest

from testbed.dialects import answer_to
from testbed.fake_engine import completion
from ttwcore.contracts.chat import plain_reason
from ttwcore.engines.client import MAX_REPLY_BYTES

pytestmark = pytest.mark.usefixtures("capped")


@cache
def bomb():
    """Unpacks to 200 MB. One block is repeated, since packing it all takes seconds."""
    packer, megabyte, checksum = zlib.compressobj(wbits=-15), b" " * 10**6, 0
    block = packer.compress(megabyte) + packer.flush(zlib.Z_FULL_FLUSH)
    for _ in range(200):
        checksum = zlib.crc32(megabyte, checksum)
    ending = packer.flush() + struct.pack("<II", checksum, 200 * 10**6)
    return gzip.compress(b"")[:10] + block * 200 + ending


BOMBS = {
    "gzip": bomb,
    "gzip, gzip": lambda: gzip.compress(bomb()),
    "GZIP": lambda: gzip.compress(b" " * 500_000) * 400,
    "deflate": lambda: zlib.compress(b" " * 15 * 10**6),
    "br": lambda: brotli.compress(b" " * 15 * 10**6, quality=1),
}


@pytest.mark.parametrize(
    ("status", "packing"), [*((200, one) for one in BOMBS), (500, "gzip"), (303, "gzip")]
)
async def test_a_reply_that_unpacks_past_the_limit_is_a_fallback_that_names_it(
    status, packing, fake, connect
):
    client, packed = connect(fake), BOMBS[packing]()
    await client.decide()
    headers = {"Content-Encoding": packing, "Location": f"{fake.url}/models"}
    fake.behave = lambda _: (status, packed, headers)
    tracemalloc.start()
    try:
        trace = await client.decide()
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert trace.outcome == "fallback"
    assert plain_reason(trace.reason).endswith("longer than the limit of 1 MB once unpacked")
    assert peak < 10 * MAX_REPLY_BYTES


@pytest.mark.parametrize(
    ("body", "packing", "reason"),
    [(b" " * 3 * 10**6, "identity", "the limit of 1 MB"), (b"{}", "gzip", "cannot be unpacked")],
    ids=["long", "damaged"],
)
async def test_a_long_or_damaged_reply_is_named(body, packing, reason, fake, connect):
    fake.behave = lambda _: (200, body, {"Content-Encoding": packing})
    assert (await connect(fake).decide()).reason.endswith(reason)


@pytest.mark.parametrize(("packing", "pack"), [("gzip", gzip.compress), ("deflate", zlib.compress)])
async def test_a_packed_reply_at_the_limit_is_read(packing, pack, fake, connect):
    def behave(body):
        reply = json.dumps(completion(answer_to(body))[1]).encode().rjust(MAX_REPLY_BYTES)
        return 200, pack(reply), {"Content-Encoding": packing}

    fake.behave = behave
    assert (await connect(fake).decide()).outcome == "valid"
