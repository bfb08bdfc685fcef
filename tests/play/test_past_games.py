"""The list of games: its rows, what can be done with them, and that the days agree with it."""

import pytest

import geduld
from geduld import Game
from geduld.play.actions import deals
from geduld.play.listing import MOST_ATTEMPTS
from geduld.server.limits import ServerLimits
from tests.devices import Device, exchange
from tests.visits import FakeClock

TODAY = "2027-01-15"


@pytest.fixture
def desk(devices):
    return devices()


@pytest.fixture
def members(houses):
    """Makes the tabs of a shared server's accounts."""
    house = houses(ServerLimits(), clock=(clock := FakeClock()))
    return lambda name: Device(house, clock, name)


def rows(device, **fields):
    return device("games", **fields).page.last("games")["games"]


def listed(device, **fields):
    return [(row["deal"], row["state"]) for row in rows(device, **fields)]


def begin(device, deal, moves="d", **fields):
    """Returns the game's id."""
    return device("deal", game="kontraer", deal=str(deal), **fields).play(moves.split()).game["id"]


def give_up(device):
    device("abort", confirmed=True)


def win(device):
    device.play(map(str, geduld.solve(device.page.session.table.saved.game).moves))


def finish_with_the_solution(device):
    device("solution", confirmed=True)
    while device.game["status"] != "won":
        device("redo")


def day(device):
    """Today's result, and the streak as the calendar and the statistics have it."""
    calendar = device.ask("calendar")
    return calendar["days"].get(TODAY), calendar["streak"], device.ask("stats")["daily_streak"]


@pytest.mark.parametrize("first", [finish_with_the_solution, win])
def test_retrying_the_last_move_changes_neither_the_day_nor_the_statistics(desk, first):
    first(desk("daily"))
    before = day(desk), desk.score
    win(desk("retry", game_id=desk.game["id"], after=desk.game["move_count"]))
    assert (day(desk), desk.score) == before
    (row,) = rows(desk)
    assert row["others"][0]["note"].startswith("Does not count")
    expected = ("won", ("won", 1, 1)) if first is win else ("dictated", ("lost", 0, 0))
    assert (row["state"], day(desk)) == expected


def test_a_day_is_not_won_after_its_solution_was_seen_in_another_game(desk):
    desk("daily")("solution", confirmed=True)
    give_up(desk)
    win(desk("daily"))
    assert (day(desk), desk.score[1:]) == (("lost", 0, 0), (0, 0))


def test_shuffling_is_no_way_around_a_solution_that_was_seen(desk):
    desk("daily")("solution", confirmed=True)("again", confirmed=True)("shuffle", confirmed=True)
    win(desk("undo"))
    assert (day(desk), desk.score[1:]) == (("lost", 0, 0), (0, 0))


def test_a_win_does_not_come_to_count_when_the_game_with_its_solution_ends_later(desk):
    solved = desk("daily")("solution", confirmed=True).game
    desk.house.call(deals.start_deal, desk.page.session, "kontraer", int(solved["deal"]))
    win(desk)
    desk("remove", game_id=solved["id"], confirmed=True)
    assert (day(desk), desk.score) == (("lost", 0, 0), (1, 0, 0))


def test_a_second_attempt_wins_the_day(desk):
    desk("daily").play("d")("again", confirmed=True)
    win(desk)
    assert (day(desk), desk.score[:2], rows(desk)[0]["state"]) == (("won", 1, 1), (2, 1), "won")


def test_the_calendar_of_another_month_knows_how_today_stands(desk):
    desk("daily").play("d")("calendar", month="2026-12")
    assert desk.page.last("calendar")["days"] == {TODAY: "open"}


def test_rows_are_by_date_whether_finished_or_not(desk):
    first = begin(desk, 1)
    begin(desk, 2), give_up(desk), begin(desk, 3), begin(desk, 4), give_up(desk)
    assert listed(desk) == [("4", "lost"), ("3", "aside"), ("2", "lost"), ("1", "aside")]
    desk("resume", game_id=first).play("d")
    assert listed(desk)[:2] == [("1", "running"), ("4", "lost")]
    assert listed(desk, only_unfinished=True) == [("1", "running"), ("3", "aside")]
    assert desk.page.last("games")["unfinished"] == 2


def test_a_game_without_a_move_leaves_no_row(desk):
    begin(desk, 1, ""), begin(desk, 2, ""), give_up(desk), desk("daily")
    desk.house.call(deals.load, desk.page.session, Game.deal("kontraer", 3))
    give_up(desk)
    assert (rows(desk), desk.ask("stats")["uncounted"]) == ([], 0)
    lost = begin(desk, 4, "d d")
    give_up(desk), desk("retry", game_id=lost, after=1), give_up(desk)
    assert [row["attempts"] for row in rows(desk)] == [1]


def test_attempts_share_a_row_that_always_names_the_win(desk):
    won = begin(desk, 1, "")
    win(desk)
    for _ in range(MOST_ATTEMPTS + 1):
        desk("again", confirmed=True).play("d")
    begin(desk, 1, level=1)
    other_level, row = rows(desk)
    assert (other_level["attempts"], row["attempts"]) == (1, MOST_ATTEMPTS + 2)
    assert (row["state"], row["others"][-1]["id"]) == ("aside", won)
    give_up(desk("resume", game_id=row["id"]))
    assert (rows(desk)[0]["id"], len(rows(desk)[0]["others"])) == (won, MOST_ATTEMPTS - 1)


def test_statistics_have_no_empty_rows(desk):
    assert desk.ask("stats")["rows"] == []
    begin(desk, 1, level=2), give_up(desk)
    assert [row["level"] for row in desk.ask("stats")["rows"]] == [2]


def test_removing_asks_first_and_changes_no_result(desk):
    win(desk("daily"))
    begin(desk, 1), give_up(desk)
    before = day(desk), desk.score, desk.ask("stats")["rows"]
    for row in rows(desk):
        assert desk.page("remove", game_id=row["id"])["code"] == "confirm_remove"
        desk("remove", game_id=row["id"], confirmed=True)
    assert (rows(desk), day(desk), desk.score, desk.ask("stats")["rows"]) == ([], *before)
    win(desk("daily"))
    assert (desk.score, rows(desk)[0]["attempts"]) == (before[1], 1)


@pytest.mark.parametrize("is_aside", [False, True])
def test_removing_an_unfinished_game_gives_it_up(desk, lucky, is_aside):
    lucky()
    game = desk("start").play("d").game
    if is_aside:
        begin(desk, 2, "")
    assert desk.page("remove", game_id=game["id"])["code"] == "confirm_remove_begun"
    desk("remove", game_id=game["id"], confirmed=True)
    assert (rows(desk), desk.score, desk.game is not None) == ([], (1, 0, 0), is_aside)
    assert desk.page("resume", game_id=game["id"])["code"] == "not_aside"
    begin(desk, game["deal"], "")
    assert desk.game["points"] == 0


def test_a_removal_travels_with_backups_but_spares_what_was_played_on(devices):
    desk, phone = devices(), devices()
    finished = begin(desk, 1)
    give_up(desk)
    unfinished, old = begin(desk, 2), desk.backup()
    phone.restore(old)
    phone.play("d")
    for game in finished, unfinished:
        desk("remove", game_id=game, confirmed=True)
    desk.restore(old)
    assert rows(desk) == []
    exchange(desk, phone)
    for device in desk, phone:
        assert [(row["deal"], row["moves"]) for row in rows(device)] == [("2", 2)]
        assert device.score == (2, 0, 0)


@pytest.mark.parametrize(
    ("kind", "question", "left"),
    [("record", "confirm_record", 0), ("review", "confirm_review_aside", 15)],
)
def test_looking_into_a_game_that_is_put_aside_costs_what_it_does_on_the_table(
    desk, lucky, kind, question, left
):
    lucky()
    aside = desk("start").play("d").game["id"]
    desk("daily")
    assert desk.page(kind, game_id=aside)["code"] == question
    desk(kind, game_id=aside, confirmed=True)
    assert (desk.game["daily"], desk.game["points"]) == (TODAY, 30)
    assert desk("resume", game_id=aside).game["points"] == left


def test_a_review_of_a_game_that_is_put_aside_leads_back_into_it(desk):
    aside = begin(desk, 1, "d d")
    begin(desk, 2)
    review = desk("review", game_id=aside, confirmed=True).page.last("review")
    assert "unfinished" in review["title"]
    assert desk.page("again", game_id=aside)["code"] == "game_is_aside"
    desk("retry", game_id=aside, after=1, confirmed=True)
    assert (desk.game["id"], desk.game["move_count"]) == (aside, 1)
    assert listed(desk) == [("1", "running"), ("2", "aside")]


def test_a_server_keeps_the_secrets_of_a_game_that_is_put_aside(members):
    ada, bob = members("Ada"), members("Bob")
    secret = ada("start").play("d").game["id"]
    number = str(ada.page.session.table.saved.row.deal)
    begin(ada, 1)
    assert ada.page("record", game_id=secret, confirmed=True)["code"] == "record_is_secret"
    ada("review", game_id=secret, confirmed=True)("position", game_id=secret, after=1)("games")
    assert number not in str(ada.page.heard)
    for kind in "record", "review", "position", "remove":
        assert bob.page(kind, game_id=secret, after=0, confirmed=True)["code"] == "no_such_game"


def test_a_running_game_is_reviewed_and_removed_from_the_lobby(members):
    ada, bob, in_lobby = members("Ada"), members("Bob"), members("Ada")
    game = ada("start").play(["d", "d"]).game["id"]
    bob("table", number=1)
    in_lobby("review", game_id=game, confirmed=True)
    assert ada.game["points"] == 15
    ada.play("d")
    assert in_lobby("review", game_id=game).page.last("review")["curve"][-1][0] == 3
    in_lobby("remove", game_id=game, confirmed=True)
    assert (ada.game, bob.game, bob.page.last("notice")["code"]) == (None, None, "gave_up")


def test_the_typed_list_has_the_same_rows(houses):
    me = houses().enter(interactive=True)
    me("blatt 1", "d", "abbruch", "blatt 2", "d", "blatt 1", "d", "abbruch", "blatt 3")
    lines = me("partien").splitlines()
    assert [line.split()[0] for line in lines if "Konträr" in line] == ["3", "2"]
    assert "One of 2 attempts; see also 1 (lost)." in " ".join(" ".join(lines).split())
    assert "gives it up" in me("remove 2")
    assert "removed" in me("yes")
    assert me("partien").count("Konträr") == 1
