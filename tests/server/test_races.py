"""A race from its opening to the rematch."""

import pytest

from geduld.server.hall.races import desk, stewards
from tests.server.racing import MOVES, WIN, Track, standing
from tests.support import played


def test_a_race_between_a_terminal_and_a_page(track):
    anna, ben = track.enter("Anna"), track.open_tab("Ben")
    assert '"join Anna"' in anna("wettlauf konträr")
    assert ben.last("invitation")["text"] == "Anna has opened a race: Konträr, level 3."
    assert "takes two" in anna("los")
    ben("join", name="anna")
    assert 'Ben joins the race.\n"go" starts the race.' in anna()
    assert anna("los") == "The race starts in 5 seconds."
    track.wait(4)
    assert ben.last("race")["race"]["starts_in"] == 5
    assert ben.last("state")["game"] is None
    track.wait(1)
    assert "Go!" in anna()
    rows = anna.saved.row, ben.session.table.saved.row
    assert {(row.deal, row.began) for row in rows} == {(WIN["deal"], track.clock.time)}
    assert anna.session.table is not ben.session.table
    anna(*MOVES[:-1])
    track.wait(83)
    assert standing(ben) == {"Anna": ("playing", 35), "Ben": ("playing", 0)}
    shown = anna(MOVES[-1])
    assert "30 EP" in shown
    assert "You win the race in 1:23!" in shown
    assert ('"rematch"' in shown, '"compare"' in shown) == (True, False)
    assert ben.last("race")["text"] == "Anna wins the race in 1:23!"
    track.wait(7)
    for move in MOVES:
        ben("move", move=move)
    assert "Ben has finished too, in 1:30. The race is over." in (shown := anna())
    assert "Ben:  36 of 36 cards up, place 2 in 1:30" in shown
    assert '"compare"' in shown
    assert "Ben" in anna("compare")
    assert f"deal: {WIN['deal']}" in anna("record")


def test_guests_race_for_no_points(track):
    anna, guest = track.enter("Anna"), track.enter("guest")
    track.start(anna, guest)
    assert "0 EP (guest)" in (shown := guest(*MOVES))
    assert "You win the race" in shown


@pytest.mark.parametrize(
    ("line", "heading"),
    [
        ("race", "Konträr, level 3"),
        ("race 1", "Konträr, level 1"),
        ("wettlauf klon, stufe 2", "Klondike, level 2"),
        ("race Königsbergerin", "Königsbergerin"),
    ],
)
def test_the_opener_chooses_the_game(track, line, heading):
    assert f"Race ({heading})" in track.enter("Anna")(line)


def test_what_cannot_be_done_is_refused_with_its_cause(track, me):
    anna, ben, carl = map(track.enter, ["Anna", "Ben", "Carl"])
    assert "server" in me("race")
    assert "schach" in anna("race schach")
    assert "level" in anna("race kontraer 7")
    for line in "go", "withdraw":
        assert "not in a race" in anna(line)
    assert "needs a race before" in anna("rematch")
    assert "No race is open" in anna("join")
    assert '"Ben" is not in a race' in anna("join Ben")
    anna("race"), ben("race")
    assert "such as: Anna, Ben" in carl("join")
    ben("mitmachen bei Anna")
    assert [race.names for race in track.stewards.open_races()] == [("Anna", "Ben")]
    for line in "join Anna", "race klondike", "rematch":
        assert "in a race already" in ben(line)
    anna("go"), track.wait(5)
    assert "already started" in carl("join Anna")
    assert "already started" in anna("go")


def test_eight_fill_a_race_and_the_lobby_lists_it_until_then(track):
    people = [track.enter(f"Person{n}") for n in range(9)]
    track.gather(*people[:7])
    assert "Open race (Konträr, level 3): Person0, Person1" in people[8]("tables")
    people[7]("join")
    assert "Open race" not in people[8]("tables")
    assert "full: it takes 8" in people[8]("join Person3")


def test_races_and_entries_are_limited(track, monkeypatch):
    monkeypatch.setattr(desk, "MAX_RACES", 1)
    monkeypatch.setattr("geduld.server.limits.time.monotonic", lambda: 0.0)
    anna, ben = track.enter("Anna"), track.enter("Ben")
    anna("race")
    assert "takes no more" in ben("race")
    assert "Too many" not in ben(*["join Anna", "withdraw"] * 10)
    assert "Too many" in ben("join Anna")


def test_the_countdown_takes_latecomers_and_stops_for_one_alone(track):
    anna, ben, carl = map(track.enter, ["Anna", "Ben", "Carl"])
    track.gather(anna, ben)
    ben("go")
    assert ben("withdraw") == "You have left the race."
    assert "countdown has stopped" in anna()
    track.wait(10)
    assert anna.session.table is None
    ben("join Anna", "go"), carl("join Ben")
    track.wait(5)
    assert len({each.saved.row.contest for each in (anna, ben, carl)}) == 1


def test_everybody_gets_a_table_and_keeps_the_game_that_ran(track):
    anna, ben, carl, dora = map(track.enter, ["Anna", "Ben", "Carl", "Dora"])
    tab = track.open_tab("Anna")
    anna("table 1", "number 7", "d"), ben("table 1"), carl("table 2"), dora("table 2")
    track.start(anna, ben, carl, dora)
    assert "is put aside" in anna()
    assert "watching" not in ben()
    tables = [each.session.table for each in (anna, ben, carl, dora)]
    assert [table.owner.name for table in tables] == ["Anna", "Ben", "Carl", "Dora"]
    assert tab.last("state")["game"]["id"] == anna.saved.row.id
    assert "deal 7: 1 move" in anna("resume")
    assert "Anna: 0 of 36 cards up, away" in (shown := anna("race"))
    assert "takes you back to your game" in shown


def test_without_a_free_table_the_game_waits(houses, monkeypatch):
    track = Track(houses, monkeypatch, tables=1)
    anna, ben = track.enter("Anna"), track.enter("Ben")
    track.start(anna, ben)
    assert "could not be put on a table" in ben()
    anna("abort", "leave")
    assert "You win the race" in ben("resume", *MOVES)


def test_progress_is_coalesced_and_does_not_flood_a_terminal(track):
    anna, ben, page = track.enter("Anna"), track.enter("Ben", columns=80), track.open_tab("Carl")
    track.start(anna, ben, page)
    ben(), page.heard.clear()
    anna(*MOVES[:20])
    assert page.heard == []
    track.wait(), track.wait()
    assert [message["type"] for message in page.heard] == ["race"]
    up = sum(played(WIN).beginning(20).position.foundations)
    assert 0 < up == standing(page)["Anna"][1]
    assert ben("d").endswith(f"Up, of 36: Anna {up}, you 0, Carl 0")
    assert "Up, of" not in ben("d")
    for move in MOVES[20:-1]:
        anna(move), track.wait()
    assert len(ben().splitlines()) == 3


def test_the_progress_of_eight_long_names_takes_one_line(track):
    people = [track.enter(f"Wolkenkuckucksheim{n}", columns=80, utf8=False) for n in range(8)]
    track.start(*people)
    line = people[-1]("show").splitlines()[-1]
    assert line == "Up, of 36: Wolkenkuckucksheim0 0, Wolkenkuckucksheim1 0, you 0, ..."


def test_a_watcher_follows_the_standings_while_at_the_table(track):
    anna, ben, watcher = track.enter("Anna"), track.enter("Ben"), track.open_tab("Wanda")
    track.start(anna, ben)
    watcher("table", number=anna.session.table.number)
    assert watcher.last("race")["race"]["entered"] is False
    ben("abort")
    assert standing(watcher) == {"Anna": ("playing", 0), "Ben": ("gave_up", 0)}
    watcher("leave")
    assert watcher.last("race")["race"] is None


def test_giving_up_by_a_button_asks_first_even_before_a_move(track):
    anna, ben = track.open_tab("Anna"), track.enter("Ben")
    track.start(anna, ben)
    for kind in "new", "again", "abort", "withdraw", "rematch", "race":
        assert anna(kind)["confirm"], kind
    anna("withdraw", confirmed=True)
    assert anna.last("race")["race"] is None
    assert "Anna has given up." in ben()
    assert "nobody has won it" in ben("new")


def test_leaving_gives_up_a_game_that_is_put_aside_and_no_other(track):
    anna, ben = track.enter("Anna"), track.enter("Ben")
    track.start(anna, ben)
    anna("d")
    raced = anna.saved.row.id
    anna("number 7", "withdraw")
    assert track.store.games.get(raced).outcome == "lost"
    assert (anna.saved.row.deal, anna.saved.open) == (7, True)


def test_a_rematch_starts_once_all_have_agreed(track):
    anna, ben, carl = track.enter("Anna"), track.open_tab("Ben"), track.enter("Carl")
    track.start(anna, ben, carl)
    anna(*MOVES), carl("abort")
    first = anna.saved.row
    anna("revanche")
    assert 'Anna wants a rematch.\n"compare"' in carl()
    assert "Anna is waiting for a rematch." in ben.last("race")["race"]["summary"]
    assert "starts in" not in carl("rematch")
    ben("rematch", confirmed=True)
    assert "starts in 5 seconds" in anna()
    track.wait(5)
    second = anna.saved.row
    assert (second.variant, second.cards != first.cards) == (first.variant, True)
    assert set(standing(ben).values()) == {("playing", 0)}
    track.wait()
    assert list(track.stewards.races) == [second.contest]


def test_one_who_walks_away_holds_nobody_up(track):
    anna, ben, carl = map(track.enter, ["Anna", "Ben", "Carl"])
    track.start(anna, ben, carl)
    carl.leave(), ben("abort"), anna(*MOVES)
    assert "secret" in anna("record")
    track.wait(stewards.ABSENT_SECONDS)
    assert "Carl: 0 of 36 cards up, did not finish" in anna()
    assert "cards:" in anna("record")
    carl = track.enter("Carl")
    assert "no help" not in carl("hint")
    track.wait(2)
    assert "in the race" not in carl(*MOVES)
    track.restart()
    assert standing(track.open_tab("Anna"))["Carl"][0] == "unfinished"
    track.wait(stewards.RESULT_SECONDS)
    assert (track.stewards.races, track.stewards.entered) == ({}, {})


def test_nobody_keeps_a_race_going_for_ever(track):
    anna, ben = track.enter("Anna"), track.enter("Ben")
    track.start(anna, ben)
    for _ in range(stewards.LONGEST_RACE // 600):
        anna("d")
        track.wait(600)
    assert "The race is over" not in ben()
    track.wait(1)
    assert "The race is over" in ben()


def test_a_race_that_never_starts_loses_the_absent_and_is_called_off(track):
    anna, ben = track.enter("Anna"), track.enter("Ben")
    track.gather(anna, ben)
    anna.leave(), track.wait()
    assert "Anna: away" in ben("race")
    track.wait(stewards.ABSENT_SECONDS)
    assert "Anna leaves the race." in ben()
    track.wait(stewards.GATHERING_SECONDS)
    assert "called off" in ben()
    assert (track.stewards.races, track.store.contests.races(0)) == ({}, [])


def test_typed_commands_ask_before_they_end_a_racers_game(track):
    anna = track.enter("Anna", interactive=True)
    track.start(anna, track.enter("Ben"))
    anna("d")
    for line in "abort", "new", "again":
        assert "comes from a race" in anna(line, "no"), line
    assert anna.moves == "d"


def test_one_who_has_left_is_invited_to_the_rematch_but_not_waited_for(track):
    anna, ben, carl, dora = map(track.enter, ["Anna", "Ben", "Carl", "Dora"])
    track.start(anna, ben, carl, dora)
    carl("withdraw"), dora("withdraw")
    assert "for the rematch" in anna(*MOVES, "rematch")
    assert '"join Anna"' in carl()
    assert '"rematch"' not in ben()
    assert "starts in" not in carl("rematch")
    assert "Anna and Carl are waiting" in ben("race")
    assert "starts in 5 seconds" in ben("rematch")


def test_one_who_plays_on_hears_that_the_rematch_has_started(track):
    anna, ben, carl = map(track.enter, ["Anna", "Ben", "Carl"])
    track.start(anna, ben, carl)
    anna(*MOVES, "rematch"), ben("rematch", "go")
    track.wait(5)
    assert "The rematch has started without you." in carl()


def test_aces_that_start_on_the_foundations_do_not_count_as_put_up(track):
    anna, ben = track.enter("Anna"), track.enter("Ben")
    anna("race koenigsbergerin"), ben("join", "go")
    track.wait(5)
    assert "Up, of 96: you 0, Ben 0" in anna("show")
    assert "Ben:  0 of 96 cards up" in anna("race")
