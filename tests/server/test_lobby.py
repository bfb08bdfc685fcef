"""Seats: who keeps one, who is told what, and what a watcher may see."""

import asyncio
from functools import partial
from types import SimpleNamespace

import pytest

from geduld.protocol.tab import Tab
from geduld.server.hall import arrivals, lobby
from geduld.server.limits import MAX_SEATS, Allowance, ServerLimits
from tests.visits import FakeClock


@pytest.mark.parametrize(
    "start", [{"kind": "start"}, {"kind": "deal", "game": "kontraer", "deal": "5"}]
)
def test_a_watcher_never_gets_a_running_games_number(club, start):
    guest, bob = club.open_tab("guest"), club.open_tab("Bob")
    guest(**start), bob("table", number=1), guest("move", move="d")
    assert guest.last("state")["game"]["deal"]
    games = [message["game"] for message in bob.heard if message["type"] == "state"]
    assert [game["deal"] for game in games if game] == [None, None]


@pytest.mark.parametrize("overlap", [False, True])
def test_a_watcher_keeps_the_seat_over_a_reload(houses, overlap):
    club = houses(ServerLimits(), clock=(clock := FakeClock()))
    ada, bob = club.open_tab("Ada"), club.open_tab("Bob")
    ada("start"), bob("start"), bob("table", number=1)
    if not overlap:
        bob.leave()
    reloaded = club.open_tab("Bob")
    assert reloaded.last("state")["table"] == 1
    bob.leave(), reloaded.leave()
    clock.time += lobby.SEAT_SECONDS
    assert club.open_tab("Bob").last("state")["table"] == 2


def test_an_owner_who_was_away_is_told_once_who_cleared_the_table(club):
    ada, bob = club.enter("Ada"), club.enter("Bob")
    ada("start", "d"), ada.leave(), bob("tisch 1", "abbruch")
    back = club.enter("Ada")
    assert "Bob has cleared your table" in back()
    assert "1 move" in back("weiter")
    assert "cleared" not in club.enter("Ada")()


def test_the_lobby_sees_the_moves_add_up(club):
    ada, bob = club.open_tab("Ada"), club.open_tab("Bob")
    ada("start")
    club.call(asyncio.wait, [club.host._updating])
    ada("move", move="d"), ada("move", move="d")
    club.call(asyncio.wait, [club.host._updating])
    assert [table["moves"] for table in bob.last("tables")["tables"]] == [2]


def test_a_tab_hears_its_greeting_first_and_no_list_of_tables_before_it_is_seated(club):
    ada, heard = club.open_tab("Ada"), []
    row = club.store.players.add_guest()
    enter = partial(club.host.enter, row, lobby.Link("", follows_lobby=True))
    tab = Tab(enter, club.room, lambda event: heard.append(event["type"]), "en")
    ada("command", line="say hello"), ada("start")
    club.call(asyncio.wait, [club.host._updating])
    club.call(tab.open)
    assert heard == ["hello", "settings", "said", "state", "tables"]


def test_coming_and_going_cannot_flood_a_table(club, monkeypatch):
    ada, bob = club.enter("Ada"), club.enter("Bob")
    ada("start")
    club.host.arrivals.allowances[1] = Allowance(6, per_second=1e-9)
    later = []
    loop = SimpleNamespace(call_later=lambda _, *call: later.append(call))
    monkeypatch.setattr(arrivals, "asyncio", SimpleNamespace(get_running_loop=lambda: loop))
    bob(*["tisch 1", "aufstehen"] * 50, "tisch 1")
    assert ada().count("Bob") == 6
    ((catch_up, table),) = later
    club.call(catch_up, table)
    assert ada() == "Bob comes to the table."


def test_watchers_are_limited_and_cannot_crowd_the_owner_out(club):
    ada = club.enter("Ada")
    ada("start", "aufstehen")
    for _ in range(MAX_SEATS):
        assert "watching" in club.enter("guest")("tisch 1")
    assert f"All {MAX_SEATS} seats" in club.enter("guest")("tisch 1")
    assert "You are at table 1" in ada("tisch 1")


def test_a_cleared_game_without_a_move_is_the_one_to_resume(club):
    ada, bob = club.enter("Ada"), club.enter("Bob")
    ada("blatt 1", "d", "blatt 2", "aufstehen"), bob("tisch 1", "abbruch")
    assert "deal 2: 0 moves" in ada("weiter")


@pytest.mark.parametrize(
    "line", ["start", "neustart", "nochmal", "blatt 3", "tagesblatt", "uebung"]
)
def test_a_winner_keeps_the_table_when_a_watcher_deals(club, lucky, line):
    ada, bob = club.enter("Ada"), club.enter("Bob")
    moves = lucky()
    ada("start"), bob("tisch 1"), ada(*moves)
    assert "You are at table 2" in bob(line)
    assert ada() == "Bob leaves the table."
    assert ada.saved.row.outcome == "won"


def test_a_watcher_deals_the_patience_in_sight_and_may_have_a_deserted_win(club, lucky):
    ada, bob, cem = map(club.enter, ["Ada", "Bob", "Cem"])
    moves = lucky("koenigsbergerin", None)
    ada("spiel koenigsbergerin", "start"), bob("tisch 1"), cem("tisch 1"), ada(*moves)
    assert "New game. Königsbergerin" in bob("start")
    ada("aufstehen"), cem("start")
    assert cem.session.table.number == 1


def test_a_link_takes_a_watcher_to_a_table_of_their_own_unless_it_is_refused(club):
    ada, bob = club.open_tab("Ada"), club.open_tab("Bob")
    ada("start"), bob("table", number=1)
    assert bob("deal", game="kontraer", deal="0")["type"] == "refused"
    assert bob.last("state")["table"] == 1
    bob("deal", game="kontraer", deal="5")
    assert (bob.last("state")["table"], bob.last("state")["game"]["deal"]) == (2, "5")
    assert ada.last("state")["present"] == ["Ada"]


def test_a_watchers_own_review_outlasts_the_players_moves(club, small_effort):
    ada, bob = club.enter("Ada"), club.enter("Bob")
    bob("blatt 28", "d", "abbruch", "aufstehen"), ada("start"), bob("tisch 1", "analyse 1")
    ada("d", "neustart")
    assert bob.session.reviewed == 1
    assert "You are at table 2" in bob("nochmal")
