"""Plays the clearing game from a position, with more and more of the stock's cards held."""

from random import Random

from geduld.solver.budget import Budget
from geduld.solver.kernels.board.encoding import Encoded
from geduld.solver.kernels.board.pruning import play_safe_moves
from geduld.solver.kernels.proof.clearing import (
    CLEARED,
    UNDECIDED,
    clear,
    new_clearing,
    plot_clearing,
)
from geduld.solver.kernels.proof.relaxation import note_root

HELD = (6, 12, 15, 18)
"""How many of the stock's cards are held in the games that come before the one with all."""
FEW_STATES, MOST_STATES = 1 << 15, 1 << 20
"""The sizes of the memory, at 16 bytes a state. The large one takes milliseconds to wipe."""
ROUND = 1_000
"""After the work of so many positions, the search starts again."""
LONG_SEARCH = 3_000
"""A game that has taken the work of so many positions gets the large memory."""


class Clearings:
    """The clearing games of one position. `known` is what the last of them has shown."""

    def __init__(self, start: Encoded) -> None:
        self._setup, self._roots = start.setups[0], start.boards.copy()
        play_safe_moves(self._setup, root := self._roots[0])
        easier = [held for held in HELD if held < root.left and self._setup.cards_come_back]
        self._held = [*easier, root.left]
        self.known, self._work, self._orders = UNDECIDED, 0, Random(0)
        self._make_room(FEW_STATES)

    def search(self, budget: Budget, work: int) -> None:
        """Go on for the work of so many positions.

        A win is found soonest by starting again and again with the cards in another order. A proof
        loses little by that, since the states that were lost are remembered.
        """
        while self.known == UNDECIDED and (most := budget.slice(min(work, ROUND))):
            if self._work >= LONG_SEARCH and len(self.memory.lost) == FEW_STATES:
                self._make_room(MOST_STATES)
            self.memory.plot[0].first = self._orders.getrandbits(52)
            self.known, spent = clear(self._setup, self._roots[0], self.memory, most)
            budget.spend(spent)
            work, self._work = work - spent, self._work + spent
            if self.known == CLEARED and len(self._held) > 1:
                self.known, self._held = UNDECIDED, self._held[1:]
                plot_clearing(self._setup, self.memory, self._held[0])

    def _make_room(self, states: int) -> None:
        self.memory = new_clearing(self._roots, states)
        note_root(self._setup, self._roots[0], self.memory.relaxed[0])
        plot_clearing(self._setup, self.memory, self._held[0])
