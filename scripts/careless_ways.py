"""What players who do not look ahead do up to the next new card. Drills set traps for them."""

from random import Random
from typing import NamedTuple

from geduld.engine.moves import DRAW, Move
from geduld.engine.position import Position
from geduld.engine.rules import Rules
from geduld.solver.coach.knowledge import Knowledge
from geduld.solver.results import Plan

LONGEST = 30


class Habit(NamedTuple):
    """The kinds of move that a player makes, the most urgent first. Drawing comes last."""

    order: str
    overlooks: float = 0.0
    """How likely they are not to notice a card."""


SIMPLE = Habit("up turn join turn_by_gap take unblock take_to_gap")
"""Makes every move that looks like progress, as `benchmarks/simple_player.py` does."""
HABITS = (
    SIMPLE,
    Habit("turn join up turn_by_gap take unblock take_to_gap"),  # builds first
    Habit("safe_up turn join turn_by_gap take unblock"),  # keeps cards down
    Habit("up turn join take"),  # saves empty piles
    Habit("up take turn join take_to_gap turn_by_gap unblock"),  # likes the big pile
    SIMPLE._replace(overlooks=0.3),
)


def way_of(habit: Habit, known: Knowledge, rng: Random) -> Plan:
    """The player's moves up to the next new card; none if they do not get there soon."""
    rules, order, way = known.rules, habit.order.split(), list[Move]()
    overlooked = {card for card in sorted(set(rules.pack)) if rng.random() < habit.overlooks}
    while not known.showing:
        position = known.position
        wanted = [
            (min(map(order.index, kinds)), rng.random(), move)
            for move in rules.legal_moves(position)
            if (kinds := _kinds(rules, position, move) & {*order})
            and rules.carried(position, move)[0] not in overlooked
        ]
        if len(way) == LONGEST or not (wanted or rules.can_draw(position)):
            return ()
        way.append(min(wanted)[2] if wanted else DRAW)
        known = known.after(way[-1:])
    return tuple(way)


def _kinds(rules: Rules, position: Position, move: Move) -> set[str]:
    if move.kind == "up":
        return {"up", "safe_up"} if rules.goes_up_unasked(position, move.source) else {"up"}
    if move.kind != "build":
        return set()
    (down, up), to_gap = position.piles[move.source], not position.piles[move.target].up
    if move.source == 0:
        return {"take_to_gap" if to_gap else "take"}
    if move.count == len(up) and down:
        return {"turn_by_gap" if to_gap else "turn"}
    if move.count == len(up):
        return set() if to_gap else {"join"}
    if rules.fits(up[-move.count], up[-move.count - 1]):
        return set()
    return {"unblock" if to_gap else "join"}
