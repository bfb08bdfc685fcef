"""The figures of a finished survey, one row for each combination."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from geduld.survey import differences
from geduld.survey.tallies import Tally


class Row(NamedTuple):
    """The names are the keys in JSON and the columns in CSV. Shares run from 0 to 1."""

    row: int
    game: str
    title: str
    level: int | None
    player: str
    rules: str
    deals: int
    won: int
    lost: int
    """The deals that the solver proved lost, or that a player did not win."""
    unknown: int
    endless: int | None
    cards_up: float | None
    share: float
    share_low: float
    share_high: float
    baseline: int | None = None
    paired: bool | None = None
    better: int | None = None
    worse: int | None = None
    difference: float | None = None
    difference_low: float | None = None
    difference_high: float | None = None


def rows_of(
    tallies: Sequence[Tally], baselines: Sequence[int | None], titles: Mapping[str, str]
) -> list[Row]:
    """A row for each tally, set against the one at that index. `titles` go by the games' keys."""
    rows = []
    for number, (tally, index) in enumerate(zip(tallies, baselines, strict=True), 1):
        row = _alone(number, tally, titles[tally.question.game])
        rows.append(row if index is None else _compared(row, tally, tallies[index], index + 1))
    return rows


def _alone(number: int, tally: Tally, title: str) -> Row:
    question, results = tally.question, tally.results
    low, high = results.interval()
    return Row(
        row=number,
        game=question.game,
        title=title,
        level=question.level,
        player=question.player,
        rules=question.rules,
        deals=results.deals,
        won=results.winnable,
        lost=results.lost,
        unknown=results.unknown,
        endless=None if question.is_solved else results.endless,
        cards_up=tally.cards_up,
        share=results.winnable / results.deals,
        share_low=low,
        share_high=high,
    )


def _compared(row: Row, tally: Tally, baseline: Tally, number: int) -> Row:
    ours, theirs = tally.question.variant.patience, baseline.question.variant.patience
    if same_cards := (ours.name, ours.pack) == (theirs.name, theirs.pack):
        found = differences.paired(tally.pairs(baseline))
    else:
        found = differences.unpaired(tally.results, baseline.results)
    return row._replace(
        baseline=number,
        paired=same_cards,
        better=found.better,
        worse=found.worse,
        difference=found.estimate,
        difference_low=found.low,
        difference_high=found.high,
    )
