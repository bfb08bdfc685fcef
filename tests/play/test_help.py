"""The coach and the solver at the table."""

import asyncio
import pickle
import random
import re

import psutil

from geduld import Game, solve
from geduld.play.actions import deals, verdicts
from geduld.server.limits import ServerLimits
from geduld.solver.budget import Limit
from geduld.solver.questions import Advise, PriceOf, WinChance
from geduld.texts.words import words_in
from geduld.workers.pool import WorkerPool
from tests.lookalikes import lookalike
from tests.support import cases
from tests.visits import LIMITS, InlinePool, RefusingPool

LOSING = next(case for case in cases("turning-points") if case["deal"] == 639)


def workers():
    children = psutil.Process().children()
    return [c for c in children if c.status() != "zombie" and "geduld.workers" in c.cmdline()]


def test_hints_come_in_steps_and_can_be_typed_to_the_end(me):
    me("sprache de", "blatt 5 1")
    for _ in range(300):
        first = me("tipp")
        assert ("Tippe:" in first) == ("Tippe: aufdecken" in first), "only a draw is told at once"
        if "Tippe:" in first:
            times = re.match(r"(\d+)-mal ", first)
            me(*["aufdecken"] * int(times[1] if times else 1))
            continue
        assert first.startswith("Ziel") or "\nZiel" in first
        me(re.search(r"Tippe: (.*)", me("tipp"))[1])
        if not me.saved.open:
            break
    assert me.saved.game.status == "won"


def test_a_lost_game_is_rescued(me):
    me("blatt 639", *LOSING["moves"].split(), "d", "d")
    assert "can no longer be won" in me("loesbar")
    assert "after 4 moves, the game can be won" in me("rettung")
    assert "can still be won" in me("loesbar")


def test_the_rescue_reaches_back_beyond_a_shuffle(me):
    me(
        "blatt 126 1",
        *next(c for c in cases("turning-points") if c["deal"] == 126)["moves"].split(),
    )
    assert "can no longer be won" in me("mischen", "d", "loesbar")
    assert "after 13 moves, the game can be won" in me("rettung")


def test_the_live_sign_speaks_when_the_verdict_changes(me):
    *good, bad = LOSING["moves"].split()
    assert "can still be won" in me("blatt 639", "loesbar an")
    assert "be won" not in me(*good)
    assert "can no longer be won" in me(bad)


def test_the_solution_is_stepped_through_and_taken_over(me):
    line = me("blatt 11", "loesung").split("moves.\n")[-1].split()
    me("vor", "vor")
    assert me.moves.split() == line[:2]
    me("d")
    assert "no move to redo" in me("vor")
    assert "You have won!" in me("loesung", "vor alles")


def test_a_past_game_is_reviewed_and_tried_again(me):
    me("blatt 639", *LOSING["moves"].split(), "d", "neustart")
    review = me("analyse 1")
    assert "Review: Konträr, level 3, deal 639 (a finished game)\n" in review
    assert not me.saved.row.helped
    assert "no game 99" in me("analyse 99")
    assert "Move 5 lost the game" in review
    assert "Then came move 5" in me("stellung 4")
    assert "after 5 moves" in me("stellung +")
    me("nochmal 4")
    assert me.moves.split() == LOSING["moves"].split()[:4]


def test_a_deal_that_was_lost_from_the_start(me):
    assert "lost from the start" in me("blatt 28", "d", "analyse")
    assert "no earlier position" in me("rettung")


def test_winnable_deals_and_the_deal_of_the_day(houses):
    me = houses().enter()
    me("garantie an", "start")
    assert solve(me.saved.game).verdict == "winnable"
    assert "deal of the day" in me("tagesblatt", "d")
    daily = me.saved.row
    assert solve(Game.deal("kontraer", daily.deal)).verdict == "winnable"
    me("blatt 1", "tagesblatt")
    assert (me.saved.row.id, me.moves) == (daily.id, "d")


def test_a_result_for_a_position_that_was_left_is_dropped(houses):
    house = houses(pool=WorkerPool())
    me = house.enter()
    me("start")
    search = house.call(me.session.perform, verdicts.winnable(me.session))
    me("d")
    house.runner.run(asyncio.wait([search]))
    assert search.cancelled()
    assert "won" not in me()
    assert not me.saved.row.helped


def test_a_killed_worker_is_replaced(houses):
    me = houses(pool=WorkerPool()).enter()
    me("blatt 1", "d", "loesbar")
    (worker,) = workers()
    worker.kill()
    assert "can still be won" in me("loesbar")
    assert me.moves == "d"
    assert workers() != [worker]


def test_solver_time_is_limited_per_player(houses):
    club = houses(ServerLimits(solver_seconds_per_minute=1))
    ada, bob = club.enter("Ada"), club.enter("Bob")
    assert "be won" in ada("start", "loesbar")
    club.host.solver_time.seconds[ada.session.player.id].spend(1)
    assert "used up your solver time" in ada("loesbar")
    assert "be won" in bob("start", "loesbar")


def test_searches_take_turns_between_players(houses):
    club = houses(ServerLimits(), pool=WorkerPool(workers=1))
    ada, bob = club.enter("Ada"), club.enter("Bob")
    ada("start"), bob("start")
    order = []

    async def ask(visit):
        await verdicts.winnable(visit.session)
        order.append(visit.session.player.name)

    async def rush():
        await asyncio.gather(ask(ada), ask(ada), ask(ada), ask(bob))

    club.runner.run(rush())
    assert order == ["Ada", "Bob", "Ada", "Ada"]


def test_without_a_solver_the_live_sign_says_so_once(houses):
    me = houses(pool=RefusingPool()).enter()
    assert me("blatt 1", "loesbar an", "d", "d").count("the solver does not run here") == 1


def test_the_guarantee_is_one_value_of_the_difficulty(me):
    assert me("garantie an") == "Difficulty of new deals: winnable."
    assert me("schwierigkeit") == "Difficulty of new deals: winnable."
    assert me("garantie aus") == "Difficulty of new deals: any."
    assert me("schwierigkeit lösbar") == "Difficulty of new deals: winnable."
    for line in "schwierigkeit schwer", "garantie an", "garantie aus":
        assert me(line) == "Difficulty of new deals: hard."


def test_the_coach_is_sent_nothing_that_depends_on_hidden_cards(houses):
    class Listening(InlinePool):
        async def ask(self, question, on_progress=lambda _: None):
            sent.append(pickle.loads(pickle.dumps(question)))
            return await super().ask(question, on_progress)

    sent, game = [], Game.deal("kontraer", 1)
    game.play("d")
    house = houses(pool=Listening())
    me = house.enter()
    for each in game, lookalike(game, random.Random(1)):
        house.call(deals.load, me.session, each)
        me("warnung an", "tipp", "chance", "7-f")
    assert [type(question) for question in sent] == [Advise, WinChance, PriceOf] * 2
    contents = [vars(question) | {"seen": vars(question.seen)} for question in sent]
    assert contents[:3] == contents[3:]


def test_the_search_limits_come_from_the_host(houses):
    me = houses(searches=LIMITS._replace(verdict=Limit(positions=1))).enter()
    me("blatt 1")
    assert me("loesbar") == words_in("en")("verdict.unknown")
    assert me("loesbar an").endswith(words_in("en")("verdict.winnable"))
