"""No command does more work in one turn of the event loop because a game or a history is long."""

import asyncio
import json

import pytest

from benchmarks.stored_games import store_game
from geduld import Game, Move
from geduld.engine.rules import Rules
from geduld.play import slicer
from geduld.play.actions import deals
from geduld.server.limits import MAX_OPEN_GAMES, MAX_UNREAD


def drawn(moves):
    game = Game.deal("kontraer", 1)
    for _ in range(moves):
        game.play("d")
    return game


class Meter:
    """Counts moves applied or written, and rows read, between two turns of the event loop."""

    def __init__(self, monkeypatch, database):
        self.now = self.most = 0
        monkeypatch.setattr(slicer, "SLICE_SECONDS", -1)  # every item is a slice
        for owner, name in (Rules, "apply"), (Move, "__str__"):
            monkeypatch.setattr(owner, name, self._counting(getattr(owner, name), lambda _: 1))
        monkeypatch.setattr(database, "rows", self._counting(database.rows, len))

    async def watch(self):
        while True:
            self.now, self.most = 0, max(self.most, self.now)
            await asyncio.sleep(0)

    def _counting(self, function, weigh):
        def counted(*arguments):
            result = function(*arguments)
            self.now += weigh(result)
            return result

        return counted


def test_no_command_works_through_a_long_game_or_history_in_one_go(club, monkeypatch):
    ada = club.enter("Ada")
    with club.store.database.transaction():
        store_game(club.store, ada.session.player.id, drawn(3), "lost", copies=2000)
    first, second = drawn(2000), drawn(2000)
    meter = Meter(monkeypatch, club.store.database)
    watching = club.call(asyncio.ensure_future, meter.watch())
    club.call(deals.load, ada.session, first), ada("zurueck alles")
    club.call(deals.load, ada.session, second), ada("zurueck alles")
    said = ada("weiter", "vor alles", "protokoll", "nochmal 1", "vor alles", "d", "abbruch")
    said += ada("stellung 1999", "nochmal 1500", "statistik", "partien", "partien 90", "rangliste")
    watching.cancel()
    assert "On to the position after 2000 moves." in said
    assert ada.saved.game.move_count == 1500
    assert 50 < meter.most < 500


def test_redoing_everything_sends_a_small_state(club):
    page = club.open_tab("Ada")
    club.call(deals.load, page.session, drawn(5000))
    page("command", line="zurueck alles"), page("command", line="vor alles")
    assert page.last("state")["game"]["move_count"] == 5000
    assert len(json.dumps(page.heard)) < MAX_UNREAD / 10


def test_a_deserted_table_does_not_keep_a_long_game(club):
    ada = club.enter("Ada")
    club.call(deals.load, ada.session, drawn(1001))
    ada.leave()
    assert club.host.tables == {}
    assert club.enter("Ada").saved.game.move_count == 1001


def test_open_games_are_limited_and_untouched_ones_make_room(club):
    ada = club.enter("Ada")
    ada("blatt 1000")
    for deal in range(1, MAX_OPEN_GAMES + 1):
        assert "New game" in ada(f"blatt {deal}", "d")
    assert f"already have {MAX_OPEN_GAMES} unfinished games" in ada("blatt 2000")
    assert "New game" in ada("neustart")


@pytest.mark.parametrize("keep", [0, 1, 199, 200, 201, 399])
def test_steps_that_share_rows_are_cut_where_play_goes_on(houses, keep):
    house = houses()
    me = house.enter()
    house.call(deals.load, me.session, drawn(450))
    me(f"zurueck {450 - keep}", "7-f")
    stored = houses().enter().saved.game
    assert (stored.moves, stored.history.undone) == ((*drawn(keep).moves, Move.parse("7-f")), 0)


def test_only_one_slice_runs_at_a_time(monkeypatch):
    monkeypatch.setattr(slicer, "SLICE_SECONDS", -1)
    log = []

    async def run():
        shared = slicer.Slicer()
        work = asyncio.gather(*(shared.collect(map(log.append, name * 5)) for name in "abc"))
        while not work.done():
            log.append("|")
            await asyncio.sleep(0)

    asyncio.run(run())
    _first_slices, *turns = "".join(log).strip("|").split("|")
    assert "".join(turns) == "abc" * 4
    assert max(map(len, turns)) == 1


@pytest.mark.parametrize(("idle", "between"), [(0, slicer.MOST_TURNS), (1000, 1)])
def test_long_work_lets_a_busy_loop_make_several_turns_first(monkeypatch, idle, between):
    monkeypatch.setattr(slicer, "SLICE_SECONDS", -1)
    monkeypatch.setattr(slicer, "IDLE_SECONDS", idle)
    turns = []

    async def beside_other_work():
        work = asyncio.gather(slicer.Slicer(among_many=True).collect(len(turns) for _ in range(3)))
        while not work.done():
            turns.append(await asyncio.sleep(0))
        return await work

    assert asyncio.run(beside_other_work()) == [[0, between, 2 * between]]
