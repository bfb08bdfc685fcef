"""Which boards of one search play alike, so that only one of them has to be searched.

No rule tells twins apart. Face-down cards never move, so the topmost of a pile stands for them
all. How much more may be ignored is a matter of degree, and `sound_likeness` picks the degree.
"""

from geduld.solver.kernels.board.cards import (
    CARD_CODES,
    FACE_DOWN,
    IN_STOCK,
    MOST_PILES,
    NO_CARD,
    NO_NODE,
    UNLIMITED,
    Board,
    Boards,
    Setup,
    deal_is_to_come,
    fits_empty,
    free_card,
    head_of,
    kind_of,
    lies_on_base,
    under,
)
from geduld.solver.runtime.arrays import Integers, int64, uint8, uint64
from geduld.solver.runtime.calls import entry, kernel

IN_ORDER, ANY_ORDER, ANY_BASES = range(3)
"""The degrees of likeness. Each ignores what the one before it does, and more."""

INDEX_BITS = 24
INDEX_MASK = (1 << INDEX_BITS) - 1
"""The part of an entry in a table or a heap that names a node."""
_MIXER = 0x9E3779B97F4A7C15


@kernel
def sound_likeness(setup: Setup, board: Board) -> int:
    """The highest degree at which boards that are alike have the same verdict.

    Only a deal tells piles apart, so with none to come they may be in ANY_ORDER.

    If any run may move as well, the cards of the top runs may lie on ANY_BASES, as long as each
    run's head lies where it does. Such boards have equally many free cards of each kind, so the
    same heads and the same cards from elsewhere find a base. While no card of a kind is free, all
    of that kind are covered in every arrangement. Once one is free, a single move onto it frees
    whichever other is wanted. For the same reason only the kind counts of a head that lies on the
    table and could go back there: when either of two such cards leaves, the other can take the
    place of the first.
    """
    if deal_is_to_come(setup, board):
        return IN_ORDER
    return ANY_BASES if setup.any_run_moves else ANY_ORDER


@kernel
def is_lid(setup: Setup, board: Board, card: int) -> bool:
    """Whether a face-up card heads a run on other cards, and is guessed never to move again.

    Boards count as alike whatever lies beneath their lids. A search that ends without a win, and
    without any move of a lid, is still a proof. For if a board that it passed over could be won,
    the one that it searched instead could copy that line up to the first move of a lid, and no
    pruning hides all such moves. If a lid does move, the guess is mended for the next search.
    """
    if not setup.has_lids or board.left >= setup.moved_with[card]:
        return False
    return under(board, card) != NO_CARD and not lies_on_base(board, card)


@entry
def fingerprint(setup: Setup, board: Board, likeness: int) -> int:
    """31 bits that are equal where `are_alike` holds. Equal bits alone prove nothing."""
    total = uint64(_counts(setup, board))
    for place in range(setup.stock_size if setup.cards_turned else 0):
        total = total * uint64(3) + uint64(board.below[setup.stock[place]] == IN_STOCK)
    if setup.has_lids and likeness == ANY_BASES:
        once, twice = _in_top_runs(setup, board)
        total = _mixed(total + uint64(once)) + uint64(twice)
    total = _mixed(total) + uint64(heights_of(board))
    for pile in range(1, setup.piles + 1):
        link, label = _top_link(setup, board, pile, likeness)
        digest = uint64(label + (pile << 8 if likeness == IN_ORDER else 0))
        while NO_CARD < link < FACE_DOWN and not is_lid(setup, board, link):
            link = board.below[link] & 255
            digest = digest * _MIXER + uint64(_label(link))
        total += _mixed(digest)
    return int(int64(_mixed(total) >> uint64(33)))


@entry
def are_alike(setup: Setup, one: Board, other: Board, likeness: int) -> bool:
    """Whether two boards of one setup are alike to this degree. They are compared card by card."""
    if _counts(setup, one) != _counts(setup, other) or heights_of(one) != heights_of(other):
        return False
    if _lie_the_same(one, other):
        return True
    for place in range(setup.stock_size if setup.cards_turned else 0):
        card = setup.stock[place]
        if (one.below[card] == IN_STOCK) != (other.below[card] == IN_STOCK):
            return False
    may_differ = setup.has_lids and likeness == ANY_BASES
    if may_differ and _in_top_runs(setup, one) != _in_top_runs(setup, other):
        return False
    matched = 0
    for pile in range(1, setup.piles + 1):
        link, label = _top_link(setup, one, pile, likeness)
        match = pile
        for _ in range(1 if likeness == IN_ORDER else setup.piles):
            if not matched >> match & 1:
                its_link, its_label = _top_link(setup, other, match, likeness)
                if label == its_label and _same_below(setup, one, link, other, its_link):
                    matched |= 1 << match
                    break
            match = match + 1 if match < setup.piles else 1
        else:
            return False
    return True


@entry
def enter(setup: Setup, table: Integers, nodes: Boards, index: int, likeness: int) -> int:
    """Enter a node in a table and return its fingerprint, or NO_NODE if one like it is there."""
    mark = fingerprint(setup, nodes[index], likeness)
    slot = mark & len(table) - 1
    while table[slot]:
        entry = table[slot]
        if entry >> INDEX_BITS == mark and are_alike(
            setup, nodes[index], nodes[(entry & INDEX_MASK) - 1], likeness
        ):
            return NO_NODE
        slot = (slot + 1) & len(table) - 1
    table[slot] = mark << INDEX_BITS | index + 1
    return mark


@kernel
def shape_of(setup: Setup, board: Board) -> int:
    """A hash of the kinds of card that lie on one which they do not fit. It proves nothing."""
    total = uint64(0)
    for pile in range(1, setup.piles + 1):
        card = free_card(board, pile)
        while card != NO_CARD and under(board, card) != NO_CARD:
            if not lies_on_base(board, card):
                total += _mixed(uint64(kind_of(card)))
            card = under(board, card)
    return int(int64(total >> uint64(33)))


@kernel
def _lie_the_same(one: Board, other: Board) -> bool:
    """Whether every card is in the very same place. That is common, and far quicker to see."""
    differences = uint8(0)
    for card in range(CARD_CODES):
        differences = uint8(differences | one.below[card] ^ other.below[card])
    for pile in range(1, MOST_PILES + 1):
        differences = uint8(differences | one.free[pile] ^ other.free[pile])
    return not differences


@kernel
def _counts(setup: Setup, board: Board) -> int:
    """The stock's three counts in one number.

    With unlimited passes, drawing leads back to any point that each pass comes by. All such
    points therefore play alike.
    """
    turned = board.turned
    if setup.cards_turned and setup.passes == UNLIMITED and turned % setup.cards_turned == 0:
        turned = board.left
    return board.redeals << 16 | board.left << 8 | turned


@kernel
def heights_of(board: Board) -> int:
    """The heights of all foundations in one number."""
    heights = 0
    for suit in range(4):
        heights = heights << 8 | board.low[suit] << 4 | board.high[suit]
    return heights


@kernel
def _top_link(setup: Setup, board: Board, pile: int, likeness: int) -> tuple[int, int]:
    """The uppermost card of a pile that counts, and what counts of it."""
    card = free_card(board, pile)
    if likeness == ANY_BASES and card != NO_CARD:
        card = head_of(board, card)
        if under(board, card) == NO_CARD and fits_empty(setup, card):
            return card, card & ~3
    return card, card & ~1


@kernel
def _in_top_runs(setup: Setup, board: Board) -> tuple[int, int]:
    """A bit for each face that the top runs have, and one for each that they have twice.

    Without lids, those are simply the cards that are nowhere else.
    """
    once = twice = 0
    for pile in range(1, setup.piles + 1):
        card = free_card(board, pile)
        while card != NO_CARD:
            face = 1 << (int64(card) >> 1)
            once, twice = once | face, twice | once & face
            card = under(board, card) if lies_on_base(board, card) else NO_CARD
    return once, twice


@kernel
def _label(link: int) -> int:
    """What counts of an entry of `Board.below`. Face-down twins have different cards below them."""
    return link if link >= FACE_DOWN else link & ~1


@kernel
def _same_below(setup: Setup, one: Board, link: int, other: Board, its_link: int) -> bool:
    while NO_CARD < link < FACE_DOWN:
        lids = is_lid(setup, one, link) + is_lid(setup, other, its_link)
        if lids:
            return lids == 2
        link, its_link = one.below[link] & 255, other.below[its_link] & 255
        if _label(link) != _label(its_link):
            return False
    return True


@kernel
def _mixed(word: int) -> int:
    word = (word ^ word >> uint64(31)) * _MIXER
    return (word ^ word >> uint64(29)) * _MIXER
