"""The host asks before a game is lost, wherever its player is."""

import pytest

from geduld import Game
from geduld.play.actions import deals


def outcome(house, game_id=1):
    return house.store.games.get(game_id).outcome


@pytest.mark.parametrize(
    ("kind", "in_the_lobby"),
    [("new", False), ("again", False), ("abort", False), ("new", True), ("abort", True)],
)
def test_a_page_is_asked_before_it_loses_a_game(club, kind, in_the_lobby):
    ada = club.open_tab("Ada")
    ada("start"), ada("move", move="d")
    if in_the_lobby:
        ada("leave")
    before = ada.last("state")
    question = ada(kind)
    assert question["confirm"]
    assert "(Konträr, 1 move) will count as lost" in question["text"]
    assert (outcome(club), ada.last("state")) == (None, before)
    ada(kind, confirmed=True, giving_up=question["giving_up"])
    assert outcome(club) == "lost"


@pytest.mark.parametrize("kind", ["new", "again", "abort"])
def test_a_yes_does_not_hold_for_a_game_that_another_tab_has_begun_since(houses, kind):
    house = houses()
    first, second = house.open_tab(), house.open_tab()
    first("start"), first("move", move="d")
    question = first(kind)
    second("deal", game="kontraer", deal="2"), second("move", move="d")
    assert first(kind, confirmed=True, giving_up=question["giving_up"])["giving_up"] == 2
    assert (outcome(house, 1), outcome(house, 2)) == (None, None)


def test_the_question_says_what_is_at_stake(houses):
    house = houses()
    page = house.open_tab()
    page("start")
    assert page("new")["type"] == "done"
    page("daily")
    assert "a second attempt earns no EP" in page("new")["text"]
    page("again", confirmed=True), page("move", move="d")
    assert "will be over" in page("new")["text"]
    house.call(deals.load, page.session, Game.deal("kontraer", 1))
    assert "The imported game" in page("new")["text"]
    page("command", line="exercise guide"), page("move", move="7-f")
    assert page("again")["type"] == page("new")["type"] == "done"


@pytest.mark.parametrize(
    "lines",
    [
        ["tagesblatt", "nochmal"],
        ["start", "d", "aufstehen", "abbruch"],
        ["start", "d", "aufstehen", "neustart"],
        ["tagesblatt", "abbruch"],
        ["tagesblatt", "neustart"],
    ],
)
def test_a_typed_command_asks_back(club, lines):
    ada = club.enter("Ada", interactive=True)
    assert ada(*lines).endswith("Give it up?")
    ada("no")
    assert outcome(club) is None
    ada(lines[-1], "yes")
    assert outcome(club) is not None


def test_a_typed_yes_is_refused_if_the_game_has_changed(club):
    ada, tab = club.enter("Ada", interactive=True), club.open_tab("Ada")
    ada("start", "d", "aufstehen", "abbruch"), tab("deal", game="kontraer", deal="2")
    assert "has changed" in ada("yes")
    assert (outcome(club, 1), outcome(club, 2)) == (None, None)


@pytest.mark.parametrize("line", ["abbruch", "neustart", "nochmal"])
def test_a_command_that_says_give_up_needs_no_question_with_the_game_in_sight(club, line):
    club.enter("Ada", interactive=True)("start", "d", line)
    assert outcome(club) == "lost"


@pytest.mark.parametrize("line", ["abbruch", "neustart", "nochmal"])
def test_a_pipe_is_never_asked(me, line):
    assert "?" not in me("tagesblatt", "d", line)
    assert me.session.store.games.get(1).outcome == "lost"


def test_a_watcher_is_asked_about_the_game_at_their_own_table(club, lucky):
    bob, ada = club.open_tab("Bob"), club.enter("Ada")
    bob("deal", game="kontraer", deal="1"), bob("move", move="d")
    moves = lucky()
    ada("start"), bob("table", number=2), ada(*moves)
    assert bob("new")["giving_up"] == 1
    bob("new", confirmed=True)
    assert (outcome(club), bob.last("state")["table"]) == ("lost", 1)
