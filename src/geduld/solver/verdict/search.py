"""The solver: one attempt after another, until one wins or runs out of positions."""

from geduld.engine.moves import Move
from geduld.engine.position import Position
from geduld.engine.rules import Rules
from geduld.solver.budget import Budget, Limit
from geduld.solver.kernels.board.cards import CARD_CODES, MOST_CARDS, deals_left
from geduld.solver.kernels.board.encoding import Encoded, decode, encode
from geduld.solver.kernels.proof.clearing import CLEARED, LOST, can_be_cleared
from geduld.solver.kernels.proof.tree import NEVER
from geduld.solver.results import Verdict
from geduld.solver.verdict.attempts import attempts_for, thorough
from geduld.solver.verdict.clearings import Clearings
from geduld.solver.verdict.growing import Outcome, attempt
from geduld.solver.verdict.polishing import polished

ATTEMPTS_WITHOUT_LIDS = 2
"""Guessing at lids takes several trees, which a position that is settled soon need not pay for."""


def search(
    rules: Rules, position: Position, budget: Budget, *, polish: bool = False
) -> tuple[Verdict, tuple[Move, ...]]:
    """The verdict on a position, with a shortened winning line if there is one.

    A position counts against `budget` when its moves are tried. With `polish`, what is left of the
    budget may be spent on a shorter line.
    """
    start = encode(rules, position)
    verdict, found = _settle(rules, start, budget)
    if found is None:
        return verdict, ()
    line = found.line(start)
    return verdict, decode(rules, position, polished(line, start, budget) if polish else line)


def estimate(rules: Rules, position: Position, positions: int) -> Verdict:
    """The verdict of a small search. No line is made and replayed, so it serves only estimates."""
    return _settle(rules, encode(rules, position), Budget(Limit(positions)))[0]


def _settle(rules: Rules, start: Encoded, budget: Budget) -> tuple[Verdict, Outcome | None]:
    """The verdict, and the attempt that has won."""
    deals, clearings = deals_left(start.setups[0], start.boards[0]), None
    only_thorough = False
    for number, (capacity, planned) in enumerate(attempts_for(rules.variant, deals)):
        style = thorough(planned) if only_thorough else planned
        if deals:
            style = style._replace(finds_knots=False)
            if number == ATTEMPTS_WITHOUT_LIDS and rules.any_run_moves:
                start = _with_lids(start)
            if only_thorough and planned.split_cost == NEVER:
                continue
        elif number and can_be_cleared(start.setups[0]):
            clearings = clearings or Clearings(start)
            clearings.search(budget, capacity)
            if clearings.known == LOST:
                return "lost", None
            if clearings.known == CLEARED:
                style = thorough(style)._replace(clears=True)
        if not budget.slice(1):
            break
        found = attempt(start, style, capacity, budget, clearings.memory if clearings else None)
        if found.tree:
            return "winnable", found
        if found.is_exhausted and not found.has_skipped:
            return "lost", None
        only_thorough |= found.is_exhausted  # a win needs one of the moves that were skipped
    return "unknown", None


def _with_lids(start: Encoded) -> Encoded:
    """The same start, with the guess that no card ever moves. The searches will mend that.

    Any run must be free to move. Otherwise it would depend on what lies beneath a lid.
    """
    setups = start.setups.copy()
    setups[0].has_lids, setups[0].moved_with = True, [MOST_CARDS] * CARD_CODES
    return start._replace(setups=setups)
