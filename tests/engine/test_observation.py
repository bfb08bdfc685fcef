"""An observation holds all that was seen and nothing else, and policies play from it."""

import itertools
import pickle
import random
from collections import Counter

import pytest

from geduld import Game, IllegalMove, follow
from geduld.engine import seen as seeing
from geduld.engine.cards import UNSEEN
from geduld.engine.catalogue import CATALOGUE
from geduld.engine.position import Pile
from tests.lookalikes import lookalike, unseen_places, wander
from tests.support import cases, dealt, is_, random_variant


def games(name, shuffles=0.0):
    for seed in range(1, 13):
        chance = random.Random(seed)
        variant = random_variant(chance, name)
        game = Game.of(variant, seed) if seed % 2 else Game.deal(name, seed)
        yield wander(game, chance, 3 * seed, shuffles), chance


def contents(seen):
    return {name: value for name, value in vars(seen).items() if name not in ("rules", "piles")}


def differ_for_an_observer(name):
    pairs = [(game, lookalike(game, chance)) for game, chance in games(name)]
    assert sum(game.position != twin.position for game, twin in pairs) > 4
    return [game for game, twin in pairs if contents(game.observe()) != contents(twin.observe())]


@pytest.mark.parametrize("name", CATALOGUE)
def test_no_part_of_an_observation_depends_on_unseen_cards(name):
    assert differ_for_an_observer(name) == []


def test_tracking_cards_by_their_values_would_be_caught(monkeypatch):
    """With two packs, that betrays the hidden twin of each card that was turned."""

    def by_value(history, played):
        position, (down, up) = masked(history, played), history.position_after(played).stock
        named = tuple(card if card in up else UNSEEN for card in down)
        return position.with_pile(0, Pile(named, up))

    masked = seeing.masked
    monkeypatch.setattr(seeing, "masked", by_value)
    assert differ_for_an_observer("harfe")


@pytest.mark.parametrize("name", CATALOGUE)
def test_an_observation_has_all_that_was_seen(name):
    for game, chance in games(name):
        seen, twin = game.observe(), lookalike(game, chance).observe()
        assert len({seen, twin}) == 1
        assert list(seen.unseen) == sorted(game.cards[place] for place in unseen_places(game))
        assert sum(pile.down.count(None) for pile in seen.piles) == len(seen.unseen)
        for known, real in zip(seen.piles, game.position.piles, strict=True):
            assert known.up == real.up
            assert all(a in (None, b) for a, b in zip(known.down, real.down, strict=True))
        assert (seen.legal_moves(), str(seen)) == (game.legal_moves(), str(game))
        assert seen.foundations == game.view().foundations


def test_observations_are_equal_by_what_is_known_whichever_moves_led_there():
    game, before = Game.deal("klondike", 1), Game.deal("klondike", 1).observe()
    game.play_all("d " * 8)
    once = game.observe()
    assert once != before
    assert None not in once.piles[0].down
    game.play_all("d " * 8)
    assert len({game.observe(), once, pickle.loads(pickle.dumps(once))}) == 1
    assert Game.deal("klondike", 1, rules="back=no").observe() != before


@pytest.mark.parametrize("name", CATALOGUE)
def test_a_sample_is_a_real_game_that_showed_the_same_cards(name):
    for game, chance in games(name, shuffles=0.15):
        seen = game.observe()
        sample = Game.loads(seen.sample(chance).dumps())
        assert contents(sample.observe()) == contents(seen)
        assert sample.changes(0, sample.move_count) == game.changes(0, game.move_count)
        assert sample.number is None
        again = sample.observe().sample(random.Random(1))
        assert again.dumps() == seen.sample(random.Random(1)).dumps()


def test_samples_put_each_card_wherever_it_can_be_equally_often():
    game, chance = Game.deal("kontraer", 1), random.Random(1)
    game.play("d")
    in_big_pile = set(game.position.stock.up)
    seen = wander(game, chance, 1, shuffles=1).observe()
    in_big_pile -= set(game.position.stock.up)
    assert set(seen.shuffled) == in_big_pile
    samples = [seen.sample(chance).position for _ in range(1000)]
    assert all(in_big_pile <= set(position.stock.down) for position in samples)
    counts = Counter(position.piles[7].down[0] for position in samples)
    assert set(counts) == set(seen.unseen) - in_big_pile
    assert max(counts.values()) < 3 * min(counts.values())


def test_a_policy_may_answer_in_any_form_and_wins_gives_up_or_is_stopped():
    case = cases("wins")[0]
    first, second, *rest = case["moves"].split()
    answers = iter([first, dealt(case).play_all([first, second])[1], " ".join(rest[:2]), rest[2:]])
    assert follow(dealt(case), lambda _: next(answers)) == "won"
    for nothing in None, (), "":
        assert follow(dealt(case), lambda _, answer=nothing: answer) == "gave_up"
    game = Game.deal("klondike", 1)
    assert follow(game, lambda _: "d") == "endless"
    assert game.move_count == 508


@pytest.mark.parametrize(
    ("answer", "code"),
    [(7, "not_a_move"), ("d 1-1", "same_pile"), (itertools.repeat("d"), "too_many_moves")],
)
def test_an_illegal_answer_changes_nothing(answer, code):
    game = Game.deal("klondike", 1)
    with pytest.raises(IllegalMove, check=is_(code)):
        follow(game, lambda _: answer)
    assert game.moves == ()
