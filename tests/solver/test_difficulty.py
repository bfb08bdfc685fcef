import random
from collections import Counter

import pytest

import geduld
from benchmarks.simple_player import SimplePlayer
from geduld import Game
from geduld.engine.catalogue import CATALOGUE
from geduld.engine.errors import Refusal
from geduld.engine.variant import Variant
from geduld.solver.kernels import crowd
from geduld.solver.kernels.board.encoding import decode, encode
from geduld.solver.results import DIFFICULTIES
from geduld.solver.runtime.arrays import Array, int64
from geduld.solver.verdict import winnable_deals
from geduld.solver.verdict.difficulty import ease

UNUSUAL = [
    "kontraer level=2 empty=highest runs=any passes=2 back=yes",
    "koenigsbergerin rows=3 empty=highest",
    "klondike level=3 runs=top-or-all passes=1",
    "harfe runs=top-or-all passes=unlimited",
]
VARIANTS = [Variant.parse(text) for text in (*CATALOGUE, *UNUSUAL)]


def moves_of(player, game):
    setups, boards = encode(game.rules, game.position)
    line = Array.empty(int64, crowd.MOST_TURNS)
    length = crowd.play_out(setups[0], boards[0], player, line)
    assert length < crowd.MOST_TURNS
    return decode(game.rules, game.position, line[:length].tolist())


@pytest.mark.parametrize("variant", VARIANTS, ids=str)
def test_the_engine_confirms_the_crowds_games(variant):
    for number in range(1, 5):
        game, ends = Game.of(variant, number), []
        for player in range(4):
            ends.append(game.copy())
            ends[-1].play_all(moves_of(player, game))
        assert crowd.crowd_results(game.rules, game.position, 4) == (
            sum(end.position.won for end in ends),
            sum(sum(end.position.foundations) for end in ends),
            sum(end.move_count for end in ends),
        )


@pytest.mark.parametrize("name", CATALOGUE)
def test_no_player_of_the_crowd_peeks(name):
    """With the unseen cards in other places, the player makes the same moves up to the next one."""
    rng = random.Random(1)
    for player in range(12):
        game = Game.deal(name, player + 1)
        moves = moves_of(player, game)
        played = rng.randrange(1, min(len(moves), 30))
        game.play_all(moves[:played])
        other = game.observe().sample(rng)
        assert other.cards != game.cards
        assert moves_of(player, other.beginning())[: played + 1] == moves[: played + 1]


def test_ratings_are_the_same_everywhere():
    """If this fails after a change to the crowd, run `python -m scripts.list_first_deals`."""
    ratings = {
        name: "".join(geduld.difficulty(Game.deal(name, number))[0] for number in range(1, 13))
        for name in CATALOGUE
    }
    assert ratings == {
        "kontraer": "mhmhehmmmhhm",
        "koenigsbergerin": "mmehemmmhmhh",
        "klondike": "hehmmmhhmhhh",
        "harfe": "mhmmhmmmhmmh",
        "gypsy": "hheehhhmmhmm",
    }


def test_the_rating_is_the_deals_and_not_the_positions():
    game = Game.deal("koenigsbergerin", 101)
    before = ease(game)
    game.play_all("d d d d d")
    record = "\n".join(line for line in game.dumps().splitlines() if not line.startswith("deal"))
    assert Game.loads(record).number is None
    assert ease(game) == ease(Game.loads(record)) == before


@pytest.mark.parametrize("variant", VARIANTS, ids=str)
def test_a_deal_of_each_difficulty_is_found_and_can_be_won(variant, monkeypatch):
    numbers = iter(range(1000, 9000))
    monkeypatch.setattr(winnable_deals, "random_number", lambda last: next(numbers))
    for wanted in DIFFICULTIES:
        game = geduld.winnable_deal(variant.key, variant.level, variant.rules, difficulty=wanted)
        assert (game.rules.variant, geduld.difficulty(game)) == (variant, wanted)
        assert geduld.solve(game, positions=winnable_deals.POSITIONS).verdict == "winnable"


def test_someone_outside_the_crowd_wins_easy_deals_far_more_often():
    played, won = Counter(), Counter()
    for number in range(1000, 1300):
        game = Game.deal("kontraer", number)
        if (rating := geduld.difficulty(game)) != "medium":
            played[rating] += 1
            won[rating] += geduld.follow(game, SimplePlayer()) == "won"
    assert won["easy"] / played["easy"] > 3 * (won["hard"] + 1) / played["hard"]


def test_the_search_for_a_rated_deal_ends(monkeypatch):
    variant, asked = Variant.of("kontraer"), []
    hard = next(n for n in range(1, 99) if geduld.difficulty(Game.of(variant, n)) == "hard")
    monkeypatch.setattr(winnable_deals, "random_number", lambda last: asked.append(last) or hard)
    monkeypatch.setattr(winnable_deals, "MOST_CANDIDATES", 7)
    for cancelled, tried in (lambda: True, 0), (None, 7):
        with pytest.raises(Refusal) as refusal:
            winnable_deals.random_winnable(variant, 99, "easy", cancelled=cancelled)
        assert (refusal.value.code, len(asked)) == ("no_winnable_deal", tried)


def test_bad_arguments_are_named():
    with pytest.raises(ValueError, match=r"tricky.*easy, medium"):
        geduld.winnable_deal("kontraer", difficulty="tricky")
    with pytest.raises(TypeError, match="a Game"):
        geduld.difficulty("kontraer")
