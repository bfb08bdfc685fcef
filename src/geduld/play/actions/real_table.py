"""Actions for playing along with real cards: laying them out, shuffling, and correcting one."""

from collections.abc import Iterator, Sequence

from geduld.engine import frames, records, unknown_cards
from geduld.engine.cards import UNSEEN, Card
from geduld.engine.errors import IllegalMove, Refusal
from geduld.engine.frames import Frame, Spot
from geduld.engine.game import Game
from geduld.engine.games import rules_of
from geduld.engine.position import Pile
from geduld.engine.seen import named
from geduld.engine.variant import Variant
from geduld.play.actions import laying, moves
from geduld.play.actions.access import own_game, table_to_deal_on
from geduld.play.card_questions import NeedsCards
from geduld.play.events import Notice
from geduld.play.saved_game import SavedGame
from geduld.play.session import NeedsConfirmation, Session
from geduld.play.table import Table


async def lay_out_deal(session: Session, variant: Variant, cards: Sequence[Card]) -> None:
    """Begin with the fresh deal that shows these cards, or ask for those that are missing."""
    table_to_deal_on(session)
    rules = rules_of(variant)
    piles = [each.pile for each in unknown_cards.wanted_at_the_start(rules)]
    if len(cards) < len(piles):
        unknown_cards.check_possible(rules.patience, rules.pack, cards)
        kind = "start" if len({*piles}) == len(piles) else "start_in_order"
        kind = "start_with_big_pile" if 0 in piles else kind
        raise NeedsCards(kind, rules.patience, piles, rules.pack, given=cards)
    await laying.begin(session, unknown_cards.dealt(rules, cards), "table")


async def lay_out_position(session: Session, variant: Variant, line: str) -> None:
    """Begin with a position, whose keys have slashes between them."""
    table_to_deal_on(session)
    await laying.begin(session, Game.from_one_line(variant, line), "table")


async def shuffle(
    session: Session,
    revision: str | None = None,
    cards: Sequence[Card] | None = None,
    *,
    confirmed: bool = False,
) -> None:
    """Like `moves.shuffle`, except at a real table.

    A record's shuffle names all its cards, which nobody knows there. So the game ends, and
    the table goes on as a new one, with the card that has come to lie on top.
    """
    running = session.table.running if session.table else None
    if not (running and running.row.is_real):
        moves.shuffle(session, revision, confirmed=confirmed)
        return
    game = own_game(session, revision)[1].game
    stock = moves.shuffle_of(game).cards
    possible = (*named(stock), *game.unknown * (UNSEEN in stock))
    if cards is None:
        raise NeedsCards("shuffled", game.rules.patience, [0], possible)
    if len(cards) != 1 or cards[0] not in possible:
        raise Refusal("not_the_big_pile")
    position = game.position.with_pile(0, Pile((UNSEEN,) * (len(stock) - 1), (cards[0],)))
    shuffled = Game(game.rules, frames.cards_of(position), frame=Frame.of(position))
    await laying.begin(session, shuffled, "table", giving_up=running)


async def correct(
    session: Session,
    wrong: Card,
    right: Card,
    where: tuple[int, int | None] | None = None,
    revision: str | None = None,
    *,
    confirmed: bool = False,
) -> None:
    """Put a card right that was entered wrongly. `where` is its pile, and perhaps its height.

    Moves that are no longer legal are dropped, with all that followed them.
    """
    table, saved = _real_game(session, revision)
    revision, game, slicer = table.revision, saved.game, session.services.slicer
    *_, spots = await slicer.collect(unknown_cards.tracking(game))
    frame, other = game.frame, None
    if wrong in game.cards or where:
        cards, other = unknown_cards.corrected(game, _place_of(game, wrong, where, spots), right)
    else:
        cards, frame = unknown_cards.with_other_foundation(game, wrong, right)
    mended = Game.from_one_line(game.variant, records.in_one_line(game.rules, cards, frame))
    steps = await slicer.collect(_replaying(mended, game))
    mended.history.go_to_step(game.history.steps)
    if (dropped := game.move_count - mended.move_count) and not confirmed:
        raise NeedsConfirmation("confirm_correction", count=dropped, move=mended.move_count + 1)
    table, saved = _real_game(session, revision)
    with table.changing():
        saved.take_over(mended, 0, steps)
    table.announce("resume")
    code = "corrected" if other is None else "swapped"
    more = (Notice("moves_dropped", {"count": dropped}),) * bool(dropped)
    session.tell(Notice(code, {"wrong": wrong, "right": right}, more))


def _real_game(session: Session, revision: str | None) -> tuple[Table, SavedGame]:
    table, saved = own_game(session, revision)
    if not saved.row.is_real:
        raise Refusal("not_a_real_table")
    return table, saved


def _place_of(
    game: Game, card: Card, where: tuple[int, int | None] | None, spots: dict[int, Spot]
) -> int:
    places = [place for place, each in enumerate(game.cards) if each == card]
    if where:
        pile, height = where
        places = [n for n in places if n in spots and spots[n][0] == pile]
        places = sorted((n for n in places if height in (None, spots[n][1])), key=spots.__getitem__)
        if not places:
            raise Refusal("card_not_in_pile", card=card, pile=pile)
        return places[-1]
    on_piles = [place for place in places if place in spots]
    if len(piles := sorted({spots[place][0] for place in on_piles})) > 1:
        raise Refusal("which_twin", card=card, first=piles[0], second=piles[1])
    return max(on_piles, key=spots.__getitem__, default=places[-1])


def _replaying(mended: Game, game: Game) -> Iterator[str]:
    """Make the game's steps in the mended one for as long as they are legal, and yield each."""
    for step in game.history.written_steps():
        try:
            yield " ".join(map(str, mended.play_all(step)))
        except IllegalMove:
            return
