"""The cost per game, the work on it in the background, and exercises from costly decisions."""

import asyncio
import io
import json
import re
from functools import cache
from random import Random

import pytest

from geduld import Game
from geduld.engine.errors import Refusal
from geduld.play import costs
from geduld.play.actions import backup, deals
from geduld.play.exercises import shipped, tasks
from geduld.server.limits import ServerLimits
from geduld.solver.questions import Compare, Decisions
from geduld.solver.results import Decision
from geduld.solver.review.decisions import decisions
from geduld.solver.review.short_ways import own_task
from geduld.solver.task_questions import OwnTasks
from geduld.solver.tasks import MOST_MOVES
from geduld.store import backup_games
from tests.play.test_exercises import follow_the_guide, losing_way, opening_of, typed
from tests.visits import FakeClock, House, InlinePool

COSTLY = 1
DRAWS = ["d"] * 10


@pytest.fixture(autouse=True)
def no_costing():
    """Costs are worked out in this module."""


def costly_game():
    """Someone who never builds: all that fits goes up, and then comes the next deal."""
    game = Game.deal("koenigsbergerin", COSTLY)
    while moves := [move for move in game.legal_moves() if move.kind in ("up", "draw")]:
        game.play(moves[0])
    return game


@cache
def judged():
    return decisions(costly_game())


def worst():
    """The costliest mistake that makes an exercise."""
    return next(each for each in judged() if each.start == first_task().decision)


@cache
def first_task():
    starts = sorted((each for each in judged() if each.mistake), key=lambda each: -each.cost)
    return next(filter(None, (own_task(costly_game(), each.start) for each in starts)))


class ScriptedPool(InlinePool):
    """Gives the games the listed costs in turn, once `gate` is open. It lists what it is asked."""

    def __init__(self, *amounts, refuses=None):
        self.amounts, self.refuses = list(amounts), refuses
        self.kinds, self.gate = [], asyncio.Event()
        self.gate.set()

    async def ask(self, question, on_progress=lambda _: None):
        self.kinds.append(kind := type(question))
        if kind is self.refuses:
            raise Refusal("solver_failed")
        if kind is not Decisions:
            return await super().ask(question, on_progress)
        await self.gate.wait()
        if not self.amounts:
            return judged()
        return (Decision(0, 1, 0.9, self.amounts.pop(0), 0.0, (), False),)


def lose(me, *numbers):
    for deal in numbers:
        me(f"blatt {deal}", *DRAWS, "abbruch")


def lose_the_costly_game(me):
    me("spiel koenigsbergerin", f"blatt {COSTLY}", *map(str, costly_game().moves), "abbruch")


async def settle():
    for _ in range(50):
        await asyncio.sleep(0)


@pytest.mark.parametrize(
    ("amounts", "direction"),
    [
        ((0.5, 0.4, 0.3), None),
        ((0.5, 0.6, 0.2, 0.1), "falling"),
        ((0.9, 0.1, 0.2, 0.5, 0.6), "rising"),
        ((0.9, 0.1, 0.5, 0.1), "unclear"),
        ((0.0, 0.0, 0.0, 0.0), "unclear"),
    ],
)
def test_only_a_change_beyond_the_scatter_has_a_direction(amounts, direction):
    assert costs.Trend("kontraer", amounts).direction == direction


def test_the_statistics_say_that_the_cost_is_falling(houses):
    pool = ScriptedPool(0.1, 0.2, 0.5, 0.6)  # the latest game is worked out first
    me = houses(pool=pool).enter()
    lose(me, 1, 2, 3, 4)
    me("nochmal", *DRAWS, "abbruch", "blatt 5", "d", "abbruch")  # neither of these counts
    told = me("stats")
    assert "15 percentage points on average in the last 2 games, and 55 before." in told
    assert "Your cost is falling." in told
    assert "In order: 60, 50, 20, 10" in told
    assert "Deine Kosten sinken." in me("sprache de", "statistik")
    assert pool.kinds.count(Decisions) == 4


def test_the_page_gets_the_statistics_at_once_and_the_costs_later(houses):
    house = houses(pool=(pool := ScriptedPool(0.25)))
    lose(house.enter(), 1)
    pool.gate.clear()
    page = house.open_tab()
    page("stats")
    assert page.last("stats")["costs"]["waiting"] == 1
    pool.gate.set()
    page("costs")
    assert [trend["points"] for trend in page.last("costs")["trends"]] == [[25]]
    assert page.last("costs")["waiting"] == 0


def test_the_background_gives_way_to_a_hint_in_another_tab(houses):
    house = houses(pool=(pool := ScriptedPool(0.25)))
    lose(me := house.enter(), 1)
    pool.gate.clear()
    house.open_tab()("stats")
    house.call(settle)
    assert pool.kinds[-1] is Decisions
    me("blatt 2", "tipp")
    assert me.saved.row.helped


def test_a_private_table_works_unasked_but_a_server_only_on_request(houses, monkeypatch):
    monkeypatch.setattr("geduld.play.costing.QUIET_SECONDS", 0.0)
    for limits, unasked, asked in (None, 3, 4), (ServerLimits(), 0, 2):
        house = houses(limits, pool=(pool := ScriptedPool(*[0.1] * 4)))
        lose(me := house.enter(limits and "Anna"), 1, 2, 3, 4)
        house.call(settle)
        assert pool.kinds.count(Decisions) == unasked
        me("stats")
        assert pool.kinds.count(Decisions) == asked


def test_a_failing_solver_leaves_the_statistics_whole(houses):
    me = houses(pool=ScriptedPool(refuses=Decisions)).enter()
    lose(me, 1)
    told = me("stats")
    assert "Novice" in told
    assert "cost" not in told


def test_the_list_of_exercises_stops_waiting_for_a_failing_solver(houses):
    house = houses(pool=ScriptedPool(refuses=Decisions))
    lose(house.enter(), 1)
    (page := house.open_tab())("exercises")
    assert page.last("exercises")["waiting"] == 1
    page("costs")
    page("exercises", again=True)
    assert page.last("exercises")["waiting"] == 0


def test_a_review_stores_the_cost(houses):
    me = houses().enter()
    me("blatt 1", *DRAWS, "analyse")
    row = me.saved.row
    assert me.session.store.games.get(row.id).cost is None
    game = me.saved.game
    me("abbruch", "analyse")
    wanted = sum(each.cost for each in decisions(game))
    assert me.session.store.games.get(row.id).cost == pytest.approx(wanted)


def test_a_costly_decision_is_failed_as_it_was_played_and_solved_by_a_good_way(houses):
    me, game = houses(pool=ScriptedPool()).enter(), costly_game()
    lose_the_costly_game(me)
    follow_the_guide(me, me("uebung"))
    _, start, cost, (solution, wrong, _) = first_task()
    assert f"cost {round(100 * cost)} percentage points" in me("uebung")
    assert me.saved.game.moves + wrong == game.moves[: start + len(wrong)]
    first = me.saved.row.exercise
    told = me(*typed(wrong))
    assert f"this way costs about {round(100 * cost)} percentage points" in told
    assert "Remember: " in told
    for line in str(me.saved.game.legal_moves()[0]), "hint", "why", "plan":
        assert "has ended this exercise" in me(line)

    assert "The solution: " in me("loesung")
    assert "Solved" not in me("vor alles")
    assert me.saved.game.moves[start:] == solution
    assert len(solution) <= MOST_MOVES
    assert "You have solved 1 exercise." in me("stats")
    me("nochmal")

    assert "In the game you played" in me(*typed(solution))
    assert "Solved!" in houses().enter()("")
    me("uebung")
    assert me.saved.row.exercise != first
    assert re.search(r"Yours: .* exercise decision \w+ +1\b.*  1\n", me("uebung liste"))


def test_a_mistake_without_a_short_way_is_not_served(houses, monkeypatch):
    monkeypatch.setattr("geduld.solver.review.short_ways.short_way", lambda seen: ())
    monkeypatch.setattr("geduld.solver.review.short_ways.way_past", lambda seen, wrong: ())
    monkeypatch.setattr("geduld.play.costing.MISTAKES_TRIED", 1)
    me = houses(pool=(pool := ScriptedPool())).enter()
    lose_the_costly_game(me)
    assert "no such exercise yet" in me("uebung entscheidung")
    assert "exercise decision" not in me("uebung liste")
    assert pool.kinds.count(OwnTasks) == 1


def test_with_all_cards_seen_it_is_enough_to_get_past_the_losing_move(houses):
    game, me = opening_of("kontraer", shipped.endgames("kontraer")[0]), houses().enter()
    decision = game.history.last_reveal
    game.play_all(losing_way(game))
    me(f"blatt {game.number}", *typed(game.moves), "abbruch")
    (row,) = me.session.store.games.past_games(me.session.player.id, 1)
    costs.keep(me.session.store, row, [Decision(decision, 0, 1.0, 1.0, 0.0, (), True, "base")])
    assert "Find a way past that trap" in me("uebung entscheidung")
    assert me.saved.game.moves == game.moves[:-1]
    assert "no longer be won" in me(str(game.moves[-1]))
    told = me("nochmal", *typed(tasks.of_exercise(me.saved.row).solution))
    assert "You are past the trap" in told
    assert "In the game you played" in told
    assert me.saved.game.status == "playing"


@pytest.mark.parametrize("asked", ["stats", "analyse"])
def test_only_the_mistakes_before_a_shown_solution_are_kept(houses, asked):
    me = houses().enter()
    own = ["3-f", "6-f", "1-3", "5-3", "2-1", "2-1", "3-2x3", "0-7", "d", "d"]
    me("blatt 3", *own, "loesung", "vor 8")
    game, row, store = me.saved.game, me.saved.row, me.session.store
    made = [each.start for each in decisions(game) if each.mistake]
    assert min(made) < len(own) <= max(made)
    me("abbruch", asked)
    kept = costs.mistakes_of(store.games.get(row.id))
    assert {each.start for each in kept} == {start for start in made if start < len(own)}
    assert "Cost per game" not in me("stats")


def test_a_decision_is_judged_alike_whatever_the_hidden_cards(houses):
    game, results = costly_game(), []
    seen = game.beginning(worst().start).observe()
    me = (house := houses()).enter()
    store = me.session.store
    for seed in range(3):
        twin = seen.sample(Random(seed))
        twin.play_all(game.moves[worst().start : worst().end])
        house.call(deals.load, me.session, twin)
        me("zurueck", "vor")
        row = me.saved.row
        me("abbruch")
        costs.keep(store, store.games.get(row.id), [worst()])
        me("uebung entscheidung")
        assert me.saved.game.cards == twin.cards
        me(*typed(first_task().task.wrong))
        results.append(me.saved.judgement)
    assert results[0].result == "failed"
    assert results == [results[0]] * 3


def test_a_decision_that_cannot_be_judged_says_why(houses):
    me = houses(pool=ScriptedPool(refuses=Compare)).enter()
    lose_the_costly_game(me)
    me("uebung entscheidung")
    assert "I could not judge your way." in me(*typed(first_task().task.solution))
    assert "solved" not in me("stats")


def test_a_backup_carries_costs_and_mistakes(houses, tmp_path):
    house = houses(pool=ScriptedPool(), clock=FakeClock())
    lose_the_costly_game(me := house.enter())
    stats, page = me("stats"), house.open_tab()
    page("backup")
    elsewhere = House(tmp_path / "other.sqlite3", pool=(pool := ScriptedPool()))
    there = elsewhere.enter()
    elsewhere.call(backup.restore, there.session, io.BytesIO(page.last("backup")["text"].encode()))
    there()
    told, exercise = there("stats"), there("spiel koenigsbergerin", "uebung entscheidung")
    elsewhere.close()
    assert "Cost per game" in told
    assert told == stats
    assert "from one of your games" in exercise
    assert Decisions not in pool.kinds


@pytest.mark.parametrize(
    "entry",
    [
        {"cost": -1},
        {"cost": "1"},
        {"mistakes": "3"},
        {"mistakes": "10:0.5"},
        {"themes": "<b>"},
        {"origin": "exercise"},
    ],
    ids=str,
)
def test_a_game_with_bad_costs_is_refused(houses, entry):
    house = houses()
    lose(house.enter(), 1)
    (page := house.open_tab())("backup")
    line = json.loads(page.last("backup")["text"].splitlines()[1]) | entry
    with pytest.raises(Refusal) as refusal:
        backup_games.checked_game(line)
    assert refusal.value.details == {"key": next(iter(entry))}
