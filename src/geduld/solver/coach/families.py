"""Which variants have a coach of their own.

Each of the two has a search and weights that were made for one way of playing. They win more games
there than the general coach, which plays every other variant.
"""

from geduld.engine.variant import Variant

_SPECIALISTS = {name: Variant.of(name) for name in ("kontraer", "koenigsbergerin")}


def specialist_for(variant: Variant) -> str | None:
    """The specialist that plays by this variant's rules, whatever the game is called."""
    fitting = (name for name, known in _SPECIALISTS.items() if _facts(known) == _facts(variant))
    return next(fitting, None)


def _facts(variant: Variant) -> tuple[object, ...]:
    """All that a specialist takes for granted. It copes with any level and any number of rows."""
    game = variant.patience
    cards = game.packs, game.foundation_ranks, game.pile_ranks, game.aces_up
    table = game.pile_sizes, game.face_down, game.stock, (variant.cards_turned or 0) <= 3
    moves = variant.any_run_moves, variant.only_highest_into_empty, variant.cards_come_back
    return cards, table, moves, variant.passes


def general_family(variant: Variant) -> str:
    """The name of the general coach's weights for games that play like this one.

    Those for two packs have never met a stock that is turned several cards at a time.
    """
    if not variant.patience.big_pile:
        return "dealt"
    return "two-packs" if variant.patience.twins and variant.cards_turned == 1 else "one-pack"
