"""The compiled rules of Konträr: which moves are worth trying, and what they do.

A step is a number of draws followed by at most one move, packed into one word. Folding the draws
into the move that takes a card from the big pile loses nothing: a draw and a move between the
other piles do not affect each other, so every draw can wait until its card is played.
"""

from geduld.engine.moves import DRAW, Move
from geduld.solver.kernels.kontraer.board import (
    FIRST_PASS,
    FOUNDATION,
    ONE_FACE_DOWN,
    PACK,
    PLACES,
    STOCK,
    STOCK_PLACES,
    Deal,
    after_draw,
    base_card,
    children,
    free_card,
    size,
    stock_card,
    top_place,
    turned,
    wanted,
)
from geduld.solver.runtime.arrays import Integers
from geduld.solver.runtime.calls import entry, kernel

ONE_DRAW = 1 << 12
"""A step that only draws. Adding it to a step puts one more draw in front."""
MOST_STEPS = 96
"""At most 22 cards or runs can move, each to two cards, an empty pile or a foundation."""


@kernel
def step_of(source: int, target: int, count: int) -> int:
    """The step that moves `count` cards without drawing."""
    return source | target << 4 | count << 8


@kernel
def parts(step: int) -> tuple[int, int, int, int]:
    """A step's source, target, number of cards and number of draws."""
    return step & 0xF, step >> 4 & 0xF, step >> 8 & 0xF, step >> 12


def decode(steps: list[int]) -> tuple[Move, ...]:
    """Steps as the engine's moves."""
    moves: list[Move] = []
    for step in steps:
        source, target, count, draws = parts(step)
        moves += [DRAW] * draws
        if target == FOUNDATION:
            moves.append(Move("up", source))
        elif count:
            moves.append(Move("build", source, target, count))
    return tuple(moves)


@kernel
def play(deal: Deal, state: Integers, step: int) -> None:
    """Make a legal step. A face-down card that comes to the top stays face down."""
    source, target, count, draws = parts(step)
    for _ in range(draws):
        state[STOCK] = after_draw(state[STOCK], deal.level)
    if count == 0:
        return
    if source == STOCK:
        cards = stock_card(deal, state[STOCK])
        state[STOCK] -= top_place(state[STOCK]) + (1 << STOCK_PLACES)
    else:
        cards = free_card(state[source]) if count == 1 else state[source] & PACK
        state[source] -= cards
    state[target] += cards


@entry
def play_and_turn(deal: Deal, state: Integers, step: int) -> None:
    """Make a legal step as the engine does."""
    play(deal, state, step)
    source = parts(step)[0]
    if source != STOCK and state[source] and not state[source] & PACK:
        state[source] -= ONE_FACE_DOWN
        state[source] += deal.cards[source, state[source] // ONE_FACE_DOWN]


@entry
def is_legal(deal: Deal, state: Integers, step: int) -> bool:
    """Whether the rules allow a step that is a single draw or a single move."""
    source, target, count, draws = parts(step)
    if draws:
        return bool(state[STOCK] & PLACES)
    run = stock_card(deal, state[STOCK]) if source == STOCK else state[source] & PACK
    if run == 0 or source == target or (count != 1 and count != size(run)):
        return False
    card = free_card(run) if count == 1 else base_card(run)
    if target == FOUNDATION:
        return bool(count == 1 and card & wanted(state))
    return bool(state[target] == 0 or card & children(free_card(state[target])))


@entry
def list_steps(deal: Deal, state: Integers, steps: Integers) -> int:
    """Fill `steps` with those that can matter, and return how many there are.

    Nothing is ever dealt onto the piles, so their order means nothing. One empty pile therefore
    stands for all, and a pile with no face-down card need not move whole into an empty one.
    """
    steps[0] = _safe_step(deal, state)
    if steps[0]:
        return 1
    empty = places = 0
    for pile in range(FOUNDATION - 1, STOCK, -1):
        if state[pile]:
            places |= children(free_card(state[pile]))
        else:
            empty = pile
    listed = 0
    for pile in range(1, FOUNDATION):
        run = state[pile] & PACK
        if run == 0:
            continue
        card, one = free_card(run), step_of(pile, 0, 1)
        into = empty if state[pile] != run else 0
        if card != run:
            whole = step_of(pile, 0, size(run))
            listed = _add_builds(state, steps, listed, whole, base_card(run) & places, into)
            into = empty
        listed = _add_up(state, steps, listed, one, card)
        listed = _add_builds(state, steps, listed, one, card & places, into)
    return _add_stock_steps(deal, state, steps, listed, places, empty)


@kernel
def _safe_step(deal: Deal, state: Integers) -> int:
    """A step to the foundation that cannot turn a won game into a lost one, or 0.

    Take a free card whose two children are up already; a six has none. Nothing can ever lie on
    it, so it stays free until it goes up. Any winning line can be followed without it: moves of
    the card alone are left out, and a move of all face-up cards that included it is still a move
    of all face-up cards. An ace is no exception, as its children are two kings.

    The big pile counts only at level 1, where every card of it stays within reach.
    """
    gone, fitting = state[FOUNDATION], wanted(state)
    for pile in range(STOCK if deal.level == 1 else 1, FOUNDATION):
        card = stock_card(deal, state[STOCK]) if pile == STOCK else free_card(state[pile])
        if card & fitting and not children(card) & ~gone:
            return step_of(pile, FOUNDATION, 1)
    return 0


@kernel
def _add_stock_steps(
    deal: Deal, state: Integers, steps: Integers, listed: int, places: int, empty: int
) -> int:
    """Add the steps of each card that drawing brings to the top, with the fewest draws first.

    In the first pass a draw shows new cards, so it is a step of its own.
    """
    stock, step, visited = state[STOCK], step_of(STOCK, 0, 1), 0
    while not visited >> turned(stock) & 1:
        visited |= 1 << turned(stock)
        card = stock_card(deal, stock)
        if card:
            listed = _add_up(state, steps, listed, step, card)
            listed = _add_builds(state, steps, listed, step, card & places, empty)
        if stock & FIRST_PASS:
            steps[listed] = ONE_DRAW
            return listed + 1
        stock, step = after_draw(stock, deal.level), step + ONE_DRAW
    return listed


@kernel
def _add_up(state: Integers, steps: Integers, listed: int, step: int, card: int) -> int:
    if card & wanted(state):
        steps[listed] = step + step_of(0, FOUNDATION, 0)
        listed += 1
    return listed


@kernel
def _add_builds(
    state: Integers, steps: Integers, listed: int, step: int, card: int, empty: int
) -> int:
    """Add `step` for each pile that `card` fits, and for pile `empty` unless that is 0."""
    if card:
        for target in range(1, FOUNDATION):
            if card & children(free_card(state[target])):
                steps[listed] = step + step_of(0, target, 0)
                listed += 1
    if empty:
        steps[listed] = step + step_of(0, empty, 0)
        listed += 1
    return listed
