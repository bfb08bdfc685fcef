"""A player is told when a game's EP are halved, and why."""

import pytest

UNDO, HELP = "this undo halves the game's EP", "Help halves this game's EP"


@pytest.mark.parametrize(
    ("commands", "told"),
    [
        (["d", "zurueck"], UNDO),
        (["d", "nochmal 0"], UNDO),
        (["punkte aus", "d", "zurueck"], UNDO),
        (["tipp"], HELP),
        (["warum"], HELP),
        (["warum nicht d"], HELP),
        (["chance"], HELP),
        (["loesbar"], HELP),
        (["loesbar an"], HELP),
        (["d", "analyse"], HELP),
    ],
)
def test_a_halving_is_told_once_with_its_cause(me, lucky, commands, told):
    lucky()
    me("start")
    assert " ".join(me(*commands).split()).count(told) == 1
    me("loesbar aus")
    assert "halves" not in me("d", "zurueck", "tipp")


def test_an_undo_that_showed_no_card_is_free_and_silent(me, lucky):
    lucky("koenigsbergerin", None)
    me("spiel koenigsbergerin", "start")
    assert "halve" not in me("7-f", "zurueck")
    assert "0 moves" in (shown := me("stand"))
    assert "50 EP" in shown


def test_a_game_without_points_has_nothing_to_halve(me, lucky):
    lucky()
    assert "halves" not in me("start", "protokoll", "d", "zurueck", "tipp")
