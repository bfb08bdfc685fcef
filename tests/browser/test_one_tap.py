"""One tap plays a card whose place is plain, but a card and then a target ends nowhere else."""

import random

import pytest
from playwright.sync_api import expect

from geduld import Game
from tests.browser.pages import UPRIGHT, board_of, middle_of
from tests.browser.positions import after, k7, kontraer, recorded, won
from tests.browser.test_settings import choose

PAIRS_PER_GAME = 75
PAIRS_PER_TABLE = 5
_FORGET_LAST_PLAY = "new Promise((done) => setTimeout(done, 450))"


@pytest.fixture
def phone(visit, server):
    return visit(server.url, size=UPRIGHT, touch=True).wait_for_game()


def is_about_to_play(tab):
    return tab.page.locator(".course path").count() > 0


def test_a_card_with_one_place_goes_there_after_the_pause(phone):
    game = k7(167)
    phone.load(game)
    phone.page.touchscreen.tap(*phone.centre("p8"))  # This finger leaves the pause alone.
    game.play("8-f")
    phone.expect_game(game)


def test_a_card_with_two_places_waits_for_its_target(phone):
    game = after("kontraer", 200052, "6-f 5-1 5-f 6-f 7-f 5-f 5-4 d 0-6 4-6x2 4-f 5-f")
    (pile,) = [zone for zone, cards in board_of(game).items() if cards[-1:] == ["JH"]]
    phone.load(game)
    phone.tap(pile)
    phone.end_pause()
    assert phone.marked("held") == ["JH"]
    phone.tap("p5")
    game.play(f"{pile[1:]}-5")
    phone.expect_game(game)


def test_a_wrong_target_gets_an_explanation_and_no_move(phone):
    game = Game.deal("koenigsbergerin", 201543)
    phone.load(game)
    phone.tap("p8")
    assert is_about_to_play(phone)
    phone.tap("p6")  # This card has one place too.
    expect(phone.spoken).to_contain_text("The 9 of spades does not go on the queen of hearts")
    phone.end_pause()
    phone.expect_game(game)


def test_the_pause_is_shorter_for_a_player_who_lets_it_run_out(phone):
    def pause_after_tapping(zone):
        phone.page.evaluate(_FORGET_LAST_PLAY)
        phone.tap(zone)
        return phone.page.locator(".course").evaluate(
            "(course) => course.getAnimations()[0].effect.getTiming().duration"
        )

    phone.load(Game.deal("koenigsbergerin", 201543))
    first = pause_after_tapping("p8")
    phone.end_pause()
    phone.load(Game.deal("koenigsbergerin", 201543))
    assert pause_after_tapping("p6") < first
    phone.page.keyboard.press("Escape")
    assert pause_after_tapping("p6") == first


def test_any_other_press_stops_the_card(phone):
    phone.load(k7(167))
    phone.tap("p8")
    assert is_about_to_play(phone)
    phone.press(*middle_of(phone.page.locator("#tool-menu")))
    expect(phone.dialog).to_be_visible()
    assert not is_about_to_play(phone)


def test_only_a_tap_that_was_on_its_way_is_ignored_where_the_card_has_landed(phone):
    phone.load(Game.deal("koenigsbergerin", 201543))
    phone.tap("p6")
    (card,) = phone.marked("held")
    phone.page.evaluate("() => { const now = performance.now(); performance.now = () => now; }")
    phone.end_pause()
    phone.tap("p7")
    assert phone.marked("held") == []
    phone.tap("p7")
    assert phone.marked("held") == [card]


def test_the_pile_where_a_card_has_landed_takes_a_tap_a_moment_later(phone):
    phone.load(Game.deal("koenigsbergerin", 201543))
    phone.tap("p6")
    (card,) = phone.marked("held")
    phone.end_pause()
    phone.page.evaluate(_FORGET_LAST_PLAY)
    phone.tap("p7")
    assert phone.marked("held") == [card]


def test_the_mouse_plays_by_one_click_only_if_the_setting_says_at_once(tab):
    tab.load(kontraer())
    tab.tap("p7")
    assert tab.marked("held") == ["AD"]
    assert not is_about_to_play(tab)
    tab.tap("p7")
    choose(tab, one_tap="on")
    tab.load(game := k7(167))
    tab.tap("p8")
    game.play("8-f")
    tab.expect_game(game)


def test_a_double_tap_needs_no_pause_and_plays_one_card(phone):
    phone.load(game := k7(167))
    phone.double_tap("p8")
    phone.end_pause()
    game.play("8-f")
    phone.expect_game(game)


def test_one_tap_does_not_put_up_a_card_that_has_a_use_below(phone):
    game = k7(5)
    phone.load(game)
    phone.tap("p6")  # It can only go up, but a black two could go on it.
    phone.end_pause()
    assert phone.marked("held") == ["3H"]
    phone.expect_game(game)
    phone.double_tap("p6")
    game.play("6-f")
    phone.expect_game(game)


def random_pair(game, chance):
    """A pile, a number of its cards, a target, and the move if that is legal.

    Most pairs begin with cards that can move, because only those could go astray.
    """
    zones = {zone: cards for zone, cards in board_of(game).items() if zone != "stock"}
    moves = [move for move in game.legal_moves() if move.kind in ("build", "up")]
    if moves and chance.random() < 0.85:
        move = chance.choice(moves)
        source, count = move.source, move.count
    else:
        source, count = chance.choice([int(z[1:]) for z in zones if z[0] == "p" and zones[z]]), 1
    fitting = {
        f"p{move.target}" if move.kind == "build" else "f1": move
        for move in moves
        if (move.source, move.count) == (source, count)
    }
    others = [zone for zone in zones if zone == "f1" or (zone[0] == "p" and zone != f"p{source}")]
    target = chance.choice(list(fitting) if fitting and chance.random() < 0.5 else others)
    return f"p{source}", count, target, fitting.get(target)


@pytest.mark.parametrize("name", ["koenigsbergerin-7", "kontraer", "klondike-5", "gypsy-12"])
def test_a_card_ends_on_its_target_or_where_it_was(phone, name):
    chance = random.Random(name)
    line = won("kontraer", 11) if name == "kontraer" else recorded(name)
    paused = moved = 0
    for number in range(PAIRS_PER_GAME):
        if number % PAIRS_PER_TABLE == 0:
            game = line.beginning(chance.randrange(line.move_count - 20))
            phone.load(game)
        source, count, target, move = random_pair(game, chance)
        phone.tap(source, count)
        paused += is_about_to_play(phone)
        could_go_up = f"{source[1:]}-f" in map(str, game.legal_moves())
        if move and (move.kind == "up" or not could_go_up) and chance.random() < 0.4:
            phone.end_pause()  # The player is slow to name the target.
        phone.tap(target)
        if move:
            game.play(move)
            moved += 1
        else:
            phone.end_pause()
        phone.expect_game(game)
        phone.page.keyboard.press("Escape")
    assert paused >= 5
    assert 15 <= moved <= PAIRS_PER_GAME - 15
