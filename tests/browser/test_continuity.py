"""The game survives reloads, second tabs, a restarted server and a closed tab."""

from playwright.sync_api import expect

from tests.browser.pages import send
from tests.browser.positions import koenigsbergerin, kontraer, nearly_won


def test_a_first_visit_finds_a_game_and_a_welcome_with_todays_deal(tab):
    tab.expect_moves(0)
    tab.offer("Play Königsbergerin").click()
    expect(tab.message).to_contain_text("Welcome! This is Königsbergerin")
    expect(tab.offer("Read the rules")).to_be_visible()
    tab.offer("Today’s deal").click()
    expect(tab.page.locator("#header")).to_contain_text("Deal of ")
    expect(tab.spoken).not_to_contain_text("put aside")
    tab.go(tab.page.url).play("d")
    tab.expect_moves(1)
    expect(tab.offer("Read the rules")).to_have_count(0)


def test_a_returning_player_is_offered_todays_deal_until_the_first_move_and_once_a_day(tab):
    expect(tab.offer("Read the rules")).to_be_visible()
    tab.page.evaluate("localStorage.setItem('geduld.welcomed', 'yes')")
    tab.page.reload()
    expect(tab.message.locator(".offers button")).to_have_text(["Today’s deal"])
    tab.play("d")
    expect(tab.offer("Today’s deal")).to_have_count(0)
    send(tab, {"type": "new", "confirmed": True})
    send(tab, {"type": "presence", "present": True})  # any offer would have come before its answer
    tab.expect_moves(0)
    expect(tab.offer("Today’s deal")).to_have_count(0)


def test_a_link_opened_again_leads_to_the_game_that_was_put_aside(visit, server):
    link = f"{server.url}?game=kontraer&deal=1"
    tab = visit(link)
    tab.expect_game(kontraer())
    expect(tab.offer("Read the rules")).to_be_visible()
    expect(tab.offer("Today’s deal")).to_have_count(0)
    tab.play("7-f")
    tab.load(koenigsbergerin())
    tab.go(link).expect_game(kontraer("7-f"))
    expect(tab.page.locator("#points")).to_have_text("30 EP")


def test_the_app_reopens_on_a_win_and_its_review_stays(app_tab, site):
    tab = app_tab
    tab.load(nearly_won("kontraer", 11, 1))
    tab.offer("Finish it").click()
    tab.expect_win()
    tab.page.wait_for_function("""() => `${Object.values(localStorage)}`.includes('"won"')""")
    tab.go(site.url).expect_win()
    tab.button("Review").click()
    expect(tab.page.locator("#review .caption")).not_to_be_empty()
    expect(tab.page.locator("#table")).to_have_attribute("data-game", "2")


def test_a_reload_resumes_even_after_a_deal_link(visit, server):
    tab = visit(f"{server.url}?game=kontraer&deal=1&level=2")
    expect(tab.page.locator("#header")).to_contain_text("Level 2 · Deal 1")
    tab.play("7-f 1-3")
    before = tab.board()
    tab.page.reload()
    tab.expect_moves(2)
    assert tab.board() == before


def test_a_bad_deal_link_says_why_even_at_an_empty_table(visit, server):
    tab = visit(f"{server.url}?game=skat&deal=1").wait_for_game()
    tab.expect_moves(0)
    expect(tab.message).to_contain_text("skat")


def test_two_tabs_stay_in_step(tab, visit, server):
    other = visit(server.url)
    tab.load(koenigsbergerin())
    tab.play("7-f")
    other.expect_game(koenigsbergerin("7-f"))
    tab.tap("p3")
    other.play("3-8")
    tab.expect_game(koenigsbergerin("7-f 3-8"))
    assert tab.marked("held") == []


def test_a_restarted_server_is_found_again(visit, program):
    tab = visit(program.url).wait_for_game()
    tab.load(kontraer())
    tab.play("7-f")
    program.stop()
    expect(tab.message).to_contain_text("connection is lost")
    tab.play("1-3")
    expect(tab.message).to_contain_text("no connection")
    tab.expect_game(kontraer("7-f"))
    program.start()
    expect(tab.page.locator("body")).to_have_attribute("data-link", "online")
    tab.play("1-3")
    tab.expect_game(kontraer("7-f 1-3"))
    tab.forgive("WebSocket connection", "Failed to load resource")


def test_dialogs_that_failed_to_load_are_fetched_when_the_server_is_back(visit, program):
    tab = visit(program.url).wait_for_game()
    tab.page.route("**/dialogs/settings.js", lambda route: route.abort(), times=1)
    with tab.page.expect_event("requestfailed"):
        tab.tap("p1")
    program.stop()
    expect(tab.message).to_contain_text("connection is lost")
    tab.page.locator("#tool-menu").click()
    expect(tab.message).to_contain_text("no connection")
    with tab.page.expect_event("load"):
        program.start()
    tab.menu("Settings")
    expect(tab.dialog).to_have_accessible_name("Settings")
    tab.forgive("WebSocket connection", "Failed to load resource")


def test_a_line_that_has_gone_silent_is_replaced(tab, server):
    lines = []

    def first_one_deaf(page_side):
        lines.append(page_side.connect_to_server())
        if len(lines) == 1:
            page_side.on_message(lambda _: None)

    tab.load(kontraer())
    tab.page.route_web_socket("**/ws*", first_one_deaf)
    tab.page.clock.install()
    tab.go(server.url).wait_for_game()
    tab.tap("p7")
    tab.tap("f2")
    tab.page.clock.fast_forward(3_000)
    expect(tab.spoken).to_contain_text("Waiting for your move to be confirmed")
    tab.page.clock.fast_forward(20_000)
    expect(tab.spoken).to_contain_text("That is not confirmed yet")
    expect(tab.message).to_contain_text("Geduld answers again")
    expect(tab.page.locator("body")).to_have_attribute("data-link", "online")
    tab.expect_game(kontraer())
    tab.play("7-f")
    tab.expect_game(kontraer("7-f"))
    assert len(lines) == 2


def test_a_win_counts_when_the_tab_closes_during_the_finish(visit, server):
    tab = visit(server.url, motion=True).wait_for_game()
    tab.load(nearly_won("kontraer", 11, 12))
    tab.offer("Finish it").click()
    tab.settle()
    assert tab.page.evaluate("document.getAnimations().length") > 0
    tab.page.close()

    later = visit(server.url)
    later.menu("Statistics")
    expect(later.dialog.get_by_role("img")).to_have_accessible_name(
        "1 of 1 game won. Filled dots are wins."
    )
    expect(later.dialog.get_by_role("row", name="Konträr · Level 3")).to_contain_text("1 (100 %)")
