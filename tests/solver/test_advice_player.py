"""The player who follows the manual: it sees no hidden card, and each rule changes its play."""

from functools import partial
from random import Random

import pytest

from geduld import Game
from geduld.engine.catalogue import CATALOGUE
from geduld.engine.errors import Refusal
from geduld.engine.policies import follow
from geduld.solver.advice_player import habits_for, plan, wins_deal, without
from geduld.solver.themes import themes_of
from geduld.survey.questions import Question, answer_batch
from tests.support import is_

ORIGINALS = [name for name, patience in CATALOGUE.items() if patience.original]


def players(name):
    habits = habits_for(CATALOGUE[name])
    return [habits, *(without(theme, habits) for theme in themes_of(CATALOGUE[name]))]


@pytest.mark.parametrize("name", ORIGINALS)
def test_the_benchmarks_players_fare_as_they_do_from_the_seen_cards(name):
    lines = set()
    for deal in range(1, 5):
        games = [Game.deal(name, deal) for _ in players(name)]
        pairs = zip(games, players(name), strict=True)
        endings = [follow(game, partial(plan, habits=habits)) for game, habits in pairs]
        assert "endless" not in endings
        assert [ending == "won" for ending in endings] == wins_deal(games[0], players(name))
        lines |= {n for n, game in enumerate(games) if game.moves != games[0].moves}
    assert lines == set(range(1, 7)), "leaving out any rule changes some game"


@pytest.mark.parametrize("name", ORIGINALS)
def test_a_plan_ends_with_its_only_new_card_whatever_that_is(name):
    game, rng = Game.deal(name, 3), Random(1)
    while (seen := game.observe()).unseen and (moves := plan(seen)):
        other = seen.sample(rng)
        assert plan(other.observe()) == moves
        reveals = game.history.reveals
        game.play_all(moves[:-1])
        assert game.history.reveals == reveals
        game.play(moves[-1])
    assert game.history.reveals > 5


@pytest.mark.parametrize(
    ("name", "level", "rules"),
    [
        ("kontraer", 1, ""),
        ("kontraer", 2, "passes=1 back=yes"),
        ("kontraer", 3, "passes=2 runs=any empty=highest"),
        ("koenigsbergerin", None, "rows=3 back=yes"),
        ("koenigsbergerin", None, "empty=highest"),
    ],
)
def test_it_plays_legally_to_an_end_under_house_rules(name, level, rules):
    endings = {follow(Game.deal(name, deal, level, rules), plan) for deal in range(1, 9)}
    assert endings <= {"won", "gave_up"}


def test_it_wins_most_games_of_a_survey():
    for name in ORIGINALS:
        answers = answer_batch(Question.checked(name, player="advice"), range(1, 101))
        assert sum(answer.verdict == "winnable" for answer in answers) > 50


def test_a_survey_of_a_relative_is_refused():
    with pytest.raises(Refusal, check=is_("no_advice")):
        Question.checked("klondike", player="advice")
