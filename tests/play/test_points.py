"""Experience points, results and the clock."""

import pytest

from geduld import Game
from geduld.play import scoring
from geduld.play.actions import deals, preferences
from geduld.play.exercises import shipped
from geduld.play.saved_game import LONGEST_THOUGHT
from tests.support import cases
from tests.visits import FakeClock


def points(visit):
    return visit.session.store.rankings.points(visit.session.player.id)


@pytest.mark.parametrize(
    ("game", "level", "earned"),
    [("kontraer", 1, 10), ("kontraer", 2, 20), ("kontraer", 3, 30), ("koenigsbergerin", None, 50)],
)
def test_a_win_earns_its_points_once(me, lucky, game, level, earned):
    moves = lucky(game, level)
    me(f"spiel {game}", f"start {level or ''}", *moves)
    assert points(me) == earned
    me("zurueck", "vor", moves[-1], "nochmal", *moves, f"start {level or ''}", *moves)
    assert points(me) == earned


@pytest.mark.parametrize(
    ("help_used", "earned"),
    [
        (["d", "zurueck"], 15),
        (["tipp"], 15),
        (["loesbar"], 15),
        (["loesbar an"], 15),
        (["tipp", "loesbar", "d", "zurueck"], 15),
        (["mischen", "zurueck"], 5),
        (["protokoll"], 0),
        (["loesung"], 0),
        (["stand", "regeln", "statistik", "1 1", "zurueck"], 30),
    ],
)
def test_help_marks_the_game_for_good(houses, lucky, help_used, earned):
    moves = lucky()
    houses().enter()("start", *help_used, "loesbar aus")
    later = houses().enter()
    assert "You have won!" in later(*moves)
    assert points(later) == earned


def test_a_chosen_deal_earns_its_points_once_in_private_play(me, lucky):
    moves = lucky()
    me("blatt 11", *moves)
    assert "0 EP (played before)" in me("blatt 11", *moves)
    assert points(me) == 30


def test_a_chosen_deal_earns_nothing_on_a_server(club, lucky):
    ada = club.enter("Ada")
    assert "0 EP (chosen by number)" in ada("blatt 11", *lucky())
    assert points(ada) == 0


@pytest.mark.parametrize(
    "before",
    [
        ["blatt 11", "protokoll"],
        ["blatt 11", "protokoll", "abbruch"],
        ["blatt 11", "loesung", "neustart"],
        ["blatt 11 1", "d", "abbruch"],
        ["hausregeln back=yes", "blatt 11", "d", "abbruch", "hausregeln aus"],
        ["start", "protokoll", "abbruch"],
    ],
)
def test_choosing_a_known_deal_earns_nothing(me, lucky, before):
    moves = lucky()
    assert "You have won!" in me(*before, "blatt 11", *moves)
    assert points(me) == 0


def test_a_loaded_deal_earns_nothing_and_neither_does_its_number(houses, lucky):
    house = houses()
    me = house.enter()
    me("blatt 11")
    house.call(deals.load, me.session, Game.deal("kontraer", 11))
    assert "0 EP (loaded)" in me("stand")
    assert "0 EP (dealt a second time)" in me("weiter 1")
    house.call(deals.load, me.session, Game.deal("kontraer", 12))
    assert "0 EP (played before)" in me("abbruch", "blatt 12")


@pytest.mark.parametrize("later", [[], ["uebung ende"], ["uebung ende", "uebung einfuehrung"]])
def test_the_deal_of_an_exercise_earns_nothing_by_its_number(me, later):
    me("uebung endspiel 1", *later)
    assert "0 EP (played before)" in me(f"blatt {shipped.endgames('kontraer')[0].deal}")
    assert "30 EP" in me(f"blatt {shipped.endgames('kontraer')[1].deal}")


def test_a_review_of_a_running_game_is_a_verdict(me):
    assert "A win now earns 15 EP" in me("start", "d", "analyse")


def test_a_second_game_of_the_same_cards_takes_the_points_away(me, lucky):
    moves = lucky()
    assert "You have won!" in me("start", "blatt 11", "protokoll", "abbruch", "weiter", *moves)
    assert points(me) == 0


def test_a_person_is_asked_before_points_are_lost(houses):
    me = houses().enter(interactive=True)
    me("start")
    for command in "protokoll", "mischen", "loesung":
        assert me(command).endswith("anyway?")
        me("no")
    me("protokoll", "stand", "yes")
    assert scoring.stake(me.saved.row).points == 30
    assert "cards: " in me("protokoll", "ja")
    assert scoring.stake(me.saved.row).points == 0


def test_statistics(me, lucky):
    moves = lucky()
    me("start", *moves, "nochmal", *moves, f"nochmal {len(moves) - 1}", moves[-1])  # one win
    other = next(case for case in cases("wins") if case["deal"] == 12)["moves"].split()
    me("blatt 12", "d", "abbruch", "nochmal", *other)  # lost, then won
    me("blatt 2", "abbruch")  # untouched
    me("blatt 3", "mischen", "abbruch")  # level 1
    me("blatt 1", "loesung", "vor alles", "nochmal 50", "loesung", "vor alles")  # played once
    row = next(line for line in me("statistik").splitlines() if "level 3" in line).split()
    assert row[3:7] + row[-1:] == ["4", "2", "0", "1", "30"]


def test_a_new_rank_is_announced(me, lucky):
    moves = lucky("koenigsbergerin", None)
    assert 'the title "Apprentice"' in me("spiel koenigsbergerin", "start", *moves)


def test_the_clock_stands_while_the_player_is_away(houses):
    house = houses(clock=(clock := FakeClock()))
    me = house.enter()
    me("blatt 1")
    clock.time += 10
    me.leave()
    clock.time += 1000
    me = house.enter()
    clock.time += 5
    preferences.set_present(me.session, False)
    clock.time += 1000
    preferences.set_present(me.session, True)
    assert "0:15" in me("d", "stand")
    clock.time += 10_000
    me("d")
    assert houses().enter().saved.row.seconds == 15 + LONGEST_THOUGHT


@pytest.mark.parametrize(
    ("lines", "points"),
    [
        (["1-3", "zurueck"], 30),
        (["0-2", "zurueck", "vor", "nochmal 0"], 30),
        (["7-f", "zurueck"], 15),
        (["d", "1-3", "zurueck"], 30),
        (["d", "1-3", "zurueck 2"], 15),
        (["d", "d", "d", "zurueck"], 15),
        (["d", "d", "d", "d", "d", "zurueck 2"], 30),
        (["d", "d", "d", "d", "nochmal 2"], 15),
        (["d", "d", "d", "mischen", "d", "zurueck"], 5),
    ],
)
def test_undo_is_free_unless_it_takes_back_a_new_card(me, monkeypatch, lines, points):
    monkeypatch.setattr("geduld.engine.deals.random_number", lambda last: 1)
    me("start", *lines)
    assert scoring.stake(me.saved.row).points == points


def test_house_rules_hold_for_the_next_deals_and_have_their_own_statistics(houses, lucky):
    moves, page = lucky(), houses().open_tab()
    page("deal", game="kontraer", deal="3", rules="runs=any", keep_rules=True)
    page = houses().open_tab()
    page("new")
    for move in moves:
        page("move", move=move)
    assert page.last("state")["game"]["points_text"] == "15 EP (halved by house rules)"
    page("stats")
    played = [(r["level"], r["rules"], r["won"]) for r in page.last("stats")["rows"] if r["played"]]
    assert played == [(3, "runs=any", 1)]
    page("deal", game="kontraer", deal="2")
    assert page.last("state")["game"]["rules"] == ""
    page("daily")
    assert page.last("state")["game"]["rules"] == ""
