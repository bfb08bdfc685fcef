"""A server's rankings: who gets which place on a day and in a week, and how they are shown."""

import asyncio
import random
import re
from contextlib import closing, suppress

import pytest

from benchmarks.stored_games import store_week
from geduld import Game
from geduld.play.actions import deals, rankings
from geduld.server.hall import midnight
from geduld.server.limits import ServerLimits
from geduld.store import Store
from geduld.store.repair import rebuild
from tests.ranked import DAY, UNTIL_MIDNIGHT, board, open_club, wait, win
from tests.visits import FakeClock


@pytest.fixture
def club(houses, monkeypatch):
    return open_club(houses, monkeypatch)


def play(club, name, seconds, *, helped=False):
    """Wins today's Konträr in that time."""
    page = club.open_tab(name)
    page("daily", game="kontraer"), helped and page("winnable")
    wait(club, seconds)
    win(page)
    return page


def told(page):
    return page.last("notice")["text"]


@pytest.fixture
def busy_day(club):
    """Returns the page of Bob, who has won."""
    play(club, "Ada", 10, helped=True)
    cem, dan, eve = map(club.open_tab, ["Cem", "Dan", "Eve"])
    cem("daily"), cem("move", move="d"), cem("abort", confirmed=True)
    dan("daily"), dan("solution", confirmed=True)
    eve("daily"), eve("move", move="d")
    return play(club, "Bob", 100)


def test_everyone_who_tried_is_listed_and_a_win_without_help_leads(busy_day):
    assert board(busy_day, "place", "name", "seconds", "remark") == [
        (1, "Bob", 100, ""),
        (2, "Ada", 10, "with help"),
        (None, "Eve", None, "still playing"),
        (None, "Cem", None, "gave up"),
        (None, "Dan", None, "saw the solution"),
    ]
    assert told(busy_day) == "You are now in place 1 of 5 in the day's ranking."


def test_the_others_moves_and_the_comparison_wait_for_the_own_attempt(busy_day, club):
    eve = club.open_tab("Eve")
    game_id = eve.last("state")["game"]["id"]
    assert board(eve, "moves") == [(None,), (None,), (1,), (None,), (None,)]
    assert eve.last("ranking")["days"][0]["own_game"] is None
    eve("abort", confirmed=True)
    assert told(eve) == "Your attempt is over. The day's ranking lists you without a place."
    assert (None,) not in board(eve, "moves")
    assert eve.last("ranking")["days"][0]["own_game"] == game_id
    wait(club, DAY)
    assert (None,) not in board(club.open_tab("guest"), "moves", day="2027-01-15")


def test_a_day_that_was_made_up_can_be_compared_with_its_ranking(busy_day, club, small_effort):
    wait(club, DAY)
    guest = club.enter("guest")
    guest("daily yesterday", "d", "abort", "number 1", "d", "abort")
    command = re.search(r'"(compare \d+) NAME"', guest("ranking yesterday"))[1]
    assert re.search(r"15 January 2027.*Bob", guest(f"{command} Bob"), re.DOTALL)


def test_a_ranked_time_runs_from_the_first_sight_of_the_cards(club):
    ada, bob = club.open_tab("Ada"), club.open_tab("Bob")
    ada("presence", present=False), ada("daily"), bob("daily")
    wait(club, 100)
    assert win(bob)["points"] == 0
    ada("switch", game="koenigsbergerin"), ada.leave()
    wait(club, 2000)
    ada = club.open_tab("Ada")
    ada("daily", game="kontraer"), win(ada)
    assert board(ada, "place", "name", "seconds") == [(1, "Bob", 100), (2, "Ada", 2100)]


def test_a_shuffle_asks_before_it_marks_a_ranked_attempt_as_helped(club):
    ada = club.open_tab("Ada")
    ada("daily")
    assert ada("shuffle")["code"] == "confirm_shuffle_ranked"
    assert ada("shuffle", confirmed=True)["type"] == ada("shuffle")["type"] == "done"


@pytest.mark.parametrize("order", ["import first", "daily first"])
def test_the_days_cards_are_recognised_without_their_number(club, order):
    ada, bob = club.open_tab("Ada"), club.open_tab("Bob")
    bob("daily")
    cards = bob.session.table.saved.row.cards
    if order == "daily first":
        ada("daily")
    club.call(deals.load, ada.session, Game.loads(f"game: kontraer\ncards: {cards}"))
    ada("daily"), win(ada)
    assert board(ada, "name", "result")[1:] == [("Ada", "seen")] * (order == "daily first")


def test_an_earlier_day_is_not_ranked(club):
    ada = club.open_tab("Ada")
    ada("daily", day="2027-01-14")
    assert win(ada)["points_text"] == "0 EP (not ranked)"
    assert board(ada, "name", day="2027-01-14") == board(ada, "name", week=True) == []


@pytest.mark.parametrize("is_noticed", [True, False])
def test_a_win_after_midnight_gets_no_place(club, is_noticed):
    ada, bob = club.open_tab("Ada"), club.open_tab("Bob")
    ada("daily"), bob("daily")
    wait(club, UNTIL_MIDNIGHT - 1)
    win(bob)
    if is_noticed:
        wait(club, 1)
        assert "the day's ranking has closed" in told(ada)
        assert ada.last("state")["game"]["points_text"] == "0 EP (not ranked)"
        assert board(bob, "result", day="2027-01-15") == [("won",), ("unfinished",)]
    else:
        club.host.services.clock.time += 1
    assert win(ada)["points_text"] == "0 EP (not ranked)"
    assert told(ada).endswith("so this win gets no place in it.")
    assert board(ada, "place", "result", day="2027-01-15") == [(1, "won"), (None, "late")]
    assert board(ada, "name", "points", week=True) == [("Bob", 2), ("Ada", 0)]


def test_a_day_that_ended_while_the_server_was_off_is_closed_at_its_start(club, houses):
    club.enter("Ada")("daily", "d", "game gypsy")
    clock = FakeClock()
    clock.time += 3 * DAY
    later = houses(ServerLimits(), clock=clock)

    async def run_a_round():
        task = asyncio.create_task(midnight.follow_days(later.host))
        await asyncio.sleep(0)
        task.cancel()
        with suppress(asyncio.CancelledError):
            await task

    later.call(run_a_round)
    page = later.open_tab("Ada")
    page("games")
    assert page.last("games")["games"][0]["note"] == "A win earns 0 EP (not ranked)."


def test_a_week_counts_points_and_then_time_from_monday_to_sunday(club):
    days = [{"Ada": 10, "Bob": 20, "Cem": 1}, {"Ada": 30, "Bob": 15}, {"Cem": 1}, {"Ada": 5}]
    for times in days:
        for name, seconds in times.items():
            page = play(club, name, seconds, helped=name == "Cem")
        wait(club, DAY)
    assert board(page, "name", "points", week=True) == [("Ada", 2)]
    ranking = page.last("ranking")
    assert (ranking["earlier"], ranking["later"]) == ("2027-01-17", None)
    assert board(
        page, "place", "name", "points", "wins", "seconds", week=True, day="2027-01-17"
    ) == [
        (1, "Bob", 4, 2, 35),
        (2, "Ada", 4, 2, 40),
        (3, "Cem", 2, 2, 2),
    ]
    assert page.last("ranking")["period"] == "Week of 11 January 2027"


def test_stepping_skips_the_days_without_a_ranked_deal(club):
    page = play(club, "Ada", 1)
    assert told(page).endswith("Nobody else has tried yet today.")
    wait(club, 9 * DAY)
    page("ranking")
    assert page.last("ranking")["notes"] == ["Nobody has tried a deal of the day yet today."]
    page("ranking", day=page.last("ranking")["earlier"])
    ranking = page.last("ranking")
    assert ranking["period"] == "Friday, 15 January 2027"
    assert (ranking["earlier"], ranking["later"]) == (None, "2027-01-24")


@pytest.mark.parametrize("week", [False, True])
def test_the_pages_hold_everybody_once_and_agree_with_a_plain_count(club, monkeypatch, week):
    monkeypatch.setattr(rankings, "LINES_PER_PAGE", 7)
    store_week(club.store, club.host.services.clock.today(), 60, random.Random(1), slowest=3)
    club.store.players.set_banned(club.store.players.named("Player1").id, True)
    fields = ("name", "place", "seconds", "points" if week else "helped")
    guest, lines = club.open_tab("guest"), []
    for page in range(9):
        lines += board(guest, *fields, week=week, page=page)
    assert guest("ranking", week=week, page=9)["text"] == "This ranking has only 9 pages."
    assert sorted(name for name, *_ in lines) == sorted(f"Player{n}" for n in range(2, 61))
    results = [(-key if week else key, seconds) for _, place, seconds, key in lines if place]
    places = [sum(other < each for other in results) + 1 for each in results]
    assert [place for _, place, *_ in lines] == sorted(places) + [None] * (59 - len(places))
    assert len(set(places)) < len(places)
    for line in lines[7::5]:
        assert board(club.open_tab(line[0]), *fields, week=week)[7:] == [line]


def test_a_repair_keeps_the_week(tmp_path):
    path, today = tmp_path / "server.sqlite3", FakeClock().today()
    with closing(Store(path)) as store:
        store_week(store, today, 5, random.Random(1))
        before = store.standings.totals("2027-01-11", "kontraer", 0, 9, 0)
    rebuild(path, is_server=True)
    with closing(Store(path)) as store:
        assert store.standings.totals("2027-01-11", "kontraer", 0, 9, 0) == before != []


def test_the_ranking_ends_with_its_reader_and_equal_points_share_a_place(club, lucky, monkeypatch):
    monkeypatch.setattr(rankings, "LINES_PER_PAGE", 2)
    moves = lucky()
    for name, help_used in ("Zoe", []), ("Ada", []), ("Max", []), ("Bob", ["tipp"]):
        wait(club, 1)
        club.enter(name)("start", *help_used, *moves)
    for reader, own_line in ("Bob", [(4, "Bob", True)]), ("Max", [(1, "Max", True)]), ("Eve", []):
        page = club.open_tab(reader)
        page("ranking")
        lines = [(r["place"], r["name"], r["own"]) for r in page.last("ranking")["overall"]]
        assert lines == [(1, "Zoe", False), (1, "Ada", False), *own_line]


def test_typed_play_reads_days_weeks_and_pages(busy_day, club):
    wait(club, 3 * DAY)
    ich = club.enter("Cem", language="de")
    ich()
    friday = ich("rangliste freitag")
    assert friday == ich("rangliste 15.1.") == ich("Rangliste vom 15. Januar, Seite 1")
    assert friday.startswith("Tagesblatt vom 15. Januar 2027, Konträr:\nPlatz  Name")
    assert re.search(r"\n +-  Cem \(du\) +- +1  aufgegeben\n", friday)
    week = ich("rangliste letzte woche")
    assert week == ich("rangliste woche 2027-01-11") == ich("ranking last week")
    assert re.search(r"\n +2  Ada +1 +1/1  0:10\n", week)
    for line, reply in {
        "gestern": "An diesem Tag hat niemand",
        "woche": "In dieser Woche hat noch niemand",
        "1.1.0001": "An diesem Tag hat niemand",
        "woche 1.1.0001": "In dieser Woche hat niemand",
        "2027-01-19": "nur bis heute",
        "woche 31.12.9999": "nur bis heute",
        "freitag seite 2": "nur 1 Seite",
        "31.2.": "nicht als Datum",
        **dict.fromkeys(["seite 0", "monat", "2", "letzte woche gestern"], "[gestern|DATUM|woche]"),
    }.items():
        assert reply in ich(f"rangliste {line}"), line


@pytest.mark.parametrize("columns", [80, 40])
def test_typed_rankings_fit_the_screen_and_lead_to_their_next_page(club, columns):
    store_week(club.store, club.host.services.clock.today(), 45, random.Random(1))
    club.store.database.rows("UPDATE players SET name = substr(name || 'WWWWWWWWWWWWWWW', 1, 20)")
    ich = club.enter("Player7", language="de", utf8=False, columns=columns)
    for line in "rangliste", "rangliste gestern", "rangliste woche":
        first = ich(line)
        second = ich(re.search(r'mit "(.*?)"', " ".join(first.split()))[1])
        assert "Seite 2 von 3" in " ".join(second.split())
        assert max(map(len, f"{first}\n{second}".splitlines())) <= columns
        assert (first + second).isascii()
        assert ("Platz  Name" in second) == (columns == 80)
