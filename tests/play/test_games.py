"""Leaving games and coming back to them, also from a second process."""

import re

from tests.support import cases


def test_a_game_resumes_with_its_undo_and_redo_history(houses):
    houses().enter()("blatt 5 1", "d", "rausl rest", "6 2", "d", "zurueck")
    me = houses().enter()
    assert me.moves == "d 2-f 5-f 7-f 6-2"
    me("vor")
    assert me.moves == "d 2-f 5-f 7-f 6-2 d"
    me("zurueck 2", "zurueck")
    assert me.moves == "d"
    me("zurueck")
    assert me.moves == ""


def test_each_game_waits_while_the_other_is_played(houses):
    me = houses().enter()
    me("blatt 1", "7-f")
    assert "is put aside" in me("spiel königsbergerin")
    assert "Königsbergerin: type" in houses().enter()()
    me("blatt 1", "d", "spiel kontraer")
    assert me.moves == "7-f"
    me("weiter")
    assert (me.saved.game.name, me.moves) == ("koenigsbergerin", "d")


def test_games_are_listed_and_picked_up_by_number(me):
    me("blatt 1", "7-f", "blatt 2", "d", "abbruch", "blatt 3", "d")
    states = re.findall(r"level 3 +\d+ +(.*)", me("partien"))
    assert states == ["running", "lost", "put aside"]
    assert "not waiting" in me("weiter 2")
    me("weiter 1")
    assert me.moves == "7-f"


def test_start_replaces_a_stuck_game_which_still_takes_moves(me):
    me("spiel koenigsbergerin", "blatt 1", *["d"] * 11)
    while me.saved.game.status != "stuck":
        me(str(me.saved.game.legal_moves()[0]))
    assert "Stuck" in me("stand")
    assert "New game" in me("start")


def test_a_move_made_on_an_old_table_is_refused(houses):
    first = houses().enter()
    first("blatt 1")
    second = houses().enter()
    first("7-f")
    assert "The table has changed" in second("d")
    second("d")
    assert "The table has changed" in first("zurueck")
    assert houses().enter().moves == "7-f d"


def test_help_in_one_process_counts_in_the_other(houses, lucky):
    moves = lucky()
    first = houses().enter()
    first("start")
    houses().enter()("protokoll")
    assert "0 EP (cards seen)" in first(*moves).splitlines()[-2]


def test_a_win_in_one_process_ends_the_game_in_the_other(houses):
    case = next(case for case in cases("wins") if case.get("level") == 3)
    *moves, last = case["moves"].split()
    first = houses().enter()
    first(f"blatt {case['deal']}", *moves)
    second = houses().enter()
    first(last)
    assert "The table has changed" in second(last)
    assert len([*second.session.store.games.history(second.session.player.id)]) == 1
