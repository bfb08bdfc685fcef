"""`geduld --phone`, from the computer's menu to a move on the phone."""

from playwright.sync_api import expect

from tests.browser.pages import PHONE
from tests.processes import Served


def test_a_phone_follows_the_code_and_plays_at_the_computers_table(visit, tmp_path):
    with Served(tmp_path, "--phone-address", "127.0.0.2") as served:
        computer = visit(served.url).wait_for_game()
        computer.menu("Play on a phone")
        expect(computer.dialog.locator("img")).not_to_have_js_property("naturalWidth", 0)
        assert computer.violations() == []
        link = computer.dialog.locator(".address").inner_text()
        phone = visit(link, size=PHONE, language="de", touch=True).wait_for_game()
        assert phone.page.url == f"http://127.0.0.2:{served.port}/"
        phone.play("d")
        computer.expect_moves(1)

        computer.page.goto("about:blank")
        with phone.page.expect_event("load"):
            served.stop(), served.start()
        phone.expect_moves(1)

        computer.go(served.url).wait_for_game().menu("Play on a phone")
        link = computer.dialog.locator(".address").inner_text()
        computer.button("Shut all phones out").click()
        computer.page.locator("#dialog-question .primary").click()
        expect(computer.dialog).to_contain_text("All phones are shut out")
        expect(computer.dialog.locator(".address")).not_to_have_text(link)
        expect(phone.page.locator("main")).to_contain_text("scanne bitte den QR-Code")
        assert phone.page.evaluate("document.documentElement.scrollWidth") == PHONE[0]
        assert phone.violations() == []
        phone.forgive("Failed to load resource", "WebSocket")
