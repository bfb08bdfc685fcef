"""A server's deal of the day is secret: from watchers, from guests, and in part from its player."""

import json
import re
import sqlite3
from contextlib import closing
from datetime import date

import pytest

import geduld
from geduld import Game
from geduld.console.commands import COMMANDS
from geduld.play.actions import deals, exercises, laying
from geduld.protocol.handlers import AT_THE_TABLE
from geduld.server.accounts import changes
from geduld.server.limits import ServerLimits
from geduld.store import formats
from geduld.store.contests import Contest
from tests.ranked import DAY, UNTIL_MIDNIGHT, board, open_club, seed_deals, solution, wait, win
from tests.visits import FakeClock, House

LEAVING = {"start", "new", "deal", "daily", "switch", "exercise", "game", "number", "leave", "quit"}
LEAVING |= {"table", "race", "rules"}
"""These lead away from the table, or to random cards of one's own."""
FIELDS = {"after": 1, "move": "d", "moves": "d", "way": "better", "confirmed": True}
FIELDS |= {"rival": "Ada", "key": "game-1"}
LINES = [
    *(command.word("en") for command in COMMANDS if command.name not in LEAVING),
    *("where ace", "where 7", "show 1", "show 0", "1 2", "play 1", "up 7", "why not d", "d"),
    *("review 1", "record 1", "again 1", "position 1", "resume 1", "ranking week", "compare Ada"),
]


@pytest.fixture
def club(houses, monkeypatch):
    return open_club(houses, monkeypatch)


def pry(page, visit, game_id):
    """Sends every message and command that could show something of the game on the table."""
    for kind in sorted(AT_THE_TABLE.keys() - LEAVING):
        page(kind, **FIELDS), page(kind, game_id=game_id, **FIELDS)
    page("ranking")
    for line in "play ", "up ", "why not ", "where ":
        page("complete", line=line)
    for line in LINES:
        page("command", line=line)
        yield visit(line)


def all_that_watchers_hear(path, monkeypatch, seed, name):
    seed_deals(monkeypatch, seed)
    with closing(House(path, ServerLimits(), FakeClock())) as club:
        ada, page, visit = club.open_tab("Ada"), club.open_tab(name), club.enter(name)
        ada("daily"), page("table", number=1)
        game = ada.session.table.saved.game.copy()
        typed = [visit("table 1")]
        ada("move", move="d"), ada("hint"), ada("undo")
        typed += pry(page, visit, 1)
        win(ada)
        typed += pry(page, visit, 1)
    # The lobby's list comes by the real clock, and a greeting has the tab's random id.
    heard = [message for message in page.heard[1:] if message["type"] != "tables"]
    return game.cards, heard, typed


@pytest.mark.parametrize("name", ["Bob", "guest"])
def test_nothing_that_a_watcher_hears_depends_on_the_cards(tmp_path, monkeypatch, name):
    one, other = (
        all_that_watchers_hear(tmp_path / f"{seed}.sqlite3", monkeypatch, seed, name)
        for seed in (1, 2)
    )
    assert one[0] != other[0]
    assert one[1:] == other[1:]
    states = [message for message in one[1] if message["type"] == "state" and message["table"]]
    assert {(state["veil"], state["game"]) for state in states} == {("daily", None)}
    assert {state["behind_veil"]["won"] for state in states} == {False, True}


def test_nobody_hears_the_number_or_the_pack_before_midnight(club, small_effort):
    ada, typing, bob = club.open_tab("Ada"), club.enter("Ada"), club.open_tab("Bob")
    bob("daily"), bob("move", move="d"), bob("abort", confirmed=True), bob("leave")
    ada("daily"), typing("resume"), bob("table", number=ada.session.table.number)
    row, said = ada.session.table.saved.row, []
    win(ada)
    for page in bob, ada:  # at the win, and then at copies of it
        for _ in range(2):
            for kind in "record", "games", "stats", "calendar", "ranking", "tables":
                page(kind, confirmed=True)
            page("position", after=0), page("share"), page("challenge")
            page("compare", rival="Bob" if page is ada else "Ada")
            page("replay", key=f"game-{row.id}", after=0)
            said.append(typing("show", "record", f"record {row.id}", "games", "share", "challenge"))
            assert page("again", confirmed=True)["type"] == "done"
    assert ada("move", move="d")["type"] == ada("review")["type"] == "done"
    assert ada("record")["code"] == bob("record")["code"] == "day_is_secret"
    assert {"result", "side_by_side", "replay"} <= {message["type"] for message in bob.heard}
    assert "challenge" not in {message["type"] for message in ada.heard + bob.heard}
    everything = json.dumps([ada.heard, bob.heard, said])
    assert str(row.deal) not in everything
    assert row.cards[:20] not in everything
    wait(club, UNTIL_MIDNIGHT)
    assert ada.last("state")["game"]["deal"] == str(row.deal)
    ada("record", game_id=row.id)
    assert row.cards[:20] in ada.last("record")["text"]


def test_the_deal_is_not_the_public_one_and_outlives_a_restart(club, houses):
    ada = club.open_tab("Ada")
    ada("daily")
    number = ada.session.table.saved.row.deal
    assert number != geduld.daily_deal("kontraer", date(2027, 1, 15)).number
    ada.leave()
    again = houses(ServerLimits(), clock=FakeClock())
    bob = again.open_tab("Bob")
    bob("daily")
    assert bob.session.table.saved.row.deal == number
    bob("table", number=again.open_tab("Ada").session.table.number)
    assert bob.last("state")["behind_veil"]["way"] == "resume"


def test_drawing_the_deal_takes_nobodys_solver_time(club):
    ada = club.open_tab("Ada")
    club.host.solver_time.seconds[ada.session.player.id].spend(1000)
    assert ada("daily")["type"] == "done"
    assert ada("winnable")["code"] == "solver_time_used"


def test_a_watcher_is_told_why_and_can_play_the_same_patience_elsewhere(club):
    ada, bob = club.enter("Ada"), club.enter("Bob")
    ada("game klondike", "daily"), bob()
    told = [
        "Ada is playing today's deal (Klondike).",
        "You will see the cards once you have played it yourself, or at midnight UTC.",
        'Type "daily" to play it at a table of your own.',
    ]
    assert bob("table 1").splitlines() == ["You are at table 1.", *told]
    ada("d")
    assert (bob(), bob("show").splitlines()) == ("", told)
    assert "You are at table 2." in bob("daily")
    assert bob.saved.row.cards == ada.saved.row.cards
    assert '"daily" takes you to your attempt.' in bob("table 1")
    assert "You are at table 2." in bob("daily")


@pytest.mark.parametrize("ending", ["win", "abort", "again", "new", "remove", "remove aside"])
def test_the_veil_lifts_when_the_own_attempt_ends_in_another_tab(club, ending):
    ada, bob = club.open_tab("Ada"), club.open_tab("Bob")
    watching = club.open_tab("Bob")
    ada("daily"), bob("daily"), watching("table", number=1)
    game_id = bob.last("state")["game"]["id"]
    assert watching.last("state")["veil"] == "daily"
    if ending == "win":
        win(bob)
    else:
        bob("move", move="d"), ending.endswith("aside") and bob("switch", game="gypsy")
        assert bob(ending.split()[0], game_id=game_id, confirmed=True)["type"] == "done"
    state = watching.last("state")
    assert (state["veil"], state["cause"], state["game"]["deal"]) == (None, "resume", None)
    assert state["game"]["piles"] == ada.last("state")["game"]["piles"]


def test_the_veil_lifts_at_midnight(club):
    ada, guest = club.enter("Ada"), club.enter("guest")
    ada("daily", "d")
    assert "guests can see and play it only from midnight" in guest("table 1")
    wait(club, UNTIL_MIDNIGHT - 1)
    assert guest() == ""
    wait(club, 1)
    assert "Ada is playing here. You are watching." in guest()
    assert str(ada.saved.row.deal) not in guest("show")


def test_copies_and_exercises_of_the_cards_are_veiled_too(club):
    ada, bob = club.open_tab("Ada"), club.open_tab("Bob")
    ada("daily"), bob("table", number=1), ada("move", move="d")
    game = ada.session.table.saved.game.copy()
    ada("abort", confirmed=True)
    for lay in lambda: ada("daily"), lambda: ada("again", confirmed=True):
        lay()
        assert bob.last("state")["veil"] == "daily"
    club.call(exercises._lay, ada.session, "decision", game, None, None)
    assert (ada.session.table.saved.row.origin, bob.last("state")["veil"]) == ("exercise", "daily")
    assert ada("record")["code"] == "day_is_secret"


def test_whoever_knew_the_cards_gets_no_number_from_a_copy(club):
    ada, bob = club.open_tab("Ada"), club.open_tab("Bob")
    bob("daily")
    cards = bob.session.table.saved.row.cards
    club.call(deals.load, ada.session, Game.loads(f"game: kontraer\ncards: {cards}"))
    ada("daily"), ada("again", confirmed=True)
    assert (ada.session.table.saved.row.cards, ada.last("state")["game"]["deal"]) == (cards, None)


def test_a_race_is_veiled_in_its_own_words(club):
    ada, bob = club.enter("Ada"), club.enter("Bob")
    race = club.store.contests.add(Contest(0, "kontraer", 3, "", 1, None, 0, None))
    club.call(
        lambda: laying.begin(ada.session, Game.deal("kontraer", 1), "random", contest=race.id)
    )
    assert bob("table 1").splitlines()[-3:-1] == [
        "Ada is playing the deal of a race (Konträr).",
        "You will see the cards once the race is over.",
    ]
    assert bob("moves") == bob("where ace") != bob("daily")
    ada(*solution("kontraer", 1))
    assert bob().startswith("Ada has completed the deal of a race")


def test_a_guest_gets_the_deal_a_day_later_or_with_an_account(club):
    ada, guest, other = club.enter("Ada"), club.open_tab("guest"), club.enter("guest")
    ada("daily")
    assert guest("daily")["code"] == "day_is_for_accounts"
    guest("offer_daily"), guest("calendar")
    assert "daily_waits" not in json.dumps(guest.heard)
    assert guest.last("calendar")["last"] == "2027-01-14"
    assert re.search(r'type "daily 2027-01-14"\.\n.*"account"', other("calendar"))
    assert "0 EP (not ranked)" in other("daily yesterday")
    club.call(club.host.update_player, changes.add(club.store, "Cem", "", guest.session.player.row))
    guest("daily"), win(guest)
    assert board(guest, "place", "name") == [(1, "Cem"), (None, "Ada")]
    wait(club, DAY)
    other("daily yesterday")
    assert other.saved.row.cards == ada.saved.row.cards


def test_an_upgrade_keeps_the_days_deals_and_their_rankings(tmp_path, houses):
    """The file has format 4. Ada has won in time, Bob a day late, and Cem is still playing."""
    public = geduld.daily_deal("kontraer", date(2027, 1, 15))
    now, cards = FakeClock().time, public.cards_in_one_line
    with closing(sqlite3.connect(tmp_path / "geduld.sqlite3", isolation_level=None)) as old:
        formats.migrate(old, tmp_path, 4)
        for player, (name, day, outcome) in enumerate(
            [("Ada", 15, "won"), ("Bob", 14, "won"), ("Cem", 15, None)], 1
        ):
            sql = "INSERT INTO players (kind, name, key, seen) VALUES ('account', ?, lower(?), 0)"
            old.execute(sql, (name, name))
            old.execute(
                "INSERT INTO games (player, game, level, deal, cards, daily, outcome, origin,"
                " reward, helped, shuffled, steps, moves, revision, seconds, points, touched, uid)"
                " VALUES (?, 'kontraer', 3, ?, ?, ?, ?, 'daily', 'ranking',"
                " 0, 0, 0, 0, 0, 9, 0, ?, ?)",
                (player, public.number, cards, f"2027-01-{day}", outcome, now, name),
            )
    dan = houses(ServerLimits(), clock=FakeClock()).open_tab("Dan")
    dan("daily")
    assert dan.session.table.saved.row.cards == cards
    assert board(dan, "name", "result") == [("Ada", "won"), ("Cem", "playing"), ("Dan", "playing")]
    assert board(dan, "name", "result", day="2027-01-14") == [("Bob", "late")]
    assert board(dan, "name", "points", week=True)[:2] == [("Ada", 2), ("Bob", 0)]
