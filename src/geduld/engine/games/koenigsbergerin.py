"""Königsbergerin: two packs, eight open columns, eleven deals."""

from geduld.engine.cards import ACE, KING, Card
from geduld.engine.layout import Layout
from geduld.engine.position import Cards, Pile, Position
from geduld.engine.rules import Rules

COLUMNS = 8


class Koenigsbergerin(Rules):
    """Any run may move, and the talon is dealt onto the columns."""

    layout = Layout(
        name="koenigsbergerin",
        title="Königsbergerin",
        piles=COLUMNS,
        foundations=(0, 1, 2, 3) * 2,
        foundation_ranks=tuple(range(ACE, KING + 1)),
        big_pile=False,
    )
    pile_ranks = tuple(range(2, KING + 1))  # the aces start on the foundations
    pack = tuple(Card(rank, suit) for suit in range(4) for rank in range(2, KING + 1)) * 2

    def lay_out(self, cards: Cards) -> Position:
        piles = (Pile(cards[::-1], ()), *[Pile((), ())] * COLUMNS)
        return self.draw(Position(piles, (1,) * len(self.layout.foundations)))

    def draw(self, position: Position) -> Position:
        talon = position.stock.down
        columns = [Pile((), (*position.piles[n].up, talon[-n])) for n in range(1, COLUMNS + 1)]
        return Position((Pile(talon[:-COLUMNS], ()), *columns), position.foundations)

    def points(self, *, shuffled: bool) -> int:
        return 50
