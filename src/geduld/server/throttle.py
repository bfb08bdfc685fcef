"""The limit on how fast one connection may send."""

import asyncio
from collections.abc import Callable

from geduld.play.events import Notice
from geduld.server.limits import MESSAGE_BURST, MESSAGES_PER_SECOND, Allowance
from geduld.store.syncing import Disk


class Throttle:
    """Delays the messages of a connection that sends too fast. It drops none of them."""

    def __init__(self, warn: Callable[[Notice], None], disk: Disk) -> None:
        self._disk, self._mark = disk, 0
        self._allowance = Allowance(MESSAGE_BURST, MESSAGES_PER_SECOND)
        self._warn = warn
        self._warned = False

    async def wait(self) -> None:
        """Return when the next message may be handled, and let other connections go first."""
        self._warned &= not self._allowance.full
        await asyncio.sleep(0)
        while not self._allowance.take():
            if not self._warned:
                self._warned = True
                self._warn(Notice("too_fast", {"limit": MESSAGES_PER_SECOND}))
            await asyncio.sleep(1 / MESSAGES_PER_SECOND)
        self._mark = await self._disk.ready(self._mark)
