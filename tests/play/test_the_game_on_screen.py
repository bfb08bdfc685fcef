"""Actions act on the game that the player sees, and a refusal changes nothing."""

import random

import pytest

from geduld import Game
from geduld.play.actions import deals
from geduld.play.saved_game import LONGEST_THOUGHT
from geduld.server.limits import ServerLimits
from tests.support import cases
from tests.visits import FakeClock

WIN = next(case for case in cases("wins") if case.get("level") == 3)


@pytest.fixture
def page(houses):
    return houses().open_tab()


def game_of(page):
    return page.last("state")["game"]


def play(page, moves):
    for move in moves.split():
        assert page("move", move=move)["type"] == "done"


def test_a_review_is_of_the_game_on_the_table(page):
    page("deal", game="kontraer", deal="1"), play(page, "d"), page("abort", confirmed=True)
    page("deal", game="kontraer", deal="28"), page("review", confirmed=True)
    review = page.last("review")
    assert (review["deal"], review["running"], review["cause"]) == ("28", True, "deal")
    page("abort", confirmed=True), page("review")
    assert page.last("review")["title"] == "Konträr, level 3, deal 1 (a finished game)"


def test_reviewing_an_untouched_game_asks_before_it_halves_the_points(page):
    page("start")
    assert page("review")["confirm"]
    assert game_of(page)["points"] == 30
    page("review", confirmed=True)
    assert game_of(page)["points"] == 15


def test_a_past_game_is_exported_and_dealt_again_without_touching_the_running_one(page):
    (
        page("deal", game="kontraer", deal="1"),
        play(page, "d"),
        page("new", confirmed=True),
        play(page, "d"),
    )
    running = game_of(page)["id"]
    page("record", game_id=1)
    assert "deal: 1\n" in page.last("record")["text"]
    page("again", game_id=1)
    assert game_of(page)["deal"] == "1"
    page("resume")
    assert (game_of(page)["id"], game_of(page)["points"]) == (running, 30)


def test_resume_gives_the_game_last_put_aside(me):
    me("blatt 1", "d", "spiel koenigsbergerin", "blatt 1", "d", "spiel kontraer", "blatt 2")
    me("blatt 3", "weiter")
    assert (me.saved.game.name, me.saved.row.deal) == ("kontraer", 1)


def test_a_new_deal_of_another_patience_gives_nothing_up(page):
    page("start"), play(page, "d"), page("new", game="koenigsbergerin"), play(page, "d")
    page("games")
    listed = [(game["game"], game["state"]) for game in page.last("games")["games"]]
    assert listed == [("koenigsbergerin", "running"), ("kontraer", "aside")]


def test_an_untouched_game_is_put_aside_without_a_word(me):
    assert "put aside" not in me("start", "spiel koenigsbergerin", "start")
    assert "put aside" in me("d", "spiel kontraer")


def test_every_game_that_counts_can_be_reached(page):
    for deal in range(1, 26):
        (
            page("deal", game="kontraer", deal=str(deal)),
            play(page, "d"),
            page("abort", confirmed=True),
        )
    for _ in range(30):
        page("new")
    found = []
    for number, more in (0, True), (1, False):
        page("games", page=number)
        assert page.last("games")["more"] == more
        found += page.last("games")["games"]
    assert [game["deal"] for game in found] == [str(deal) for deal in range(25, 0, -1)]
    assert found[-1]["note"] == "Given up; counts as a loss."
    assert page("games", page=2)["code"] == "no_more_games"


def test_an_imported_game_that_is_replaced_stays_in_the_list(houses):
    house = houses()
    page = house.open_tab()
    house.call(deals.load, page.session, Game.loads("game: kontraer\ndeal: 1\nmoves: 7-f d"))
    assert not game_of(page)["under_way"]
    page("new", confirmed=True), page("games")
    imported = page.last("games")["games"][0]
    assert (imported["state"], imported["moves"]) == ("uncounted", 2)


def test_a_deal_that_was_lost_from_the_start_does_not_count(page):
    page("deal", game="kontraer", deal=str(WIN["deal"])), page("winnable"), play(page, WIN["moves"])
    page("deal", game="kontraer", deal="28"), play(page, "d"), page("abort", confirmed=True)
    page("stats"), page("games")
    row = next(row for row in page.last("stats")["rows"] if row["level"] == 3)
    assert (row["played"], row["won"], row["streak"]) == (1, 1, 1)
    assert "lost from the start" in page.last("games")["games"][0]["note"]


def test_trying_again_lands_on_the_very_position(houses):
    me = houses().enter()
    me("blatt 5 1", "d", "rausl rest", "6 2", "nochmal 2")
    assert me.moves == "d 2-f"
    later = houses().enter()
    later("vor")
    assert later.moves == "d 2-f 5-f 7-f"
    later("vor")
    assert later.moves == "d 2-f 5-f 7-f 6-2"


def test_trying_again_at_the_win_starts_just_before_it(me):
    moves = WIN["moves"].split()
    assert "just before it" in me(f"blatt {WIN['deal']}", *moves, f"nochmal {len(moves)}")
    assert me.moves.split() == moves[:-1]


def test_the_page_is_told_when_the_clock_will_stop(houses):
    page = houses(clock=(clock := FakeClock())).open_tab()
    page("start")
    clock.time += 100
    page("presence", present=True)
    assert (game_of(page)["seconds"], game_of(page)["clock_runs_for"]) == (
        100,
        LONGEST_THOUGHT - 100,
    )


def test_a_refused_rescue_costs_nothing(me, monkeypatch):
    monkeypatch.setattr("geduld.engine.deals.random_number", lambda last: 28)
    assert "no earlier position" in me("start", "d", "rettung")
    assert "30 EP" in me("stand")


@pytest.mark.parametrize("limits", [None, ServerLimits(solver_seconds_per_minute=1e6)])
def test_a_refusal_changes_nothing(houses, limits, monkeypatch):
    chance, house = random.Random(5), houses(limits, clock=FakeClock())
    monkeypatch.setattr(
        "geduld.engine.deals.random_number", lambda last: chance.choice([28, 29, 30])
    )
    pages = [house.open_tab(limits and name) for name in ("Ada", "Bob")]
    kinds = [
        *("move", "undo", "redo", "rest", "shuffle", "start", "start", "new", "again", "retry"),
        *("deal", "daily", "resume", "solution", "rescue", "review", "position", "record"),
        *("abort", "table", "leave"),
    ]

    def snapshot():
        tables = ("games", "steps", "players", "settings")
        stored = [house.store.database.rows(f"SELECT * FROM {table}") for table in tables]
        return stored, [page.session.state() for page in pages]

    refused = set()
    for _ in range(600):
        before = snapshot()
        answer = chance.choice(pages)(
            chance.choice(kinds),
            move=chance.choice(["d", "d", "1-2"]),
            game="kontraer",
            deal=chance.choice(["28", "0"]),
            level=chance.choice([None, None, 7]),
            game_id=chance.choice([None, None, 1, 99]),
            after=chance.choice([0, 1, 99]),
            number=chance.choice([1, 2, 0]),
            day=chance.choice([None, "2099-01-01"]),
            rules=chance.choice(["", "", "", "rows=2", "back=yes"]),
            keep_rules=True,
            confirmed=chance.choice([False, True]),
        )
        if answer["type"] == "refused":
            refused.add(answer["code"])
            assert snapshot() == before, answer
    assert len(refused) > 15


def test_a_link_leads_back_to_its_unfinished_game(page):
    page("deal", game="kontraer", deal="1"), play(page, "d")
    page("deal", game="kontraer", deal="2"), page("deal", game="kontraer", deal="1")
    assert [game_of(page)[key] for key in ("id", "move_count", "points")] == [1, 1, 30]
    page("abort", confirmed=True), page("deal", game="kontraer", deal="1")
    assert [game_of(page)[key] for key in ("id", "move_count", "points")] == [3, 0, 0]


def test_a_link_with_rules_and_no_number_changes_no_setting_and_gives_nothing_up(page):
    page("start", rules="runs=any", keep_rules=True), play(page, "d")
    for _ in range(2):
        page("deal", game="kontraer", rules="passes=2")
        assert (game_of(page)["id"], game_of(page)["rules"]) == (2, "passes=2")
    assert page.session.player.house_rules("kontraer") == "runs=any"
    page("resume")
    assert game_of(page)["id"] == 1


def test_a_page_comes_back_to_a_win_and_a_terminal_to_an_empty_table(houses, page):
    page("deal", game="kontraer", deal=str(WIN["deal"])), play(page, WIN["moves"])
    assert houses().open_tab().last("state")["revision"] == page.last("state")["revision"]
    assert houses().enter().saved is None


def test_a_review_names_the_house_rules_in_words(page):
    page("deal", game="kontraer", deal="28", rules="empty=highest passes=2")
    page("review", confirmed=True)
    assert "(only aces fill a space, two passes), deal 28" in page.last("review")["title"]


def test_todays_deal_is_offered_until_one_is_begun(houses):
    page = houses(clock=(clock := FakeClock())).open_tab()

    def is_offered():
        page("offer_daily")
        return page.heard[-2].get("code") == "daily_waits"

    assert is_offered()
    page("daily")
    assert not is_offered()
    clock.time += 86_400
    assert is_offered()
