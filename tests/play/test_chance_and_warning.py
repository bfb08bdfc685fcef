"""The win chance on request and as a live sign, and the warning before a costly move."""

import asyncio
import json
import re

import pytest

from geduld import Game, Move, chance
from geduld.solver.results import Comparison
from geduld.texts import chances
from geduld.texts.words import words_in
from tests.visits import FakeClock, RefusingPool

COSTLY = "7-f"


@pytest.fixture
def _priced(monkeypatch):
    """In Konträr's deal 1, putting the ace up is made to cost much, and any other move little."""

    def price(_seen, moves):
        return Comparison(0.81, 0.42 if Move.parse(COSTLY) in moves else 0.06, True, (), None)

    monkeypatch.setattr("geduld.solver.review.comparison.price", price)


@pytest.fixture
def clock():
    return FakeClock()


@pytest.fixture
def warned(houses, clock, _priced):
    """Someone at a terminal who has just been warned."""
    visit = houses(clock=clock).enter(interactive=True)
    shown = visit("blatt 1", "warnung an", COSTLY)
    assert "from about 80% to about 40%." in shown
    assert shown.endswith("\nPlay it anyway?")
    assert visit.moves == ""
    return visit


@pytest.mark.parametrize(
    ("share", "told"),
    [
        (0, "under 5%"),
        (0.024, "under 5%"),
        (0.574, "about 55%"),
        (0.576, "about 60%"),
        (1, "over 95%"),
    ],
)
def test_a_chance_is_told_in_steps_of_five(share, told):
    assert chances.about(share, words_in("en")) == told


def test_the_chance_is_the_solvers_and_halves_the_points(me, lucky):
    lucky()
    told = me("start", "chance")
    assert f"chance is {chances.about(chance(me.saved.game), words_in('en'))}." in told
    assert "A win now earns 15 EP" in told


def test_the_live_sign_shows_chance_and_verdict_each_as_wanted(me, lucky):
    lucky()
    me("start")
    assert "A win now earns 15 EP" in me("chance an")
    assert me("d", "d").count("Win chance: ") == 2
    assert re.search(r"Win chance: .*\n.*be won", me("loesbar an"))
    assert "Win chance: " not in me("chance aus", "d")
    assert me.session.player.setting("live") == "on"
    assert "chance [on|off]" in me("chance vielleicht")


def test_a_watcher_gets_no_chance(club):
    ada, bob = club.enter("Ada"), club.enter("Bob")
    ada("start", "chance an")
    bob("tisch 1")
    assert "Win chance" in ada("d")
    assert "Ada" in (told := bob("chance"))
    assert "%" not in told


def test_a_deal_that_gives_much_away_is_really_noticed(houses):
    me = houses().enter(interactive=True)
    me("spiel koenigsbergerin", "blatt 4101", "d", "d", "d")
    assert re.search(r"Deal anyway\?", " ".join(me("warnung an", "geben").split()))
    me("nein")
    assert me.moves == "d d d"


@pytest.mark.parametrize("line", [COSTLY, "rausl 7", "spiele karo as, a", "rauslege rest"])
def test_a_warned_move_is_made_after_a_yes(warned, line):
    assert "anyway?" in warned("nein", line)
    warned("ja")
    assert warned.moves.startswith(COSTLY)


def test_lines_typed_ahead_follow_a_yes_in_order(warned):
    assert warned("d", "", "d") == "What you have typed ahead is waiting for your yes or no."
    warned("ja")
    assert warned.moves == f"{COSTLY} d d"


def test_lines_typed_ahead_are_named_after_a_no(warned):
    assert "2 lines were not carried out: d; d" in warned("d", "d", "nein")
    assert warned.moves == ""


def test_another_move_replaces_the_warned_one(warned, clock):
    clock.time += 5
    assert f"Not carried out: {COSTLY}" in warned("d")
    assert warned.moves == "d"


@pytest.mark.usefixtures("_priced")
def test_a_pipe_is_warned_and_not_asked(me):
    assert "Careful" not in me("blatt 1", COSTLY, "zurueck")
    assert "Careful! That lowers" in me("warnung an", COSTLY, "d")
    assert me.moves == f"{COSTLY} d"


@pytest.mark.usefixtures("_priced")
def test_the_warning_counts_as_help_even_when_it_is_silent(me, lucky):
    lucky()
    me("warnung an", "start")
    assert "Careful" not in me("1 1")
    assert not me.saved.row.helped
    assert "A win now earns 15 EP" in me("d")


def test_without_an_answer_moves_are_made_and_the_player_is_told_once(houses):
    me = houses(pool=RefusingPool()).enter()
    assert me("blatt 1", "warnung an", COSTLY, "d").count("cannot check your moves") == 1
    assert me.moves == f"{COSTLY} d"
    assert not me.saved.row.helped


@pytest.mark.usefixtures("_priced")
def test_a_pages_next_message_does_not_overtake_a_move_that_is_being_checked(houses):
    house = houses()
    page = house.open_tab()
    page("deal", game="kontraer", deal="1"), page("set", name="warning", value="on")
    assert page("move", move=COSTLY)["code"] == "confirm_move"
    assert page("move", move=COSTLY, confirmed=True)["type"] == "done"

    async def rush():
        for line in "d", "zurueck", "d", "d":
            await page.tab.receive(json.dumps({"type": "command", "id": 2, "line": line}))
        await asyncio.gather(*page.session.tasks)

    house.call(rush)
    expected = Game.deal("kontraer", 1)
    expected.play_all(f"{COSTLY} d d")
    assert page.session.table.saved.game.moves == expected.moves
