"""The ways through the dialog Past games."""

from playwright.sync_api import Locator

from tests.browser.pages import Tab


def row_of(tab: Tab, deal: int) -> Locator:
    """The open list's row for a deal."""
    rows = tab.page.locator("#dialog-games .history > li")
    return rows.filter(has=tab.page.get_by_text(f"Deal {deal}", exact=True))


def unfold(tab: Tab, deal: int) -> Locator:
    """Open the list, and in it a deal's row."""
    tab.menu("Past games")
    row_of(tab, deal).get_by_role("button", expanded=False).click()
    return row_of(tab, deal)


def open_import(tab: Tab) -> None:
    """Open the dialog that takes a record or a backup."""
    tab.menu("Past games")
    tab.button("Import").click()


def open_backup(tab: Tab) -> None:
    """Open the dialog that saves a backup."""
    tab.menu("Past games")
    tab.button("Backup").click()
