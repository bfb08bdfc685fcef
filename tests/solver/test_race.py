"""The race between close candidates, and the cards that their rollouts meet."""

from collections import Counter
from itertools import cycle, islice
from random import Random

import pytest

from geduld import Game
from geduld.engine.cards import UNSEEN
from geduld.solver.coach import general
from geduld.solver.coach.families import general_family
from geduld.solver.coach.knowledge import Knowledge
from geduld.solver.coach.race import Heat, Terms, race, winner_of
from geduld.solver.coach.samples import samples
from geduld.solver.kernels.advice.foresight import Rollouts, new_trial, try_samples
from geduld.solver.kernels.advice.judgement import weights_for
from geduld.solver.kernels.advice.ways import LONGEST_WAY, trace
from geduld.solver.kernels.advice.ways import explore as explore_ways
from geduld.solver.kernels.board.encoding import encode_seen
from geduld.solver.kernels.kontraer import rollouts
from geduld.solver.kernels.kontraer.board import PACK, STOCK, Deal, bit, encode, stock_card
from geduld.solver.kernels.kontraer.judgement import new_network
from geduld.solver.kernels.kontraer.lookahead import explore, new_outlook
from geduld.solver.kernels.odds import logistic
from geduld.solver.runtime.arrays import Array, float64, int64
from geduld.solver.verdict.attempts import hasty_style
from tests.lookalikes import wander


def test_samples_bring_each_card_to_each_place_equally_often():
    known = Knowledge.of(Game.deal("kontraer", 1).seen())
    names = range(len(known.unseen))
    rows = list(islice(samples(known, names, 8, Random(0)), 2 * len(names)))
    assert all(turned == drawn and len(set(turned)) == 8 for turned, drawn in rows)
    for place in zip(*(row.drawn for row in rows), strict=True):
        assert Counter(place) == dict.fromkeys(names, 2)
    assert len(set(rows)) == len(rows)


@pytest.mark.parametrize("draws", [1, 3])
def test_cards_known_to_be_in_the_big_pile_are_guessed_there(draws):
    game = Game.deal("kontraer", 1)
    game.play_all(["d"] * draws)
    known = Knowledge.of(wander(game, Random(1), 1, shuffles=1).seen())
    assert len(known.shuffled) >= 3
    for turned, drawn in islice(samples(known, known.unseen, 36, Random(0)), 30):
        assert set(known.shuffled) <= set(drawn)
        assert len(drawn) == len(known.position.stock.down)
        assert tuple(sorted(turned + drawn)) == known.unseen


def raced(*results, **terms):
    """The winner among candidates whose rollouts repeat these chances, and the rounds of each."""
    rounds = Counter()

    def run(candidate, _):
        rounds[candidate] += 1
        return list(islice(cycle(results[candidate]), 16)), 1000

    usual = Terms(trust=10, rounds=16, most_work=400_000, price=5e-7)
    winner, *_ = race(
        dict.fromkeys(range(len(results)), 0.5), cycle([None]), run, usual._replace(**terms)
    )
    return winner, list(rounds.values())


def test_a_clear_leader_or_an_exact_tie_ends_the_race_at_once():
    assert raced([0.3, 0.5], [0.6, 0.9]) == (1, [1, 1])
    assert raced([0.2, 0.8], [0.2, 0.8]) == (0, [1, 1])


def test_only_close_candidates_race_on_and_only_as_long_as_the_work_allows():
    close = [0.2, 0.8], [0.8, 0.21], [0.0, 0.1]
    winner, rounds = raced(*close)
    assert winner == 1
    assert rounds[0] == rounds[1] > 4
    assert rounds[2] < 3
    assert raced(*close, most_work=3000) == (1, [1, 1, 1])


def test_one_that_drops_out_stays_as_far_behind_as_it_was():
    def run(candidate, lucky):
        return [
            0.4 * lucky + chance for chance in ([0.5, 0.3], [0.3, 0.49], [0.3, 0.1])[candidate]
        ], 1

    ranked = race(dict.fromkeys([2, 1, 0], 0.5), iter([1, 0, 0]), run, Terms(trust=0, rounds=3))
    assert list(ranked) == [0, 1, 2]
    assert ranked[0] - ranked[2] == pytest.approx(0.2)


@pytest.mark.parametrize(
    ("chances", "entrants", "winner"),
    [
        ([0.5, 0.49, 0.48, 0.47], [[0, 1, 2], [2, 1]], 1),
        ([0.5, 0.49, 0.3], [[0, 1], [1, 0]], 0),
        ([0.5, 0.3], [], 0),
        ([0.995, 0.995], [], 0),
    ],
)
def test_only_close_ways_in_a_doubtful_game_enter_a_heat(chances, entrants, winner):
    heats, entered = [Heat(ways, 0.2, 1, 1, 1, Terms(1, 1)) for ways in (3, 2)], []

    def backwards(priors, _):
        entered.append(list(priors))
        return dict(zip(reversed(priors), priors.values(), strict=True))

    assert winner_of(dict(enumerate(chances)), heats, backwards) == winner
    assert entered == entrants


@pytest.mark.parametrize("name", ["klondike", "harfe", "gypsy"])
def test_a_rollout_that_is_given_the_true_cards_goes_as_the_game_does(name):
    """The cards show in the order in which a quick coach meets them in the real game."""
    for number in range(1, 5):
        game = Game.deal(name, number)
        game.play_all(Knowledge.of(game.seen()).free_moves())
        first = known = Knowledge.of(game.seen())
        (start, codes), rows = encode_seen(known.rules, known.position, known.unseen), ([], [])
        unshown = known.position.stock.down.count(UNSEEN)
        left = list(zip(first.unseen, codes, strict=True))
        trial = new_trial(weights_for(general_family(game.variant)), hasty_style(game.variant))
        out, room = trial.outlook, Array.empty(int64, LONGEST_WAY)
        explore_ways(*start, unshown, out, 50, 0)
        line = room[: trace(out, *out.ways[out.tally[0].best].tolist()[:2], room)]
        for _ in range(3):
            moves = general.quick_plan(known, 50)
            waiting = known.after(moves).position.piles
            game.play_all(moves)
            for pile, true in zip(waiting, game.position.piles, strict=True):
                if UNSEEN in pile.up:
                    index = [card for card, _ in left].index(true.up[-1])
                    rows[moves[-1].kind == "draw"].append(left.pop(index)[1])
            known = Knowledge.of(game.seen())
        turned, drawn = (Array.of_rows(int64, [row + [code for _, code in left]]) for row in rows)
        chances = Array.empty(float64, 1)
        try_samples(start, unshown, line, Rollouts(turned, drawn, 50, 3), trial, chances)
        assert chances[0] == pytest.approx(logistic(general.appraise(known, 50)), abs=0.002)


@pytest.mark.parametrize("level", [1, 2, 3])
def test_in_a_rollout_of_kontraer_every_way_shows_the_given_cards(level):
    shown = Counter()
    for number in range(1, 11):
        seen = Game.deal("kontraer", number, level).observe()
        (deal, start), outlook = encode(seen.position, level), new_outlook(1024)
        order, state = [bit(card) for card in seen.unseen], start.copy()
        orders = rollouts.Orders(*[Array.of_rows(int64, [order])] * 2)
        for way in range(explore(deal, outlook, start, new_network(), 10)):
            scratch = Deal(deal.cards.copy(), level)
            cards = rollouts.take_sampled_way(scratch, outlook, way, state, orders, 0, 0)
            count = cards.bit_count()
            assert cards == sum(order[:count])
            on_top = [stock_card(scratch, state[STOCK]), *(pile & PACK for pile in state[1:-1])]
            assert order[count - 1] in on_top
            shown[count] += 1
    assert set(shown) == {1, level}
