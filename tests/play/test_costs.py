"""The cost per game, the work on it in the background, and exercises from costly decisions."""

import asyncio
import io
import json
from functools import cache
from random import Random

import pytest

from geduld import Game
from geduld.engine.errors import Refusal
from geduld.play import costs
from geduld.play.actions import backup, deals
from geduld.server.limits import ServerLimits
from geduld.solver.questions import Decisions, DecisionWith
from geduld.solver.results import Decision
from geduld.solver.review.decisions import decisions
from geduld.store import backup_games
from tests.play.test_exercises import follow_the_guide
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
    return max((each for each in judged() if each.mistake), key=lambda each: each.cost)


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
    assert "15 on average in the last 2 games, and 55 before. Your cost is falling." in told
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
    assert f"cost {round(100 * worst().cost)} percentage points" in me("uebung")
    assert me.saved.game.moves == game.moves[: worst().start]
    first = me.saved.row.exercise
    told = me(*map(str, game.moves[worst().start : worst().end]))
    assert f"this way costs about {round(100 * worst().cost)} percentage points" in told
    assert "The better plan" in told
    for line in str(me.saved.game.legal_moves()[0]), "hint", "why", "plan":
        assert "has ended this exercise" in me(line)

    assert "You have seen the solution" in me("loesung")
    assert "Solved" not in me("vor alles")
    assert me.saved.game.moves[worst().start :] == worst().better
    assert "You have solved 1 exercise." in me("stats")
    me("nochmal")

    assert "Solved!" in me(*map(str, worst().better))
    assert "Solved!" in houses().enter()("")
    me("uebung")
    assert me.saved.row.exercise != first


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
        me(*map(str, game.moves[worst().start : worst().end]))
        results.append(me.saved.judgement)
    assert results[0].result == "failed"
    assert results == [results[0]] * 3


def test_a_decision_that_cannot_be_judged_says_why(houses):
    me = houses(pool=ScriptedPool(refuses=DecisionWith)).enter()
    lose_the_costly_game(me)
    me("uebung entscheidung")
    assert "I could not judge your way." in me(*map(str, worst().better))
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
