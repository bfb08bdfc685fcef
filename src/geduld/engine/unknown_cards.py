"""Games at a real table, whose face-down cards are named only when they come to light.

A card that nobody has seen has never moved. So it still lies in its opening spot, and naming it
changes no move. A wrong card may have been anywhere, so correcting it replays the game.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from geduld.engine import frames
from geduld.engine.cards import UNSEEN, Card
from geduld.engine.errors import Refusal
from geduld.engine.frames import Frame, Spot
from geduld.engine.game import Game
from geduld.engine.moves import Move
from geduld.engine.patience import Patience
from geduld.engine.position import Cards, Pile, Position
from geduld.engine.rules import Rules


class Wanted(NamedTuple):
    """A card that has to be named: its index in the game's `cards`, and the pile that shows it."""

    place: int
    pile: int


def wanted_at_the_start(rules: Rules) -> list[Wanted]:
    """The face-up cards of a fresh deal, in dealing order."""
    piles = {card.rank: pile for (pile, _), card in frames.spots(frames.numbered(rules, None))}
    return [Wanted(place, piles[place]) for place in frames.face_up_places(rules)]


def dealt(rules: Rules, cards: Sequence[Card]) -> Game:
    """The fresh deal that shows these cards."""
    unnamed = Game(rules, (UNSEEN,) * len(rules.pack))
    return Game(rules, _filled(unnamed, wanted_at_the_start(rules), cards))


def up_to_unknown(game: Game, moves: Sequence[Move]) -> tuple[Sequence[Move], list[Wanted]]:
    """The moves up to the first that shows unknown cards, and those cards. Raises IllegalMove."""
    rules, position = game.rules, game.position
    for count, move in enumerate(moves, 1):
        before, position = position, rules.apply(position, move)
        if position.shows_unseen:
            down, left = before.piles[move.source].down, len(position.piles[move.source].down)
            places = frames.numbered(rules, game.frame).piles[move.source].down
            is_dealt = move.kind == "draw" and not rules.patience.big_pile
            return moves[:count], [
                Wanted(places[height].rank, number if is_dealt else move.source)
                for number, height in enumerate(reversed(range(left, len(down))), 1)
                if down[height] == UNSEEN
            ]
    return moves, []


def named(game: Game, wanted: Sequence[Wanted], cards: Sequence[Card]) -> Game:
    """A copy of the game in which the wanted cards have these names."""
    return game.with_cards_named(_filled(game, wanted, cards))


def check_possible(patience: Patience, unknown: Cards, cards: Iterable[Card]) -> None:
    """Refuse a card that is not among the unknown ones."""
    left = Counter(unknown)
    for card in cards:
        if card not in patience.pack:
            raise Refusal("card_not_in_pack", card=card, game=patience.title)
        if not left[card]:
            raise Refusal("card_came_already", card=card, count=patience.packs)
        left[card] -= 1


def tracking(game: Game) -> Iterator[dict[int, Spot]]:
    """Yields once for each move. The last item has the spot of each card on the piles, by place."""
    now = frames.numbered(game.rules, game.frame)
    gone_up: dict[int, list[Card]] = {}
    for index in range(game.move_count):
        now = _followed(game, now, index, gone_up)
        yield {}
    yield {card.rank: spot for spot, card in frames.spots(now)}


def corrected(game: Game, place: int, card: Card) -> tuple[Cards, int | None]:
    """The game's cards with this one in that place, and the place that it came from, if any.

    If no copy of it is unknown, it changes places with the copy that was entered nearest.
    """
    cards, patience = [*game.cards], game.rules.patience
    if card not in patience.pack:
        raise Refusal("card_not_in_pack", card=card, game=patience.title)
    if cards[place] == card:
        raise Refusal("same_card", card=card)
    other = None
    if card not in game.unknown:
        if not (copies := [index for index, each in enumerate(cards) if each == card]):
            raise Refusal("card_is_up", card=card)
        other = min(copies, key=lambda index: abs(index - place))
        cards[other] = cards[place]
    cards[place] = card
    return tuple(cards), other


def with_other_foundation(game: Game, wrong: Card, right: Card) -> tuple[Cards, Frame]:
    """The start of a position whose foundation went up to another card of its suit.

    The cards in between come from the stock's unknown ones, or join them.
    """
    opening, rows = game.history.position_after(0), game.rules.full_foundations
    tops = [row[:height][-1:] for row, height in zip(rows, opening.foundations, strict=True)]
    if not game.frame or (wrong,) not in tops:
        raise Refusal("card_not_entered", card=wrong)
    number = tops.index((wrong,))
    if right not in rows[number]:
        raise Refusal("wrong_foundation", card=right, foundation=number + 1)
    more, (down, up) = rows[number].index(right) + 1 - opening.foundations[number], opening.stock
    down = down[more:] if down[:more].count(UNSEEN) == more > 0 else (UNSEEN,) * -more + down
    position = opening.with_height(number + 1, more).with_pile(0, Pile(down, up))
    return frames.cards_of(position), Frame.of(position, game.frame.passes_done)


def _filled(game: Game, wanted: Sequence[Wanted], cards: Sequence[Card]) -> Cards:
    if len(cards) != len(wanted):
        raise Refusal("wrong_number_of_cards", count=len(wanted), given=len(cards))
    check_possible(game.rules.patience, game.unknown, cards)
    names = {each.place: card for each, card in zip(wanted, cards, strict=True)}
    return tuple(names.get(place, card) for place, card in enumerate(game.cards))


def _followed(game: Game, now: Position, index: int, gone_up: dict[int, list[Card]]) -> Position:
    """The stand-ins after a move, which is known to be legal."""
    move = game.change(index).move
    if move.kind == "draw":
        return game.rules.draw(now)
    if move.kind == "shuffle":
        left = [*now.stock.down, *now.stock.up]
        down, up = game.history.position_after(index + 1).stock
        order = []
        for card in down + up:
            order.append(next(each for each in left if game.cards[each.rank] == card))
            left.remove(order[-1])
        return now.with_pile(0, Pile(tuple(order[: len(down)]), tuple(order[len(down) :])))
    if move.kind == "back":
        carried: Cards = ((gone_up.get(move.source) or [Card(-1, 0)]).pop(),)
    else:
        carried, now = now.piles[move.source].up[-move.count :], now.lift(move.source, move.count)
    if move.kind == "up":
        gone_up.setdefault(move.target, []).extend(carried)
        return now
    down, up = now.piles[move.target]
    return now.with_pile(move.target, Pile(down, up + carried))
