"""The page's messages for a real table, and the question for the cards that came."""

from geduld.engine.card_words import cards_in
from geduld.engine.cards import Card
from geduld.engine.errors import Refusal
from geduld.engine.moves import Move
from geduld.play.actions import moves, real_table
from geduld.play.card_questions import NeedsCards
from geduld.play.session import Session
from geduld.protocol.messages import Message
from geduld.protocol.shapes import Json


def wanted(question: NeedsCards) -> Json:
    """What the page needs in order to ask."""
    return {
        "game": question.patience.key,
        "piles": question.piles,
        "possible": [*map(str, question.possible)],
        "moves": " ".join(map(str, question.moves)),
    }


async def lay_out(session: Session, message: Message) -> None:
    """Begin with a position, or with a fresh deal."""
    variant = session.next_variant(message.required("game", str), message.optional("level", int))
    if position := message.optional("position", str):
        await real_table.lay_out_position(session, variant, position)
    else:
        await real_table.lay_out_deal(session, variant, _cards(message) or ())


def came(session: Session, message: Message) -> None:
    """Make the moves that were held back."""
    line = [*map(Move.parse, message.required("moves", str).split())]
    moves.play_showing(session, line, _cards(message) or (), message.required("revision", str))


async def shuffle(session: Session, message: Message) -> None:
    """Shuffle, at a real table or not."""
    revision, confirmed = message.required("revision", str), message.flag("confirmed")
    await real_table.shuffle(session, revision, _cards(message), confirmed=confirmed)


async def correct(session: Session, message: Message) -> None:
    """`cards` has the wrong card and then the right one."""
    if len(cards := _cards(message) or []) != 2:
        raise Refusal("wrong_number_of_cards", count=2, given=len(cards))
    pile, revision = message.optional("pile", int), message.required("revision", str)
    where = None if pile is None else (pile, message.optional("height", int))
    confirmed = message.flag("confirmed")
    await real_table.correct(session, cards[0], cards[1], where, revision, confirmed=confirmed)


def _cards(message: Message) -> list[Card] | None:
    text = message.optional("cards", str)
    return None if text is None else cards_in(text)
