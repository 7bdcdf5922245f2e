"""A stack whose engines are fakes."""

import contextlib
import json

from testbed.fake_engine import FakeEngine
from testbed.stack import TTW, Stack

LIGHT = ("--without=console", "--without=wiki-sync", "--without=curator")


@contextlib.contextmanager
def fake_stack(folder, *, env=None, args=LIGHT, engine=None, program=TTW, **council):
    """Everyone sits on the engine `fake`, unless `council` says otherwise."""
    with FakeEngine() as fake:
        entry = {"url": fake.url, "model": "fake", "params_b": 1, **(engine or {})}
        file = folder / "council.yaml"
        file.write_text(
            json.dumps(
                {"engines": {"fake": entry}, "default": "fake", "listener": "instinct", **council}
            )
        )
        with Stack(folder / "data", council=file, env=env, args=args, program=program) as stack:
            stack.wait_for_engines()
            stack.fake = fake
            yield stack
