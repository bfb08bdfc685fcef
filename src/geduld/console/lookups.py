"""The replies to `zuege` and `wo`. They tell only what the asker could see, so they are no help."""

from collections.abc import Iterator

from geduld.console import phrases
from geduld.console.request import Request
from geduld.engine.cards import Card
from geduld.engine.changes import foreseen
from geduld.engine.errors import Refusal
from geduld.engine.game import Game
from geduld.engine.position import Position
from geduld.play.actions.access import at_table
from geduld.play.secrecy import refuse_if_veiled
from geduld.play.session import Session
from geduld.solver.explain.course import card_in
from geduld.texts import narration
from geduld.texts.words import Words


def legal_moves(request: Request) -> None:
    """List the legal moves. Those into empty piles are many, so they share a line."""
    game, words = _game(request.alone()), request.reader.words
    changes = [foreseen(game.rules, game.position, move) for move in game.legal_moves()]
    into_gap = [c for c in changes if c.move.kind == "build" and not c.onto]
    moves = (
        narration.move_phrase(c, game.rules.patience, words) for c in changes if c not in into_gap
    )
    lines = [words.sentence("told.move", what=move) for move in moves]
    if gaps := sorted({change.move.target for change in into_gap}):
        cards = (card_in(c.cards[0], c.move.source) for c in into_gap if c.move.target == gaps[0])
        names = [narration.phrase(card, words) for card in cards]
        piles = words("typed.or").join(map(str, gaps))
        lines.append(words("lookup.into_gap", piles=piles, cards=names))
    request.reader.say(lines or [words("lookup.no_moves")])


def where(request: Request) -> None:
    """Say where a card and its twin lie, or each card of a rank.

    The player is reminded of what they have seen. A watcher is told only what lies face up.
    """
    named = [source for source in phrases.sources(phrases.words_of(request.rest)) if source.rank]
    if not named:
        raise request.misused()
    game, words, plays = _game(request.session), request.reader.words, request.session.plays
    patience = game.rules.patience
    cards = [card for row in game.rules.full_foundations[:4] for card in row]
    if not (cards := [card for card in cards if any(source.names(card) for source in named)]):
        card = Card(named[0].rank or 0, named[0].suit or 0)
        raise Refusal("card_not_in_pack", card=card, game=patience.title)
    position, shuffled = game.seen().position, game.history.shuffled if plays else ()
    if not plays:
        position = position.with_pile(0, position.stock._replace(down=()))
    lines = []
    for card in cards:
        places = [
            *_places(card, position, words),
            *[words("lookup.shuffled")] * shuffled.count(card),
        ]
        places += [words("lookup.up")] * sum(card in row for row in game.view().foundations)
        places += [words("lookup.unseen" if plays else "lookup.face_down")] * patience.packs
        lines.append(_line(card, places[: patience.packs], words))
    request.reader.say(lines)


def _game(session: Session) -> Game:
    table = at_table(session)
    table.catch_up()
    if table.saved is None:
        raise Refusal("no_game")
    refuse_if_veiled(session.services, table.saved.row, session.player.id)
    return table.saved.game


def _places(card: Card, position: Position, words: Words) -> Iterator[str]:
    for pile, (down, up) in enumerate(position.piles):
        for count, other in enumerate(reversed(up)):
            if other == card:
                yield words("lookup.pile" if pile else "lookup.big_pile", pile=pile, count=count)
        for count, other in enumerate(reversed(down)):
            if other == card:
                yield words("lookup.to_be_drawn", count=count)


def _line(card: Card, places: list[str], words: Words) -> str:
    first, *more = places
    if not more:
        return words.sentence("lookup.single", card=card, place=first)
    key = "lookup.both" if more == [first] else "lookup.twins"
    return words.sentence(key, card=card, place=first, other=more[0])
