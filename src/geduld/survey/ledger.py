"""The survey's file: a JSON line per question and deal, which is read back to resume."""

import json
import os
import shutil
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, BinaryIO, get_args

from geduld.engine.errors import Refusal
from geduld.engine.spelling import excerpt
from geduld.engine.variant import Variant
from geduld.solver.results import Verdict
from geduld.survey.locking import open_locked, replace_locked
from geduld.survey.players import describe
from geduld.survey.questions import Answer, Question, Subject
from geduld.survey.tallies import Tally
from geduld.survey.versions import PolicyModules

_LONGEST_LINE = 1 << 23
_OPENING = b'{"deal": '
_KINDS: dict[str, list[type]] = {
    "deal": [int],
    "game": [str],
    "level": [int, type(None)],
    "player": [str],
}


class Ledger:
    """The answers to some questions about the same deals.

    The file may also have lines for further deals and questions, which stay as they are.
    """

    def __init__(self, file: BinaryIO, questions: Sequence[Question], deals: range) -> None:
        self.tallies = [Tally(question, deals) for question in questions]
        self.total = len(questions) * len(deals)
        self.retried: Counter[str] = Counter()
        """How many lines were taken out of the file, by what they lack: `limits` or `moves`."""
        self.from_other_build = False
        """Whether another version of Geduld wrote some of the file, which then takes no more."""
        self._file, self._deals, self._build = file, deals, questions[0].version.build
        self._tallies = {tally.question.subject: tally for tally in self.tallies}
        self._modules = {q.player: PolicyModules(q.version, q.player) for q in questions}

    @classmethod
    @contextmanager
    def open(cls, path: Path, questions: Sequence[Question], deals: range) -> Iterator["Ledger"]:
        """Continue the file, or start it. One with none of the questions is refused untouched."""
        with refusing_file_errors(path):
            ledger = cls(open_locked(path), questions, deals)
        try:
            with refusing_file_errors(path):
                last_line = ledger._read_back()
                if not ledger.from_other_build:
                    ledger._mend(last_line)
                elif ledger.done < ledger.total:
                    raise Refusal("survey_of_other_geduld", file=str(path))
                if ledger.retried:
                    ledger._drop_retried(path)
            yield ledger
        finally:
            with suppress(OSError):  # every write was flushed, so the error was reported already
                ledger._file.close()

    @property
    def done(self) -> int:
        """How many of the `total` answers are there."""
        return sum(tally.counts.deals for tally in self.tallies)

    def write(self, question: Question, answers: Iterable[Answer]) -> None:
        """Append answers and hand them to the operating system."""
        with refusing_file_errors(self._file.name):
            for answer in answers:
                if module := self._modules[question.player].differing(answer.modules or {}):
                    raise Refusal("policy_changed", module=module)
                entry = _entry(question, answer)
                self._file.write(json.dumps(entry).encode() + b"\n")
                self._tallies[question.subject].add(entry)
            self._file.flush()

    def _read_back(self) -> bytes:
        """Count what the file holds, and return its last line."""
        self._file.seek(0)
        line, is_ours, foreign = b"\n", False, None
        for number, line in enumerate(iter(lambda: self._file.readline(_LONGEST_LINE), b""), 1):
            if entry := _parse(line):
                self._check_build(entry)
                if tally := self._tallies.get(_subject(entry)):
                    self._take(entry, tally)
                    is_ours = True
                else:
                    foreign = foreign or _subject(entry)
            elif line.strip() and not _is_torn(line):
                raise Refusal("not_a_survey", file=self._file.name, line=number)
        if foreign and not is_ours:
            raise Refusal("other_survey", file=self._file.name, found=_named(foreign))
        return line

    def _take(self, entry: dict[str, Any], tally: Tally) -> None:
        if module := self._modules[entry["player"]].differing(entry.get("modules", {})):
            raise Refusal("survey_of_other_policy", file=self._file.name, module=excerpt(module))
        if lack := self._lack(entry):
            self.retried[lack] += 1
        else:
            tally.add(entry)

    def _mend(self, last_line: bytes) -> None:
        """Let the file end with a whole line."""
        if _is_torn(last_line) and not _parse(last_line):
            self._file.truncate(self._file.tell() - len(last_line))
        elif not last_line.endswith(b"\n"):
            self._file.write(b"\n")

    def _lack(self, entry: dict[str, Any]) -> str | None:
        """Why this line's deal is answered again, if it is. A proved verdict is never given up."""
        if entry["deal"] not in self._deals or not (tally := self._tallies.get(_subject(entry))):
            return None
        question = tally.question
        if not question.is_solved:
            return "moves" if question.with_moves and "moves" not in entry else None
        is_open = entry["verdict"] == "unknown"
        return "limits" if is_open and question.allows_more_than(entry.get("limits")) else None

    def _drop_retried(self, path: Path) -> None:
        """Rewrite the file without the deals that are tried again, so that each keeps one line."""
        target = path.resolve()
        draft = target.with_name(f"{target.name}.{os.getpid()}.tmp")
        try:
            with draft.open("xb") as kept:
                self._file.seek(0)
                for line in self._file:
                    if (entry := _parse(line)) and not self._lack(entry):
                        kept.write(line)
                kept.flush()
                os.fsync(kept.fileno())
            shutil.copymode(target, draft)
            replace_locked(self._file, draft)
        finally:
            draft.unlink(missing_ok=True)
        self._file = open_locked(path)

    def _check_build(self, entry: dict[str, Any]) -> None:
        # The releases that noted no build proved the solver's verdicts, so those still hold.
        is_proof = "build" not in entry and entry["player"] == "solver"
        if not is_proof and entry.get("build") != self._build:
            self.from_other_build = True


def _entry(question: Question, answer: Answer) -> dict[str, Any]:
    """An answer's line, without the optional keys that do not apply to it."""
    entry = {key: getattr(answer, key) for key in ("deal", "verdict", "length", "seconds")}
    entry |= {key: getattr(question, key) for key in ("game", "level", "player")}
    optional = {
        "build": question.version.build,
        "rules": question.rules or None,
        "limits": question.limits if question.is_solved and answer.verdict == "unknown" else None,
        "ending": answer.ending,
        "endless": answer.ending == "endless" or None,
        "cards_up": answer.cards_up,
        "modules": answer.modules or None,
        "moves": answer.moves,
    }
    return entry | {key: value for key, value in optional.items() if value is not None}


def _parse(line: bytes) -> dict[str, Any] | None:
    try:
        entry = json.loads(line)
    except (ValueError, RecursionError):
        return None
    if not isinstance(entry, dict) or entry.get("verdict") not in get_args(Verdict):
        return None
    if not all(key in entry and type(entry[key]) in kinds for key, kinds in _KINDS.items()):
        return None
    has_rules = isinstance(entry.get("rules") or "", str)
    return entry if has_rules and isinstance(entry.get("modules", {}), dict) else None


def _subject(entry: dict[str, Any]) -> Subject:
    return Subject(entry["game"], entry["level"], entry["player"], entry.get("rules") or "")


def _named(subject: Subject) -> str:
    try:
        game = describe(Variant.of(subject.game, subject.level, subject.rules))
    except Refusal:
        game = excerpt(subject.game)
    return f"{game}, {excerpt(subject.player)}"


def _is_torn(line: bytes) -> bool:
    """Whether this is the file's last line, and an answer whose writing was interrupted."""
    is_last = not line.endswith(b"\n") and len(line) < _LONGEST_LINE
    return is_last and line.startswith(_OPENING[: len(line)])


@contextmanager
def refusing_file_errors(path: object) -> Iterator[None]:
    """Turn what the system has against this file into a refusal."""
    try:
        yield
    except OSError as error:
        raise Refusal("survey_file", file=str(path), cause=error.strerror or str(error)) from None
