"""The coach is fair, comes to an end, and offers a shuffle only when that can help."""

import random
from itertools import repeat
from types import SimpleNamespace

import pytest

from geduld import Game, Move, coach, follow, hint
from geduld.engine.cards import ACE, UNSEEN
from geduld.engine.catalogue import CATALOGUE, FOLDER
from geduld.engine.games import rules_for
from geduld.engine.moves import DRAW
from geduld.engine.position import Pile
from geduld.engine.variant import Variant
from geduld.play.first_deals import listed
from geduld.solver.coach import general, koenigsbergerin, kontraer, memory
from geduld.solver.coach.families import specialist_for
from geduld.solver.coach.samples import Sample
from geduld.solver.explain.advice import advise
from geduld.solver.results import Advice, Reason
from geduld.solver.verdict.solving import solve
from tests.lookalikes import lookalike, wander
from tests.support import OMA, board, cases, defined, played, random_variant

VARIANTS = [
    *map(Variant.of, CATALOGUE),
    Variant.parse("kontraer level=1"),
    Variant.parse("kontraer level=2 empty=highest passes=2 back=yes"),
    Variant.parse("koenigsbergerin rows=3 back=yes"),
    Variant.parse("harfe empty=highest runs=top-or-all passes=unlimited"),
]
SPECIALISTS = {
    "kontraer runs=any": None,
    "kontraer passes=3": None,
    "koenigsbergerin rows=3": "koenigsbergerin",
    "koenigsbergerin empty=highest": None,
}
pytestmark = pytest.mark.usefixtures("small_effort")
each_variant = pytest.mark.parametrize("variant", VARIANTS, ids=str)


def fresh_hint(game):
    """Without the cache of plans, which would answer for the second of two lookalikes."""
    memory.cached_plan.cache_clear()
    return hint(game, "en")


def follow_first_moves(game):
    """Play only the first move of each plan. Returns why the coach has no more."""
    visited = set()
    while (advice := advise(game.observe())).moves:
        # A position may come again when the plan changes, but one visit more would be a circle.
        visit = game.position, (game.position, False) in visited
        assert visit not in visited
        visited.add(visit)
        game.play(advice.moves[0])
    return advice.reasons[0].code


def shuffle(game, chance):
    big_pile = list(game.position.stock.down + game.position.stock.up)
    chance.shuffle(big_pile)
    game.play(Move("shuffle", cards=tuple(big_pile)))


def lookalikes(variant):
    for seed in range(1, 9):
        chance = random.Random(seed)
        game = wander(Game.of(variant, seed), chance, 2 * seed)
        if seed % 2 and variant.cards_turned and not variant.passes:
            game.play_all(["d"] * len(game.position.stock.down))
        yield game, lookalike(game, chance)


@each_variant
def test_unseen_cards_make_no_difference_to_a_hint(variant):
    for game, twin in lookalikes(variant):
        assert twin.position != game.position
        assert fresh_hint(twin) == fresh_hint(game)


@pytest.mark.parametrize("name", CATALOGUE)
def test_a_coach_that_peeks_would_be_caught(name, monkeypatch):
    """The test above, on a coach whose samples of the unseen cards are the true ones."""

    def peeking_hint(game):
        def true_cards(known, names, length, _, **__):
            stock, *piles = game.position.piles
            in_stock = stock.down[::-1] if UNSEEN in known.position.stock.down else ()
            left, order = list(zip(known.unseen, names, strict=True)), []
            for card in *in_stock, *(card for pile in piles for card in pile.down[::-1]):
                order.append(left.pop([pair[0] for pair in left].index(card))[1])
            return repeat(Sample(*[tuple(order[:length])] * 2))

        for planner in general, koenigsbergerin, kontraer:
            monkeypatch.setattr(planner, "samples", true_cards)
        return fresh_hint(game)

    pairs = lookalikes(Variant.of(name))
    assert any(peeking_hint(twin) != peeking_hint(game) for game, twin in pairs)


@each_variant
def test_plans_end_with_a_new_card_and_are_the_same_move_by_move(variant):
    game = Game.of(variant, 3)
    while moves := coach(seen := game.observe()):
        for index, move in enumerate(moves):
            assert game.observe().unseen == seen.unseen
            assert coach(game.observe()) == moves[index:]
            game.play(move)
        assert game.position.won or len(game.observe().unseen) < len(seen.unseen)
    assert game.history.reveals > 5


@each_variant
def test_hints_come_to_an_end_after_deviations(variant):
    for seed in range(1, 2 if variant.patience.twins else 5):
        chance, game = random.Random(seed), Game.of(variant, seed)
        for _ in range(3):
            game.play_all(coach(game.observe()))
            wander(game, chance, chance.randrange(1, 6))
        if follow_first_moves(game) != "won":
            assert solve(game, positions=100_000).verdict != "winnable"


@pytest.mark.parametrize("level", [1, 2, 3])
def test_an_open_ending_is_won_from_wherever_the_player_has_strayed(level):
    for seed in range(1, 7):
        chance, game = random.Random(seed), Game.deal("kontraer", seed, level)
        for move in solve(game).moves:
            if game.observe().unseen:
                game.play(move)
        for _ in range(6):
            builds = [move for move in game.legal_moves() if move.kind != "up"]
            game.play_all(chance.sample(builds, min(len(builds), 1)))
        winnable = solve(game).verdict == "winnable"
        assert (follow_first_moves(game) == "won") == winnable


def test_hints_come_to_an_end_when_every_offered_shuffle_is_taken():
    offers = 0
    for seed in 23, 26, 33, 39:
        chance, game = random.Random(seed), Game.deal("kontraer", seed)
        shuffle(game, chance)
        while follow_first_moves(game) == "shuffle":
            offers += 1
            assert offers < 60
            shuffle(game, chance)
    assert offers > 0


def stuck_but_for(big_pile, level, house_rules):
    """A table on which nothing moves unless a red nine comes from the big pile."""
    tops = "10S", "8C", "8S", "KH", "KD", "6C", "6S"
    position = board((0, 0, 0, 0), big_pile, *tops)
    rules = rules_for("kontraer", level, house_rules)
    unseen = tuple(sorted(set(rules.pack) - {card for pile in position.piles for card in pile.up}))
    for pile in range(1, 8):
        hidden = (UNSEEN,) * len(unseen[pile - 1 :: 7])
        position = position.with_pile(pile, Pile(hidden, position.piles[pile].up))
    known = {"position": position, "anchor": position, "unseen": unseen}
    return advise(SimpleNamespace(rules=rules, shuffled=(), trail=(), **known))


@pytest.mark.parametrize("rules", ["", "back=yes"])
def test_a_shuffle_is_offered_only_when_nothing_else_helps_and_it_can(rules):
    assert stuck_but_for("9H JH JD", 3, rules) == Advice((), (Reason("shuffle"),))
    assert stuck_but_for("QH JH JD", 3, rules) == Advice((), (Reason("no_way_on"),))
    assert stuck_but_for("QH JH JD", 1, rules) == Advice((), (Reason("no_way_on"),))
    assert stuck_but_for("9H JH JD", 1, rules).moves[:2] == (DRAW, Move.parse("0-1"))
    assert stuck_but_for("9H JH JD", 3, "passes=2") == Advice((), (Reason("no_way_on"),))


def test_free_aces_go_up_before_the_stock_is_looked_through():
    game, played_up = Game.deal("klondike", 202532, 1), []
    while (move := coach(game.observe())[0]) != DRAW:
        played_up += game.rules.carried(game.position, move)
        game.play(move)
    assert [card.rank for card in played_up].count(ACE) >= 2


@pytest.mark.parametrize("variant", ["kontraer", "klondike"])
def test_the_coach_never_draws_while_a_card_could_go_up_unasked(variant):
    for number in (1, 4):
        game = Game.of(Variant.parse(variant), number)
        while (seen := game.observe()).unseen and (moves := coach(seen)):
            sources = [move.source for move in game.rules.up_moves(game.position)]
            if any(game.rules.goes_up_unasked(game.position, source) for source in sources):
                assert moves[0].kind == "up"
            game.play_all(moves)


def test_a_won_game_gets_no_plan():
    assert advise(played(cases("wins")[0]).observe()) == Advice((), (Reason("won"),))


@pytest.mark.parametrize(
    ("name", "deals", "least"),
    [("kontraer", 30, 16), ("klondike", 30, 7), ("harfe", 8, 4), ("gypsy", 8, 2)],
)
def test_the_coach_wins_many_games(name, deals, least):
    games = [Game.deal(name, 1_000_000 + number) for number in range(deals)]
    assert sum(follow(game, coach) == "won" for game in games) >= least


@pytest.mark.parametrize("name", CATALOGUE)
def test_each_coach_wins_a_game_at_its_full_effort(small_effort, name):
    small_effort.undo()
    assert follow(Game.deal(name, listed(Variant.of(name))[0]), coach) == "won"


def test_a_specialist_is_chosen_by_facts_whatever_the_game_is_called():
    text = (FOLDER / "kontraer.toml").read_text("utf-8")
    assert specialist_for(defined(text, "andersrum.toml")) == "kontraer"
    assert specialist_for(defined(OMA, "koenigsbergerin.toml")) is None
    assert {text: specialist_for(Variant.parse(text)) for text in SPECIALISTS} == SPECIALISTS


@pytest.mark.parametrize("name", CATALOGUE)
def test_the_coach_plays_under_random_house_rules(small_effort, name):
    small_effort.undo()
    for seed in range(1, 4):
        chance = random.Random(seed)
        game = wander(Game.of(random_variant(chance, name), seed), chance, 10, shuffles=0.1)
        ending = follow(game, coach)
        assert ending == "won" or solve(game, positions=30_000).verdict != "winnable"
        assert ending != "endless"
