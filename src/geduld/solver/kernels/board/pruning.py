"""The moves that a proof may leave out, each with the reason why no win is lost by it."""

from geduld.solver.kernels.board.cards import (
    NO_CARD,
    STOCK,
    Board,
    Setup,
    base_kind,
    can_go_up,
    free_card,
    kind_of,
    lies_on_base,
    rank_of,
    suit_of,
    under,
)
from geduld.solver.kernels.board.moves import FOUNDATION, NO_MOVE, pack_move, play, unpack_move
from geduld.solver.kernels.board.sameness import ANY_BASES, IN_ORDER, sound_likeness
from geduld.solver.runtime.calls import entry, kernel


@kernel
def is_safe(setup: Setup, board: Board, card: int) -> bool:
    """Whether putting a free card up, to stay there, cannot turn a won game into a lost one.

    Both foundations of its suit must take it, so that its twin is not stranded. Then follow any
    winning line with the card left out of every move. That fails only where something is built on
    the card, which two conditions rule out.

    The first is that all cards which fit it are up, and cannot come back.

    The second is that all those cards, and all that fit them in turn, are up or could go up now.
    Wherever the line builds them on the card, put them up instead, and leave them out from then
    on. Whatever fits those is up already. It need never come back, since all that fits it is up
    too. That last step needs the piles and the foundations to order the ranks alike. Otherwise a
    card may have to come back just to uncover the ace on its foundation.

    No card is safe where cards are dealt and only the top card or all may move. There a card that
    turns over sooner changes what "all" means after the next deal.
    """
    both_take_it = board.low[suit_of(card)] == setup.height_for[rank_of(card)]
    return bool(both_take_it and _is_no_use_as_base(setup, board, card))


@kernel
def _is_no_use_as_base(setup: Setup, board: Board, card: int) -> bool:
    suit, rank = suit_of(card), rank_of(card)
    if setup.cards_come_back and setup.height_for[setup.ranks] != setup.ranks - 1:
        return False
    if not setup.cards_turned and not setup.any_run_moves:
        return False
    if rank == 1:
        return True
    other_colour = min(board.low[suit ^ 2], board.low[suit ^ 3])
    if other_colour > setup.height_for[rank - 1] and not setup.cards_come_back:
        return True
    same_colour = min(board.low[suit], board.low[suit ^ 1])
    return bool(
        other_colour >= setup.height_for[rank - 1] and same_colour >= setup.height_for[rank - 2]
    )


@entry
def safe_move(setup: Setup, board: Board) -> int:
    """The move up of a card that `is_safe`, or NO_MOVE.

    The stock counts only if it turns one card at a time, for otherwise taking a card changes which
    others come to the top.
    """
    for pile in range(STOCK if setup.cards_turned == 1 else 1, setup.piles + 1):
        card = free_card(board, pile)
        if is_safe(setup, board, card):
            return pack_move(card, 1, pile, FOUNDATION)
    return NO_MOVE


@entry
def play_safe_moves(setup: Setup, board: Board) -> None:
    """Put up safe cards until there is none."""
    move = safe_move(setup, board)
    while move != NO_MOVE:
        play(setup, board, move)
        move = safe_move(setup, board)


@kernel
def is_needless(setup: Setup, board: Board, move: int, likeness: int) -> bool:
    """Whether a proof may skip a legal move, on a board whose `sound_likeness` is given."""
    if likeness != IN_ORDER and only_reorders(board, move):
        return True
    if likeness == ANY_BASES and (
        is_idle_split(setup, board, move) or has_equal_target(setup, board, move)
    ):
        return True
    card, _, source, _ = unpack_move(move)
    return source == FOUNDATION and _is_never_needed(setup, board, card)


@kernel
def _is_never_needed(setup: Setup, board: Board, card: int) -> bool:
    """Whether a card that is up would be safe again at once if it came back."""
    suit = suit_of(card)
    on_both = board.low[suit] > setup.height_for[rank_of(card)]
    return bool(on_both and _is_no_use_as_base(setup, board, card))


@kernel
def only_reorders(board: Board, move: int) -> bool:
    """Whether a move yields this board, or another move's, with the piles in another order.

    That is a whole pile moved into an empty one, or a move into any empty pile but the first.
    A proof may skip these wherever the piles may be in ANY_ORDER.
    """
    card, _, _, target = unpack_move(move)
    if card == NO_CARD or target == FOUNDATION or free_card(board, target) != NO_CARD:
        return False
    for pile in range(1, target):
        if free_card(board, pile) == NO_CARD:
            return True
    return under(board, card) == NO_CARD


@kernel
def has_equal_target(setup: Setup, board: Board, move: int) -> bool:
    """Whether a move onto a pile is not the first onto a base, although its card has one.

    Wherever cards may lie on ANY_BASES, a proof may skip it. One base is then as good as another,
    and a card on a base can still move into the empty pile afterwards.
    """
    card, _, _, target = unpack_move(move)
    if target != FOUNDATION:
        for pile in range(1, setup.piles + 1):
            if kind_of(free_card(board, pile)) == base_kind(card):
                return pile != target
    return False


@kernel
def is_split(board: Board, move: int) -> bool:
    """Whether a legal move takes a run apart and keeps both parts on the piles."""
    card, _, _, target = unpack_move(move)
    return target != FOUNDATION and lies_on_base(board, card)


@kernel
def purpose_of_split(setup: Setup, board: Board, move: int) -> int:
    """The move up of the card that a split uncovers, or NO_MOVE if no foundation takes it."""
    card, _, source, _ = unpack_move(move)
    base = under(board, card)
    return pack_move(base, 1, source, FOUNDATION) if can_go_up(setup, board, base) else NO_MOVE


@kernel
def is_idle_split(setup: Setup, board: Board, move: int) -> bool:
    """Whether a legal move is a split, although the card that it uncovers cannot go up.

    Wherever cards may lie on ANY_BASES, a proof needs a split only to put that card up. A split
    can be taken back, and only changes which cards of the top runs lie on which bases, and which
    start a pile instead. Join whole piles onto others while any fits and could go back; that is no
    split. Then, for each kind, either a base is free, or no other arrangement has fewer cards of
    that kind starting a pile. So if some arrangement offers a card a free base or an empty pile,
    this one offers it one of the two. Hence it allows the same move of a head or of a card from
    elsewhere, and one split uncovers any card that some arrangement can put up.

    This fails with cards to deal, since it matters which cards are free when they fall. It also
    fails if only the top card or all may move, since a split then changes what can move.
    """
    return is_split(board, move) and purpose_of_split(setup, board, move) == NO_MOVE


@kernel
def sequel_of(setup: Setup, board: Board, move: int) -> int:
    """The move that has to be made together with one that is not needless, or NO_MOVE.

    Where cards may lie on ANY_BASES, a split alone leads to a board that is alike, so the search
    would never go on from there. It puts the uncovered card up in the same step.
    """
    if is_split(board, move) and sound_likeness(setup, board) == ANY_BASES:
        return purpose_of_split(setup, board, move)
    return NO_MOVE
