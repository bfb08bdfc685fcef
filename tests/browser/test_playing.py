"""Moving cards with the mouse and with a finger."""

from playwright.sync_api import expect

from tests.browser.app_site import on_both_hosts
from tests.browser.pages import PHONE
from tests.browser.positions import after, koenigsbergerin, kontraer, long_run, stuck, won


def test_a_game_is_won_by_clicking(visit, server):
    tab, game = visit(f"{server.url}?game=kontraer&deal=11"), won("kontraer", 11)
    tab.expect_game(game.beginning(0))
    tab.play(" ".join(map(str, game.moves)))
    tab.expect_win()
    expect(tab.page.locator("#outcome")).to_contain_text("+30 EP")
    tab.expect_game(game)


def test_koenigsbergerin_is_begun_and_won_by_clicking(visit, server):
    tab = visit(f"{server.url}?game=koenigsbergerin&deal=18")
    tab.expect_game(after("koenigsbergerin", 18))
    tab.begin_and_finish(game := won("koenigsbergerin", 18))
    tab.expect_game(game)


def test_a_chosen_card_lights_its_targets_and_the_last_move_is_marked(tab):
    tab.load(kontraer())
    tab.tap("p1")
    assert (tab.marked("held"), tab.marked("target")) == (["JH"], ["QS"])
    tab.tap("p3")
    tab.expect_game(kontraer("1-3"))
    tab.page.mouse.move(0, 0)
    assert (tab.marked("held"), tab.marked("last")) == ([], ["JH"])


def test_pointing_marks_the_twin_and_the_cards_to_go_on(tab):
    tab.load(after("koenigsbergerin", 18, "d"))
    tab.spot("p1").hover()
    assert tab.marked("base") == ["10D", "10H", "10H"]
    tab.spot("p4").hover()
    assert tab.marked("twin") == ["10H"]


def test_a_run_is_dragged_and_a_near_miss_counts(tab):
    game = long_run()
    tab.load(game)
    (x, y), (next_x, _) = tab.centre("p4"), tab.centre("p5")
    tab.drag(tab.centre("p6", 12), (x + 0.6 * (next_x - x), y + 200))
    game.play("6-4x12")
    tab.expect_game(game)


@on_both_hosts
def test_a_refused_drop_slides_back_and_says_why(tab):
    tab.load(koenigsbergerin())
    tab.drag(tab.centre("p4"), tab.centre("p2"))
    expect(tab.message).to_contain_text("red")
    tab.expect_game(koenigsbergerin())
    assert tab.marked("held") == []


def test_a_double_click_sends_a_card_up_or_to_its_only_target(tab):
    tab.load(kontraer())
    tab.spot("p7").dblclick()
    tab.spot("p1").dblclick()
    tab.expect_game(kontraer("7-f 1-3"))
    tab.spot("p4").dblclick()
    tab.expect_game(kontraer("7-f 1-3 4-1"))


def test_a_double_click_does_not_choose_between_targets(tab):
    tab.load(koenigsbergerin("5-2"))
    tab.spot("p3").dblclick()
    expect(tab.message).to_contain_text("several places")
    assert tab.marked("target") == ["6C"]
    tab.expect_game(koenigsbergerin("5-2"))


@on_both_hosts
def test_a_double_click_on_the_talon_deals_once(tab):
    tab.load(koenigsbergerin())
    button = tab.page.locator(".deal-label")
    expect(button).to_have_text("Deal 8 cards from the talon 11 deals left")
    button.dblclick()
    tab.settle()
    tab.expect_game(koenigsbergerin("d"))
    expect(button).to_contain_text("10 deals left")


def test_input_waits_its_turn_while_cards_fly_and_the_server_is_slow(visit, server):
    tab = visit(server.url, motion=True)
    line = tab.delay_messages(server.url)
    tab.load(koenigsbergerin())
    line.stall()
    for zone in ("p7", "f3", "p3", "p8", "p5", "p2", "stock"):
        tab.tap(zone)
    assert tab.board()["f3"] == ["AS", "2S"]
    assert len(line.held_back) == 1
    line.release()
    tab.expect_game(koenigsbergerin("7-f 3-8 5-2 d"))


def test_a_finger_taps_double_taps_and_drags(visit, server):
    tab = visit(server.url, size=PHONE, touch=True)
    tab.load(koenigsbergerin())
    tab.play("3-8 8-1x2")
    tab.double_tap("p7")
    tab.drag(tab.centre("p5"), tab.centre("p2"))
    tab.expect_game(koenigsbergerin("3-8 8-1x2 7-f 5-2"))


@on_both_hosts
def test_undo_and_redo(tab):
    tab.load(kontraer())
    expect(tab.button("Undo")).to_be_disabled()
    tab.play("7-f d")
    tab.button("Undo").click()
    tab.expect_game(kontraer("7-f"))
    tab.button("Undo").click()
    tab.expect_game(kontraer())
    tab.button("Redo").click()
    tab.expect_game(kontraer("7-f"))


@on_both_hosts
def test_auto_play_is_undone_with_the_move_that_caused_it(tab):
    tab.set("autoplay")
    tab.load(kontraer("7-f"))
    tab.play("1-3")
    tab.expect_game(kontraer("7-f 1-3 7-f"))
    tab.button("Undo").click()
    tab.expect_game(kontraer("7-f"))


@on_both_hosts
def test_a_stuck_game_offers_to_shuffle(tab):
    tab.load(stuck())
    expect(tab.message).to_contain_text("No move can get you any further")
    tab.offer("Shuffle").click()
    tab.expect_moves(stuck().move_count + 1)
    assert len(tab.board()["p0"]) == 1
