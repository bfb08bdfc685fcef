"""The deal of the day: whose day it is, what it earns, and what makes a place in its ranking."""

from datetime import date, timedelta, timezone

import pytest

import geduld
from geduld import Game
from geduld.play.actions import deals
from geduld.server.limits import ServerLimits
from tests.visits import FakeClock

HOUR, DAY = 3600, 86400


def win(page):
    for move in geduld.solve(page.session.table.saved.game).moves:
        assert page("move", move=str(move))["type"] == "done"
    return page.last("state")["game"]


def calendar(page):
    page("calendar")
    return page.last("calendar")


@pytest.mark.parametrize(("offset", "day", "hours_left"), [(13, 15, 3), (-10, 14, 2)])
def test_the_day_and_the_streak_follow_the_players_own_date(houses, offset, day, hours_left):
    clock = FakeClock(timezone(timedelta(hours=offset)))
    page = houses(clock=clock).open_tab()
    page("daily")
    first = win(page)
    assert (first["daily"], first["points"]) == (f"2027-01-{day}", 30)
    assert first["deal"] == str(geduld.daily_deal("kontraer", date(2027, 1, day)).number)
    clock.time += hours_left * HOUR - 1
    page("daily")
    assert (win(page)["daily"], page.last("state")["game"]["points"]) == (first["daily"], 0)
    clock.time += 1
    assert calendar(page)["streak"] == 1
    page("daily")
    assert (win(page)["daily"], calendar(page)["streak"]) == (f"2027-01-{day + 1}", 2)
    clock.time += 2 * DAY
    assert calendar(page)["streak"] == 0
    page("daily")
    win(page)
    assert calendar(page)["streak"] == 1
    page("daily", day=f"2027-01-{day + 2}")
    assert calendar(page)["days"][f"2027-01-{day + 2}"] == "open"
    assert (win(page)["points"], calendar(page)["streak"]) == (30, 4)
    assert calendar(page)["days"] == {f"2027-01-{day + n}": "won" for n in range(4)}


def test_only_days_that_have_come_are_on_offer(houses):
    page = houses(clock=FakeClock()).open_tab()
    assert page("daily", day="2027-01-16")["text"] == (
        "There are deals of the day from 1 January 2026 to 15 January 2027."
    )
    assert page("daily", day="2025-12-31")["code"] == "no_such_day"


def test_a_private_table_never_speaks_of_a_ranking(houses):
    page = houses().open_tab()
    page("daily")
    assert page("solution")["code"] == "confirm_solution_of_day"


@pytest.fixture
def club(houses):
    return houses(ServerLimits(), clock=FakeClock())


def ranked(page):
    page("ranking")
    return [(win["place"], win["name"], win["seconds"]) for win in page.last("ranking")["daily"]]


def test_a_ranked_time_runs_from_the_first_sight_of_the_cards(club):
    ada, bob, clock = club.open_tab("Ada"), club.open_tab("Bob"), club.host.services.clock
    ada("presence", present=False), ada("daily"), bob("daily")
    clock.time += 100
    assert win(bob)["points"] == 0
    ada("switch", game="koenigsbergerin"), ada.leave()
    clock.time += 2000
    ada = club.open_tab("Ada")
    ada("daily", game="kontraer"), win(ada)
    assert ranked(ada) == [(1, "Bob", 100), (2, "Ada", 2100)]


def test_a_shuffle_asks_before_it_marks_a_ranked_attempt_as_helped(club):
    ada = club.open_tab("Ada")
    ada("daily")
    assert ada("shuffle")["code"] == "confirm_shuffle_ranked"
    assert ada("shuffle", confirmed=True)["type"] == ada("shuffle")["type"] == "done"


def test_the_solution_asks_before_it_costs_a_day_even_in_a_second_attempt(houses):
    page = houses().open_tab()
    page("daily"), page("move", move="d"), page("again", confirmed=True)
    assert page.last("state")["game"]["points"] == 0
    assert page("solution")["code"] == "confirm_solution_of_day"


def test_an_imported_record_wins_no_day(houses):
    house = houses()
    page = house.open_tab()
    page("daily")
    house.call(deals.load, page.session, page.session.table.saved.game.copy())
    assert page.last("notice")["code"] == "price_of_copy"
    assert win(page)["status"] == "won"
    assert calendar(page)["streak"] == 0


@pytest.mark.parametrize("order", ["import first", "daily first"])
def test_the_days_cards_are_recognised_without_their_number(club, order):
    ada, bob = club.open_tab("Ada"), club.open_tab("Bob")
    bob("daily")
    cards = " ".join(map(str, bob.session.table.saved.game.cards))
    if order == "daily first":
        ada("daily")
    club.call(deals.load, ada.session, Game.loads(f"game: kontraer\ncards: {cards}"))
    ada("daily"), win(ada)
    assert ranked(ada) == []


def test_an_earlier_day_is_not_ranked(club):
    ada = club.open_tab("Ada")
    ada("daily", day="2027-01-14")
    assert win(ada)["points_text"] == "0 EP (not ranked)"
    club.host.services.clock.time -= DAY
    assert ranked(ada) == []


def test_the_ranking_ends_with_its_reader_and_equal_points_share_a_place(club, lucky, monkeypatch):
    monkeypatch.setattr("geduld.server.hall.room.RANKED_PLAYERS", 2)
    moves = lucky()
    for name, help_used in ("Zoe", []), ("Ada", []), ("Max", []), ("Bob", ["tipp"]):
        club.host.services.clock.time += 1
        club.enter(name)("start", *help_used, *moves)
    for reader, own_line in ("Bob", [(4, "Bob", True)]), ("Max", [(1, "Max", True)]), ("Eve", []):
        page = club.open_tab(reader)
        page("ranking")
        lines = [(r["place"], r["name"], r["own"]) for r in page.last("ranking")["overall"]]
        assert lines == [(1, "Zoe", False), (1, "Ada", False), *own_line]
