"""`tipp`, `warum`, `plan`, `zuege` and `wo`, typed."""

import re

import pytest

import geduld
from geduld import Game
from tests.visits import typed

STUCK = "4-f 5-f 5-f 6-f 0-4 2-4 5-2 5-1 d d d 0-f"
"""In Konträr deal 25."""


def test_a_hint_gives_the_aim_first_and_then_the_move(me):
    me("game koenigsbergerin", "number 1")
    advice = geduld.hint(Game.deal("koenigsbergerin", 1), "en")
    first, second = me("hint"), me("hint")
    assert advice.aim in first
    assert advice.reason not in first
    assert advice.reason in second
    assert '"why" explains more' in second
    assert '"why" explains more' not in me("hint")


def test_a_long_plan_comes_in_stages_that_fit_the_screen_and_can_be_followed(houses):
    me = houses().enter(language="de", interactive=True, columns=80)
    me("spiel koenigsbergerin", "blatt 1", *["geben"] * 6)
    plan = geduld.coach(me.saved.game.observe())
    lines = me("plan").splitlines()
    headings = [line for line in lines if re.match(r" ?\d+\. ", line)]
    assert 1 < len(headings) < len(plan)
    assert max(map(len, lines)) <= 80
    assert f"aus {len(plan)} Zügen" in " ".join(lines)
    told = re.findall(r"(\w+ \w+) von (\d) (?:nach (\d)|ablegen)", " ".join(lines))
    me(*(f"spiele {card} aus {pile}, {target or 'a'}" for card, pile, target in told), "geben")
    assert me.saved.game.moves[6:] == plan


def test_why_tells_the_aim_the_gain_and_why_not_the_tempting_move(me):
    me("game koenigsbergerin", "number 1", *["d"] * 6, "hint")
    aim, achieved, tempting, *_, lesson = me("why").splitlines()
    assert aim == geduld.hint(me.saved.game, "en").aim
    assert achieved.startswith("The plan ")
    assert tempting.startswith("Why not this: ")
    assert lesson.startswith("Remember: ")


def test_a_run_of_draws_is_one_hint(me):
    me("game klondike", "number 2 1", "chance")
    draws = int(re.match(r"Draw from the big pile (\d+) times\.", me("hint"))[1])
    assert draws == len(me.saved.game.position.stock.down) == 24


def test_with_no_way_on_why_names_the_blocking_cards(me):
    me("number 25", *map(typed, STUCK.split()))
    assert '"why" names the cards' in me("hint")
    assert "Nor is an empty pile to be had" in me("why")
    assert "I see no way to a new card or to the win." in me("plan")


@pytest.mark.parametrize(
    ("line", "helps"), [("why", True), ("plan", True), ("moves", False), ("where KH", False)]
)
def test_only_the_coach_counts_as_help(me, line, helps):
    me("start", line)
    assert bool(me.saved.row.helped) == helps


def test_every_legal_move_is_listed(me):
    me("number 1", "1 3")
    *lines, into_gap = me("moves").splitlines()
    legal = me.saved.game.legal_moves()
    assert len(lines) == sum(move.target != 1 for move in legal)
    assert "Ace of diamonds from pile 7 to the foundation." in lines
    assert into_gap.startswith("Into the empty pile 1")
    assert into_gap.count("(") == sum(move.target == 1 for move in legal)


def test_where_remembers_the_big_pile_and_knows_no_more(me):
    me("number 1")
    game = me.saved.game
    for card in set(game.observe().unseen):
        assert me(f"where {card}".replace("KD", "king of diamonds")).count("not seen yet")
    assert me("where ace of diamonds") == "Ace of diamonds: free on pile 7."
    me("up 7", "d", "d", "d", "d")
    assert me("wo karo as") == "Ace of diamonds: on the foundation."
    following = game.position.stock.down[-2]
    assert "face down in the big pile, after one other card" in me(f"where {following}")
    me("shuffle")
    assert "since the shuffle" in me(f"where {game.position.stock.down[0]}")


def test_where_names_twins_and_whole_ranks(me):
    me("game koenigsbergerin", "number 1", "d")
    assert (
        me("where 6S")
        == "6 of spades: one in column 3 under one card; one in column 4 under one card."
    )
    assert me("where AH") == "Ace of hearts: both on the foundation."
    assert len(me("where king").splitlines()) == 4


def test_where_refuses_what_is_no_card_of_the_game(me):
    assert "No game" in me("where KH")
    me("number 1")
    assert "where CARD" in me("where")
    assert "where CARD" in me("where 3")
    assert "Konträr" in me("where 2 of hearts")


def test_a_watcher_learns_only_what_lies_face_up(club):
    player, watcher = club.enter("Ada"), club.enter("Bob")
    player("table 1", "number 1", "d", "d", "d", "d")
    watcher("table 1")
    card = player.saved.game.position.stock.down[-2]
    assert "big pile" in player(f"where {card}")
    assert watcher(f"where {card}").endswith(": face down.")
    assert watcher("moves") == player("moves")
    for line in "why", "plan":
        assert "Ada" in watcher(line)
    assert not player.saved.row.helped
