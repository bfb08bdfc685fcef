"""Playing by keys alone, what a screen reader is told, and the command line."""

from playwright.sync_api import expect

from geduld.engine.moves import Move
from tests.browser.positions import after, k7, koenigsbergerin, kontraer, winning_moves


def press(tab, keys):
    for key in keys.split():
        tab.page.keyboard.press(key)


def test_a_game_is_won_by_keys_alone(tab):
    moves = winning_moves("kontraer", 12)
    tab.load(after("kontraer", 12, " ".join(moves[:-40])))
    assert {"d", "x", "f"} <= set("".join(moves[-40:]))
    for move in map(Move.parse, moves[-40:]):
        target = move.target if move.kind == "build" else "f"
        climb = "ArrowUp " * (move.count - 1)
        press(tab, "d" if move.kind == "draw" else f"{move.source} {climb} Enter {target}")
        tab.settle()
    tab.expect_game(after("kontraer", 12, " ".join(moves)))
    expect(tab.page.get_by_role("heading", name="You won!")).to_be_focused()
    press(tab, "Tab Enter")
    tab.expect_moves(0)
    expect(tab.page.locator("#board .spot:focus")).to_have_count(1)


def test_arrows_reach_every_area_and_each_card_is_named(tab):
    tab.load(koenigsbergerin("3-8"))
    focused = tab.page.locator(":focus")
    for keys, name in [
        ("1", "7 of hearts, can move"),
        ("ArrowLeft", "5 of hearts, can move"),
        ("ArrowUp", "6 of clubs, under 1 card, can move"),
        ("ArrowUp", "ace of clubs"),
        ("ArrowRight", "Deal 8 cards from the talon, 11 deals left"),
        ("f", "ace of hearts"),
        ("ArrowDown ArrowRight ArrowRight", "empty"),
    ]:
        press(tab, keys)
        expect(focused).to_have_accessible_name(name, ignore_case=True)
    expect(tab.page.get_by_role("group", name="Column 8, 2 cards face up")).to_be_attached()


def test_a_screen_reader_hears_targets_moves_and_piles(tab):
    tab.load(kontraer())
    last = tab.spoken.locator("p").last
    press(tab, "1 Space")
    expect(last).to_have_text("Picked up jack of hearts. Targets: Pile 3.", ignore_case=True)
    press(tab, "ArrowRight ArrowRight Space")
    tab.expect_game(kontraer("1-3"))
    expect(last).to_contain_text("jack of hearts", ignore_case=True)
    expect(last).not_to_contain_text("Picked up")
    press(tab, "r")
    expect(last).to_have_text(
        "Pile 3: 2 face down, queen of spades, jack of hearts.", ignore_case=True
    )
    press(tab, "t")
    expect(last).to_contain_text(
        "Pile 1: empty. Pile 2: 1 face down, king of diamonds.", ignore_case=True
    )


def test_keys_send_undo_redo_and_let_go(tab):
    tab.load(kontraer())
    press(tab, "7 a d z Control+z y")
    tab.settle()
    tab.expect_game(kontraer("7-f"))
    press(tab, "1 Enter Escape 3")
    assert tab.marked("held") == []
    tab.expect_game(kontraer("7-f"))


def test_keys_typed_ahead_act_on_the_pile_that_they_name(tab, server):
    line = tab.delay_messages(server.url)
    tab.load(k7(1))
    line.stall()
    press(tab, "4 Enter 8 5 Enter 1 7 Space 4")
    line.release()
    tab.expect_game(k7(4))

    line.stall()
    tab.button("Undo").click()
    press(tab, "7 Enter")
    line.release()
    tab.expect_game(k7(3))
    assert tab.marked("held") == tab.board()["p7"]


def test_the_keys_work_on_russian_and_french_keyboards(tab):
    def strike(key, code, modifiers=0):
        for phase in ("keyDown", "keyUp"):
            event = {"type": phase, "key": key, "code": code, "modifiers": modifiers}
            tab.devtools.send("Input.dispatchKeyEvent", event)

    control, shift = 2, 8
    tab.load(kontraer())
    strike("\N{CYRILLIC SMALL LETTER VE}", "KeyD")
    tab.expect_game(kontraer("d"))
    strike("\N{CYRILLIC SMALL LETTER YA}", "KeyZ", control)
    tab.expect_game(kontraer())
    strike("è", "Digit7")
    strike("a", "KeyQ")
    tab.expect_game(kontraer("7-f"))
    strike("/", "Digit7", shift)  # as on a German keyboard
    expect(tab.page.locator("#console")).to_be_visible()


def test_pasted_lines_are_that_many_commands(tab):
    tab.load(kontraer())
    tab.page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    tab.type("up 7")
    tab.page.evaluate("navigator.clipboard.writeText('d\\r\\nd\\n\\nd\\n')")
    press(tab, "ControlOrMeta+v")
    tab.expect_game(kontraer("7-f d d d"))
    tab.page.keyboard.insert_text("undo\nundo")  # as a phone's keyboard pastes
    tab.expect_game(kontraer("7-f d"))
    expect(tab.page.locator("#console-input")).to_be_empty()


def test_a_dialog_keeps_the_keys_and_gives_the_focus_back(tab):
    tab.load(kontraer())
    press(tab, "4 ?")
    expect(tab.dialog.get_by_role("heading", name="Controls")).to_be_visible()
    press(tab, "d Escape")
    expect(tab.spot("p4")).to_be_focused()
    tab.expect_game(kontraer())


def test_the_command_line_plays_explains_completes_and_remembers(tab):
    tab.load(kontraer())
    tab.type("rausl 7")
    tab.type("play jack of hearts, 3")
    tab.expect_game(kontraer("7-f 1-3"))
    tab.type("aufdekcen")
    expect(tab.page.get_by_role("log")).to_contain_text("aufdecken")
    press(tab, "ArrowUp ArrowUp")
    field = tab.page.get_by_role("textbox", name="Command")
    expect(field).to_have_value("play jack of hearts, 3")
    field.fill("und")
    expect(tab.page.locator(".suggestions")).to_contain_text("undo")
    press(tab, "Tab Enter")
    tab.expect_game(kontraer("7-f"))
    tab.type("rules")
    expect(tab.dialog).to_have_accessible_name("Rules")
