"""Guided games and endgames at the table, and what exercises leave untouched."""

import io
import re
from random import Random

import pytest

from geduld import Game, solve
from geduld.engine import autoplay
from geduld.engine.catalogue import CATALOGUE
from geduld.play.actions import backup
from geduld.play.exercises import attempt, shipped
from geduld.server.limits import ServerLimits
from geduld.texts.words import LANGUAGES, catalogue, words_in
from scripts import find_endgames
from tests.visits import House, RefusingPool, UnaskedPool

ORIGINALS = [name for name, patience in CATALOGUE.items() if patience.original]


def follow_the_guide(me, shown):
    """Type what the guided game says, and return all that it said."""
    told = [shown]
    while command := re.search(r"^(?:Type|Tippe): (.*)", told[-1], re.MULTILINE):
        told.append(me(command[1]))
    return "\n".join(told)


def typed(moves):
    return list(map(str, moves))


def opening_of(name, endgame):
    game = Game.deal(name, endgame.deal)
    game.play_all(endgame.moves)
    return game


def losing_way(game):
    """Careless moves up to the first that loses the game."""
    for seed in range(10):
        ahead = game.copy()
        for move, _ in find_endgames.careless(game.rules, game.position, Random(seed)):
            ahead.play(move)
            if solve(ahead, positions=50_000).verdict == "lost":
                return list(map(str, ahead.moves[game.move_count :]))
    raise AssertionError("no careless way loses")


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("name", ORIGINALS)
def test_a_guided_game_is_typed_to_its_win_without_the_solver(houses, name, language):
    me = houses(pool=UnaskedPool()).enter(language=language)
    me(f"spiel {name}", "automatik an")
    told = follow_the_guide(me, me("uebung"))
    assert me.saved.game.status == "won"
    texts = [text for key, text in catalogue(language).items() if key.startswith(f"guide.{name}.")]
    assert [told.count(text) for text in texts] == [1] * len(texts)
    assert ("easy to go wrong" if language == "en" else "leicht daneben") in me("exercise")


@pytest.mark.parametrize("name", ORIGINALS)
def test_a_guided_game_cannot_be_lost_in_its_last_step(name):
    guide, rng = shipped.guide(name), Random(1)
    for _ in range(20):
        game = guide.opening.copy()
        game.play_all(guide.moves)
        while not game.position.won:
            assert autoplay.finish(game.rules, game.position)
            game.play(rng.choice([m for m in game.legal_moves() if m.kind in ("up", "draw")]))


def test_the_guide_refuses_other_moves_and_follows_undo(me):
    me("spiel koenigsbergerin", "uebung")
    assert "shows you another move" in me("1-f")
    assert "shows you another move" in me("up rest")
    assert "would be allowed" not in me("2 1")
    assert "where the exercise begins" in me("undo")
    assert "Step 2 of 6" in me("3-f")
    assert "Type: up 10 of clubs" in me("2-5")
    assert "Step 1 of 6" in me("undo all")
    assert me.saved.game.moves == shipped.guide("koenigsbergerin").opening.moves
    assert "Step 1 of 6" in me("hint")


@pytest.mark.parametrize("name", CATALOGUE)
def test_every_endgame_is_open_and_won_by_its_solution_but_not_by_putting_up(name):
    endgames = shipped.endgames(name)
    assert len({endgame.name for endgame in endgames}) == len(endgames) >= 5
    for endgame in endgames:
        game = opening_of(name, endgame)
        assert attempt.all_in_sight(game, game.move_count)
        assert not game.observe().unseen
        assert not autoplay.finish(game.rules, game.position)
        game.play_all(endgame.task.solution)
        assert game.status == "won"


@pytest.mark.parametrize("name", [*ORIGINALS, "klondike"])
def test_a_wrong_way_is_told_and_any_winning_way_solves_an_endgame(me, name):
    assert "only a few ways win" in me(f"spiel {name}", "uebung endspiel")
    first, opening = me.saved.row.exercise, me.saved.game.copy()
    *harmless, fatal = losing_way(opening)
    assert "no longer be won" not in me(*harmless)
    assert 'Type "again", "undo" or "solution"' in me(fatal)
    assert "only a few ways win" in me("again")
    assert me.saved.game.moves == opening.moves
    assert "Solved!" in me(*map(str, solve(opening).moves))
    me("uebung endspiel")
    assert me.saved.row.exercise != first
    assert "You have solved 1 exercise." in me("stats")


@pytest.mark.parametrize("name", CATALOGUE)
def test_every_game_has_an_endgame_whose_solution_wins_at_the_table(houses, name):
    me = houses(pool=RefusingPool()).enter()
    assert "only a few ways win" in me(f"spiel {name}", "uebung endspiel")
    assert "Solved!" in me(*typed(shipped.endgames(name)[0].task.solution))


def test_an_exercise_lists_the_big_pile_only_once_it_has_been_seen(houses):
    page = houses().open_tab()
    page("switch", game="klondike")
    page("exercise")
    page("move", move="d")
    saved = page.session.table.saved
    down = saved.game.position.stock.down
    listed = page.last("state")["game"]["exercise"]["big_pile"][-1].partition(": ")[2]
    assert listed.split() == [words_in("en").card(card, "tiny") for card in reversed(down)]
    unseen = Game.deal("klondike", 1)
    assert attempt.state(saved.row._replace(given_moves=0), unseen, None).to_turn == ()


def test_a_shown_solution_starts_at_the_beginning_and_solves_nothing(me):
    me("uebung endspiel")
    name, opening = me.saved.row.exercise, me.saved.game.copy()
    told = me(*losing_way(opening), "loesung")
    assert "You have seen the solution" in told
    assert "The solution: " in told
    assert not re.search(r"\d-[\df]", told)
    assert me.saved.game.moves == opening.moves
    assert "Solved" not in me("vor alles")
    assert me.saved.game.status == "won"
    assert "solved" not in me("stats")
    assert "Solved!" in me("nochmal", *typed(shipped.endgames("kontraer")[0].task.solution))
    assert me.saved.row.exercise == name


def test_skipped_exercises_come_again_before_solved_ones(me):
    me("uebung endspiel", *typed(shipped.endgames("kontraer")[0].task.solution))
    names, came = [endgame.name for endgame in shipped.endgames("kontraer")], []
    for _ in names:
        me("uebung endspiel")
        came.append(me.saved.row.exercise)
    assert came == [*names[1:], names[1]]
    assert me.session.store.database.value("SELECT count(*) FROM games") == 1


@pytest.mark.parametrize("way_back", ["weiter", "uebung ende", "spiel kontraer"])
@pytest.mark.parametrize("limits", [None, ServerLimits()], ids=["private", "server"])
def test_exercises_leave_the_running_game_and_all_counts_alone(houses, lucky, limits, way_back):
    me, win = houses(limits).enter(limits and "Anna"), lucky()
    me("start", *win[:3])
    row, stats = me.saved.row, me("stats")
    follow_the_guide(me, me("uebung"))
    me(
        "uebung endspiel",
        "nochmal",
        "uebung",
        *losing_way(opening_of("kontraer", shipped.endgames("kontraer")[1])),
    )
    me(way_back)
    assert me.saved.row._replace(seconds=0, shelved=0) == row._replace(seconds=0, shelved=0)
    assert me("stats") == stats + "\n\nYou have solved 1 exercise."
    assert me("games").count("Konträr") == 1
    me(*win[3:])
    assert me.saved.row.points == 30


def test_the_way_back_leads_to_a_game_that_was_not_begun(me):
    me("blatt 1", "d", "blatt 2", "uebung", "uebung")
    assert "deal 2" in me("weiter")
    assert "not in an exercise" in me("uebung ende")


@pytest.mark.parametrize("command", ["start", "neustart", "abbruch"])
def test_leaving_an_exercise_is_no_loss(me, command):
    me("uebung", "7-f", command)
    assert not (me.saved and me.saved.row.exercise)
    assert me.session.store.games.past_games(me.session.player.id, 5) == []


def test_an_exercise_and_its_result_survive_a_restart(houses):
    me = houses().enter()
    me("blatt 1", "d", "uebung endspiel")
    me(*losing_way(me.saved.game))
    again = houses().enter()
    assert again.moves == me.moves
    assert "no longer be won" in again("")
    assert "Back to the start of the exercise" in again("zurueck alles")
    assert "deal 1" in again("uebung ende")


def test_a_solved_endgame_stays_on_the_table_over_a_restart_and_leads_back(houses):
    me = houses().enter()
    me("blatt 1", "d", "uebung endspiel", *typed(shipped.endgames("kontraer")[0].task.solution))
    page = houses().open_tab()
    assert page.last("state")["game"]["exercise"]["result"] == "solved"
    page("end_exercise")
    assert page.last("state")["game"]["deal"] == "1"


def test_a_second_terminal_whose_exercise_was_replaced_follows(houses):
    one, other = houses().enter(), houses().enter()
    one("uebung")
    other("stand", "uebung endspiel")
    assert "Endgame" in one("7-f")
    assert one.saved.row.id == other.saved.row.id


def test_what_was_solved_goes_through_a_backup(houses, tmp_path):
    page = houses().open_tab()
    page("exercise")
    for move in shipped.guide("kontraer").solution:
        page("move", move=str(move))
    page("exercise")
    page("backup")
    elsewhere = House(tmp_path / "other.sqlite3")
    me = elsewhere.enter()
    elsewhere.call(backup.restore, me.session, io.BytesIO(page.last("backup")["text"].encode()))
    told, following = me(), me("uebung")
    elsewhere.close()
    assert "1 solved exercise" in told
    assert "easy to go wrong" in following


def test_a_watcher_can_neither_start_nor_end_an_exercise(club):
    anna, ben = club.enter("Anna"), club.enter("Ben")
    anna("uebung")
    assert "Step 1" not in ben("tisch 1")
    before = anna.saved.row
    assert all("Anna" in ben(line) for line in ("uebung", "uebung ende", "nochmal", "loesung"))
    assert anna.saved.row == before


def test_bad_requests_name_their_cause(houses, me):
    assert "no guided game" in me("spiel gypsy", "exercise guide")
    assert "no such exercise yet" in me("exercise decision")
    assert "no shuffling" in me("spiel kontraer", "exercise", "shuffle")
    page = (house := houses()).open_tab()
    house.call(page.tab.receive, '{"type": "exercise", "kind": "x"}')
    assert "kind: must be one of" in page.last("refused")["text"]
