"""Why not my move: typed and on the page, in the warning and in a review."""

import re
from dataclasses import replace
from random import Random

import pytest

from geduld import Game, Move, judge
from geduld.console.completion import completions
from geduld.console.trying import MOST_TYPED
from geduld.engine.cards import UNSEEN
from geduld.play.actions import deals
from geduld.play.forks import Fork
from geduld.server.limits import ServerLimits
from geduld.solver.results import Explanation, Reason
from geduld.solver.review import comparison, lessons
from tests.support import played

SUITS = {"H": "hearts", "D": "diamonds", "S": "spades", "C": "clubs"}
UNTIDY = "spiel koenigsbergerin", "blatt 4101", *"ddd"
"""The 2 of spades can go up from column 6, and another deal is a bad mistake."""


def untidy(more=""):
    return played({"game": "koenigsbergerin", "deal": 4101, "moves": f"d d d {more}"})


def page_with(house, game):
    page = house.open_tab()
    house.call(deals.load, page.session, game)
    return page


def card_at(board, place):
    pile = board["piles"][place[0]]
    return pile["cards"][place[1] - pile["hidden"]]


def test_a_typed_trial_is_judged_like_a_hint_and_changes_nothing(me):
    me(*UNTIDY)
    revision = me.session.table.revision
    told = me("why not 6-f d")
    assert "Your moves: 2 of spades from 6 up, deal.\nThat lowers your win chance" in told
    assert judge(untidy(), "6-f d", "en").reason in " ".join(re.sub(" Theme: .*", "", told).split())
    assert "Theme: " in told
    assert (me.moves, me.session.table.revision) == ("d d d", revision)
    assert me.saved.row.helped
    guess = me("why example")
    assert "only guessed" in guess
    assert "The moves: deal, " in guess
    assert me.moves == "d d d"
    assert "No move has been tried" in me("d", "why example")


def test_moves_are_read_as_in_play_and_in_notation(me):
    me(*UNTIDY)
    for line in (
        "why not 6-f 8-1 d",
        "why 6 f 8 1 deal",
        "why not up 6, 8 1, deal?",
        "why not up 2 of spades and then play 8 of spades on 9 of hearts; d",
        "warum nicht rauslege pik 2, pik 8, 1, geben",
        "Warum nicht Pik 2 auf die Ablage, dann spiele pik 8 aus 8, herz 9 und Karten geben?",
        "why not 6 f, 8 of spades 1 d",
        "wieso nicht 6 ablage, 8-1, aufdecken",
    ):
        assert "Your moves: 2 of spades from 6 up, 8 of spades from 8 to 1, deal." in me(line), line


@pytest.mark.parametrize(
    ("line", "refusal"),
    [
        ("why not 6-f 1-2", "Move 2 (1-2) is illegal. The 9 of hearts does not"),
        ("why not up 6, up 6", "Move 2 (up 6) is illegal."),
        ("why not 8 1, king of hearts 3", "Move 2 (king of hearts 3) is illegal."),
        ("why not 6-f then frobnicate", 'I cannot read move 2: "frobnicate"'),
        ("why not shuffle", "I cannot judge a shuffle"),
        ("why not", "why [not MOVE ...]"),
        ("why not " + "1 5 5 1 " * MOST_TYPED, f"at most {MOST_TYPED} moves"),
    ],
    ids=lambda text: text[:24],
)
def test_a_refused_trial_names_the_move_and_is_no_help(me, line, refusal):
    me(*UNTIDY)
    assert refusal in me(line)
    assert not me.saved.row.helped


def test_neither_answer_nor_refusal_depends_on_a_hidden_card(houses):
    game = Game.deal("kontraer", 1)
    twins = [game, *(game.observe().sample(Random(seed)) for seed in (1, 2))]
    assert len({each.position.piles[7].down[-1] for each in twins}) > 1
    heard = []
    for each in twins:
        page = page_with(houses(), each)
        page.heard[:] = [page.last("state")]
        for more in "", *(f"7-{target}" for target in "123456f"):
            assert page("try", moves=f"7-f {more}")["type"] == "done"
            page("command", line=f"why not up 7, {more}")
        page("command", line=f"why not 7-f, {game.position.piles[7].down[-1]} 1")
        page("follow", way="better", after=page.last("comparison")["better"][1])
        heard.append([message for message in page.heard if message["type"] != "state"])
    assert heard == heard[:1] * 3
    table = heard[0][0]
    assert table["board"]["piles"][7] == {"hidden": 6, "cards": []}
    assert (table["ended"], table["legal"]) == (True, [])
    assert "up to the first new card" in page.last("comparison")["sentences"][-1]


def test_the_pages_trial_is_free_until_it_is_judged_and_can_be_kept(houses):
    page = houses().open_tab()
    page("deal", game="koenigsbergerin", deal="4101")
    for _ in range(3):
        page("move", move="d")
    saved = page.session.table.saved
    page("try", moves="6-f")
    assert {move["move"] for move in page.last("trial")["legal"]} >= {"8-1", "d"}
    assert page("try", moves="6-f 1-2")["text"].startswith("The 9 of hearts")
    assert page("try", moves="6-f", revision="0.0")["code"] == "stale"
    assert page("follow", way="better", after=0)["code"] == "nothing_tried"
    assert not saved.row.helped
    page("why_not", moves="6-f d")
    assert saved.row.helped
    answer = page.last("comparison")
    for way in "better", "guess":
        assert page("follow", way=way, after=answer[way][1])["type"] == "done"
        assert page("follow", way=way, after=answer[way][1] + 1)["code"] == "no_such_step"
    assert page.last("trial")["marked"]
    assert page("follow", way="sideways", after=0)["code"] == "bad_message"
    assert saved.game.move_count == 3
    page("keep", moves="6-f 8-1")
    assert saved.game.moves == untidy("6-f 8-1").moves
    page("undo")
    assert saved.game.move_count == 3


def test_someone_who_watches_cannot_try_moves(houses):
    club = houses(ServerLimits())
    anna, ben = club.open_tab("Anna"), club.open_tab("Ben")
    anna("table", number=1), anna("deal", game="kontraer", deal="1"), ben("table", number=1)
    for kind in "try", "why_not", "keep":
        assert ben(kind, moves="7-f")["code"] == "not_your_game"
    anna("why_not", moves="7-f")
    assert "comparison" not in [message["type"] for message in ben.heard]


def test_marks_follow_their_cards():
    game = untidy()
    moves = tuple(map(Move.parse, ["8-1", "3-1", "6-f", "1-5x3"]))
    places, said = ((8, 3), (6, 3), (2, 1)), Reason("")
    why = Explanation("order", 0, moves, 4, (), 0, said, said, places)
    fork = Fork(game.rules, game.seen().position, moves, (), why)
    marked = []
    for done in range(len(moves) + 1):
        sight = fork.sight("played", done)
        marked.append(" ".join(str(sight.view.piles[n].cards[m]) for n, m in sight.marked))
        assert all(UNSEEN not in pile.cards for pile in sight.view.piles)
    assert marked == ["8S 2S 3D"] * 3 + ["8S 3D"] * 2


def test_the_warning_and_the_review_give_the_trials_explanation(houses):
    page = page_with(houses(), untidy())
    page("why_not", moves="d")
    answer = page.last("comparison")
    page("set", name="warning", value="on")
    warning = page("move", move="d")["warning"]
    assert (warning["moves"], warning["sentences"][1:]) == (["d"], answer["sentences"])
    page("move", move="d", confirmed=True), page("review")
    number, lesson = len(found := page.last("review")["lessons"]), found[-1]
    assert (lesson["start"], lesson["title"]) == (3, answer["title"])
    assert set(lesson["sentences"]) >= set(answer["sentences"])
    page("position", after=3, plan=number, way="played")
    shown = page.last("position")
    named = {card_at(shown["board"], place) for place in shown["marked"]}
    assert named
    assert all(f" of {SUITS[code[-1]]} " in lesson["sentences"][0] for code in named)
    page("position", after=lesson["guess"][1], plan=number, way="guess")
    assert page.last("position")["board"]["deals_left"] < shown["board"]["deals_left"]
    assert "guess" in page.last("position")["heading"]


def test_a_plan_is_shown_from_where_it_differs(me, monkeypatch):
    def with_two_shared(seen, moves):
        found = comparison.compare(seen, moves)
        return replace(found, explanation=replace(found.explanation, shared=2))

    monkeypatch.setattr(lessons, "compare", with_two_shared)
    me(*UNTIDY, "d", "review")
    number = len(me.session.commentary_on(me.saved.row.id).lessons)
    told = me(f"better {number}")
    assert "Better: " not in told
    assert "plan:\n      It begins with 2 of your own moves, in another order.\n   6. " in told
    assert "after step 2 of" in me("position +")
    assert "reaches from position 5" in me("position -")
    assert "only guessed" in me("better example")
    assert "after step 2 of" in me("position +")


def test_a_game_that_was_given_up_shows_the_way_on(houses):
    page = page_with(houses(), played({"game": "kontraer", "deal": 639, "moves": "7-2 4-5"}))
    page("review")
    assert page.last("review")["way_on"] == ""
    page("abort", confirmed=True), page("review")
    way_on = page.last("review")["way_on"]
    page("position", after=2)
    assert way_on.startswith("This is the way on: ")
    assert page.last("position")["text"] == way_on
    page("retry", after=2)
    assert page("move", move=page.last("position")["better"]["move"])["type"] == "done"


def test_a_typed_review_names_the_way_on(me):
    told = me("blatt 639", "7-2", "4-5", "abort", "review")
    assert re.search(r'This is the way on: .*\n"again 2" plays on', told)


def test_completion_offers_the_moves_to_try(me):
    me(*UNTIDY)
    assert completions("why ", me.dialogue) == ["why example", "why not"]
    assert "why not 2 of spades, foundation" in completions("why not 2", me.dialogue)
