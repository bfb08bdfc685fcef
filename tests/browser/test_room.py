"""A shared server: signing in and out, the lobby, watching, talk, and an absent player's table."""

import re
from contextlib import closing

import pytest
from playwright.sync_api import expect

from geduld.store import Store
from tests.browser.pages import PHONE
from tests.browser.past_games import open_import
from tests.browser.positions import kontraer
from tests.processes import Served, run

PASSWORD = "correct horse battery"


def seated(tab):
    """Start Konträr from the lobby, and return the table's number."""
    tab.button("Play Konträr").click()
    expect(tab.page.locator(".card").first).to_be_attached()
    return int(tab.page.locator("#header .title p").inner_text().split()[1])


def sign_out(tab):
    tab.menu("Account")
    expect(tab.dialog).to_have_accessible_name("Account")
    tab.button("Sign out").click()


def test_an_account_is_made_left_and_entered_again(visit, room):
    tab = visit(room.url)
    tab.page.locator("#name").fill("Łukasz")
    tab.button("New account").click()
    expect(tab.page.locator("#name")).to_have_value("Łukasz")
    tab.page.locator("#password").fill(PASSWORD)
    tab.page.keyboard.press("Enter")
    expect(tab.page.locator("#sign-in .complaint")).to_have_text("The two passwords differ.")
    tab.page.get_by_label("Show password").check()
    expect(tab.page.locator("#password")).to_have_js_property("type", "text")
    expect(tab.page.locator("#repeat")).to_be_hidden()
    tab.page.locator("#password").press("Enter")
    expect(tab.page.get_by_role("heading", name="Welcome, Łukasz!")).to_be_visible()
    seated(tab)
    expect(tab.offer("Read the rules")).to_be_visible()
    expect(tab.page.locator("#points")).to_have_text("30 EP")
    tab.play("d")
    before = tab.board()
    tab.type(f"passwort {PASSWORD}")
    for field, text in (
        ("old-password", PASSWORD),
        ("password", "a new one"),
        ("repeat", "a new one"),
    ):
        tab.dialog.locator(f"#{field}").fill(text)
    assert tab.violations() == []
    tab.page.keyboard.press("Enter")
    expect(tab.message).to_contain_text("Your password has been changed.")
    tab.page.locator("#console-input").press("ArrowUp")
    expect(tab.page.locator("#console-input")).to_have_value("passwort")
    expect(tab.page.locator("#console .log")).to_have_text("> passwort")

    tab.page.route("**/logout?*", lambda route: route.abort(), times=1)
    sign_out(tab)
    expect(tab.message).to_contain_text("You are still signed in.")
    tab.page.route("**/logout?*", lambda route: route.fulfill(status=502, body="<html>"), times=1)
    with tab.page.expect_response("**/logout?*"):
        tab.button("Try again").click()
    expect(tab.message).to_contain_text("You are still signed in.")
    tab.button("Try again").click()
    expect(tab.page.locator("#sign-in .reason")).to_have_text("You are signed out.")

    tab.sign_in("Łukasz", PASSWORD)
    expect(tab.page.locator("#sign-in .complaint")).not_to_be_empty()
    tab.forgive("ERR_FAILED", "status of 502", "status of 401")
    tab.sign_in("Łukasz", "a new one")
    tab.expect_moves(1)
    assert tab.board() == before


def test_a_page_in_the_clear_has_no_field_for_a_password_and_says_why(visit, tmp_path):
    with Served(tmp_path, "--public-url", "https://karten.example/", shared=True) as server:
        tab = visit(server.url)
        tab.page.set_extra_http_headers({"X-Forwarded-Proto": "http"})
        tab.page.reload()
        expect(tab.page.locator("#sign-in")).to_contain_text("This connection is not encrypted")
        expect(tab.page.locator("#sign-in input")).to_have_count(0)
        link = tab.page.get_by_role("link", name="Sign in with encryption")
        expect(link).to_have_attribute("href", "https://karten.example/")
        tab.button("Enter as a guest").click()
        assert seated(tab) == 1


def test_a_guest_keeps_games_as_an_account_and_leaves_nothing_to_the_next_person(visit, room):
    tab = visit(room.url)
    tab.enter_as_guest()
    seated(tab)
    tab.play("d")
    tab.say("said aloud")
    sign_out(tab)
    expect(tab.dialog).to_contain_text("you lose all your games")
    tab.dialog.get_by_role("button", name="Create account").click()
    expect(tab.page.locator("#name")).to_be_focused()
    for field, text in ("name", "Greta"), ("password", PASSWORD), ("repeat", PASSWORD):
        tab.dialog.locator(f"#{field}").fill(text)
    tab.page.keyboard.press("Enter")
    expect(tab.message).to_contain_text("You are now Greta")
    tab.expect_moves(1)
    expect(tab.page.locator("#chat .log")).to_contain_text("said aloud")

    tab.type("tell greta a typed secret")
    expect(tab.page.locator("#chat .private")).to_have_text("Greta to Greta a typed secret")
    tab.page.locator("#chat-input").fill("an unsent secret")
    run(room.home, "admin", "ban", "Greta")
    expect(tab.page.locator("#sign-in .reason")).to_contain_text("locked or changed")
    tab.enter_as_guest()
    expect(tab.page.locator("#chat-input")).to_have_value("")
    expect(tab.page.locator("#chat .log")).to_be_empty()
    tab.type("wer")
    expect(tab.page.locator("#console .typed")).to_have_text(["> wer"])
    assert "secret" not in tab.page.evaluate("JSON.stringify([sessionStorage, localStorage])")
    sign_out(tab)
    tab.button("Sign out anyway").click()
    expect(tab.page.locator("#sign-in .reason")).to_have_text("You are signed out.")


def test_a_watcher_sees_moves_and_talk_but_cannot_play(visit, room):
    player, watcher = visit(room.url), visit(room.url, size=PHONE, touch=True)
    name = player.enter_as_guest()
    watcher.enter_as_guest()
    table = seated(player)
    open_import(player)
    player.dialog.get_by_role("textbox").fill(kontraer().dumps())
    with player.page.expect_response(re.compile("/import.*tab=[0-9a-f]")):
        player.button("Load").click()
    watcher.sit(table)
    player.play("7-f 1-3")
    watcher.expect_game(kontraer("7-f 1-3"))
    watcher.play("d")
    expect(watcher.message).to_contain_text(f"{name} is playing here")

    markup = "<img src=x onerror=alert(1)> <b>bold</b> &amp;"
    player.say(markup)
    expect(watcher.page.locator("#tool-chat")).to_have_attribute("data-unread", "1")
    watcher.say("Nice")
    expect(watcher.page.get_by_role("log")).to_contain_text("Nice")
    watcher.page.reload()
    for tab in (player, watcher):
        expect(tab.page.get_by_role("log").locator("bdi")).to_have_text([markup, "Nice"])
        expect(tab.page.locator("#chat img")).to_have_count(0)
    player.expect_game(kontraer("7-f 1-3"))


def test_a_typed_change_of_table_leaves_the_focus_in_the_command_line(visit, room):
    tab = visit(room.url)
    tab.enter_as_guest()
    tab.type("table 2")
    expect(tab.page.locator("body")).to_have_attribute("data-view", "table")
    expect(tab.page.locator("#console-input")).to_be_focused()


def test_an_absent_players_table_is_cleared_and_the_game_picked_up_again(visit, room):
    player, other = visit(room.url), visit(room.url)
    player.enter_as_guest()
    other.enter_as_guest()
    table = seated(player)
    player.load(kontraer("7-f"))
    other.sit(table)
    other.button("Clear table").click()
    expect(other.message.locator("[data-tone=refusal]")).to_be_visible()
    other.expect_game(kontraer("7-f"))

    player.button("Lobby").click()
    expect(player.page.locator("#lobby")).to_be_visible()
    other.button("Clear table").click()
    expect(other.page.get_by_role("heading", name="The table is free")).to_be_visible()
    other.button("New deal").click()
    player.sit(table)
    player.message.get_by_role("button", name="Resume a game").click()
    player.expect_game(kontraer("7-f"))


@pytest.mark.parametrize("theme", ["light", "dark"])
def test_axe_finds_nothing_at_the_sign_in_in_the_lobby_or_in_the_ranking(visit, room, theme):
    with closing(Store(room.home / "server.sqlite3")) as store:
        for since, (name, points) in enumerate([("Rita", 30), ("Rudi", 30), ("Ralf", 15)]):
            store.players.add("account", name)
            sql = "UPDATE players SET points = ?, points_since = ? WHERE name = ?"
            store.database.rows(sql, points, since, name)
    tab = visit(room.url)
    tab.page.emulate_media(color_scheme=theme)
    assert tab.violations() == []
    tab.enter_as_guest()
    tab.say("Good evening")
    expect(tab.page.get_by_role("log")).to_contain_text("Good evening")
    assert tab.violations() == []
    tab.button("Ranking").click()
    tab.dialog.get_by_label("Overall").click()
    expect(tab.dialog.get_by_role("rowheader")).to_have_text(["1. Rita", "1. Rudi", "3. Ralf"])
    assert tab.violations() == []
