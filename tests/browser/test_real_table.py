"""Playing along with real cards on a phone. The host is never told the deal."""

import random

from playwright.sync_api import expect

from geduld import Game, Observation
from tests.browser.app_site import on_both_hosts
from tests.browser.pages import PHONE, board_of, send


def pick(tab, *cards):
    """Two taps for each card."""
    for code in map(str, cards):
        tab.page.locator(f"#pick-{code[-1]}").click()
        tab.page.locator(f"#pick-{code[:-1]}").click()


def begin(tab, title, how):
    tab.menu("Play with real cards")
    tab.dialog.get_by_role("radio", name=title).check()
    tab.button(how).click()
    expect(tab.page.locator(".picker")).to_be_visible()


def offered(tab, suit):
    """The ranks that the picker has for a suit."""
    tab.page.locator(f"#pick-{suit}").click()
    ranks = tab.page.locator(".ranks [aria-disabled=false]").all_inner_texts()
    tab.page.locator("#pick-erase").click()
    return " ".join(ranks)


def test_a_koenigsbergerin_is_laid_out_and_won_by_following_the_coach(server, visit):
    tab = visit(server.url, size=PHONE, touch=True).wait_for_game()
    pack = Game.deal("koenigsbergerin", 1).rules.pack
    cards = random.Random(3).sample(pack, len(pack))
    begin(tab, "Königsbergerin", "Enter a fresh deal")
    naming, won = tab.page.locator("#dialog-naming"), tab.page.locator("#outcome .tally")
    box = naming.bounding_box()
    assert box["y"] + box["height"] <= PHONE[1]
    assert tab.violations() == []
    pick(tab, *cards[:8])
    expect(tab.page.locator("#header .title p")).to_have_text("real table")
    play, finish = tab.offer("Play it"), tab.offer("Finish it")
    dealt = 8
    while not finish.count():
        count = int(tab.page.locator("#moves b").inner_text())
        tab.page.locator("#tool-hint").click()
        expect(tab.offer("Show the move").or_(play)).to_be_visible()
        if not play.count():
            tab.offer("Show the move").click()
        play.click()
        moved = tab.page.locator("#moves b").get_by_text(str(count + 1), exact=True)
        expect(naming.or_(moved)).to_be_visible()
        if naming.count():
            pick(tab, *cards[dealt : dealt + 8])
            dealt += 8
        tab.expect_moves(count + 1)
    finish.click()
    expect(won).to_contain_text("0 EP")
    assert dealt == len(cards)
    tab.page.locator("#outcome-review").click()
    expect(tab.page.locator("#review")).to_contain_text("No move lost the game")


@on_both_hosts
def test_the_picker_offers_only_possible_cards_and_a_slip_is_corrected_later(tab):
    real = Game.deal("kontraer", 1)
    begin(tab, "Konträr", "Enter a fresh deal")
    pick(tab, "JH", "KD", "QS", "9S")
    assert offered(tab, "S") == "A 6 7 8 10 J K"
    tab.page.locator("#pick-erase").click()
    pick(tab, "7S", "JD", "7C", "AD", "6D")
    expect(tab.page.locator("#header .title p")).to_contain_text("real table")
    tab.tap("p7")
    tab.tap("f2")
    expect(tab.dialog).to_contain_text("Which card has come up in pile 7?")
    assert "6" not in offered(tab, "D")
    tab.page.locator("#naming-correct").click()
    expect(tab.page.locator("#dialog-correction")).to_be_visible()
    tab.button("6 of diamonds").click()
    pick(tab, "QC")
    expect(tab.message).to_contain_text("it is the queen of clubs")
    tab.expect_game(real)
    tab.tap("p7")
    tab.tap("f2")
    pick(tab, "6D")
    real.play("7-f")
    tab.expect_game(real)
    tab.tap("stock")
    real.play("d")
    first, *others = real.change(1).shown
    pick(tab, first)
    tab.page.keyboard.press("Escape")
    tab.settle()
    tab.tap("stock")
    pick(tab, *others)
    tab.expect_game(real)
    tab.go(tab.page.url).expect_game(real)
    tab.coach("Winnable?")
    expect(tab.message).to_contain_text("can tell you the win chance")


def test_a_game_under_way_is_entered_row_by_row(server, visit):
    tab = visit(server.url, size=PHONE, touch=True).wait_for_game()
    send(tab, {"type": "set", "name": "autoplay", "value": "on"})
    begin(tab, "Klondike", "Enter a game under way")
    tab.page.locator("#row--1").click()
    pick(tab, "3D")
    assert offered(tab, "D") == "4 5 6 7 8 9 10 J Q K"
    for row, cards in enumerate(["4H QC", "", "KD QS", "AS", "7S", "JD", "7C", "6D"]):
        tab.page.locator(f"#row-{row}").click()
        pick(tab, *cards.split())
    tab.page.locator("#more-1").click()
    assert tab.violations() == []
    tab.button("Play from here").click()
    expect(tab.dialog).to_contain_text("Pile 1 has a face-down card on top")
    tab.page.locator("#fewer-1").click()
    expect(tab.dialog).to_contain_text("Face down in the big pile: 19")
    tab.button("Play from here").click()
    expect(tab.page.locator("h1").first).to_have_text("Klondike")
    piles = "0: ?x19 4H QC\n2: ? KD QS\n3: ?x2 AS\n4: ?x3 7S\n5: ?x4 JD\n6: ?x5 7C\n7: ?x6 6D"
    seen = Observation.loads(f"game: klondike\nf: 3D\n{piles}")
    tab.expect_game(game := seen.sample(random.Random(1)))
    begin(tab, "Klondike", "Enter a game under way")
    expect(tab.page.locator("#row-2")).to_have_accessible_name(
        "Pile 2 king of diamonds queen of spades"
    )
    assert tab.board() == board_of(game)
