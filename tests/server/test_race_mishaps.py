"""No dropped connection, restart or failing disk loses a race, at any of its stages."""

import pytest

from geduld.server.hall.races import stewards
from geduld.store import StoreError
from tests.server.racing import MOVES, WIN, standing


def test_a_restart_keeps_who_has_entered(track):
    track.gather(track.enter("Anna"), track.enter("Ben"))
    track.clock.time += 10 * stewards.GATHERING_SECONDS
    track.restart(), track.wait()
    ben = track.enter("Ben")
    assert "Anna: away\n  Ben:  ready" in ben()
    ben("go"), track.wait(5)
    assert track.enter("Anna").saved.row.began == ben.saved.row.began


def test_after_a_restart_the_countdown_leaves_time_to_come_back(track):
    track.gather(anna := track.enter("Anna"), track.enter("Ben"))
    anna("go")
    track.clock.time += 60
    track.restart(), track.wait()
    page = track.open_tab("Anna")
    assert page.last("race")["race"]["starts_in"] == stewards.COUNTDOWN_AFTER_RESTART - 1
    track.wait(stewards.COUNTDOWN_AFTER_RESTART)
    assert page.last("state")["game"]["racing"]


def test_a_restart_keeps_progress_places_and_the_rematch(track):
    anna, ben, carl, dora = map(track.enter, ["Anna", "Ben", "Carl", "Dora"])
    track.start(anna, ben, carl, dora)
    track.wait(10), dora(*MOVES), track.wait(10), anna(*MOVES, "rematch")
    ben(*MOVES[:-1]), carl(*MOVES[:-2], "abort")
    track.clock.time += 10 * stewards.LONGEST_RACE
    track.restart(), track.wait()
    page = track.open_tab("Ben")
    race = page.last("race")["race"]
    assert [(each["place"], each["up"]) for each in race["racers"]] == [
        *[(2, 36), (None, 35), (None, 34), (1, 36)]
    ]
    assert race["summary"] == "Dora has won the race. Anna is waiting for a rematch."
    assert page("hint")["code"] == "no_help_in_race"
    page("move", move=MOVES[-1])
    assert page.last("race")["codes"] == ["finished", "over"]
    page("rematch")
    assert standing(page) == {"Anna": ("away", 0), "Ben": ("ready", 0)}


@pytest.mark.parametrize("before", ["lobby", "playing", "watching", "playing, and a restart"])
def test_someone_who_is_offline_at_the_start_finds_the_game(track, before):
    anna, ben = track.enter("Anna"), track.enter("Ben")
    anna("table 1", "number 5")
    ben(*{"lobby": [], "watching": ["table 1"]}.get(before, ["table 2", "number 7", "d"]))
    track.gather(anna, ben)
    ben.leave()
    if "restart" in before:
        track.restart()
        anna = track.enter("Anna")
    anna("go"), track.wait(5), track.wait(30)
    assert "Ben:  0 of 36 cards up, away" in anna("race")
    ben = track.enter("Ben")
    assert (ben.saved.row.deal, ben.saved.seconds, ben.session.plays) == (WIN["deal"], 30, True)
    assert "Ben:  0 of 36 cards up, playing" in anna("race")
    assert ("deal 7: 1 move" in ben("resume")) == ("playing" in before)


def test_a_start_that_cannot_be_stored_happens_for_nobody_and_is_tried_again(track, monkeypatch):
    anna, ben = track.enter("Anna"), track.enter("Ben")
    add = track.store.games.add

    def add_only_annas(row):
        if row.player != anna.session.player.id:
            raise StoreError("server_cannot_store")
        return add(row)

    with monkeypatch.context() as patch:
        patch.setattr(track.store.games, "add", add_only_annas)
        track.start(anna, ben)
    assert not track.store.games.has_any(anna.session.player.id)
    track.wait()
    assert anna.saved.row.began == ben.saved.row.began


def test_a_guest_who_makes_an_account_stays_in_the_race(track):
    guest, page = track.enter("guest"), track.open_tab("Ben")
    assert "cannot come back" in guest("race")
    track.start(guest, page)
    row = track.store.players.make_account(guest.session.player.id, "Anna", "no hash")
    track.house.call(track.house.host.update_player, row)
    track.wait()
    assert list(standing(page)) == ["Anna", "Ben"]
