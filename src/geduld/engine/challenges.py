"""A challenge: somebody's whole game, as the letters and digits at the end of a link.

docs/developing/links.md has the format. Links stay in people's chats, so it must never change.
"""

import re
import zlib
from collections.abc import Iterator
from datetime import date
from typing import NamedTuple

from geduld.engine import deals, digits
from geduld.engine.digits import ALPHABET, Digit, Reader
from geduld.engine.errors import Refusal
from geduld.engine.game import Game
from geduld.engine.games import rules_of
from geduld.engine.moves import Move
from geduld.engine.position import Position
from geduld.engine.rules import Rules
from geduld.engine.spelling import plain_name
from geduld.engine.variant import Variant

OPENING = "#vs1"
MOST_MOVES = 2000
MOST_LETTERS = 3000
_LENGTH, _CHECK = 2, 4
"""How many letters tell the length, and how many the checksum."""
_TEXT, _DAYS, _MARKS, _MILLISECONDS = 255, 2**20, 2**32, 2**32
_LONG_TEXT, _LONG = 2047, "+"
"""The text `_LONG` says that a longer one follows: a definition, or the cards of a position."""
_OTHER_VERSION = re.compile("#vs[2-9]")


class Challenge(NamedTuple):
    """A finished game, which has its `player` and its `seconds`. It is lost unless it is won."""

    game: Game
    mark: int
    """Tells the game from the others of its deal, so that it is known again in a second link."""
    helped: bool = False
    again: bool = False
    """Whether the player had seen these cards before."""
    day: date | None = None
    """The day whose deal it was."""


def writing(challenge: Challenge) -> Iterator[str]:
    """The challenge's code is the last item. Those before it are empty, one for each move."""
    game = challenge.game
    if game.unknown:
        raise Refusal("challenge_of_unknown_cards")
    if game.move_count > MOST_MOVES:
        raise Refusal("too_long_for_link", limit=MOST_MOVES)
    choices = [*_facts(challenge), (game.move_count, MOST_MOVES + 1)]
    positions = game.history.positions(0, game.move_count)
    for position, move in zip(positions, game.moves, strict=False):
        choices += _move(game.rules, position, move)
        yield ""
    letters = digits.spelt(digits.packed(choices))
    if len(letters) > MOST_LETTERS:
        raise Refusal("too_long_for_link", limit=MOST_MOVES)
    yield OPENING + digits.spelt(len(letters), _LENGTH) + letters + _checksum(letters)


def code_in(text: str) -> str | None:
    """The letters of the challenge in a text, or None if it has none.

    Whatever a messenger has put between them or after them is left out.
    """
    joined = re.sub("[^0-9A-Za-z#]", "", text)
    if OPENING not in joined:
        if _OTHER_VERSION.search(joined):
            raise Refusal("link_newer")
        return None
    code = joined.partition(OPENING)[2].partition("#")[0]
    if (length := digits.value_of(code[:_LENGTH])) > MOST_LETTERS:
        raise Refusal("link_too_long", limit=MOST_LETTERS)
    if len(code) < (end := _LENGTH + length + _CHECK):
        raise Refusal("link_cut")
    letters, check = code[_LENGTH : end - _CHECK], code[end - _CHECK : end]
    if check != _checksum(letters):
        # Words that follow a cut link would be taken for its rest.
        raise Refusal("link_damaged")
    return letters


def reading(code: str) -> Iterator[Challenge]:
    """The challenge after each of its moves, which are replayed. The last item is complete."""
    reader = Reader(digits.value_of(code))
    challenge = _read_facts(reader)
    game = challenge.game
    yield challenge
    for _ in range(reader.choice(MOST_MOVES + 1)):
        try:
            game.play(_read_move(reader, game.rules, game.position))
        except Refusal:
            raise Refusal("link_damaged") from None
        yield challenge
    if reader.rest:
        raise Refusal("link_damaged")


def _facts(challenge: Challenge) -> Iterator[Digit]:
    game = challenge.game
    if game.frame or game.rules.patience.is_own:
        lines = [str(game.variant), *[game.cards_in_one_line] * bool(game.frame)]
        yield from digits.of_text(_LONG, _TEXT)
        yield from digits.of_text("\n".join(lines), _LONG_TEXT)
    else:
        yield from digits.of_text(str(game.variant), _TEXT)
    yield game.number or 0, deals.LAST_DEAL + 1
    yield from () if game.number or game.frame else digits.of_order(game.cards)
    yield challenge.day.toordinal() if challenge.day else 0, _DAYS
    yield from digits.of_text(plain_name(game.player or ""), _TEXT)
    yield challenge.mark, _MARKS
    yield min(round(1000 * (game.seconds or 0)), _MILLISECONDS - 1), _MILLISECONDS
    yield from ((int(flag), 2) for flag in (challenge.helped, challenge.again))


def _read_facts(reader: Reader) -> Challenge:
    text = reader.text(_TEXT)
    name, _, position = (reader.text(_LONG_TEXT) if text == _LONG else text).partition("\n")
    try:
        variant = Variant.parse(name)
        laid_out = Game.from_one_line(variant, position) if position else None
    except Refusal:
        raise Refusal("link_newer") from None
    number = reader.choice(deals.LAST_DEAL + 1)
    if laid_out and laid_out.unknown:
        raise Refusal("link_damaged")
    if laid_out or number:
        game = laid_out or Game.of(variant, number)
    else:
        rules = rules_of(variant)
        game = Game(rules, reader.order(rules.pack))
    day = reader.choice(_DAYS)
    game.player = plain_name(reader.text(_TEXT)) or None
    mark, game.seconds = reader.choice(_MARKS), reader.choice(_MILLISECONDS) / 1000
    helped, again = reader.flag(), reader.flag()
    return Challenge(game, mark, helped, again, date.fromordinal(day) if day else None)


def _options(rules: Rules, position: Position) -> list[str]:
    """All moves that a record could have next, except shuffles, in an order that stays."""
    moves = rules.legal_moves(position)
    for source in [move.source for move in moves if move.kind == "up"]:
        further = rules.foundations_for(position, position.piles[source].up[-1])[1:]
        moves += [Move("up", source, target) for target in further]
    return sorted(map(str, moves))


def _move(rules: Rules, position: Position, move: Move) -> list[Digit]:
    options = _options(rules, position)
    if move.kind == "shuffle":
        return [(len(options), len(options) + 1), *digits.of_order(move.cards)]
    return [(options.index(str(move)), len(options) + 1)]


def _read_move(reader: Reader, rules: Rules, position: Position) -> Move:
    options = _options(rules, position)
    if (index := reader.choice(len(options) + 1)) < len(options):
        return Move.parse(options[index])
    return Move("shuffle", cards=reader.order((*position.stock.down, *position.stock.up)))


def _checksum(letters: str) -> str:
    return digits.spelt(zlib.crc32(letters.encode()) % len(ALPHABET) ** _CHECK, _CHECK)
