"""Choosing a patience and its house rules, and where those show afterwards."""

from playwright.sync_api import expect

from geduld import Game
from tests.browser.pages import PHONE, send
from tests.browser.past_games import unfold
from tests.browser.positions import winning_moves


def test_house_rules_are_chosen_shown_linked_and_counted(server, visit):
    tab = visit(server.url, size=PHONE).wait_for_game()
    sign, summary = tab.page.locator("#house-rules"), tab.page.locator("#house-summary")
    expect(sign).to_have_count(0)
    tab.button("New").click()
    expect(tab.dialog.get_by_role("radio")).to_have_count(5 + 3 + 5)
    summary.click()
    expect(tab.dialog.get_by_role("radio", name="stay there standard")).to_be_checked()
    tab.dialog.get_by_role("radio", name="only aces").check()
    expect(summary).to_have_text("House rules only aces fill a space")
    expect(tab.dialog).to_contain_text("Few deals can be won like this")
    tab.button("Back to the standard rules").click()
    expect(summary).to_have_text("House rules none")
    expect(tab.dialog).not_to_contain_text("Few deals")
    tab.dialog.get_by_role("radio", name="any run").check()
    expect(summary).to_have_text("House rules any run may move · half EP")
    assert tab.violations() == []
    tab.button("New deal").click()
    sign.click()
    expect(tab.message).to_contain_text("House rules: any run may move.")
    expect(tab.page.locator("#points")).to_have_text("15 EP")

    tab.button("New").click()
    expect(summary).to_contain_text("any run may move")
    tab.dialog.get_by_role("textbox").fill("11")
    tab.button("Play").click()
    tab.expect_game(Game.deal("kontraer", 11))
    send(tab, *({"type": "move", "move": move} for move in winning_moves("kontraer", 11)))
    unfold(tab, 11).get_by_role("button", name="Link").click()
    link = tab.dialog.get_by_role("textbox").input_value()
    assert link.endswith("?game=kontraer&deal=11&level=3&rules=runs%3Dany")
    tab.page.keyboard.press("Escape")
    tab.button("Close").click()

    tab.menu("Statistics")
    row = tab.dialog.get_by_role("row").filter(has_text="any run may move")
    expect(row).to_contain_text("1 (100 %)")
    tab.button("Close").click()
    tab.menu("Past games")
    expect(tab.dialog.get_by_role("listitem").filter(has_text="Deal 11")).to_contain_text(
        "House rules: any run may move."
    )


def test_a_link_brings_its_rules_and_a_bad_one_is_refused_by_name(server, visit):
    tab = visit(f"{server.url}?game=kontraer&deal=2&rules=passes%3D2+back%3Dyes")
    expect(tab.page.locator("#house-rules")).to_have_attribute(
        "title", "House rules: two passes, cards may come back from the foundations."
    )
    expect(tab.spot("stock")).to_have_accessible_name("Turn cards, 7 face down, 1 more pass")
    expect(tab.page.locator("#tool-shuffle")).to_be_hidden()
    for query, named in [("deal=3&rules=jokers%3D2", "jokers"), ("rules=passes%3D9", "passes=9")]:
        tab.go(f"{server.url}?game=klondike&{query}")
        expect(tab.message).to_contain_text(named)
        tab.expect_game(Game.deal("kontraer", 2))


def test_the_lobby_leads_to_a_relative_and_its_calendar(room, visit):
    tab = visit(room.url)
    tab.enter_as_guest()
    expect(tab.page.locator("#lobby .primary")).to_have_text(
        ["Play Konträr", "Play Königsbergerin"]
    )
    tab.button("All games").click()
    titles = ["Konträr", "Königsbergerin", "Klondike", "Große Harfe", "Gypsy"]
    expect(tab.dialog.locator(".patience b")).to_have_text(titles)
    assert tab.violations() == []
    tab.dialog.get_by_role("button", name="Gypsy").click()
    expect(tab.page.locator(".card")).to_have_count(104)
    tab.menu("Deal of the day")
    expect(tab.dialog.get_by_role("radio", name="Gypsy")).to_be_checked()
    tab.dialog.get_by_role("radio", name="Klondike").check()
    expect(tab.dialog).to_contain_text("level 3")
    tab.dialog.get_by_role("button", name="yesterday").click()
    expect(tab.page.locator("#header")).to_contain_text("· Deal of ")
    expect(tab.page.locator("h1").first).to_have_text("Klondike")
    tab.menu("Give up")


def test_a_dialog_left_open_follows_what_another_tab_chooses(tab, visit, server):
    other = visit(server.url).wait_for_game()
    for each, rule in (tab, "any run"), (other, "may come back"):
        each.button("New").click()
        each.page.locator("#house-summary").click()
        each.dialog.get_by_role("radio", name=rule).check()
    other.dialog.get_by_role("radio", name="Winnable").check()
    other.button("New deal").click()
    both = "any run may move, cards may come back from the foundations"
    expect(tab.page.locator("#house-summary")).to_contain_text(both)
    expect(tab.dialog.get_by_role("radio", name="Winnable")).to_be_checked()
    tab.button("New deal").click()
    other.button("New").click()
    expect(other.page.locator("#house-summary")).to_contain_text(both)


def test_the_rules_of_a_link_hold_for_its_game_alone(server, visit):
    tab = visit(f"{server.url}?game=kontraer&rules=passes%3D2")
    expect(tab.page.locator("#house-rules")).to_have_attribute("title", "House rules: two passes.")
    tab.button("New").click()
    expect(tab.page.locator("#house-summary")).to_have_text("House rules none")
