"""Dealing, records, the manual and the settings."""

from playwright.sync_api import expect

from geduld import Game
from tests.browser.past_games import open_backup, open_import, unfold
from tests.browser.positions import after, koenigsbergerin, kontraer
from tests.devices import FIXTURE


def test_giving_up_asks_first(tab):
    tab.load(kontraer())
    tab.play("7-f")
    tab.menu("Same deal again")
    tab.button("Cancel").click()
    tab.expect_game(kontraer("7-f"))
    tab.menu("Same deal again")
    tab.button("Give up").click()
    tab.expect_game(kontraer())
    tab.play("d")
    tab.menu("Give up")
    tab.button("Give up").click()
    expect(tab.page.get_by_role("heading", name="The table is free")).to_be_visible()


def test_a_new_deal_at_another_level_and_the_price_of_shuffling(tab):
    tab.load(kontraer())
    tab.button("New").click()
    tab.dialog.get_by_label("Konträr").check()
    tab.dialog.get_by_label("Level 2").check()
    tab.button("New deal").click()
    tab.button("Give up").click()
    expect(tab.page.locator("#header")).to_contain_text("Level 2")
    expect(tab.page.locator("#points")).to_have_text("20 EP")
    tab.page.locator("#tool-shuffle").click()
    expect(tab.dialog).to_contain_text("10")
    tab.button("Yes").click()
    expect(tab.page.locator("#points")).to_have_text("10 EP")


def test_a_deal_by_number_and_its_link(tab, server):
    tab.load(kontraer())
    tab.button("New").click()
    tab.dialog.get_by_label("Königsbergerin").check()
    number = tab.dialog.get_by_role("textbox")
    number.fill("0")
    number.press("Enter")
    expect(tab.dialog.get_by_role("alert")).not_to_be_empty()
    number.fill("9007199254740991")
    number.press("Enter")
    expect(tab.page.locator("#header")).to_contain_text("9007199254740991")
    tab.expect_game(after("koenigsbergerin", 2**53 - 1))
    tab.play("d")
    unfold(tab, 2**53 - 1).get_by_role("button", name="Link to this deal").click()
    link = f"{server.url}?game=koenigsbergerin&deal=9007199254740991"
    expect(tab.dialog.get_by_role("textbox")).to_have_value(link)


def test_a_record_is_exported_and_imported(tab):
    tab.load(kontraer("7-f d"))
    unfold(tab, 1).get_by_role("button", name="Export record").click()
    with tab.page.expect_download() as download:
        tab.dialog.get_by_role("link").click()
    assert download.value.suggested_filename.endswith(".geduld")
    assert Game.loads(download.value.path().read_bytes()).dumps() == kontraer("7-f d").dumps()
    tab.button("Close").last.click()
    tab.button("Close").click()

    tab.load(koenigsbergerin())
    open_import(tab)
    tab.dialog.get_by_label("Choose a file").set_input_files(download.value.path())
    tab.expect_game(kontraer("7-f d"))
    expect(tab.dialog).to_have_count(0)


def test_a_bad_record_names_its_fault_and_leaves_the_game(tab):
    tab.load(kontraer("7-f"))
    open_import(tab)
    tab.dialog.get_by_role("textbox").fill("game: kontraer\ndeal: 1\nmoves: 7-f 1-2")
    tab.button("Load").click()
    alert = tab.dialog.get_by_role("alert")
    expect(alert).to_contain_text("line 3", ignore_case=True)
    huge = {"name": "huge.geduld", "mimeType": "text/plain", "buffer": b"#" * 3_000_000}
    tab.dialog.get_by_label("Choose a file").set_input_files(huge)
    expect(alert).to_contain_text("bytes")
    tab.expect_game(kontraer("7-f"))
    tab.forgive("status of 4")


def test_either_file_control_takes_a_record_or_a_backup(tab):
    open_import(tab)
    tab.dialog.get_by_label("Choose a file").set_input_files(FIXTURE)
    expect(tab.message).to_contain_text("New games: 3")
    expect(tab.dialog).to_have_count(0)

    open_backup(tab)
    record = {"name": "game", "mimeType": "text/plain", "buffer": kontraer("7-f").dumps().encode()}
    tab.dialog.get_by_label("Restore from a file").set_input_files(record)
    tab.expect_game(kontraer("7-f"))
    expect(tab.dialog).to_have_count(0)


def test_a_server_says_that_it_takes_no_backup_and_leads_to_its_ranking(visit, room):
    guest = visit(room.url)
    guest.enter_as_guest()
    guest.menu("Statistics")
    guest.dialog.get_by_role("button", name="Ranking").click()
    expect(guest.page.locator("#dialog-stats")).to_have_count(0)
    expect(guest.dialog).to_have_id("dialog-ranking")
    guest.button("Close").click()

    open_import(guest)
    expect(guest.button("Backup")).to_have_count(0)
    large = {"name": "all", "mimeType": "text/plain", "buffer": FIXTURE.read_bytes() * 1000}
    guest.dialog.get_by_label("Choose a file").set_input_files(large)
    expect(guest.dialog.get_by_role("alert")).to_contain_text("This file is a backup.")
    guest.forgive("status of 400")


def test_the_manual_opens_at_the_game_on_the_table_and_draws_its_cards(tab):
    tab.load(kontraer("7-f"))
    tab.menu("Rules")
    article = tab.dialog.get_by_role("article")
    expect(article.get_by_role("heading", level=3)).to_contain_text("Konträr")
    article.get_by_role("button", name="Konträr: an example").click()
    expect(article.locator(".diagram .face").first).to_be_visible()
    tab.dialog.get_by_role("navigation").get_by_role("button", name="Königsbergerin").first.click()
    expect(article.get_by_role("heading", level=3)).to_contain_text("Königsbergerin")
    tab.button("Close").click()
    tab.expect_game(kontraer("7-f"))


def test_settings_act_at_once_and_are_kept(tab):
    tab.load(koenigsbergerin())
    queen = tab.page.locator(".card[data-code=QC] .face")
    letter = queen.locator(".index .letters")
    english = letter.get_attribute("d")
    black = queen.evaluate("(face) => getComputedStyle(face).fill")
    assert tab.centre("stock")[0] > tab.centre("p8")[0]
    tab.menu("Settings")
    for label in ("Four colours", "Left-handed", "Dark", "Deutsch"):
        tab.dialog.get_by_label(label).first.check()
    expect(tab.dialog).to_have_accessible_name("Einstellungen")

    for _ in ("at once", "after a reload"):
        expect(tab.page.locator(".deal-label")).to_contain_text("8 Karten aus Talon geben")
        expect(letter).not_to_have_attribute("d", english)
        expect(queen).not_to_have_css("fill", black)
        expect(tab.page.locator("html")).to_have_attribute("data-scheme", "dark")
        assert tab.centre("stock")[0] < tab.centre("p1")[0]
        tab.expect_game(koenigsbergerin())
        tab.go(tab.page.url)


def test_the_language_follows_the_browser(visit, server):
    tab = visit(server.url, language="de-AT")
    expect(tab.page.locator("#tool-undo")).to_have_text("Zurück")
    expect(tab.page.locator("html")).to_have_attribute("lang", "de")
