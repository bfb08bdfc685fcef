"""The survey's file: one JSON line per deal, appended as it arrives and read back to resume."""

import json
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, BinaryIO, get_args

from geduld.engine.errors import Refusal
from geduld.solver.results import Verdict
from geduld.survey.questions import Answer, Question
from geduld.survey.spans import Spans
from geduld.survey.tally import Tally

_LONGEST_LINE = 4096
_OPENING = b'{"deal": '
_SUBJECT = "game", "level", "player"


class Ledger:
    """The answers to one question. `tally` counts those for the deals that were asked for."""

    def __init__(self, file: BinaryIO, question: Question, deals: range) -> None:
        self.tally = Tally()
        self._file, self._deals = file, deals
        self._subject = {key: getattr(question, key) for key in _SUBJECT}
        self._done = Spans()

    @classmethod
    @contextmanager
    def open(cls, path: Path, question: Question, deals: range) -> Iterator["Ledger"]:
        """Continue the file, or start it. One that holds anything else is refused untouched."""
        with _refusing_file_errors(path):
            file = path.open("a+b")
        try:
            ledger = cls(file, question, deals)
            with _refusing_file_errors(path):
                ledger._read_back()
            yield ledger
        finally:
            with suppress(OSError):  # every write was flushed, so this failure was reported
                file.close()

    def missing(self) -> list[range]:
        """The deals that have no answer yet."""
        return self._done.gaps(self._deals)

    def write(self, answers: Iterable[Answer]) -> None:
        """Append answers and hand them to the operating system."""
        with _refusing_file_errors(self._file.name):
            for answer in answers:
                self._file.write(json.dumps(answer._asdict() | self._subject).encode() + b"\n")
                self._count(answer.deal, answer.verdict)
            self._file.flush()

    def _count(self, deal: int, verdict: Verdict) -> None:
        if deal in self._deals and deal not in self._done:
            self._done.add(deal)
            self.tally.add(verdict)

    def _read_back(self) -> None:
        self._file.seek(0)
        line = b"\n"
        for number, line in enumerate(iter(lambda: self._file.readline(_LONGEST_LINE), b""), 1):
            if entry := _parse(line):
                self._check_subject(entry)
                self._count(entry["deal"], entry["verdict"])
            elif _is_torn(line):
                self._file.truncate(self._file.tell() - len(line))
                return
            elif line.strip():
                raise Refusal("not_a_survey", file=self._file.name, line=number)
        if not line.endswith(b"\n"):
            self._file.write(b"\n")

    def _check_subject(self, entry: dict[str, Any]) -> None:
        if any(entry[key] != value for key, value in self._subject.items()):
            found = " ".join(str(entry[key]) for key in _SUBJECT if entry[key] is not None)
            raise Refusal("other_survey", file=self._file.name, found=found)


def _parse(line: bytes) -> dict[str, Any] | None:
    try:
        entry = json.loads(line)
    except (ValueError, RecursionError):
        return None
    if not isinstance(entry, dict) or not entry.keys() >= {"deal", "verdict", *_SUBJECT}:
        return None
    return entry if type(entry["deal"]) is int and entry["verdict"] in get_args(Verdict) else None


def _is_torn(line: bytes) -> bool:
    """Whether this is the file's last line, and the start of one of ours."""
    is_last = not line.endswith(b"\n") and len(line) < _LONGEST_LINE
    return is_last and line.startswith(_OPENING[: len(line)])


@contextmanager
def _refusing_file_errors(path: object) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise Refusal("survey_file", file=str(path), why=error.strerror or str(error)) from None
