"""The deal of the day at a private table: whose day it is, and what it earns."""

from datetime import date, timedelta, timezone

import pytest

import geduld
from geduld.play.actions import deals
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
