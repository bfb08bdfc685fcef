"""On a shared server, nobody's new deal ends a game or a review that they did not mean."""

from playwright.sync_api import expect

from tests.browser.pages import send
from tests.browser.positions import just_lost, kontraer, nearly_won


def guest(visit, room):
    tab = visit(room.url)
    tab.enter_as_guest()
    return tab


def test_a_new_deal_from_the_lobby_asks_before_it_gives_the_game_up(visit, room):
    tab = guest(visit, room)
    tab.load(kontraer())
    tab.play("7-f")
    tab.button("Lobby").click()
    tab.button("New").click()
    expect(tab.dialog).to_contain_text("On a server it earns no EP.")
    tab.button("New deal").click()
    expect(tab.dialog).to_contain_text("(Konträr, 1 move) will count as lost")
    tab.button("Cancel").click()
    tab.sit(1)
    tab.expect_game(kontraer("7-f"))
    tab.button("Lobby").click()
    tab.button("New").click()
    tab.button("New deal").click()
    tab.button("Give up").click()
    tab.expect_moves(0)


def test_a_watcher_and_a_winner_keep_their_reviews_and_tables(visit, room):
    player, watcher = guest(visit, room), guest(visit, room)
    player.load(nearly_won("kontraer", 11, 1))
    watcher.load(just_lost())
    send(watcher, {"type": "abort", "confirmed": True}, {"type": "table", "number": 1})
    watcher.review_past_game(639)
    caption = "#review .caption"
    expect(watcher.page.locator(caption)).not_to_be_empty()
    player.offer("Finish it").click()
    player.expect_win()
    send(watcher, {"type": "presence", "present": True})  # its answer follows the win
    expect(watcher.page.locator(caption)).to_be_visible()

    player.button("Review").click()
    expect(player.page.locator(caption)).not_to_be_empty()
    watcher.page.locator("#review").get_by_role("button", name="Close").click()
    watcher.button("New deal").click()
    expect(watcher.page.locator("#header")).to_contain_text("Table 2")
    send(player, {"type": "presence", "present": True})
    expect(player.page.locator(caption)).to_be_visible()


def test_a_watcher_follows_a_link(visit, room):
    player, watcher = guest(visit, room), guest(visit, room)
    player.load(just_lost())
    for query, shown in ("game=kontraer&deal=1", "Deal 1"), ("game=gypsy", "Gypsy"):
        send(watcher, {"type": "table", "number": 1})
        watcher.go(f"{room.url}?{query}")
        expect(watcher.page.locator("#header")).to_contain_text(shown)
        expect(watcher.page.locator("#header")).to_contain_text("Table 2")
