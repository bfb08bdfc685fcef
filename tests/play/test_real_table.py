"""Playing along with real cards. The cards come from a deal that the table is never told."""

import io

import pytest

import geduld
from geduld import Game
from geduld.play.actions import importing
from tests.devices import exchange


def showing(real, move):
    """Make a move with the real cards, and return those that come to light."""
    real.play(move)
    return real.change(real.move_count - 1).shown


def face_up(real):
    stock, *piles = real.position.piles
    return " ".join(str(card) for pile in (*piles, stock) for card in pile.up)


def tell(me, real, move):
    """Type a move, and answer if the table asks."""
    shown, said = showing(real, move), me(str(move))
    if me.saved.game.move_count < real.move_count:
        assert "Which" in said
        said = me(", ".join(map(str, shown)))
    assert me.saved.game.view() == real.view()
    return said


def take_in(house, session, text, name=""):
    async def run():
        file, slicer = io.BytesIO(text.encode()), session.services.slicer
        await (await importing.action_for(file, name, house.pool, slicer))(session)

    house.call(run)


@pytest.mark.parametrize("name", ["kontraer", "koenigsbergerin", "klondike", "harfe", "gypsy"])
def test_a_whole_game_is_played_along_stored_and_reviewed(houses, name):
    real, me = Game.deal(name, 5), houses().enter()
    moves = geduld.solve(real, positions=300_000).moves
    assert "0 EP (real table)" in me(f"game {name}", "autoplay on", f"layout {face_up(real)}")
    for number, move in enumerate(moves):
        if number == 20:
            me = houses().enter()
            assert me.saved.game.observe() == real.observe()
        said = tell(me, real, move)
    assert "You have won" in said
    assert (me.saved.game.cards, me.saved.row.points) == (real.cards, 0)
    if name == "kontraer":
        assert "unknown" not in me("review")


def test_cards_may_come_in_several_lines_and_a_slip_asks_again(me):
    assert "Which 8 cards lie face up, from the left?" in me("game koenigsbergerin", "layout")
    assert "6 more cards. Which came after the queen of spades?" in me("Herz 7 pik dame")
    assert '"Pik Dam" is not a card' in me("Pik Dam")
    assert "both have come already" in me("7H 7H")
    assert "not among the cards dealt" in me("AH")
    assert "I need 6 cards here, not 7" in me("2C 3C 4C 5C 6C 7C 8C")
    assert "New game" in me("2C 3C 4C 5C 6C 7C")
    assert "Deal 8 cards" in me("deal")
    assert "6 more cards" in me("KH KD", "hint", "show", "")
    assert "5 more cards" in me("KS")
    assert "the table stays as it was" in me("abort")
    assert "I do not know" in me("KC")
    assert (me.moves, me.saved.open) == ("", True)
    me("deal", "up 3")
    assert "I do not know" in me("KC")
    assert "4 more cards" in me("layout 2H 3H 4H 5H")
    assert "New game" in me("6H 7H 8H 9H")


def test_the_coach_helps_but_gives_no_verdict_on_unknown_cards(me):
    real = Game.deal("kontraer", 1)
    me(f"layout {face_up(real)}")
    for question in "winnable", "solution", "rescue":
        assert '"chance" gives the win chance' in me(question)
    assert geduld.hint(real, "en").reason in me("hint", "hint")
    assert "%" in me("chance")
    assert geduld.judge(real, "d", "en").reason[:30] in me("why not draw")
    tell(me, real, "7-f")
    tell(me, real, "d")
    assert "Which" not in me("undo") + me("draw")
    assert me.moves == "7-f d"
    assert "cards: JH ? KD" in me("record")
    assert "Some cards stayed unknown" in me("abort", "review")
    assert "nobody else can play it" in me("challenge")
    assert "Konträr, level 3" not in me("stats")
    assert "Does not count: it was played at a real table" in " ".join(me("games").split())
    assert "Konträr, level 3, laid out by hand" in me("share")


def test_a_wrong_card_is_corrected_and_the_moves_stay_as_far_as_they_can(houses):
    me = houses().enter(interactive=True)
    me("game koenigsbergerin", "layout 8S 7H 2H 9C 9C KD KS QH", "2 1", "up 3")
    me("deal", "3C 4C 5C 6C 7C 8C 10C JC")
    assert "it is the 7 of diamonds, not the 7 of hearts" in me("correct 7H, 7D")
    assert (me.moves, str(me.saved.game.position.piles[1].up[1])) == ("2-1 3-f d", "7D")
    assert '"from 4" or "from 5"' in me("correct 9C to 9S")
    assert "have changed places" in me("correct king of diamonds, 9 of clubs")
    assert [str(card) for card in me.saved.game.cards[3:6]] == ["9C", "KD", "9C"]
    me("korrigiere kreuz 9 aus 6, pik 9")
    assert "move 2 was not possible. The 2 moves from there on" in me("correct 2H, 3H")
    assert me.moves == "2-1 3-f d"
    assert "2 moves are taken back" in me("yes")
    again = houses().enter()
    assert (again.moves, again.saved.game.history.undone) == ("2-1", 0)
    assert " ".join(map(str, again.saved.game.cards[:9])) == "8S 7D 3H 9C KD 9S KS QH 3C"
    assert "laid out yourself" in again("number 1", "correct 7H 7D")


def test_a_game_under_way_is_typed_in_one_line_and_a_correction_keeps_it_possible(me):
    piles = "1: herz as, pik koenig / 2: ? karo 9 / 3: ?x2 6C / 4: ?x3 7C / 5: ?x4 8C"
    assert "are left for the big pile" in me(f"layout f: - / {piles}")
    assert me.session.table.saved is None
    me(f"layout level 1 f: AS / {piles} / 6: ?x5 9C / 7: ?x6 10C")
    assert (me.saved.game.level, me.saved.game.view().piles[0].hidden) == (1, 6)
    assert "cannot lie on" in me("correct KS, KH")
    assert "card too many" in me("correct AS, KS")
    assert me.saved.game.view().piles[0].hidden == 6
    assert "Which card is it?" in me("shuffle")
    assert "put aside" not in me("QH")
    assert me.saved.game.view().piles[0] == (5, (geduld.Card(12, 0),))


def test_the_top_card_of_an_entered_foundation_can_be_corrected(me):
    me("game koenigsbergerin", "layout f: 5D / 1: KH QS", "1 2")
    for wrong, right, talon in ("5D", "3D", 92), ("3D", "6D", 89):
        assert "Corrected" in me(f"correct {wrong}, {right}")
        view = me.saved.game.view()
        assert (str(view.foundations[1][-1]), view.piles[0].hidden) == (right, talon)
    assert me.moves == "1-2x2"
    assert "only the top card" in me("correct 4D, 3D")
    assert "does not go on foundation 2" in me("correct 6D, 6H")


def test_an_imported_position_with_unknown_cards_is_played_along(me):
    real = Game.deal("klondike", 3)
    real.play_all("d " * 9)
    take_in(me._house, me.session, real.dumps_position(only_seen=True))
    assert me.saved.row.is_real
    assert me.saved.game.observe() == real.observe()
    assert "Which" not in me("draw")


def test_a_whole_position_is_a_game_like_any_other(me):
    real = Game.deal("kontraer", 1)
    real.play_all("7-f d")
    take_in(me._house, me.session, real.dumps_position())
    assert "can still be won" in me("winnable")
    assert "You have won" in me("solution", "redo all")
    assert Game.loads(me("record")).status == "won"


def test_backups_carry_a_real_table_as_one_game_while_its_cards_get_their_names(devices):
    desk, phone, real = devices(), devices(), Game.deal("koenigsbergerin", 1)
    desk("lay_out", game="koenigsbergerin", cards=face_up(real))
    assert b'"geduld_backup": 2' in desk.backup()
    phone.restore(desk.backup())
    wanted = phone.page("move", move="d")["wanted"]
    assert (wanted["piles"], len(wanted["possible"])) == ([*range(1, 9)], 88)
    phone("came", moves=wanted["moves"], cards=",".join(map(str, showing(real, "d"))))
    exchange(desk, phone)
    assert desk.lines == phone.lines == ["d"]
    assert desk.game["piles"] == phone.game["piles"]


@pytest.mark.parametrize(
    ("fields", "code"),
    [
        ({"moves": "d", "cards": "6H"}, "wrong_number_of_cards"),
        ({"moves": "7-f", "cards": "JH"}, "card_came_already"),
        ({"moves": "7-f 7-f", "cards": "2H"}, "card_not_in_pack"),
        ({"moves": "1-f", "cards": "6H"}, "foundation_not_ready"),
        ({"moves": "", "cards": ""}, "nothing_asked"),
        ({"moves": "7-f", "cards": "6H", "revision": "1.9"}, "stale"),
    ],
)
def test_a_bad_answer_changes_nothing(devices, fields, code):
    device = devices()("lay_out", game="kontraer", cards=face_up(Game.deal("kontraer", 1)))
    before = device.backup()
    assert device.page("came", **fields)["code"] == code
    assert device.backup() == before
