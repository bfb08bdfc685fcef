"""What a page shows of a repair, and the files that the dialog Backup hands over."""

from playwright.sync_api import expect

from benchmarks.stored_games import store_history
from tests.browser.positions import kontraer
from tests.processes import Served, run
from tests.store.test_repair import spoil_index, with_sql


def downloaded(tab, label):
    with tab.page.expect_download() as download:
        tab.button(label).click()
    return download.value.suggested_filename, download.value.path().read_bytes()


def test_a_repair_is_told_and_long_files_are_downloaded_whole(visit, tmp_path):
    store_history(path := tmp_path / "geduld.sqlite3", 1200, moves=2)
    run(tmp_path, "play", "kontraer", "--deal", 1, stdin="7-f\n")
    spoil_index(path)
    with Served(tmp_path) as table:
        tab = visit(table.url)
        expect(tab.message).to_contain_text("1201 games were rescued")
        tab.expect_game(kontraer("7-f"))
        tab.message.get_by_role("button", name="Backup").click()
        (kept,) = tmp_path.glob("damaged-*")
        assert downloaded(tab, kept.name) == (kept.name, kept.read_bytes())
        assert tab.violations() == []

        whole = run(tmp_path, "backup", "-").stdout.splitlines()
        with_sql(path, "UPDATE steps SET moves = '1-1' WHERE game = 7")
        tab.page.evaluate("Object.defineProperty(window, 'isSecureContext', {value: false})")
        name, content = downloaded(tab, "Save a backup")
        assert name.endswith(".geduld-backup.txt")
        assert content.decode().splitlines()[:-2] == whole[:7] + whole[8:-2]
        expect(tab.dialog.get_by_role("alert")).to_contain_text("no. 7 (Konträr, deal 7)")
        tab.page.goto("about:blank")
