"""Short good ways, and the tasks that a game's mistakes make."""

from random import Random

from geduld import Game, solve
from geduld.play.exercises import shipped
from geduld.solver.coach.plans import plan
from geduld.solver.review.comparison import compare
from geduld.solver.review.short_ways import own_task, passage, short_way
from geduld.solver.tasks import MOST_MOVES
from tests.play.test_exercises import losing_way, opening_of


def test_a_long_plan_gets_a_short_stand_in_that_is_no_mistake():
    game, found = Game.deal("koenigsbergerin", 3), 0
    for _ in range(7):
        seen = game.seen()
        if len(plan(seen)) > MOST_MOVES and (way := short_way(seen)):
            (ahead := game.copy()).play_all(way)
            assert len(way) <= MOST_MOVES
            assert ahead.history.last_reveal == ahead.move_count
            assert not compare(seen, way).mistake
            found += 1
        game.play_all(plan(seen))
    assert found


def test_a_task_is_the_same_whatever_the_hidden_cards():
    drill, tasks = shipped.drills("kontraer", "turn")[-1], []
    for seed in range(2):
        twin = opening_of("kontraer", drill).observe().sample(Random(seed))
        decision = twin.history.last_reveal
        twin.play_all(drill.task.wrong)
        tasks.append(own_task(twin, decision))
    assert tasks[0] == tasks[1] is not None


def test_with_all_cards_seen_a_task_begins_at_the_losing_move_and_ends_past_it():
    game = opening_of("kontraer", shipped.endgames("kontraer")[0])
    game.play_all(losing_way(game))
    own = own_task(game, game.history.last_reveal)
    assert (own.start, own.task.wrong) == (game.move_count - 1, game.moves[-1:])
    there, (solution, (wrong,), _) = game.beginning(own.start), own.task
    assert 0 < len(solution) <= MOST_MOVES
    ways = (), (wrong,), solution
    assert [passage(there.seen(), wrong, way) for way in ways] == ["open", "lost", "past"]
    there.play_all(solution)
    assert solve(there, positions=50_000).verdict == "winnable"
