"""What people at a shared table may do."""

import re

import pytest

from geduld.server.hall.lobby import DESERTED_SECONDS
from geduld.server.limits import MAX_SAID, ServerLimits


@pytest.fixture
def pair(club):
    """Ada plays at table 1, and Bob watches."""
    ada, bob = club.enter("Ada"), club.enter("Bob")
    ada("start", "d")
    assert "Ada is playing here. You are watching." in bob("tisch 1")
    assert "Bob comes to the table." in ada()
    return ada, bob


WATCHER_MAY_NOT = [
    *("d", "1 2", "rausl rest", "mischen", "zurueck", "vor", "start", "neustart", "nochmal"),
    *("nochmal 0", "spiel koenigsbergerin", "blatt 1", "tagesblatt", "tipp", "loesbar"),
    *("rettung", "loesung", "analyse", "analyse 1", "protokoll", "protokoll 1", "stellung 0"),
]


def test_a_watcher_can_neither_play_nor_get_help(pair):
    ada, bob = pair
    before = ada.saved.row
    for line in WATCHER_MAY_NOT:
        assert bob(line) == "Ada is playing here. You can only watch and talk.", line
    assert bob("loesbar an", "aufstehen", "protokoll 1").endswith('"games" lists yours.')
    assert ada.saved.row == before
    assert "Turned up" in ada("d")


def test_a_ranked_game_keeps_its_number_and_record_until_it_is_over(pair):
    ada, bob = pair
    number = str(ada.saved.row.deal)
    assert "only once it is over" in ada("protokoll")
    seen = ada("stand", "partien", "blatt 1", "protokoll 1", "protokoll", "weiter 1") + bob("stand")
    assert number not in seen
    assert f"deal: {number}" in ada("abbruch", "protokoll")


def test_start_in_the_lobby_takes_a_table_only_if_it_starts_a_game(club):
    ada = club.enter("Ada")
    ada("start 7")
    assert club.host.tables == {}
    assert ada("start").startswith("You are at table 1.\nNew game.")


def test_a_deserted_table_is_freed_and_its_game_kept(club):
    ada = club.enter("Ada")
    ada("start", "d")
    ada.leave()
    club.call(club.host.tidy)
    club.host.tables[1].last_change -= DESERTED_SECONDS
    club.call(club.host.tidy)
    assert club.host.tables == {}
    assert club.enter("Ada").moves == "d"


def test_a_server_draws_deals_from_the_whole_range(club):
    ada = club.enter("Ada")
    numbers = [ada("neustart") and ada.saved.row.deal for _ in range(5)]
    assert max(numbers) > 2**40


def test_a_player_has_one_table_and_can_take_the_game_along(pair):
    ada, bob = pair
    assert "already" in ada("aufstehen", "start")
    ada("aufstehen", "weiter")
    assert ada.session.table.number == 1
    ada("tisch 5", "weiter")
    assert "Ada now plays at table 5." in bob()
    assert (ada.session.table.number, ada.moves, bob.saved) == (5, "d", None)
    assert "New game" in bob("start")


def test_a_returning_player_is_seated_at_their_game_even_after_a_restart(pair, club, houses):
    ada, bob = pair
    ada.leave()
    assert "Ada leaves the table." in bob()
    assert club.enter("Ada").session.table.number == 1
    assert houses(ServerLimits()).enter("Ada").moves == "d"


def test_guests_earn_nothing_and_accounts_are_ranked(club, lucky):
    moves = lucky()
    assert "0 EP (guest)" in club.enter("guest")("start", *moves)
    club.enter("Ada")("start", "d", "zurueck", *moves)
    ranking = club.enter("Bob")("start", *moves, "rangliste").splitlines()[-2:]
    assert [" ".join(line.split()[:-1]) for line in ranking] == ["1 Bob (you) 30", "2 Ada 15"]


def test_only_a_first_attempt_at_the_deal_of_the_day_is_ranked(club):
    ada, bob = club.enter("Ada"), club.enter("Bob")
    ada("tagesblatt", "loesung", "vor alles")
    line = ada.moves.split()
    ada("tagesblatt", *line)
    daily = bob("tagesblatt", *line, "rangliste").partition("Deal of the day, Konträr:")[2]
    assert re.search(r"1  Bob \(you\) .*\n +-  Ada .* saw the solution\n", daily)
    assert "stands at 1 day" in bob("statistik")
    assert club.store.rankings.leaders(10, 0) == []


def test_talk_stays_text_and_within_its_limits(pair, club):
    ada, bob = pair
    outsider = club.enter("Cem")
    outsider()
    bob("sage \x1b[2J\x9b<b>Grüße\u202e {name}\x07")
    assert ada() == "Bob says: [2J<b>Grüße {name}"
    assert outsider() == ""
    assert "too long" in bob("sage " + "x" * (MAX_SAID + 1))
    assert bob("sage " + "x" * MAX_SAID).count("x") == MAX_SAID
    assert "Not so fast" in bob(*["sage hallo"] * 30)


def test_the_limit_on_tables_and_the_reuse_of_deserted_ones(houses):
    club = houses(ServerLimits(tables=2))
    ada, bob, cem = club.enter("Ada"), club.enter("Bob"), club.enter("Cem")
    ada("start", "d"), bob("tisch 2")
    assert "numbered from 1 to 2" in cem("tisch 3")
    assert "All 2 tables are taken" in cem("start")
    ada("aufstehen")
    assert "You are at table 1" in cem("start")
    bob("aufstehen")
    ada("weiter")
    assert ada.moves == "d"
