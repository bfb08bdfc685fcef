"""Collects a shared server's cyclic garbage seldom, because each collection holds up everybody.

Play makes no cycles, but it renews so many objects that even Python's collections of the young
ones take longer than an answer may. Cycles come from connections that have ended.
"""

import asyncio
import gc
import sys
import time

LOOK_SECONDS = 2.0
LONGEST_SECONDS = 600.0
LEAST_BLOCKS = 2_000_000
"""A heap of fewer memory blocks is left to grow. 2,000 connections fit into it."""


async def collect_seldom() -> None:
    """Until cancelled, collect only when the heap has doubled, or after `LONGEST_SECONDS`."""
    gc.disable()
    try:
        while True:
            gc.collect()
            most = max(2 * sys.getallocatedblocks(), LEAST_BLOCKS)
            due = time.monotonic() + LONGEST_SECONDS
            await asyncio.sleep(LOOK_SECONDS)
            while sys.getallocatedblocks() <= most and time.monotonic() < due:  # noqa: ASYNC110
                await asyncio.sleep(LOOK_SECONDS)
    finally:
        gc.enable()
