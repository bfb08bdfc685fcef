"""Kills Geduld with signal 9 at random moments, and checks that nothing is lost.

    python -m benchmarks.kills [--each 200] [--seed 1] [--only NAME]

A table or a server must afterwards have every move that it acknowledged. A job on the whole
database must have happened wholly or not at all, and must succeed when it is run again.
"""

import argparse
import random
import shutil
import signal
import sqlite3
import subprocess
import sys
import tempfile
import threading
import time
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import closing, suppress
from functools import partial
from itertools import islice
from pathlib import Path
from typing import Any

from websockets.exceptions import ConnectionClosed

from benchmarks.harness import report
from benchmarks.stored_games import store_history
from geduld.play.backups import Saving
from geduld.store import Store
from tests import clients, processes

Trials = Iterator[str]
"""Yields what each kill has left: `LOST`, or a word for a state that is in order."""
LOST = "LOST"
PRIVATE = "geduld.sqlite3"
RELEASE_1 = Path(__file__).parents[1] / "tests/fixtures/release-1" / PRIVATE
Served: Any = processes.Served
Socket: Any = clients.Socket
cookie: Any = clients.cookie


def terminal(home: Path, chance: random.Random) -> Trials:
    """Typed play from a pipe."""
    home.mkdir()
    (home / "commands").write_text("number 1\n" + "draw\n" * 5000)
    while True:
        with (home / "commands").open() as commands, _start(home, "play", stdin=commands) as game:
            assert game.stdout
            seen = game.stdout.read(chance.randint(2000, 40_000))
            time.sleep(chance.random() / 100)
            game.kill()
            acknowledged = (seen + game.stdout.read()).count(b"Turned up:")
        yield _judge_last_game(home / PRIVATE, acknowledged)


def page(home: Path, chance: random.Random, *, shared: bool) -> Trials:
    """A page's socket, at the private table or on a server."""
    while True:
        server, acknowledged = Served(home, shared=shared).start(), 0
        with Socket(server, **{"cookie": cookie(server, guest=True)} if shared else {}) as tab:
            tab.next("tables" if shared else "state")
            for kind, fields in [("table", {})] * shared + [("deal", {"game": "kontraer"})]:
                tab.heard.append({"type": "state", "revision": ""})
                assert (
                    tab.send(kind, deal=str(chance.randint(1, 10**6)), **fields)["type"] == "done"
                )
            threading.Timer(chance.random() / 4, server.process.kill).start()
            with suppress(ConnectionClosed):
                while tab.send("move", move="d")["type"] == "done":
                    acknowledged += 1
        server.stop(kill=True)
        yield _judge_last_game(home / ("server.sqlite3" if shared else PRIVATE), acknowledged)


def restore(home: Path, chance: random.Random) -> Trials:
    """A restore of 1,500 games into a folder that has others."""
    store_history(home / "other" / PRIVATE, 1500, moves=3)
    (home / "file").write_text("".join(_lines(home / "other")))
    _with_clones(home / "original", 0)
    Store(home / "original" / PRIVATE).close()
    return _job(home, chance, "restore", home / "file")


def migration(home: Path, chance: random.Random) -> Trials:
    """The first start with a large database of the first release."""
    _with_clones(home / "original", 10)
    return _job(home, chance, "play")


def repair(home: Path, chance: random.Random) -> Trials:
    """The first start after an index has been overwritten."""
    path = _with_clones(home / "original", 4)
    with closing(Store(path)) as store:
        number = store.database.value(
            "SELECT rootpage FROM sqlite_master WHERE name = 'past_games'"
        )
    with path.open("r+b") as file:
        file.seek((number - 1) * 4096)
        file.write(b"\xff" * 4096)
    path.with_suffix(".repair").touch()
    return _job(home, chance, "play")


def backup(home: Path, chance: random.Random) -> Trials:
    """A backup of 1,500 games into a file."""
    store_history(home / "original" / PRIVATE, 1500, moves=3)
    return _job(home, chance, "backup", home / "work" / "file")


def _job(home: Path, chance: random.Random, *arguments: str | Path) -> Trials:
    """Kill a command in a copy of `original`. Half of the kills wait until it begins to write."""
    work = home / "work"

    def begin() -> None:
        shutil.rmtree(work, ignore_errors=True)
        shutil.copytree(home / "original", work)

    def finish(*command: str | Path) -> float:
        start = time.perf_counter()
        with _start(work, *command) as process:
            process.communicate()
        return time.perf_counter() - start

    begin()
    before, earliest = _content(work), finish("--version")
    begin()
    latest, after = finish(*arguments), _content(work)
    while True:
        begin()
        with _start(work, *arguments) as process:
            if chance.random() < 0.5:
                time.sleep(chance.uniform(earliest, latest))
            else:
                while process.poll() is None and not _is_writing(work):
                    time.sleep(0.0005)
                time.sleep(chance.random() ** 4 * latest / 2)
            process.kill()
        if process.returncode != -signal.SIGKILL:
            continue
        is_busy = _is_writing(work)
        shutil.copytree(work, look := home / "look")
        is_whole = _content(look) in (before, after)
        shutil.rmtree(look)
        finish(*arguments)
        is_whole &= _content(work) == after and not [*work.glob("*.partial*")]
        yield LOST if not is_whole else "while writing" if is_busy else "at other times"


def _is_writing(home: Path) -> bool:
    """Whether there is content in one of the files that exist only during a change."""
    with suppress(FileNotFoundError):
        names = "*-wal", "*-journal", "*.partial"
        return any(file.stat().st_size for name in names for file in home.glob(name))
    return True


def _content(home: Path) -> tuple[object, ...]:
    """The results and moves of all games as the next start finds them, and any backup file."""
    with closing(Store.local(home / PRIVATE)) as store:
        rows = store.database.rows
        games = rows("SELECT cards, outcome, steps, points FROM games ORDER BY id")
        steps = rows("SELECT count(*), sum(length(moves)) FROM steps")
        file = [each.read_text() for each in home.glob("file")]
        return (
            games,
            steps,
            rows("SELECT points FROM players"),
            rows("PRAGMA integrity_check"),
            file,
        )


def _judge_last_game(path: Path, acknowledged: int) -> str:
    with closing(Store(path)) as store:
        row = store.games.get(store.games.last_id())
        extra = store.steps.replay(row).move_count - acknowledged if row else -1
        is_sound = store.database.value("PRAGMA integrity_check") == "ok"
    return LOST if extra < 0 or not is_sound else "one more stored" if extra else "exact"


def _with_clones(home: Path, doublings: int) -> Path:
    """The first release's database, with its games doubled that many times."""
    home.mkdir(parents=True)
    with closing(sqlite3.connect(path := Path(shutil.copy(RELEASE_1, home)))) as raw:
        for _ in range(doublings):
            ((last,),) = raw.execute("SELECT max(id) FROM games")
            raw.executescript(
                "CREATE TEMP TABLE clones AS SELECT * FROM games;"
                f"UPDATE clones SET id = id + {last};"
                f"INSERT INTO games SELECT * FROM clones; DROP TABLE clones;"
                f"INSERT INTO steps SELECT game + {last}, number, moves FROM steps"
            )
    return path


def _lines(home: Path) -> list[str]:
    with closing(Store(home / PRIVATE)) as store:
        return list(Saving(store).lines())


def _start(home: Path, *arguments: str | Path, stdin: Any = subprocess.DEVNULL) -> Any:
    command, out = [*processes.GEDULD, *arguments], subprocess.PIPE
    return subprocess.Popen(
        command, stdin=stdin, stdout=out, stderr=out, env=processes.environment(home)
    )


VICTIMS: dict[str, Callable[[Path, random.Random], Trials]] = {
    "terminal": terminal,
    "browser table": partial(page, shared=False),
    "server": partial(page, shared=True),
    **{job.__name__: job for job in (restore, migration, repair, backup)},
}


def main() -> None:
    """Print what the kills have left; exit with 1 if anything was lost."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--each", type=int, default=200)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--only", choices=VICTIMS)
    options, total = parser.parse_args(), Counter[str]()
    for name in [options.only] if options.only else VICTIMS:
        with tempfile.TemporaryDirectory() as folder:
            trials = VICTIMS[name](Path(folder, "home"), random.Random(options.seed))
            found = Counter(islice(trials, options.each))
        report(name, ", ".join(f"{count} {state}" for state, count in sorted(found.items())))
        total += found
    report(f"losses in {total.total()} kills", str(total[LOST]), "0")
    sys.exit(total[LOST] > 0)


if __name__ == "__main__":
    main()
