"""Seeded lines of play for the tests of the coach's sentences, and the checks that they share."""

import random

from geduld import Game, Move
from geduld.engine.catalogue import CATALOGUE
from geduld.engine.variant import Variant
from geduld.engine.view import View
from geduld.solver.results import Reason
from geduld.texts import narration
from geduld.texts.words import LANGUAGES, words_in
from tests.support import random_variant


def variants(seeds):
    """Each game with a seed: twice under its own rules, and then under random house rules."""
    for name in CATALOGUE:
        for seed in range(1, seeds + 1):
            yield random_variant(random.Random(seed), name) if seed > 2 else Variant.of(name), seed


def hasty_move(rules, position, chance):
    """A move of someone who never looks ahead, or None."""
    useful = rules.up_moves(position)
    for move in rules.build_moves(position):
        down, up = position.piles[move.source]
        left = up[: -move.count]
        leaves_misfit = left and not rules.fits(up[-move.count], left[-1])
        clears = not left and (down or position.piles[move.target].up)
        useful += [move] if leaves_misfit or clears or not move.source else []
    return chance.choice(useful) if useful else Move("draw") if rules.can_draw(position) else None


def hasty_decision(game, chance, careless=0.0):
    """Play until a new card shows, with that share of random moves. Returns the moves."""
    start = game.move_count
    while game.history.last_reveal <= start and game.move_count < start + 30:
        legal = game.legal_moves()
        move = hasty_move(game.rules, game.position, chance)
        if not (move := chance.choice(legal) if legal and chance.random() < careless else move):
            break
        game.play(move)
    return game.moves[start:]


def decisions(game):
    """A game's moves, cut wherever a new card shows, each piece with the game before it."""
    replay, before = Game(game.rules, game.cards), Game(game.rules, game.cards)
    for played, move in enumerate(game.moves, 1):
        replay.play(move)
        if played in (game.move_count, replay.history.last_reveal):
            yield before, game.moves[before.move_count : played]
            before = replay.copy()


def parts(reason):
    """A reason and all the phrases within it."""
    yield reason
    for fact in reason.details.values():
        for part in fact if type(fact) is tuple else [fact]:
            yield from parts(part) if isinstance(part, Reason) else ()


def lies_there(place, rules, position):
    """Whether a card lies where a phrase says that it does, in a player's position."""
    card, piles = place.details["card"], position.piles
    up = [card for cards in View.of(rules, position).foundations for card in cards]
    known = [card for pile in piles for card in pile.down + pile.up] + up
    return {
        "place.pile": lambda: card in piles[place.details["pile"]].up,
        "place.big_pile": lambda: card in piles[0].down + piles[0].up,
        "place.foundation": lambda: card in up,
        "place.none": lambda: True,
        "place.unseen": lambda: known.count(card) < rules.patience.packs,
    }[place.code]()


def is_worded(reason, rules):
    """Whether both languages make a whole sentence of it."""
    texts = [narration.reason(reason, words_in(name, topic=rules.patience)) for name in LANGUAGES]
    return all(text[0].isupper() and text.endswith(".") and "Reason" not in text for text in texts)
