"""Questions that take as long as a test wants. A real worker imports them from here."""

import os
import time
from dataclasses import dataclass
from pathlib import Path

from geduld.solver.questions import Question


@dataclass(frozen=True)
class Until(Question[int]):
    """Searches until a file exists, and answers with its worker's process id."""

    file: Path
    heeds_cancelling: bool = True

    def answer(self, asker):
        while not (self.file.exists() or (self.heeds_cancelling and asker.cancelled())):
            time.sleep(0.005)
        return os.getpid()
