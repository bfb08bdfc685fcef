"""What is known of a position, and what it may become when the next new cards show."""

from collections.abc import Iterable, Iterator
from functools import reduce
from typing import NamedTuple

from geduld.engine.cards import UNSEEN, Card
from geduld.engine.moves import DRAW, Move
from geduld.engine.position import Cards, Pile, Position
from geduld.engine.rules import Rules
from geduld.engine.seen import Seen, looks_for_free
from geduld.solver.coach.families import specialist_for


class Knowledge(NamedTuple):
    """An observation without the moves that led to it, so equal observations give equal ones.

    A face-up card that is UNSEEN is about to show.
    """

    rules: Rules
    position: Position
    unseen: Cards
    shuffled: Cards
    """The unseen cards that are known to lie in the big pile."""

    @classmethod
    def of(cls, seen: Seen) -> "Knowledge":
        """What an observation knows."""
        return cls(seen.rules, seen.position, seen.unseen, seen.shuffled)

    @property
    def showing(self) -> int:
        """How many new cards are about to show."""
        return sum(pile.up.count(UNSEEN) for pile in self.position.piles)

    def after(self, moves: Iterable[Move]) -> "Knowledge":
        """After these moves, up to the first one that shows a new card or shuffles."""
        known = self
        for move in moves:
            if move.kind == "shuffle" or known.showing:
                break
            known = known._replace(position=self.rules.apply(known.position, move))
        return known

    def safe_moves(self) -> tuple[Move, ...]:
        """Moves to the foundations that can lose nothing, up to the first that shows a new card."""
        move = None if self.showing else _safe_move(self.rules, self.position)
        return (move, *self.after([move]).safe_moves()) if move else ()

    def free_moves(self) -> list[Move]:
        """The draws and safe moves that the coach makes, whatever they show, before it decides.

        There are none unless it looks through the stock first.
        """
        rules, position, moves = self.rules, self.position, list[Move]()
        if specialist_for(rules.variant) or rules.variant.passes or not rules.variant.cards_turned:
            return moves
        while looks_for_free(rules, position):
            moves.append(DRAW)
            position = rules.draw(position)
        if UNSEEN in position.stock.up and UNSEEN not in position.stock.down:
            while move := _safe_move(rules, position):
                moves.append(move)
                position = rules.apply(position, move)
        return moves

    def looked_through(self) -> "Knowledge":
        """After the free moves. So it makes no difference which of them a way has made already."""
        return self._replace(position=reduce(self.rules.apply, self.free_moves(), self.position))

    def shown(self, on_piles: Iterator[Card], in_stock: Iterator[Card]) -> "Knowledge":
        """With these cards in the places that are about to show. The numbered piles come first."""
        piles, shown = list(self.position.piles), list[Card]()
        for number in (*range(1, len(piles)), 0):
            (down, up), waiting = piles[number], on_piles if number else in_stock
            if UNSEEN in up:
                filled = tuple(next(waiting) if card == UNSEEN else card for card in up)
                shown += [card for card, was in zip(filled, up, strict=True) if was == UNSEEN]
                piles[number] = Pile(down, filled)
        position = self.position._replace(piles=tuple(piles))
        unseen, shuffled = _without(self.unseen, shown), _without(self.shuffled, shown)
        return Knowledge(self.rules, position, unseen, shuffled)


def _safe_move(rules: Rules, position: Position) -> Move | None:
    """Up goes what auto-play would take, and a two if the aces that fit it can always go up."""
    lowest, second = rules.pile_ranks[:2]
    for move in rules.up_moves(position):
        card = position.piles[move.source].up[-1]
        if rules.goes_up_unasked(position, move.source) or (
            (lowest, second) == (rules.patience.foundation_ranks[0], card.rank)
            and (move.source or rules.variant.cards_turned == 1)
            and rules.has_room_for_twins(position, card)
        ):
            return move
    return None


def _without(cards: Cards, others: Iterable[Card]) -> Cards:
    left = list(cards)
    for card in others:
        if card in left:
            left.remove(card)
    return tuple(left)
