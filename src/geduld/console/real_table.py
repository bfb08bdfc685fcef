"""Typed play at a real table: `auslegen`, `korrigiere`, and the answers to "Which cards came?"."""

import re
from collections.abc import Awaitable, Callable
from dataclasses import replace

from geduld.console.commands import BY_WORD
from geduld.console.request import Handler, Reader, Request
from geduld.engine.card_words import cards_in
from geduld.engine.cards import Card
from geduld.engine.errors import Refusal
from geduld.engine.spelling import fold
from geduld.engine.unknown_cards import check_possible
from geduld.play.actions import laying, moves, real_table
from geduld.play.card_questions import NeedsCards

_LEVEL = re.compile(r"(?:(?:stufe|level) *([0-9])\b|([0-9])$)[ ,]*", re.IGNORECASE)
_IN_PILE = re.compile(r"\b(?:aus|in|auf|from|on) +(?:[a-z]+ )?([0-9]{1,2})\b")
_BETWEEN = re.compile(r"\b(?:zu|ist|durch|to|is|by)\b|->|=")


class CardLines:
    """Takes the cards that Geduld has asked for, in one line or in several."""

    def __init__(self, reader: Reader) -> None:
        self._reader = reader
        self._open: tuple[NeedsCards, Callable[[list[Card]], Awaitable[None] | None]] | None = None
        self._cards: list[Card] = []

    def ask(self, question: NeedsCards, request: Request, handler: Handler) -> None:
        """Put the question that this request has led to."""
        session = self._reader.session
        revision = session.table.revision if session.table else None

        def answer(cards: list[Card]) -> Awaitable[None] | None:
            if not question.moves:
                return handler(replace(request, cards=cards))
            moves.play_showing(session, question.moves, cards, revision)
            return None

        self._open, self._cards = (question, answer), []
        self._reader.say([self._reader.words.refusal(question)])

    async def take(self, line: str) -> bool:
        """Take a line as more of the answer. False if nothing is asked, or if it is a command."""
        if not self._open:
            return False
        (question, answer), words = self._open, self._reader.words
        try:
            cards = [*self._cards, *cards_in(line)]
        except Refusal:
            if not _is_command(line):
                raise
            self._open = None
            self._reader.say([words("reply.no_cards_named")])
            return False
        if (missing := len(question.piles) - len(cards)) < 0:
            wanted = len(question.piles) - len(self._cards)
            raise Refusal("wrong_number_of_cards", count=wanted, given=wanted - missing)
        check_possible(question.patience, question.possible, cards)
        self._cards = cards
        if missing:
            self._reader.say([words("reply.more_cards", count=missing, last=cards[-1])])
            return True
        self._open = None
        if waiting := answer(cards):
            await waiting
        return True


def _is_command(line: str) -> bool:
    first = fold(line).split()[0]
    return first in BY_WORD or bool(re.fullmatch(r"[0-9]+[ ,x-]+[0-9fa, x]+", fold(line)))


async def lay_out(request: Request) -> None:
    """`auslegen [stufe N] [KARTEN]`, or with a position whose keys have slashes between them."""
    session, text, level = request.session, request.text.strip(), None
    if given := _LEVEL.match(text):
        text, level = text[given.end() :], int(given[1] or given[2])
    variant = session.next_variant(laying.game_to_deal(session), level)
    if ":" in text:
        await real_table.lay_out_position(session, variant, text)
    else:
        await real_table.lay_out_deal(session, variant, request.cards or cards_in(text) or None)


async def correct(request: Request) -> None:
    """`korrigiere KARTE [aus N], KARTE`."""
    pile = _IN_PILE.search(request.rest)
    cards = cards_in(_BETWEEN.sub(",", _IN_PILE.sub(",", request.rest)))
    if len(cards) != 2:
        raise request.misused()
    where = (int(pile[1]), None) if pile else None
    await real_table.correct(
        request.session, cards[0], cards[1], where, confirmed=request.confirmed
    )
