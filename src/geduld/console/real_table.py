"""Typed play at a real table: `auslegen`, `korrigiere`, and the answers to "Which cards came?"."""

import re
from dataclasses import replace
from typing import NamedTuple

from geduld.console.commands import BY_WORD, NO
from geduld.console.request import Handler, Reader, Request
from geduld.engine.card_words import cards_in
from geduld.engine.cards import Card
from geduld.engine.errors import Refusal
from geduld.engine.spelling import fold, lengths
from geduld.engine.unknown_cards import check_possible
from geduld.play.actions import laying, moves, real_table
from geduld.play.card_questions import NeedsCards

_LEVEL = re.compile(r"(?:(?:stufe|level) *([0-9])\b|([0-9])$)[ ,]*", re.IGNORECASE)
_IN_PILE = re.compile(r"\b(?:aus|in|auf|from|on) +(?:[a-z]+ )?([0-9]{1,2})\b")
_MOVE = re.compile(r"f?[0-9]+[ ,x-]+[0-9fa, x]+")
_CANCELLING = (*NO, *lengths("abbr[uch]"), "abbrechen", "abort", "cancel")
_BETWEEN = re.compile(r"\b(?:zu|ist|durch|to|is|by)\b|->|=")


class _Asked(NamedTuple):
    """A question, the command that led to it, and the table's revision at that time."""

    question: NeedsCards
    request: Request
    handler: Handler
    revision: str | None


class CardLines:
    """Takes the cards that Geduld has asked for, in one line or in several.

    Other commands may come in between. The question ends with them only if the table changes.
    """

    def __init__(self, reader: Reader) -> None:
        self._reader = reader
        self._asked: _Asked | None = None
        self._cards: list[Card] = []

    def ask(self, question: NeedsCards, request: Request, handler: Handler) -> None:
        """Put the question that this request has led to."""
        self._asked = _Asked(question, request, handler, self._revision())
        self._cards = [*question.given]
        if self._cards:
            self._ask_for_more(question)
        else:
            self._reader.say([self._reader.words.refusal(question)])

    def is_cancelled_by(self, line: str) -> bool:
        """End the question if the line says so. `abbruch` then does not give the game up."""
        if not (self._open() and fold(line[:20]).strip(" .!") in _CANCELLING):
            return False
        self._asked = None
        self._reader.say([self._reader.words("reply.no_cards_named")])
        return True

    async def take(self, line: str) -> bool:
        """Take a line as more of the answer. False if nothing is asked, or if it is a command."""
        if not (asked := self._open()):
            return False
        question = asked.question
        try:
            cards = [*self._cards, *cards_in(line)]
        except Refusal:
            if _is_command(line):
                return False
            raise
        if len(cards) > len(question.piles):
            count, given = (len(each) - len(self._cards) for each in (question.piles, cards))
            raise Refusal("wrong_number_of_cards", count=count, given=given)
        check_possible(question.patience, question.possible, cards)
        self._cards = cards
        if len(cards) < len(question.piles):
            self._ask_for_more(question)
            return True
        self._asked = None
        if question.moves:
            moves.play_showing(self._reader.session, question.moves, cards, asked.revision)
        elif waiting := asked.handler(replace(asked.request, cards=cards)):
            await waiting
        return True

    def _revision(self) -> str | None:
        table = self._reader.session.table
        return table.revision if table else None

    def _open(self) -> _Asked | None:
        if self._asked and self._asked.revision != self._revision():
            self._asked = None
        return self._asked

    def _ask_for_more(self, question: NeedsCards) -> None:
        missing, words = len(question.piles) - len(self._cards), self._reader.words
        more = self._cards and words("reply.more_cards", count=missing, last=self._cards[-1])
        self._reader.say([more or words.refusal(question)])


def _is_command(line: str) -> bool:
    is_short_form = line.startswith("'") or "://" in line or _MOVE.fullmatch(fold(line))
    return bool(is_short_form) or fold(line).split()[0].rstrip(",:.!") in BY_WORD


async def lay_out(request: Request) -> None:
    """`auslegen [stufe N] [KARTEN]`, or with a position whose keys have slashes between them."""
    session, text, level = request.session, request.text.strip(), None
    if given := _LEVEL.match(text):
        text, level = text[given.end() :], int(given[1] or given[2])
    variant = session.next_variant(laying.game_to_deal(session), level)
    if ":" in text:
        await real_table.lay_out_position(session, variant, text)
    else:
        await real_table.lay_out_deal(session, variant, request.cards or cards_in(text))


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
