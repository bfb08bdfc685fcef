"""Brings a server's commits onto the disk in groups, without holding up its event loop."""

import asyncio
import os
import sys
from collections import deque
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor

from geduld.store.checkpoints import checkpoint, log_of
from geduld.store.database import BUSY_SECONDS, Database
from geduld.store.failures import FAILURES, reason_for

LOG_BYTES = 32 * 2**20
"""A checkpoint makes writers wait, so the log may take about 4,000 moves before the next."""
GROUP_SECONDS = 0.008
"""Syncs begin no closer together than this, because each costs about as much as a move."""
RETRY_SECONDS = 1.0
"""How long after a checkpoint the next may begin, should a reader or a full disk have foiled it."""


class Disk:
    """Says when commits are safe from a power cut. This one is for commits that sync themselves."""

    def after_sync(self, action: Callable[[], object]) -> None:
        """Call `action` once all commits so far are on the disk. Actions keep their order."""
        action()

    async def synced(self) -> None:
        """Return once all commits so far are on the disk."""
        done = asyncio.Event()
        self.after_sync(done.set)
        await done.wait()

    async def ready(self, mark: int = 0) -> int:
        """Wait until a write would not block, and return a mark for the commits so far.

        Given an earlier mark, it also waits until those commits are on the disk. So nobody can run
        far ahead of the disk.
        """
        return 0


class GroupSyncs(Disk):
    """Syncs the log in a thread. What is committed during one sync goes into the next.

    After a failed sync the system may have dropped what it could not write, and a later sync would
    succeed without it. So no action is ever called again, and `on_failure` must end the process.
    """

    def __init__(self, database: Database, on_failure: Callable[[OSError], object]) -> None:
        self._database, self._on_failure = database, on_failure
        self._loop = asyncio.get_running_loop()
        self._thread = ThreadPoolExecutor(1, "disk")
        self._commits = self._synced = 0
        self._is_syncing = False
        self._next_sync = 0.0
        self._waiting: deque[tuple[int, Callable[[], object]]] = deque()
        self._writable = asyncio.Event()
        self._writable.set()
        self._checkpointing: asyncio.Task[None] | None = None
        database.hand_over_log(LOG_BYTES, self._note_commit)
        # The log may hold commits that an earlier server failed to sync. This writes them anew.
        self._report(self._checkpoint())
        self._log = os.open(log_of(database.path), os.O_RDWR)
        self._note_commit()

    def after_sync(self, action: Callable[[], object]) -> None:
        needed = self._commits + self._database.in_transaction
        if needed == self._synced and not self._waiting:
            action()
        else:
            self._waiting.append((needed, action))

    async def ready(self, mark: int = 0) -> int:
        if mark > self._synced:
            await self.synced()
        while not self._writable.is_set():
            await self._writable.wait()
        return self._commits

    async def close(self) -> None:
        """Sync what is left, and end the thread."""
        self._database.hand_over_log(LOG_BYTES, lambda: None)
        await self.synced()
        if self._checkpointing:
            self._checkpointing.cancel()
        self._thread.shutdown()
        os.close(self._log)

    def _note_commit(self) -> None:
        self._commits += 1
        self._sync_if_needed()

    def _sync_if_needed(self) -> None:
        if self._synced < self._commits and not self._is_syncing:
            self._is_syncing = True
            if self._loop.time() < self._next_sync:
                self._loop.call_at(self._next_sync, self._begin_sync)
            else:
                self._begin_sync()

    def _begin_sync(self) -> None:
        self._next_sync = self._loop.time() + GROUP_SECONDS
        self._thread.submit(self._sync, self._commits)

    def _sync(self, commits: int) -> None:
        """This runs in the thread."""
        try:
            sync_file(self._log)
        except OSError as error:
            self._loop.call_soon_threadsafe(self._on_failure, error)
        else:
            self._loop.call_soon_threadsafe(self._release, commits)

    def _release(self, commits: int) -> None:
        self._synced, self._is_syncing = commits, False
        self._sync_if_needed()
        is_due = not self._checkpointing or self._checkpointing.done()
        if is_due and os.fstat(self._log).st_size > LOG_BYTES:
            self._checkpointing = self._loop.create_task(self._checkpoint_aside())
        while self._waiting and self._waiting[0][0] <= commits:
            try:
                self._waiting.popleft()[1]()
            except Exception as error:  # the others must not wait for ever
                self._loop.call_exception_handler({"message": "after a sync", "exception": error})

    async def _checkpoint_aside(self) -> None:
        self._writable.clear()
        try:
            await asyncio.sleep(0)  # for the actions that have just been let in
            await self.synced()
            failure = await self._loop.run_in_executor(self._thread, self._checkpoint)
        finally:
            self._writable.set()
        self._report(failure)
        await asyncio.sleep(RETRY_SECONDS)

    def _checkpoint(self) -> Exception | None:
        """A failure loses nothing, because the log is then kept."""
        try:
            checkpoint(self._database.path, LOG_BYTES, BUSY_SECONDS)
        except FAILURES as error:
            return error
        return None

    def _report(self, failure: Exception | None) -> None:
        if failure:
            self._database.failed(reason_for(failure, self._database.path))


def sync_file(descriptor: int) -> None:
    """Wait until what has been written to a file, through any descriptor, is on the disk."""
    if sys.platform == "darwin":  # there a plain fsync stops at the drive's cache
        import errno
        import fcntl

        try:
            fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)
            return
        except OSError as error:
            if error.errno not in (errno.ENOTSUP, errno.ENOTTY, errno.EINVAL):
                raise
    getattr(os, "fdatasync", os.fsync)(descriptor)
