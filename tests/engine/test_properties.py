"""What must hold in every position of seeded random play."""

import dataclasses
from collections import Counter

import pytest

from geduld import Card, Game, IllegalMove, Move
from tests.support import VARIANTS, random_play

pytestmark = [
    pytest.mark.parametrize(("name", "level"), VARIANTS),
    pytest.mark.parametrize("seed", range(1, 4)),
]


def cards_within(value):
    if isinstance(value, Card):
        return [value]
    if dataclasses.is_dataclass(value):
        value = [getattr(value, field.name) for field in dataclasses.fields(value)]
    return (
        [c for item in value for c in cards_within(item)] if isinstance(value, list | tuple) else []
    )


def test_no_card_is_lost_or_doubled(name, level, seed):
    for game in random_play(name, level, seed, 150):
        on_table = Counter(cards_within([game.position, game.view().foundations]))
        aces = [Card(1, suit) for suit in range(4)] * 2 if name == "koenigsbergerin" else []
        assert on_table == Counter([*game.cards, *aces])


def test_a_view_holds_exactly_the_face_up_cards(name, level, seed):
    for game in random_play(name, level, seed, 150):
        face_up = [card for pile in game.position.piles for card in pile.up]
        view = game.view()
        assert Counter(cards_within(view)) == Counter(face_up + cards_within(view.foundations))


def test_undo_and_redo_restore_exactly(name, level, seed):
    history = []
    for game in random_play(name, level, seed, 150):
        history.append((game.position, game.moves, game.status))
    for earlier in reversed(history[:-1]):
        assert game.undo()
        assert (game.position, game.moves, game.status) == earlier
    assert game.undo() == ()
    for later in history[1:]:
        assert game.redo()
        assert (game.position, game.moves, game.status) == later
    assert game.redo() == ()


def test_a_record_round_trips(name, level, seed):
    *_, game = random_play(name, level, seed, 150)
    read = Game.loads(game.dumps())
    assert (read.name, read.level, read.number) == (name, level, seed)
    assert (read.cards, read.moves, read.position) == (game.cards, game.moves, game.position)


def test_a_move_is_accepted_exactly_when_it_is_listed(name, level, seed):
    piles = range(10)
    tried = [Move("build", a, b, count) for a in piles for b in piles for count in range(1, 8)]
    tried += [Move("up", pile) for pile in piles] + [Move("draw")]
    for game in random_play(name, level, seed, 100):
        if game.move_count % 5:
            continue
        accepted = []
        for move in tried:
            try:
                game.play(str(move))
            except IllegalMove:
                continue
            accepted.append(move)
            game.undo()
        assert Counter(accepted) == Counter(m for m in game.legal_moves() if m.count < 8)
