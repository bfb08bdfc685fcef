"""How good a position looks just before a new card shows. Looks at no card that is unseen."""

from geduld.solver.jit import kernel
from geduld.solver.kontraer.board import (
    ACES,
    CARDS,
    FIRST_PASS,
    FOUNDATION,
    PACK,
    PLACES,
    STOCK,
    STOCK_PLACES,
    Deal,
    Words,
    after_draw,
    base_card,
    children,
    free_card,
    parents,
    size,
    stock_card,
    turned,
    wanted,
)
from geduld.solver.kontraer.weights import Weights

_SIXES = 0xF


@kernel
def judge(deal: Deal, state: Words, weights: Weights) -> int:
    """The score of a state in which a bare face-down card, or else a draw, is about to show."""
    face_up = free = built = empty = hidden = turning = 0
    for pile in range(1, FOUNDATION):
        run, depth = state[pile] & PACK, state[pile] >> CARDS
        face_up |= run
        free |= free_card(run)
        built |= run - base_card(run)
        hidden += depth
        empty += state[pile] == 0
        turning += 0 if run else depth
    gone, playable = state[FOUNDATION], wanted(state) | children(free)
    in_stock = _seen_stock(deal, state[STOCK])
    unseen = PACK & ~(gone | face_up | in_stock)

    score = _judge_room(weights, empty, hidden) + _judge_foundations(weights, gone, built)
    score += _judge_stock(deal, state[STOCK], weights, in_stock, playable)
    for pile in range(1, FOUNDATION):
        if state[pile] & PACK:
            score += _judge_pile(state, pile, weights, free, gone | (face_up - free), unseen)
    if turning == 0:
        return score + weights.draw + weights.draw_with_empty_pile * (empty > 0)
    score += weights.turn_depth * turning + weights.turn_last * (turning == 1)
    return score + weights.turn_playable * 16 * size(unseen & playable) // size(unseen)


@kernel
def _rank(card: int) -> int:
    """0 for a six, up to 8 for an ace."""
    return size(card - 1) >> 2


@kernel
def _seen_stock(deal: Deal, stock: int) -> int:
    cards = 0
    known = turned(stock) if stock & FIRST_PASS else STOCK_PLACES
    for place in range(STOCK_PLACES):
        if stock >> place & 1 and size(cards) < known:
            cards |= deal.cards[STOCK, place]
    return cards


@kernel
def _judge_room(weights: Weights, empty: int, hidden: int) -> int:
    score = weights.second_empty * (empty > 1) + weights.further_empty * max(empty - 2, 0)
    return score + (weights.first_empty + weights.empty_when_many_hidden * hidden // 4) * (empty > 0)


@kernel
def _judge_foundations(weights: Weights, gone: int, built: int) -> int:
    """Cards that are up count, but they are missed by those that still need a place."""
    homeless = PACK & ~(gone | built | _SIXES)
    score = weights.card_up * size(gone)
    score += weights.ace_up * size(gone & ACES) + weights.six_up * size(gone & _SIXES)
    score += weights.one_parent_up * size(homeless & children(gone))
    return score + weights.both_parents_up * size(homeless & ~ACES & ~children(PACK & ~gone))


@kernel
def _judge_stock(deal: Deal, stock: int, weights: Weights, seen: int, playable: int) -> int:
    score = weights.stock_card * size(stock & PLACES) + weights.stock_ace * size(seen & ACES)
    others = seen & ~ACES
    while others:
        score += weights.stock_rank * (_rank(free_card(others)) - 4) // 2
        others &= others - 1
    in_reach = stock_card(deal, stock)
    for _ in range(0 if stock & FIRST_PASS else STOCK_PLACES // deal.level + 2):
        stock = after_draw(stock, deal.level)
        in_reach |= stock_card(deal, stock)
    score += weights.stock_in_reach * size(in_reach)
    return score + weights.stock_playable * size(in_reach & playable)


@kernel
def _judge_pile(
    state: Words, pile: int, weights: Weights, free: int, taken: int, unseen: int
) -> int:
    """What it takes to clear this pile's run. `taken` cards are up or have a card on them."""
    run, depth = state[pile] & PACK, state[pile] >> CARDS
    base, cover = base_card(run), size(run) - 1
    parents_taken = size(parents(base) & taken)
    score = weights.free_wanted * size(free_card(run) & wanted(state))
    score += weights.covered_wanted * size((run - free_card(run)) & wanted(state))
    score += weights.movable * (parents(base) & free != 0)
    score += weights.awaited * size(parents(base) & unseen)
    if base & ACES and cover:
        score += weights.covered_ace + (weights.ace_cover + weights.ace_cover_depth * depth) * cover
    if depth == 0:
        score += weights.open_rank * (_rank(base) - 4) + weights.open_ace * size(base & ACES)
        return score + weights.open_stranded * (parents_taken == 2)
    score += (weights.cover + weights.cover_depth * depth // 2) * cover
    if parents_taken == 2:
        score += weights.both_parents_taken + weights.both_parents_taken_depth * depth
    return score + weights.one_parent_taken * (parents_taken == 1)
