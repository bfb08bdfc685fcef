"""Plays by the manual's rules of thumb and by nothing else, so that they can be measured."""

from geduld.engine.cards import UNSEEN
from geduld.engine.errors import Refusal
from geduld.engine.game import Game
from geduld.engine.moves import Move
from geduld.engine.patience import Patience
from geduld.engine.seen import Seen
from geduld.solver.kernels.board.encoding import decode, encode, encode_seen
from geduld.solver.kernels.thumb import FARTHEST, Habits, new_room, play_to_new_card, wins
from geduld.solver.themes import Theme

_DEALT = Habits(
    disorder=10,
    gap=14,
    king=0,
    turn=0,
    stock=0,
    keeps_bases=True,
    up_before_deal=True,
    remembers=True,
    refills=False,
    foresight=FARTHEST,
)
_TURNED = _DEALT._replace(disorder=0, gap=0, turn=60, stock=3, up_before_deal=False)


def habits_for(patience: Patience) -> Habits:
    """The manual's rules for this patience. Raises Refusal if it has none."""
    if not patience.original:
        raise Refusal("no_advice", title=patience.title)
    return _TURNED if patience.big_pile else _DEALT


def without(theme: Theme, habits: Habits) -> Habits:
    """The habits of a player who has never heard of this theme's rule."""
    return {
        "order": habits._replace(disorder=0),
        "space": habits._replace(gap=0, refills=True),
        "king": habits._replace(king=habits.gap - habits.disorder + 1),
        "up": habits._replace(up_before_deal=False),
        "base": habits._replace(keeps_bases=False),
        "choice": habits._replace(foresight=1),
        "look": habits._replace(remembers=False),
        "turn": habits._replace(turn=0),
        "stock": habits._replace(stock=-habits.stock),
    }[theme]


def plan(seen: Seen, habits: Habits | None = None) -> tuple[Move, ...]:
    """A policy: the moves up to the next new card, or none if the rules find no way on."""
    rules, position, room = seen.rules, seen.position, new_room()
    table, _ = encode_seen(rules, position, seen.unseen)
    stock_known = UNSEEN not in position.stock.down
    length = play_to_new_card(*table, habits or habits_for(rules.patience), stock_known, room)
    return decode(rules, position, room.line[:length].tolist())


def wins_deal(game: Game, players: list[Habits]) -> list[bool]:
    """Which of these players win the game's deal. This is far quicker than following `plan`."""
    (setups, boards), room = encode(game.rules, game.history.position_after(0)), new_room()
    return [wins(setups, boards.copy(), habits, room) for habits in players]
