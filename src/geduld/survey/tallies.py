"""What the survey's file says about one question."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from typing import Any, get_args

from geduld.solver.results import Verdict
from geduld.survey.counts import VerdictCounts
from geduld.survey.questions import Question
from geduld.survey.spans import Spans

_VERDICTS: tuple[Verdict, ...] = get_args(Verdict)
_PAGE = 1024


class Tally:
    """The answers to one question, for the deals that were asked for."""

    def __init__(self, question: Question, deals: range) -> None:
        self.question, self.counts = question, VerdictCounts()
        self._deals, self._done = deals, Spans()
        self._pages: defaultdict[int, bytearray] = defaultdict(lambda: bytearray(_PAGE))
        """A byte for each deal: 0, or the place of its verdict in `_VERDICTS`, counted from 1."""
        self._pack = len(question.variant.patience.pack)
        self._cards_up = self._lines_with_cards = 0

    def add(self, entry: Mapping[str, Any]) -> None:
        """Count a line of the file, unless its deal is counted already or was not asked for."""
        if (deal := entry["deal"]) not in self._deals or deal in self._done:
            return
        self._done.add(deal)
        self.counts.add(verdict := entry["verdict"])
        self.counts.endless += entry.get("endless") is True
        if verdict == "unknown" and not self.question.is_solved:
            verdict = "lost"
        self._pages[deal // _PAGE][deal % _PAGE] = _VERDICTS.index(verdict) + 1
        if type(cards := entry.get("cards_up")) is int and 0 <= cards <= self._pack:
            self._cards_up += cards
            self._lines_with_cards += 1

    def missing(self) -> list[range]:
        """The deals that have no answer yet."""
        return self._done.gaps(self._deals)

    @property
    def results(self) -> VerdictCounts:
        """The counts with a player's failures as lost: it is certain that it did not win them."""
        counts = self.counts
        if self.question.is_solved:
            return counts
        return VerdictCounts(counts.winnable, counts.deals - counts.winnable, 0, counts.endless)

    @property
    def cards_up(self) -> float | None:
        """How many cards the player put up on average, if all its lines tell."""
        is_known = 0 < self._lines_with_cards == self.counts.deals
        return self._cards_up / self._lines_with_cards if is_known else None

    def pairs(self, other: "Tally") -> dict[tuple[Verdict, Verdict], int]:
        """How many of the deals that both have answered got each pair of `results`."""
        found: Counter[tuple[int, int]] = Counter()
        for page in self._pages.keys() & other._pages.keys():
            found.update(zip(self._pages[page], other._pages[page], strict=True))
        return {(_VERDICTS[a - 1], _VERDICTS[b - 1]): n for (a, b), n in found.items() if a and b}
