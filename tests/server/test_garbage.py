"""A server that has switched Python's own collections off still gets rid of cycles."""

import asyncio
import gc
import itertools
import weakref

import pytest

from geduld.server import garbage


class Cycle:
    def __init__(self):
        self.itself = self


@pytest.mark.parametrize("cause", ["growth", "time"])
def test_cycles_are_collected(monkeypatch, cause):
    monkeypatch.setattr(garbage, "LOOK_SECONDS", 0)
    blocks = itertools.count(10, 1_000_000 if cause == "growth" else 0)
    monkeypatch.setattr(garbage.sys, "getallocatedblocks", lambda: next(blocks))
    monkeypatch.setattr(garbage, "LONGEST_SECONDS", 0 if cause == "time" else 600)

    async def serve():
        collecting, gone = asyncio.create_task(garbage.collect_seldom()), asyncio.Event()
        await asyncio.sleep(0)
        assert not gc.isenabled()
        weakref.finalize(Cycle(), gone.set)
        await gone.wait()
        collecting.cancel()

    asyncio.run(serve())
    assert gc.isenabled()
