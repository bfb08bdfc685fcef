"""A race between Chromium and Debian's telnet, on a server that is killed in the middle."""

import sqlite3
from contextlib import closing

from playwright.sync_api import expect

import geduld
from tests.browser.pages import PHONE, send
from tests.browser.test_with_telnet import answer, client
from tests.clients import Raw
from tests.processes import Served


def sign_in(server, home, *prompts):
    telnet = client(home, "telnet", "127.0.0.1", str(server.telnet_port))
    answer(telnet, "Name: ", "Anna")
    for prompt in prompts:
        telnet.expect_exact(prompt)
        assert telnet.waitnoecho(60)
        telnet.send("geheimnis\r")
    return telnet


def won_game(server):
    """Only the server's database knows the deal."""
    with closing(sqlite3.connect(server.home / "server.sqlite3")) as database:
        ((deal,),) = database.execute("SELECT deal FROM contests WHERE day IS NULL")
    game = geduld.Game.deal("kontraer", deal, level=1)
    for move in geduld.solve(game, positions=1_000_000).moves:
        game.play(move)
    return game


def type_moves(telnet, moves):
    for move in moves:
        telnet.send(f"{move}\r")
        telnet.expect_exact("Foundations")


def expect_up(tab, name, game):
    lane = tab.page.locator(".lane").filter(has_text=name).locator("progress")
    expect(lane).to_have_attribute("value", str(sum(game.position.foundations)))


def test_a_browser_races_telnet_through_a_kill_of_the_server(visit, tmp_path):
    with Served(tmp_path / "club", "--lang", "en", shared=True) as server:
        telnet = sign_in(server, tmp_path, "Password: ", "Repeat the password: ")
        telnet.expect_exact("All tables are free.")
        tab = visit(server.url, size=PHONE)
        name = tab.enter_as_guest()
        tab.button("Race").click()
        tab.page.locator("#race-level-1").check()
        tab.button("Open a race").click()
        answer(telnet, f'"join {name}" enters it.', f"join {name}")
        tab.button("Start").click()
        telnet.expect_exact("The race starts in 5 seconds.")
        won = won_game(server)
        telnet.expect_exact("Foundations")
        tab.expect_game(won.beginning(0))
        expect(
            tab.page.locator("dialog[open], #tool-hint:visible, #tool-coach:visible")
        ).to_have_count(0)
        board, strip = (tab.page.locator(part).bounding_box() for part in ("#board", "#race-strip"))
        assert board["y"] + board["height"] <= strip["y"] + 0.5
        moves = [*map(str, won.moves)]
        send(tab, *({"type": "move", "move": move} for move in moves[:-10]))
        type_moves(telnet, moves[:-5])
        expect_up(tab, "Anna", won.beginning(len(moves) - 5))
        assert tab.violations() == []

        server.stop(kill=True)
        expect(tab.page.locator("body")).to_have_attribute("data-link", "offline")
        telnet.expect_exact("Connection closed")
        server.start()
        expect(tab.page.locator("body")).to_have_attribute("data-link", "online")
        expect(tab.page.locator(".lane[data-state=away]")).to_contain_text("Anna")
        tab.expect_game(won.beginning(len(moves) - 10))
        expect_up(tab, "Anna", won.beginning(len(moves) - 5))
        telnet = sign_in(server, tmp_path, "Password: ")
        up = sum(won.beginning(len(moves) - 10).position.foundations)
        telnet.expect(rf"{name}: +{up} of 36 cards up, playing")

        type_moves(telnet, moves[-5:])
        telnet.expect_exact("You win the race in")
        expect(tab.spoken).to_contain_text("Anna wins the race in")
        send(tab, *({"type": "move", "move": move} for move in moves[-10:-1]))
        tab.play(moves[-1])
        tab.expect_win()
        telnet.expect_exact("The race is over.")
        tab.offer("Compare").click()
        expect(tab.page.locator("#dialog-compare")).to_contain_text("Anna")
        tab.button("Close").click()
        telnet.send("rematch\r")
        tab.offer("Rematch").click()
        telnet.expect_exact("The race starts in 5 seconds.")
        tab.forgive("WebSocket", "ERR_CONNECTION")
        tab.page.goto("about:blank")
        telnet.close(force=True)


def test_eight_long_names_keep_to_their_lanes_on_a_phone(room, visit):
    others = [Raw(room, source=f"127.0.1.{n}") for n in range(1, 8)]
    for letter, other in zip("ABCDEFG", others, strict=True):
        other.enter(f"Wolkenkuckucksheim{letter}")
    others[0].say("race koenigsbergerin", "opened a race")
    for other in others[1:]:
        other.say("join", "You are in the race")
    tab = visit(room.url, size=(360, 700))
    tab.enter_as_guest()
    tab.page.locator("[id^=join-]").click()
    tab.button("Start").click()
    expect(tab.page.locator(".lane b")).to_have_text(["0"] * 8)
    for lane in tab.page.locator(".lane").all():
        box = lane.bounding_box()
        for part in lane.locator(".name, b, progress").all():
            inner = part.bounding_box()
            assert inner["x"] + inner["width"] <= box["x"] + box["width"] + 0.5
    tab.page.goto("about:blank")
    for other in others:
        other.socket.close()
