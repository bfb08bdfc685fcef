"""The survey's file: one JSON line per deal, appended as it arrives and read back to resume."""

import json
import os
import shutil
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, BinaryIO, get_args

from geduld.engine.errors import Refusal
from geduld.engine.spelling import excerpt
from geduld.solver.results import Verdict
from geduld.survey.counts import VerdictCounts
from geduld.survey.locking import open_locked, replace_locked
from geduld.survey.questions import Answer, Question
from geduld.survey.spans import Spans
from geduld.survey.versions import PolicyModules

_LONGEST_LINE = 1 << 20
_OPENING = b'{"deal": '
_SUBJECT = "game", "level", "player"


class Ledger:
    """The answers to one question. `counts` covers only the deals that were asked for."""

    def __init__(self, file: BinaryIO, question: Question, deals: range) -> None:
        self.counts = VerdictCounts()
        self.retried = 0
        """How many unknown deals were taken out of the file to be searched with larger limits."""
        self.from_other_build = False
        """Whether another version of Geduld wrote some of the file, which then takes no more."""
        self._file, self._question, self._deals = file, question, deals
        self._subject = {key: getattr(question, key) for key in _SUBJECT}
        self._done, self._modules = Spans(), PolicyModules(question.version)

    @classmethod
    @contextmanager
    def open(cls, path: Path, question: Question, deals: range) -> Iterator["Ledger"]:
        """Continue the file, or start it. One that holds anything else is refused untouched."""
        with _refusing_file_errors(path):
            ledger = cls(open_locked(path), question, deals)
        try:
            with _refusing_file_errors(path):
                last_line = ledger._read_back()
                if not ledger.from_other_build:
                    ledger._mend(last_line)
                elif ledger.missing():
                    raise Refusal("survey_of_other_geduld", file=str(path))
                if ledger.retried:
                    ledger._drop_retried(path)
            yield ledger
        finally:
            with suppress(OSError):  # every write was flushed, so the error was reported already
                ledger._file.close()

    def missing(self) -> list[range]:
        """The deals that have no answer yet."""
        return self._done.gaps(self._deals)

    def write(self, answers: Iterable[Answer]) -> None:
        """Append answers and hand them to the operating system."""
        with _refusing_file_errors(self._file.name):
            for answer in answers:
                if module := self._modules.differing(answer.modules or {}):
                    raise Refusal("policy_changed", module=module)
                entry = answer._asdict() | self._subject | {"build": self._question.version.build}
                for optional in "endless", "modules":
                    if not entry[optional]:
                        del entry[optional]
                if self._question.rules:
                    entry["rules"] = self._question.rules
                if answer.verdict == "unknown" and self._question.player == "solver":
                    entry["limits"] = self._question.limits
                self._file.write(json.dumps(entry).encode() + b"\n")
                self._count(entry)
            self._file.flush()

    def _count(self, entry: dict[str, Any]) -> None:
        if (deal := entry["deal"]) in self._deals and deal not in self._done:
            self._done.add(deal)
            self.counts.add(entry["verdict"])
            self.counts.endless += entry.get("endless") is True

    def _read_back(self) -> bytes:
        """Count what the file holds, and return its last line."""
        self._file.seek(0)
        line = b"\n"
        for number, line in enumerate(iter(lambda: self._file.readline(_LONGEST_LINE), b""), 1):
            if entry := _parse(line):
                self._check_subject(entry)
                self._check_version(entry)
                if self._needs_retry(entry):
                    self.retried += 1
                else:
                    self._count(entry)
            elif line.strip() and not _is_torn(line):
                raise Refusal("not_a_survey", file=self._file.name, line=number)
        return line

    def _mend(self, last_line: bytes) -> None:
        """Let the file end with a whole line."""
        if _is_torn(last_line) and not _parse(last_line):
            self._file.truncate(self._file.tell() - len(last_line))
        elif not last_line.endswith(b"\n"):
            self._file.write(b"\n")

    def _needs_retry(self, entry: dict[str, Any]) -> bool:
        is_open = entry["verdict"] == "unknown" and entry["deal"] in self._deals
        return is_open and self._question.allows_more_than(entry.get("limits"))

    def _drop_retried(self, path: Path) -> None:
        """Rewrite the file without the deals that are tried again, so that each keeps one line."""
        target = path.resolve()
        draft = target.with_name(f"{target.name}.{os.getpid()}.tmp")
        try:
            with draft.open("xb") as kept:
                self._file.seek(0)
                for line in self._file:
                    if (entry := _parse(line)) and not self._needs_retry(entry):
                        kept.write(line)
                kept.flush()
                os.fsync(kept.fileno())
            shutil.copymode(target, draft)
            replace_locked(self._file, draft)
        finally:
            draft.unlink(missing_ok=True)
        self._file = open_locked(path)

    def _check_subject(self, entry: dict[str, Any]) -> None:
        subject = self._subject | {"rules": self._question.rules or None}
        if any(entry.get(key) != value for key, value in subject.items()):
            found = " ".join(str(entry[key]) for key in subject if entry.get(key) is not None)
            raise Refusal("other_survey", file=self._file.name, found=excerpt(found, 100))

    def _check_version(self, entry: dict[str, Any]) -> None:
        if module := self._modules.differing(entry.get("modules", {})):
            raise Refusal("survey_of_other_policy", file=self._file.name, module=excerpt(module))
        # The releases that noted no build proved the solver's verdicts, so those still hold.
        is_proof = "build" not in entry and entry["player"] == "solver"
        if not is_proof and entry.get("build") != self._question.version.build:
            self.from_other_build = True


def _parse(line: bytes) -> dict[str, Any] | None:
    try:
        entry = json.loads(line)
    except (ValueError, RecursionError):
        return None
    if not isinstance(entry, dict) or not entry.keys() >= {"deal", "verdict", *_SUBJECT}:
        return None
    if not isinstance(entry.get("modules", {}), dict):
        return None
    return entry if type(entry["deal"]) is int and entry["verdict"] in get_args(Verdict) else None


def _is_torn(line: bytes) -> bool:
    """Whether this is the file's last line, and an answer whose writing was interrupted."""
    is_last = not line.endswith(b"\n") and len(line) < _LONGEST_LINE
    return is_last and line.startswith(_OPENING[: len(line)])


@contextmanager
def _refusing_file_errors(path: object) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise Refusal("survey_file", file=str(path), cause=error.strerror or str(error)) from None
