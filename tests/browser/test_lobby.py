"""A shared server's lobby holds still, fits a small phone, and is one player's in every tab."""

from contextlib import closing

from playwright.sync_api import expect

from geduld.store import Store
from tests.browser.pages import Tab, middle_of
from tests.browser.test_room import PASSWORD, seated
from tests.clients import Socket, cookie

SMALL = 320, 640
WIDEST_NAME = "W" * 20
OVERFLOWING = """(root) => [root, ...root.querySelectorAll("section, .grid, .log, .entry, label")]
    .filter((each) => each.scrollWidth > each.clientWidth + 1 && each.clientWidth
        || each.getBoundingClientRect().right > innerWidth)
    .map((each) => each.outerHTML.slice(0, 60))"""


def test_a_click_is_not_lost_and_no_row_moves_while_others_come_and_go(visit, room):
    tab = visit(room.url, size=SMALL)
    tab.enter_as_guest()
    row, long = tab.page.locator("#sit-3"), {"name": WIDEST_NAME, "password": PASSWORD}
    with (
        Socket(room, cookie=cookie(room, guest=True)) as first,
        Socket(room, cookie=cookie(room, **long, register=True)) as second,
    ):
        first.send("table", number=2), second.send("table", number=3)
        expect(row).to_contain_text(WIDEST_NAME)
        row.scroll_into_view_if_needed()
        place = row.bounding_box()
        tab.page.mouse.move(*middle_of(row))
        tab.page.mouse.down()
        first.send("table", number=1), second.send("deal", game="gypsy", deal="1")
        expect(tab.page.locator("#sit-1")).to_be_attached()
        expect(row).to_contain_text("Watch")
        assert row.bounding_box() == place
        tab.page.mouse.up()
        expect(tab.page.locator("h1").first).to_have_text("Gypsy")


def test_the_lobby_offers_a_days_deal_and_resume_only_with_a_game_to_resume(visit, room):
    tab = visit(room.url)
    tab.enter_as_guest()
    expect(tab.page.locator("#lobby-daily")).to_be_visible()
    expect(tab.page.locator("#lobby-resume")).to_be_hidden()
    tab.page.locator("#lobby-daily").click()
    tab.button("Yesterday’s deal").click()
    tab.wait_for_game().play("d")
    tab.button("Lobby").click()
    tab.page.locator("#lobby-resume").click()
    expect(tab.page.locator("body")).to_have_attribute("data-view", "table")
    tab.expect_moves(1)


def test_signing_in_through_a_second_tab_keeps_the_guests_games(visit, room):
    cookie(room, name="Cleo", password=PASSWORD, register=True)
    first = visit(room.url)
    as_guest, as_cleo = (Tab(first.page.context.new_page()).go(room.url) for _ in range(2))
    name = first.enter_as_guest()
    seated(first)
    first.play("d")
    as_guest.button("Enter as a guest").click()
    as_guest.expect_moves(1)
    as_cleo.sign_in("Cleo", PASSWORD)
    expect(as_cleo.message).to_contain_text(f"already signed in as {name}")
    as_cleo.expect_moves(1)


def test_a_long_name_pushes_nothing_out_of_view(visit, room):
    tab = visit(room.url, size=SMALL, language="de")
    tab.sign_in(WIDEST_NAME, PASSWORD, register=True)
    tab.say(f"teile {WIDEST_NAME} mit Hallo")
    expect(tab.page.locator("#chat .private")).to_be_visible()
    with closing(Store(room.home / "server.sqlite3")) as store:
        store.database.rows("UPDATE players SET points = 123456, points_since = 1")
    tab.page.locator("#lobby-ranking").click()
    tab.page.locator("#ranking-view-overall").click()
    expect(tab.dialog).to_contain_text("123456")
    for part in tab.page.locator("#lobby"), tab.page.locator("#chat"), tab.dialog:
        assert part.evaluate(OVERFLOWING) == []
