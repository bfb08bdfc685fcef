"""Writes and reads the backup file, a line at a time. docs/playing/backup.md has the format."""

import hashlib
import io
import json
import pickle
import re
import tempfile
from collections import deque
from collections.abc import Iterable, Iterator
from itertools import chain, count, islice
from pathlib import Path
from typing import IO, Any, NamedTuple, cast

from geduld.engine.decoding import encoding_of
from geduld.engine.errors import Refusal
from geduld.store import backup_challenges
from geduld.store.backup_games import BackedUpGame, BadGame, checked_game
from geduld.store.challenges import ChallengeRow
from geduld.store.failures import explaining

FORMAT = 2
"""The newest format. A backup that needs nothing of it is written in the first."""
MAX_BYTES = 2_000_000_000
MAX_LINE = 4_000_000
"""Characters. The longest game, if it were all shuffles, would have fewer."""
MAX_OTHER_LINES = 1000
"""How many lines in a row may be empty, or stand before or after the backup."""
_SHORTEST_GAME = 200
_OPENING = re.compile(r'\{\s*"geduld_backup"\s*:\s*([0-9]{1,9})\b')
_OPENING_WITHIN = 250_000
"""Bytes. That leaves room for a letter before the backup."""
_SEAL = re.compile(r'\{\s*"sha256"\s*:\s*"([0-9a-f]{64})"\s*\}')
_EXERCISE = re.compile(r"[a-z0-9:.]{1,100}")
_Line = tuple[int, str]
"""A line's number in the file, and its text without the white space around it."""


class Head(NamedTuple):
    """What a backup holds besides its games."""

    settings: dict[str, str]
    current: str | None
    """The uid under which the file has the game that lay on the table."""
    solved: list[str]
    """The names of the exercises that were solved."""


def write(head: Head, games: Iterable[dict[str, object]], number: int = 1) -> Iterator[str]:
    """The lines of a backup file in the format with that number, with their line ends."""
    first = {"geduld_backup": number, "current": head.current, "settings": head.settings}
    checksum = hashlib.sha256()
    for entries in chain([first | ({"solved": head.solved} if head.solved else {})], games):
        yield (line := json.dumps(entries) + "\n")
        checksum.update(line.encode())
    yield json.dumps({"sha256": checksum.hexdigest()}) + "\n"


def is_backup(start: bytes) -> bool:
    """Whether a file that begins like this is meant as a backup, sound or not."""
    text = start[:_OPENING_WITHIN].decode(encoding_of(start[:4096]) or "ascii", "replace")
    return bool(_OPENING.search(text))


class Backup:
    """A backup that is being read. Its games wait in a scratch file until it is closed."""

    def __init__(self) -> None:
        self.head = Head({}, None, [])
        self.bad_games: list[tuple[BadGame, Refusal]] = []
        self._games, self._challenges = _Spool(), _Spool()

    def read(self, stream: IO[bytes]) -> Iterator[None]:
        """Check the file as a whole, and then replay each game. This yields after each line."""
        lines = _Spool()
        try:
            for line in _sealed_lines(stream):
                lines.add(line)
                yield
            rest = iter(lines)
            self.head = _head(next(rest)[1])
            for line in rest:
                self._take(*line)
                yield
        finally:
            lines.close()

    def read_at_once(self, stream: IO[bytes]) -> None:
        """Like `read`, for a caller that nobody waits for."""
        deque(self.read(stream), maxlen=0)

    def games(self) -> Iterator[tuple[BackedUpGame, bool]]:
        """Each good game, and whether it lay on the table."""
        return iter(self._games)

    def challenges(self) -> Iterator[ChallengeRow]:
        """Each good game of a friend's."""
        return iter(self._challenges)

    def close(self) -> None:
        """Remove the scratch files."""
        self._games.close()
        self._challenges.close()

    def _take(self, number: int, line: str) -> None:
        entries = _entries(line)
        is_friends = backup_challenges.KEY in entries
        try:
            game = (backup_challenges.checked_challenge if is_friends else checked_game)(entries)
        except Refusal as why:
            self.bad_games.append((BadGame.of(number, entries), why.with_traceback(None)))
            if len(self.bad_games) > MAX_OTHER_LINES:
                raise Refusal("backup_damaged") from None
            return
        if is_friends:
            self._challenges.add(game)
        else:
            self._games.add((game, entries["uid"] == self.head.current))


class _Spool:
    """A list on the disk."""

    def __init__(self) -> None:
        self._folder, self._count = Path(tempfile.gettempdir()), 0
        with explaining(self._folder):
            self._file: IO[bytes] = tempfile.TemporaryFile(buffering=0)  # noqa: SIM115

    def add(self, item: object) -> None:
        with explaining(self._folder):
            pickle.dump(item, self._file)
        self._count += 1

    def __iter__(self) -> Iterator[Any]:
        self._file.seek(0)
        return (pickle.load(self._file) for _ in range(self._count))

    def close(self) -> None:
        self._file.close()


def _sealed_lines(stream: IO[bytes]) -> Iterator[_Line]:
    """The lines from the first up to the checksum, which is compared at the end."""
    lines, checksum, scraps = _lines(stream), hashlib.sha256(), 0
    for number, line in chain([_first_line(lines)], lines):
        scraps += len(line) < _SHORTEST_GAME
        if (seal := _SEAL.match(line)) or scraps > MAX_OTHER_LINES:
            break
        checksum.update(line.encode() + b"\n")
        yield number, line
    if not seal or seal[1] != checksum.hexdigest():
        raise Refusal("backup_damaged")
    if any(_OPENING.search(line) for _, line in _few(lines)):
        raise Refusal("backup_twice")


def _first_line(lines: Iterator[_Line]) -> _Line:
    for number, line in _few(lines):
        if line.startswith("geduld:"):
            raise Refusal("backup_is_record")
        if opening := _OPENING.search(line):
            if (found := int(opening[1])) > FORMAT:
                raise Refusal("backup_newer", found=found, known=FORMAT)
            return number, line[opening.start() :]
    raise Refusal("backup_foreign")


def _few(lines: Iterator[_Line]) -> Iterator[_Line]:
    return islice(lines, MAX_OTHER_LINES)


def _lines(stream: IO[bytes]) -> Iterator[_Line]:
    """The lines that are not empty. Too many empty ones, or too long a line, end the file."""
    buffered = io.BufferedReader(cast(io.RawIOBase, stream))
    text = io.TextIOWrapper(buffered, encoding_of(buffered.peek()[:4096]) or "ascii", "replace")
    last, size = 0, 0
    for number in count(1):
        if not (line := text.readline(MAX_LINE)) or number - last > MAX_OTHER_LINES:
            return
        if (size := size + len(line)) > MAX_BYTES:
            raise Refusal("backup_too_large", megabytes=MAX_BYTES // 10**6)
        if content := line.replace("\xa0", " ").removeprefix("\ufeff").strip():
            yield (last := number), content
        if len(line) == MAX_LINE:
            return


def _head(line: str) -> Head:
    head = _entries(line)
    settings, current, solved = head.get("settings"), head.get("current"), head.get("solved", [])
    if not (
        head.get("geduld_backup")
        and isinstance(settings, dict)
        and isinstance(current, str | None)
        and isinstance(solved, list)
        and all(isinstance(name, str) and _EXERCISE.fullmatch(name) for name in solved)
    ):
        raise Refusal("backup_damaged")
    if settings.pop("winnable_only", None) == "on" and settings.get("difficulty", "any") == "any":
        settings["difficulty"] = "winnable"  # as the database's third migration does
    return Head(settings, current, solved)


def _entries(line: str) -> dict[str, Any]:
    try:
        entries = json.loads(line)
    except (ValueError, RecursionError):
        entries = None
    return entries if isinstance(entries, dict) else {}
