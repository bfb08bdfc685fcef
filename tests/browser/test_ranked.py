"""A server's ranked deal in the page: a veiled table, a guest's ways, and the rankings."""

import random
import time
from contextlib import closing
from datetime import UTC, datetime, timedelta

import pytest
from playwright.sync_api import expect

from benchmarks.stored_games import store_week
from geduld.store import Store
from tests.browser.pages import middle_of, send
from tests.browser.test_lobby import OVERFLOWING, SMALL, WIDEST_NAME
from tests.browser.test_room import PASSWORD
from tests.clients import Raw
from tests.ranked import DAY, solution

LONGEST_TEST = 180


@pytest.fixture(autouse=True)
def today():
    """The server has the real clock, so a test that could run into midnight begins after it."""
    if (left := -time.time() % DAY) < LONGEST_TEST:
        time.sleep(left + 1)
    return datetime.now(UTC).date()


@pytest.fixture
def ada(room):
    """She plays today's deal at table 1, over telnet."""
    client = Raw(room)
    with client.socket:
        client.enter("Ada"), client.say("daily"), client.say("d")
        yield client


def test_a_watcher_plays_the_veiled_deal_and_can_then_see_and_compare_it(visit, room, ada, today):
    tab = visit(room.url, size=SMALL)
    tab.sign_in("Bob", PASSWORD, register=True)
    tab.sit(1)
    expect(tab.page.locator("#veil")).to_contain_text("Ada is playing today's deal")
    expect(tab.page.locator(".card")).to_have_count(0)
    assert tab.violations() == []
    tab.button("Play it yourself").click()
    tab.wait_for_game()
    with closing(Store(room.home / "server.sqlite3")) as store:
        moves = solution("kontraer", store.contests.of_day("kontraer", str(today)).deal)
    send(tab, *({"type": "move", "move": move} for move in moves))
    expect(tab.message).to_contain_text("in place 1 of 2")
    tab.offer("Ranking").click()
    names = tab.dialog.get_by_role("rowheader")
    expect(names).to_have_text(["1. Bob (you)", "Adastill playing"])
    assert tab.violations() == []
    expect(names.get_by_role("button")).to_have_count(0)
    tab.button("Close").click()
    tab.menu("Lobby")
    tab.sit(1)
    tab.expect_moves(1)
    expect(tab.page.locator("#veil")).to_have_count(0)
    ada.say("abort"), ada.say("yes", "without a place")
    send(tab, {"type": "leave"})
    tab.button("Ranking").click()
    tab.press(*middle_of(tab.dialog.get_by_role("cell").last))
    expect(tab.page.locator("#dialog-compare")).to_contain_text("Ada")


def test_a_guest_is_led_to_yesterday_and_to_an_account(visit, room, ada, today):
    tab = visit(room.url)
    tab.enter_as_guest()
    tab.sit(1)
    tab.button("Yesterday’s deal").click()
    tab.wait_for_game().menu("Deal of the day")
    expect(tab.page.locator(f"#day-{today}")).to_be_disabled()
    tab.button("Create account").click()
    for n, text in enumerate(["Cleo", PASSWORD, PASSWORD]):
        tab.page.locator("#dialog-account input:not([type=checkbox])").nth(n).fill(text)
    tab.page.keyboard.press("Enter")
    expect(tab.message).to_contain_text("Cleo")
    tab.menu("Deal of the day")
    tab.page.locator("#today").click()
    expect(tab.page.locator("#points")).to_have_attribute(
        "title", "0 EP (counts for the day's ranking)"
    )


def test_earlier_days_their_pages_and_their_week_fit_a_small_phone(visit, room, today):
    with closing(Store(room.home / "server.sqlite3")) as store:
        store_week(store, today - timedelta(1), 25, random.Random(1), slowest=DAY)
        store.database.rows("UPDATE players SET name = substr(name || ?, 1, 20)", WIDEST_NAME)
    tab = visit(room.url, size=SMALL, language="de")
    tab.enter_as_guest()
    tab.button("Rangliste").click()
    expect(tab.dialog).to_contain_text("Heute hat noch niemand")
    names = tab.dialog.get_by_role("rowheader")
    for control, shown, count in [
        ("period-previous", "Gestern", 20),
        ("page-next", "Seite 2 von 2", 5),
        ("ranking-view-week", "2 Punkte", 20),
        ("ranking-view-overall", "Hier steht noch niemand", 0),
        ("ranking-view-day", "Heute hat noch niemand", 0),
    ]:
        tab.page.locator(f"#{control}").click()
        expect(tab.dialog).to_contain_text(shown)
        expect(names).to_have_count(count)
        assert tab.dialog.evaluate(OVERFLOWING) == []
