"""A patience of one's own in the page and the app."""

from playwright.sync_api import expect

from geduld import Game
from geduld.engine.links import DealLink
from tests.browser.app_site import on_both_hosts
from tests.browser.pages import PHONE
from tests.processes import Served
from tests.support import OMA, defined

TITLE = "<i>Oma</i> & 6"
NAMELESS = OMA.partition("\n")[2].replace("Omas Sechs", TITLE)


def add(tab, text):
    tab.menu("All games")
    file = {"name": "Sonntag.toml", "mimeType": "text/plain", "buffer": text.encode("utf-16")}
    tab.dialog.locator("input[type=file]").set_input_files(file)


@on_both_hosts
def test_an_imported_file_joins_the_list_of_games(tab):
    add(tab, NAMELESS.replace("packs = 2", "packs = 3"))
    expect(tab.dialog).to_contain_text('"packs" cannot be 3')
    tab.forgive("400")
    tab.page.keyboard.press("Escape")
    add(tab, NAMELESS)
    expect(tab.message).to_contain_text(f"{TITLE} is now in your list")
    tab.button("New").click()
    expect(tab.dialog.get_by_role("radio", name=TITLE)).to_be_checked()
    expect(tab.page.locator("#new-daily")).to_have_count(0)
    tab.dialog.get_by_role("textbox").fill("7")
    tab.button("Play").click()
    game = Game.of(defined(NAMELESS, "Sonntag.toml"), 7)
    tab.expect_game(game)
    tab.play("d")
    game.play("d")
    tab.go(tab.page.url).expect_game(game)
    tab.menu("Rules")
    expect(tab.dialog.locator("article h3")).to_have_text(TITLE)
    expect(tab.dialog).to_contain_text("Each of the 6 columns starts with one card.")
    expect(tab.dialog.locator("figure .face")).to_have_count(14)
    tab.page.keyboard.press("Escape")
    tab.menu("All games")
    assert tab.violations() == []
    tab.button(f"Remove {TITLE}").click()
    tab.page.locator("#dialog-question .primary").click()
    expect(tab.page.locator(".removable")).to_have_count(0)
    tab.page.keyboard.press("Escape")
    tab.menu("Past games")
    expect(tab.dialog).to_contain_text(TITLE)


def test_a_server_deals_the_patiences_that_its_operator_names(tmp_path, visit):
    (file := tmp_path / "oma.toml").write_text(OMA, "utf-8")
    with Served(tmp_path / "home", "--patience", str(file), shared=True) as served:
        tab = visit(served.url, size=PHONE)
        tab.enter_as_guest()
        tab.go(f"{served.url}{DealLink(defined(OMA), 7)}").expect_game(Game.deal(file, 7))
        tab.button("Hint").click()
        expect(tab.offer("Show the move").or_(tab.offer("Play it"))).to_be_visible()
        tab.menu("All games")
        expect(tab.dialog).to_contain_text("More patiences on this server")
        expect(tab.dialog.locator("input[type=file]")).to_have_count(0)
        tab.go(f"{served.url}{DealLink(defined(NAMELESS), 7)}")
        expect(tab.message).to_contain_text("This server does not offer")
        tab.page.goto("about:blank")
