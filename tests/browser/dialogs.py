"""A walk through every dialog, for the tests that look at all of them."""

from collections.abc import Iterator

from playwright.sync_api import expect

from geduld.texts.words import catalogue
from tests.browser.pages import Tab

IN_THE_MENU = "patiences", "calendar", "exercises", "rules", "stats", "friends", "settings", "abort"


def each_dialog(tab: Tab, language: str = "en") -> Iterator[str]:
    """Yield each dialog's name while it shows. The game on the table must be under way."""
    texts, page = catalogue(language), tab.page

    def shown(name: str) -> Iterator[str]:
        expect(page.locator(f"#dialog-{name}")).to_be_visible()
        yield name
        page.locator(f"#dialog-{name} > .heading button").click()

    for tool in "menu", "coach", "new":
        page.locator(f"#tool-{tool}").click()
        yield from shown(tool)
    for command in IN_THE_MENU:
        tab.menu(texts[f"web.command.{command}"])
        yield from shown({"rules": "manual", "abort": "question"}.get(command, command))
    page.locator("#tool-menu").press("?")
    yield from shown("manual")
    tab.menu(texts["web.command.games"])
    page.locator("#dialog-games .unfold").first.click()
    buttons = {
        "import": "web.records.import",
        "backup": "web.command.backup",
        "record": "web.records.export",
        "link": "web.command.link",
    }
    for name, key in buttons.items():
        tab.button(texts[key]).click()
        yield from shown(name)
    yield from shown("games")
