"""A racer gets no help, and nobody is sent a card that their own game has not shown them."""

import json
import re

import pytest

from geduld import Game
from geduld.console.commands import COMMANDS
from geduld.engine.catalogue import CATALOGUE
from geduld.server.hall.races import stewards
from geduld.texts.words import words_in
from tests.server.racing import MOVES, WIN, command
from tests.visits import UnaskedPool

HELP = (
    *("hint", "why", "plan", "why not d", "chance", "winnable", "rescue", "solution", "review"),
)
ELSEWHERE = ("quit", "rules", "password", "language", "help")
CHANGING = ("start", "new", "abort", "again", "draw", "daily", "exercise", "table", "leave")
MOVING_ON = ("withdraw", "rematch", "resume")
LOOKING = [
    *(c.word("en") for c in COMMANDS if c.name not in (*ELSEWHERE, *CHANGING, *MOVING_ON)),
    *("show 0", "show 3", "position 0", "position 9", "why not d", "again 0"),
    *(f"{word} {game}" for word in ("review", "record", "again") for game in (1, 2)),
]


@pytest.fixture
def anna(track, monkeypatch):
    """A racer who has turned cards once. From here on, the solver must not be asked."""
    track.start(visit := track.enter("Anna"), track.enter("Ben"))
    monkeypatch.setattr(track.house.pool, "ask", UnaskedPool().ask)
    visit("d")
    return visit


def test_all_help_is_refused(anna):
    for line in HELP:
        assert anna(line) == "There is no help with these cards until the race is over.", line
    assert "no shuffling" in anna("shuffle")
    assert "secret" in anna("record")
    assert (anna.saved.row.helped, anna.moves) == (False, "d")


def test_the_warning_and_the_live_sign_are_silent(anna):
    anna("warning on", "winnable on", "chance on", "d")
    assert (anna.session.table.live_sign, anna.moves) == (None, "d d")


def test_there_is_no_side_way_to_help(anna, track):
    raced, tab = anna.saved.row.id, track.open_tab("Anna")
    assert tab("hint")["code"] == "no_help_in_race"
    anna("number 7")
    assert "no help" in anna(f"review {raced}")
    assert tab("again", game_id=raced)["code"] == "game_is_aside"
    assert tab("retry", game_id=raced, after=0)["code"] == "no_undo_in_race"
    anna("again")
    assert (anna.saved.row.origin, track.store.games.get(raced).outcome) == ("repeated", "lost")
    assert "no help" in anna("solution")


def test_only_moves_that_showed_no_card_can_be_taken_back(track):
    track.start(page := track.open_tab("Anna"), track.enter("Ben"))
    game, seen = Game.deal("kontraer", WIN["deal"]), set()
    for move in MOVES[:30]:
        reveals = game.history.reveals
        game.play(move), page("move", move=move)
        seen.add(is_free := game.history.reveals == reveals)
        assert page.last("state")["game"]["can_undo"] == is_free
        assert page("undo").get("code") == (None if is_free else "no_undo_in_race")
        page("redo")
    command(page, "undo all")
    shown = page.last("state")["game"]
    assert (seen, shown["move_count"], shown["points"]) == ({True, False}, 30, 30)


def cards_in(text):
    """The cards that a text has as a code, or under any of their names."""
    patience = CATALOGUE["kontraer"]
    words = words_in("en", False, patience)
    return {
        card
        for card in patience.pack
        for name in [str(card), *(words.card(card, size) for size in ("full", "short", "tiny"))]
        if re.search(rf"(?<!\w){re.escape(name)}(?!\w)", text, re.I if " " in name else 0)
    }


def face_up(moves):
    """Every card that has lain face up in the course of these moves."""
    game = Game.deal("kontraer", WIN["deal"])
    game.play_all(" ".join(moves)) if moves else None
    views = map(game.view, range(len(moves) + 1))
    return {card for view in views for pile in view.piles for card in pile.cards}


def pry(person):
    """All that a visit or a page is told when it tries every command that only looks."""
    told = [command(person, line) for line in LOOKING]
    if not hasattr(person, "tab"):
        return "\n".join(told)
    for line in "play ", "up ", "why not ":
        person("complete", line=line)
    for game in 1, 2, 3:
        person("position", game_id=game, after=5)
    return json.dumps(person.heard[1:], ensure_ascii=False)  # `hello` pictures each patience


@pytest.mark.parametrize("way_in", ["enter", "open_tab"])
def test_nobody_is_sent_a_card_beyond_their_own_game(track, way_in):
    leader = track.enter("Anna")
    slow, spy, watcher = map(getattr(track, way_in), ["Ben", "Ben", "Wanda"])
    command(leader, "table 1"), command(watcher, "table 1")
    track.start(leader, slow)
    command(slow, MOVES[0]), command(spy, "table 1")
    told = dict.fromkeys([slow, spy, watcher], "")
    for stretch in MOVES[:25], MOVES[25:]:
        shown = leader(*stretch)
        track.wait()
        for person in told:
            if person is not slow:
                told[person] += str(command(person, "table 1"))
            told[person] += pry(person)
    assert "You win the race" in shown
    for person in spy, watcher:
        command(person, "table 1")
        answer = command(person, "where ace"), getattr(person, "heard", [])[-2:]
        assert "cards only once the race is won" in str(answer)
    assert len(cards_in(shown)) > 25
    assert face_up([]) <= cards_in(told[slow]) <= face_up(MOVES[:1])
    assert cards_in(told[spy]) <= face_up(MOVES[:1])
    assert cards_in(told[watcher]) == set()
    assert "Anna wins the race" in told[watcher]


@pytest.mark.parametrize("way_in", ["enter", "open_tab"])
def test_giving_up_shows_no_card_until_the_race_is_won(track, way_in):
    anna, ben, dora = map(track.enter, ["Anna", "Ben", "Dora"])
    spy = getattr(track, way_in)("Carl")
    track.start(anna, ben, spy, dora)
    anna(*MOVES[:-1]), ben(*MOVES[:-1]), dora(*MOVES[:25], "abort")
    own, watch = spy.session.table.saved.row.id, f"table {ben.session.table.number}"
    command(spy, MOVES[0])
    spy("abort", confirmed=True) if hasattr(spy, "tab") else spy("abort")
    if hasattr(spy, "tab"):
        assert spy.last("state")["given_up"]["can_compare"] is False
    told = str([command(spy, line) for line in (watch, f"review {own}", "compare Dora", "show")])
    told += pry(spy)
    assert "once somebody has won the race" in told
    assert cards_in(told) <= face_up(MOVES[:1])
    anna(MOVES[-1])
    shown = json.dumps(spy.last("state")) if hasattr(spy, "tab") else spy()
    assert cards_in(shown) - face_up(MOVES[:1])
    assert "Dora" in str(command(spy, "compare")) + str(getattr(spy, "heard", [])[-2:])


def test_the_end_of_a_race_shows_its_tables_to_their_watchers(track):
    anna, ben, winners, losers = map(track.enter, ["Anna", "Ben", "Wanda", "Willi"])
    track.start(anna, ben)
    winners(f"table {anna.session.table.number}"), losers(f"table {ben.session.table.number}")
    anna(*MOVES)
    assert not cards_in(winners() + losers())
    track.wait(stewards.ABSENT_SECONDS)
    assert cards_in(winners())
    assert set() < cards_in(losers()) <= face_up([])
