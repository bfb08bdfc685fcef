"""Time and memory of the backup commands, with a long history and with a hostile file.

python -m benchmarks.backups [--games 100000]
"""

import argparse
import filecmp
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from benchmarks.harness import report
from benchmarks.stored_games import store_history
from tests.processes import GEDULD, environment

TARGET_MB = 200


def measure(name: str, home: Path, *arguments: str | Path, status: int = 0) -> bool:
    """Run a command, and report it. True if it ended as it should and met the target."""
    start, quiet = time.perf_counter(), subprocess.DEVNULL
    process = subprocess.Popen(
        [*GEDULD, *arguments], env=environment(home), stdout=quiet, stderr=quiet
    )
    _, ending, usage = os.wait4(process.pid, 0)
    seconds, megabytes = time.perf_counter() - start, usage.ru_maxrss / 1000
    report(name, f"{seconds:.1f} s, {megabytes:.0f} MB", f"{TARGET_MB} MB")
    return os.waitstatus_to_exitcode(ending) == status and megabytes <= TARGET_MB


def main() -> None:
    """Print the figures; exit with 1 if a target is missed or the games come back changed."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=100_000)
    games = parser.parse_args().games
    with tempfile.TemporaryDirectory() as folder:
        one, other, file, again, hostile = (Path(folder, name) for name in "abcde")
        store_history(one / "geduld.sqlite3", games)
        met = [
            measure("backup", one, "backup", file),
            measure("restore into a new folder", other, "restore", file),
            measure("restore the same again", other, "restore", file),
        ]
        (other / "geduld.repair").touch()
        met.append(measure("repair, and then backup", other, "backup", again))
        with file.open("rb") as good, hostile.open("wb") as bad:
            bad.writelines([good.readline(), *[b"\n" * 10**6] * 49])
        met.append(measure("refuse 49 MB of line ends", other, "restore", hostile, status=2))
        is_same = filecmp.cmp(file, again, shallow=False)
        report("the file", f"{file.stat().st_size / 10**6:.0f} MB")
        report("the same after all this", str(is_same), "True")
    sys.exit(not (all(met) and is_same))


if __name__ == "__main__":
    main()
