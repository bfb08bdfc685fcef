"""One worker, seen from the event loop."""

import asyncio
import sys
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from geduld.play.searches import ignore_progress
from geduld.workers.messages import Value, packed, read

_APART: dict[str, Any] = (
    {"creationflags": 0x200} if sys.platform == "win32" else {"start_new_session": True}
)
"""A process group of its own, because Ctrl-C is meant for the game and not for its searches."""
EXIT_SECONDS = 0.3
STOP_SECONDS = 1.0
"""A cancelled search that goes on for longer is ended with its process."""
SILENT_SECONDS = 60
"""Searches keep their own limits. This only catches a process that hangs."""


class WorkerDied(Exception):
    """The process ended or hung. The next question starts a new one."""


class Worker:
    """Answers one question at a time, in a process that is started when it is first needed."""

    def __init__(self) -> None:
        self._process: asyncio.subprocess.Process | None = None
        self._asked = 0
        self._has_spoken = False
        self._stopping: asyncio.Task[None] | None = None

    async def reply_to(self, question: bytes, on_progress: Callable[[float], None]) -> bytes:
        """What `questions.reply_to` returns there."""
        if self._stopping:
            await asyncio.wait([self._stopping])
            self._stopping = None
        self._asked += 1
        try:
            process = await self._started()
            self._send(question)
            try:
                return await self._reply(process, on_progress)
            except asyncio.CancelledError:
                self._send(None)
                self._stopping = asyncio.create_task(self._see_it_stop(process))
                raise
        except (OSError, asyncio.IncompleteReadError) as error:  # a timeout is an OSError too
            await self.close()
            raise WorkerDied from error

    async def close(self) -> None:
        """End the process."""
        await self._end_process()
        if self._stopping:
            await asyncio.wait([self._stopping])

    async def _see_it_stop(self, process: asyncio.subprocess.Process) -> None:
        try:  # a process that is still loading the solver cannot stop yet
            async with asyncio.timeout(STOP_SECONDS if self._has_spoken else None):
                await self._reply(process, ignore_progress)
        except (OSError, asyncio.IncompleteReadError):
            await self._end_process()

    async def _end_process(self) -> None:
        self._has_spoken = False
        process, self._process = self._process, None
        if process:
            if process.stdin:
                process.stdin.close()
            try:
                await asyncio.wait_for(process.wait(), EXIT_SECONDS)
            except TimeoutError:
                with suppress(ProcessLookupError):
                    process.kill()
                await process.wait()

    async def _started(self) -> asyncio.subprocess.Process:
        if self._process is None:
            self._process = await asyncio.create_subprocess_exec(
                *(sys.executable, "-P", "-m", "geduld.workers"),
                stdin=asyncio.subprocess.PIPE,
                stdout=asyncio.subprocess.PIPE,
                limit=2**22,
                **_APART,
            )
        return self._process

    def _send(self, value: Value) -> None:
        if self._process and self._process.stdin and not self._process.stdin.is_closing():
            self._process.stdin.write(packed(self._asked, value))

    async def _reply(
        self, process: asyncio.subprocess.Process, on_progress: Callable[[float], None]
    ) -> bytes:
        assert process.stdout
        while True:
            async with asyncio.timeout(SILENT_SECONDS):
                _, value = read(await process.stdout.readuntil())
            self._has_spoken = True
            if isinstance(value, bytes):
                return value
            on_progress(value or 0.0)
