"""Geduld as users start it: a process of its own, on a data folder of the test's."""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

GEDULD = (sys.executable, "-m", "geduld")


def environment(home: Path, **more: str) -> dict[str, str]:
    """A UTF-8, English environment with its own data folder."""
    dropped = ("LANG", "LANGUAGE", "LC_ALL", "LC_MESSAGES", "NO_COLOR", "COLUMNS", "LINES")
    kept = {name: value for name, value in os.environ.items() if name not in dropped}
    return {**kept, "GEDULD_HOME": str(home), "LANG": "C.UTF-8", **more}


def run(home, *arguments, stdin="", **more):
    """Run a command to its end. No command may ever print a traceback."""
    done = subprocess.run(
        [*GEDULD, *map(str, arguments)],
        input=stdin.encode() if isinstance(stdin, str) else stdin,
        capture_output=True,
        env=environment(home, **more),
        check=False,
    )
    done.stdout, done.stderr = done.stdout.decode(), done.stderr.decode()
    assert "Traceback" not in done.stdout + done.stderr
    return done


def own_network():
    """The words before a command that give it a network namespace with no way out."""
    if subprocess.run(["sh", "-c", "unshare -rn ip link"], capture_output=True).returncode:
        pytest.skip("this computer cannot make a network namespace")
    return "unshare", "--map-root-user", "--net"


class Served:
    """A running `geduld` or `geduld serve`, with `url`, `port` and, if shared, `telnet_port`.

    Use it as a context manager. `stop()` and `start()` restart it on the same ports.
    """

    def __init__(self, home, *options, shared=False):
        self.home, self.options, self.shared = Path(home), options, shared
        self.port = self.telnet_port = 0
        self.process = None
        self.home.mkdir(parents=True, exist_ok=True)
        self._log = self.home / "output.log"

    @property
    def log(self):
        """What the process has written to standard error."""
        return self._log.read_text(encoding="utf-8")

    def start(self):
        command = ["serve", "--telnet-port", self.telnet_port] if self.shared else ["--no-browser"]
        with self._log.open("ab") as log:
            self.process = subprocess.Popen(
                [*GEDULD, *map(str, [*command, "--port", self.port, *self.options])],
                stdin=subprocess.DEVNULL,
                stdout=subprocess.PIPE,
                stderr=log,
                env=environment(self.home),
                text=True,
            )
        line = self.process.stdout.readline()
        found = re.search(r"https?://\S+:(\d+)/", line)
        assert found, line + self.log
        self.url, self.port = found[0], int(found[1])
        self.telnet_port = int(line.split()[-1]) if self.shared else 0
        return self

    def stop(self, *, kill=False):
        """End the process, politely or by kill -9, and return its exit status."""
        (self.process.kill if kill else self.process.terminate)()
        status = self.process.wait(20)
        self.process.stdout.close()
        return status

    def __enter__(self):
        return self.start()

    def __exit__(self, *_):
        self.stop()
        assert "Traceback" not in self.log, self.log
