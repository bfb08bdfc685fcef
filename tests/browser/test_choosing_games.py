"""The dialogs New, Calendar, Past games, Statistics and Backup."""

from datetime import date, timedelta
from itertools import cycle

from playwright.sync_api import expect

from geduld import Game, daily_deal, solve
from tests.browser.pages import Tab, send
from tests.browser.past_games import open_backup, unfold
from tests.browser.positions import after, kontraer, winning_moves
from tests.devices import FIXTURE, holds_the_fixture


def played(deal, *moves):
    dealing = {"type": "deal", "game": "kontraer", "deal": str(deal)}
    return [dealing, *({"type": "move", "move": move} for move in moves)]


def test_new_changes_nothing_until_it_deals_and_puts_the_other_patience_aside(tab):
    tab.load(kontraer())
    tab.play("7-f")
    tab.button("New").click()
    tab.dialog.get_by_label("Königsbergerin").check()
    tab.button("Close").click()
    tab.button("New").click()
    tab.button("New deal").click()
    tab.button("Cancel").click()
    tab.expect_game(kontraer("7-f"))

    tab.button("New").click()
    tab.dialog.get_by_label("Königsbergerin").check()
    tab.button("New deal").click()
    expect(tab.page.locator("h1").first).to_have_text("Königsbergerin")
    expect(tab.dialog).to_have_count(0)
    unfold(tab, 1).get_by_role("button", name="Resume").click()
    tab.expect_game(kontraer("7-f"))


def test_a_typed_number_is_kept_and_read_as_people_write_it(tab):
    tab.load(kontraer())
    tab.button("New").click()
    number = tab.dialog.get_by_role("textbox")
    number.fill("1.5")
    for label in ("Königsbergerin", "Konträr", "Level 2"):
        tab.dialog.get_by_role("radio", name=label).check()
    number.press("Enter")
    expect(tab.dialog.get_by_role("alert")).to_contain_text("1.5")
    expect(number).to_have_value("1.5")
    number.fill("1,002")
    number.press("Enter")
    expect(tab.page.locator("#header")).to_contain_text("Level 2 · Deal 1002")
    tab.expect_game(after("kontraer", 1002, level=2))


def test_the_chosen_level_outlasts_the_deal_of_the_day_and_a_link(tab, server):
    subtitle = tab.page.locator("#header .title p")
    tab.button("New").click()
    tab.dialog.get_by_role("radio", name="Level 1").check()
    tab.button("New deal").click()
    expect(subtitle).to_contain_text("Level 1")
    tab.button("New").click()
    tab.button("Today’s deal, at level 3").click()
    expect(subtitle).to_contain_text("· Deal of ")
    tab.button("New").click()
    expect(tab.dialog.get_by_role("radio", name="Level 1")).to_be_checked()
    tab.go(f"{server.url}?game=kontraer&deal=1&level=2")
    expect(subtitle).to_contain_text("Level 2")
    expect(tab.page.locator("#points")).to_have_text("20 EP")
    tab.button("New").click()
    expect(tab.dialog.get_by_role("radio", name="Level 1")).to_be_checked()
    expect(tab.dialog).to_contain_text("It earns EP if its cards are new to you.")


def test_an_earlier_day_is_made_up_for_in_the_calendar(server, browser, request):
    """The browser is far to the west, where a date that is read as UTC would slip by a day."""
    context = browser.new_context(
        timezone_id="Pacific/Honolulu", locale="en", reduced_motion="reduce"
    )
    request.addfinalizer(context.close)
    tab = Tab(context.new_page()).go(server.url).wait_for_game()
    tab.button("New").click()
    tab.dialog.get_by_role("radio", name="Level 1").check()
    expect(tab.button("Today’s deal, at level 3")).to_be_visible()
    tab.button("Close").click()
    tab.menu("Deal of the day")
    today = date.fromisoformat(tab.dialog.locator("[aria-current=date]").get_attribute("id")[4:])
    expect(tab.button("Next month")).to_be_disabled()
    expect(tab.page.locator(f"#day-{today + timedelta(1)}:enabled")).to_have_count(0)

    def open_day(day):
        if day.month != today.month:
            tab.button("Previous month").click()
        return tab.page.locator(f"#day-{day}")

    day = today - timedelta(1)
    cell = open_day(day)
    expect(cell).to_have_accessible_name(f"{day:%B} {day.day}, {day.year}")
    assert cell.evaluate("(cell) => cell.parentElement.cellIndex") == day.weekday()
    cell.click()
    expect(tab.page.locator("#header")).to_contain_text("· Deal of ")
    expect(tab.page.locator("#points")).to_have_text("30 EP")
    tab.menu("Deal of the day")
    expect(open_day(day)).to_have_attribute("data-result", "open")
    tab.button("Close").click()

    solution = solve(daily_deal("kontraer", day), seconds=100)
    send(tab, *({"type": "move", "move": str(move)} for move in solution.moves))
    tab.menu("Deal of the day")
    expect(open_day(day)).to_have_attribute("data-result", "won")
    expect(tab.dialog).to_contain_text("Streak: 1 day in a row")
    assert tab.errors == []
    tab.close()


def test_every_past_game_can_be_reached_exported_and_reviewed(tab):
    send(tab, {"type": "abort"}, *played(28, "d"), {"type": "abort", "confirmed": True})
    tab.menu("Statistics")
    expect(tab.dialog).to_contain_text("1 finished game does not count")
    expect(tab.dialog.locator(".chart")).to_have_count(0)
    tab.button("Close").click()

    send(tab, *played(11, *winning_moves("kontraer", 11)))
    send(tab, *(message for deal in range(100, 120) for message in played(deal, "d")))
    tab.menu("Past games")
    rows = tab.dialog.get_by_role("listitem")
    expect(rows).to_have_count(20)
    expect(tab.button("Newer games")).to_be_disabled()
    tab.button("Older games").click()
    expect(rows).to_have_count(2)
    expect(rows.first).to_contain_text("Deal 11")
    expect(rows.first).to_contain_text("Counts as a win")
    expect(rows.last).to_contain_text("not counted")
    expect(rows.last).to_contain_text("lost from the start")

    rows.last.get_by_role("button", expanded=False).click()
    rows.last.get_by_role("button", name="Export record").click()
    record = tab.page.locator("#dialog-record textarea").input_value()
    assert Game.loads(record).dumps() == after("kontraer", 28, "d").dumps()
    tab.page.keyboard.press("Escape")
    rows.last.get_by_role("button", name="Review").click()
    expect(tab.page.locator("#review")).to_contain_text("lost from the start")


def test_open_dialogs_follow_the_language_and_keep_what_was_typed(tab):
    tab.load(kontraer())
    tab.button("New").click()
    tab.dialog.get_by_role("textbox").fill("4711")
    send(tab, {"type": "set", "name": "language", "value": "de"})
    expect(tab.dialog).to_have_accessible_name("Neues Spiel")
    expect(tab.dialog.get_by_role("textbox")).to_have_value("4711")

    titles = {
        "Rules": "Anleitung",
        "Statistics": "Statistik",
        "Past games": "Frühere Spiele",
        "Deal of the day": "Tagesblatt",
    }
    languages = cycle([("de", "en"), ("en", "de")])
    for (english, german), (first, then) in zip(titles.items(), languages, strict=False):
        title = {"en": english, "de": german}
        tab.page.keyboard.press("Escape")
        tab.menu(title[first])
        expect(tab.dialog).to_have_accessible_name(title[first])
        send(tab, {"type": "set", "name": "language", "value": then})
        expect(tab.dialog).to_have_accessible_name(title[then])


def test_a_backup_is_restored_and_saved_from_the_menu(tab, visit, room):
    data = FIXTURE.read_bytes()
    open_backup(tab)
    picker = tab.dialog.get_by_label("Restore from a file")
    picker.set_input_files({"name": "cut", "mimeType": "text/plain", "buffer": data[:-40]})
    expect(tab.dialog.get_by_role("alert")).to_contain_text("damaged")
    tab.forgive("status of 400")
    picker.set_input_files(FIXTURE)
    expect(tab.message).to_contain_text("New games: 3")
    expect(tab.page.locator("html")).to_have_attribute("data-felt", "blue")
    tab.expect_game(after("koenigsbergerin", 11, "d"))

    open_backup(tab)
    with tab.page.expect_download() as download:
        tab.button("Save a backup").click()
    assert download.value.suggested_filename.endswith(".geduld-backup")
    assert holds_the_fixture(download.value.path().read_bytes())

    guest = visit(room.url)
    guest.enter_as_guest()
    guest.page.locator("#tool-menu").click()
    guest.button("Past games").click()
    expect(guest.button("Import")).to_be_visible()
    expect(guest.button("Backup")).to_have_count(0)
