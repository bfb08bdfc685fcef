"""The question that Geduld asks at a real table: which cards came?"""

from collections.abc import Iterable

from geduld.engine.cards import Card
from geduld.engine.errors import Refusal
from geduld.engine.moves import Move
from geduld.engine.patience import Patience
from geduld.engine.position import Cards


class NeedsCards(Refusal):
    """The action would show cards that only the player can name. Nothing has changed yet.

    `piles` has the pile on which each of them shows, and `possible` the cards that they can be. If
    there are `moves`, the answer makes these. Otherwise it repeats the action. `given` are the
    first of the cards, if the action has named some.
    """

    def __init__(
        self,
        kind: str,
        patience: Patience,
        piles: Iterable[int],
        possible: Cards,
        moves: Iterable[Move] = (),
        given: Iterable[Card] = (),
    ) -> None:
        self.patience, self.piles, self.possible = patience, tuple(piles), possible
        self.moves, self.given = tuple(moves), tuple(given)
        super().__init__(f"which_cards.{kind}", count=len(self.piles), pile=self.piles[0])
