"""Two friends with an app each: the day's link, a result, a challenge and the comparison."""

from datetime import date

import pytest
from playwright.sync_api import expect

import geduld
from geduld import Game
from geduld.engine import challenges
from tests.browser.app_site import STORED
from tests.browser.pages import IMPORT, PHONE, Tab, board_of

NAME = "<b>Anna</b>"
SHARE_SHEET = "() => { navigator.share = async ({text}) => void (window.sent = text); }"
MOVES = """async (moves) => {
    const main = document.querySelector("script[type=module]").src;
    const {change} = await import(new URL("actions.js", main));
    for (const move of moves) await change({type: "move", move});
}"""


def link_to(game, name, mark=1):
    game.player, game.seconds = name, 192
    return [*challenges.writing(challenges.Challenge(game, mark))][-1]


def sent(tab, label):
    tab.page.evaluate("window.sent = null")
    tab.button(label).click()
    return tab.page.wait_for_function("window.sent").json_value()


@pytest.fixture
def other_profile(browser):
    """A phone that has never had the app."""
    viewport = {"width": PHONE[0], "height": PHONE[1]}
    context = browser.new_context(viewport=viewport, locale="en", reduced_motion="reduce")
    context.grant_permissions(["clipboard-read", "clipboard-write"])
    yield (tab := Tab(context.new_page()))
    errors = tab.errors
    context.close()
    assert errors == []


def test_two_friends_play_the_day_with_their_apps(app_tab, other_profile, site):
    anna, ben = app_tab, other_profile
    today = anna.page.evaluate("new Date().toLocaleDateString('sv')")
    won = geduld.daily_deal("kontraer", date.fromisoformat(today))
    won.play_all(geduld.solve(won).moves)
    anna.go(f"{site.url}?game=kontraer&day={today}").expect_game(won.beginning())
    anna.page.evaluate(SHARE_SHEET)
    anna.page.evaluate(MOVES, [*map(str, won.moves)])
    anna.button("Share").click()
    expect(anna.page.locator("#share-text")).to_have_attribute("aria-busy", "false")
    *lines, day_link = sent(anna, "Share result").splitlines()
    assert day_link == f"{site.url}?game=kontraer&day={today}"
    assert lines[1].startswith(f"Won, {won.move_count} moves")
    assert (len(lines[2]), "par: " in lines[3]) == (12, True)
    anna.page.get_by_label("Your name").fill(NAME)
    link = sent(anna, "Send link").splitlines()[-1]
    assert len(link) < 300

    ben.go(f"{day_link}.").expect_game(won.beginning())
    expect(ben.page.locator("#points")).to_have_attribute("title", "30 EP")
    expect(ben.page.locator("#deal-link")).to_contain_text("Deal of")
    ben.page.evaluate(STORED)
    ben.page.goto(link[:-9])
    expect(ben.message).to_contain_text("cut short")
    ben.page.goto(f"{link[:70]}%0A{link[70:]}.")
    expect(ben.message).to_contain_text(f"{NAME} challenges you: won, {won.move_count} moves")
    ben.page.context.set_offline(True)
    ben.go(site.url).expect_game(won.beginning())
    other = next(move for move in won.beginning().legal_moves() if move != won.moves[0])
    ben.play(str(other))
    ben.menu("Give up")
    ben.button("Give up").click()
    ben.button("Compare").click()
    expect(ben.page.locator("#dialog-compare[data-complete] .curve")).to_have_count(2)
    expect(ben.page.locator("#compare-verdict")).to_have_text(f"{NAME} is ahead of you.")
    assert ben.violations() == []
    ben.button("Replay on the table").click()
    ben.page.locator("#replay-next").click()
    expect(ben.page.locator("#replay .caption")).to_contain_text(f"{NAME}: after move 1 of")
    assert ben.board() == board_of(won.beginning(1))
    ben.page.locator("#replay").get_by_label("You", exact=True).check()
    expect(ben.page.locator("#replay .caption")).to_contain_text("You: before the first move")
    ben.page.locator("#replay .heading button").click()

    ben.button("Share").click()
    ben.page.get_by_label("Your name").fill("Ben")
    ben.button("Copy link").click()
    expect(ben.button("Copied")).to_be_visible()
    answer = ben.page.evaluate("navigator.clipboard.readText()")
    anna.page.keyboard.press("Escape")
    anna.menu("Friends")
    anna.page.get_by_label("Paste a link").fill(answer)
    anna.button("Open").click()
    expect(anna.page.locator("#dialog-compare[data-complete]")).to_contain_text("ahead of Ben")
    anna.go(site.url).wait_for_game().menu("Friends")
    expect(anna.dialog.get_by_role("row").last).to_contain_text("Ben1 : 0")

    won.player, won.seconds = "Oma", 192
    assert ben.page.evaluate(IMPORT, won.dumps()) is None
    expect(ben.page.locator("#outcome-title")).to_have_text("Oma won!")
    expect(ben.page.locator("#header")).to_contain_text("Oma's game")
    expect(ben.page.locator("#outcome .tally")).to_have_text(f"{won.move_count} moves3:12 time")


def test_the_own_table_takes_a_pasted_link_and_says_where_its_own_leads(tab):
    game = Game.loads("game: kontraer\ndeal: 1\nmoves: 7-f d")
    tab.menu("Past games")
    tab.button("Import").click()
    tab.page.locator("#record-text").fill(f"Hi!\nhttp://192.168.0.9:8435/{link_to(game, 'Oma')}.")
    tab.button("Load").click()
    expect(tab.message).to_contain_text("Oma challenges you: lost, 2 moves, 3:12, no help.")
    expect(tab.page.locator("#header")).to_contain_text("against Oma")
    tab.play("d")
    expect(tab.message).to_be_empty()
    tab.type("abort")
    tab.type("challenge as Bo")
    expect(tab.page.get_by_label("Your name")).to_have_value("Bo")
    expect(tab.dialog).to_contain_text("The link leads to your computer.")
    expect(tab.page.locator("#share-text")).to_have_attribute("aria-busy", "false")
    assert "http" not in tab.page.locator("#share-text").inner_text()
    assert tab.violations() == []
    # The link comes into this very tab, while the dialog has its entry in the history.
    tab.page.evaluate("(hash) => { location.hash = hash; }", link_to(game, "Opa", 2))
    expect(tab.page.locator("#dialog-compare[data-complete]")).to_contain_text("with Opa and Oma")
    tab.page.keyboard.press("Escape")
    tab.type("compare oma 1")
    expect(tab.page.locator("#replay .caption")).to_contain_text("Oma: after move 1 of 2.")
    assert tab.board() == board_of(game.beginning(1))
    assert tab.violations() == []
