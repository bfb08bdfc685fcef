"""The Python interface to a game."""

import subprocess
import sys
from pathlib import Path
from xml.etree import ElementTree

import pytest

import geduld
from geduld import Game, IllegalMove, Move


def test_the_public_names():
    assert set(geduld.__all__) == {
        *("BadRecord", "Card", "Game", "Hint", "IllegalMove", "Move", "Review", "Solution"),
        *("daily_deal", "difficulty", "hint", "review", "solve", "winnable_deal"),
        *("Observation", "coach", "follow"),
        *("Decision", "chance"),
        *("Judgement", "judge"),
    }


def test_importing_and_playing_load_no_solver():
    script = "import sys, geduld.cli, geduld.cli.typed_play; print('wasmtime' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "False\n"


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (("skat", 1), 'no game "skat"'),
        (("kontraer", 0), "not a deal number"),
        (("kontraer", 2**53), "not a deal number"),
        (("kontraer", 1.5), "not a deal number"),
        (("kontraer", True), "not a deal number"),
        (("kontraer", 1, 4), 'no level "4"'),
        (("koenigsbergerin", 1, 2), "no levels"),
    ],
)
def test_bad_arguments_name_their_cause(arguments, cause):
    with pytest.raises(ValueError, match=cause):
        Game.deal(*arguments)


@pytest.mark.parametrize(
    ("function", "arguments", "advice"),
    [
        (Game, ("kontraer", 1), "Make a game with Game.deal"),
        (Game.loads, (Path("a.geduld"),), "Path, but expected a record's text"),
        (Move, ("3-5",), "Move.parse"),
        (Move.parse, (3,), "Got int, but expected a notation"),
        (geduld.solve, ("kontraer",), "Got str, but expected a Game"),
        (geduld.hint, ("kontraer",), "Got str, but expected a Game"),
        (geduld.review, ("game: kontraer\ndeal: 1",), "Got str, but expected a Game"),
        (geduld.daily_deal, ("kontraer", "2026-01-01"), "expected a datetime.date"),
    ],
)
def test_a_wrong_guess_at_the_interface_names_the_right_way(function, arguments, advice):
    with pytest.raises(TypeError, match=advice):
        function(*arguments)


def test_a_step_may_be_one_string():
    game = Game.deal("kontraer", 1)
    assert game.play_all("7-f d") == (Move.parse("7-f"), Move.parse("d"))


def test_a_step_is_made_whole_or_not_at_all():
    game = Game.deal("kontraer", 1)
    with pytest.raises(IllegalMove, match="jack of hearts does not go on the king of diamonds"):
        game.play_all(["7-f", "1-2"])
    assert game.moves == ()
    game.play_all(["7-f", "d"])
    assert [str(move) for move in game.undo()] == ["7-f", "d"]


def test_a_new_move_ends_the_redo_history_and_spares_a_copy():
    game = Game.deal("kontraer", 1)
    game.play("7-f")
    game.undo()
    twin = game.copy()
    game.play("d")
    assert game.redo() == ()
    assert [str(move) for move in twin.redo()] == ["7-f"]


def test_a_game_draws_itself_without_its_hidden_cards():
    game = Game.deal("kontraer", 1)
    assert str(game).splitlines()[1:4] == ["0: #x7 QC", "1: JH", "2: # KD"]
    texts = set(ElementTree.fromstring(game._repr_svg_()).itertext())
    assert {"Q♣", "J♥", "K♦"} <= texts
    assert "10♣" not in texts
