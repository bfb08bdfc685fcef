"""The backup file: what it holds, and what happens to a bad one."""

import io
import json

import pytest

from geduld.engine.errors import Refusal
from geduld.play.actions import backup
from geduld.store import backup_file
from geduld.store.games import GameRow
from geduld.texts.words import words_in
from tests.devices import FIXTURE, holds_the_fixture, resealed


def test_a_new_device_gets_games_results_settings_and_the_table(devices, lucky):
    desk, moves = devices(), lucky()
    desk("set", name="felt", value="blue")("set", name="language", value="de")
    desk("start").play(moves)
    desk("deal", game="kontraer", deal="1").play(["7-f"])("abort")
    desk("deal", game="koenigsbergerin", deal="11").play(["d", "d"])("undo")
    phone = devices()("set", name="felt", value="wine")("deal", game="kontraer", deal="2")

    assert "Auf dem Tisch liegt jetzt das Spiel aus der Sicherung" in phone.restore(desk.backup())
    assert phone.page.last("notice")["text"] == "Alles aus dieser Sicherung hast du schon."
    assert phone.page.last("settings")["values"]["felt"] == "wine"
    assert phone.ask("stats") == desk.ask("stats")
    assert phone.score == (2, 1, 30)
    assert (phone.game["deal"], phone.game["move_count"]) == ("11", 1)
    assert phone("redo").game["piles"] == desk("redo").game["piles"]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be", "cp1252"])
def test_a_backup_that_an_editor_saved_in_another_encoding_is_restored(devices, encoding):
    device = devices()
    device.restore(FIXTURE.read_text("utf-8").encode(encoding))
    assert holds_the_fixture(device.backup())


def test_house_rules_travel_with_their_games_and_as_a_setting(devices):
    desk = devices()("start", game="koenigsbergerin", rules="rows=3", keep_rules=True).play(["d"])
    phone = devices()
    phone.restore(desk.backup())
    assert phone.game["piles"] == desk.game["piles"]
    assert len(phone("new").game["piles"][1]["cards"]) == 3


def test_the_fixture_of_format_1_is_read_also_after_a_trip_through_mail(devices):
    device, data = devices(), FIXTURE.read_bytes()
    device.restore(b"\xef\xbb\xbf" + data.replace(b"\n", b"\r\n"))
    assert device.score == (2, 1, 30)
    assert (device.game["deal"], device.game["move_count"]) == ("11", 1)
    assert device.game["can_redo"]
    assert device.page.last("settings")["values"]["felt"] == "blue"
    assert len(device.backup().splitlines()) == len(data.splitlines())


def refusal_of(device, data):
    before = device.backup()
    with pytest.raises(Refusal) as caught:
        device.restore_once(data)
    assert device.backup() == before
    return words_in("en").refusal(caught.value)


def test_a_bad_file_is_named_and_changes_nothing(devices, monkeypatch):
    device, good = devices()("deal", game="kontraer", deal="3"), FIXTURE.read_bytes()
    for data, cause in [
        (b"", "not a backup"),
        (bytes(range(256)), "not a backup"),
        (b"geduld: 1\ngame: kontraer\ndeal: 1", "record of one game"),
        (good[: len(good) // 2], "damaged"),
        (good[: good.rindex(b"{")], "damaged"),
        (good.replace(b'"points": 30', b'"points": 20'), "damaged"),
        (b'{"geduld_backup": 1}\n' + b"[" * 100_000, "damaged"),
        (b'{"geduld_backup": 3, something else', "newer Geduld"),
        (good.splitlines()[0] + b"\n{}" * 5_000_000, "damaged"),
        (good + good, "more than one backup"),
        (good.splitlines()[0] + b"\n" * 5_000_000, "damaged"),
        (good.splitlines()[0] + b"\n" + b"x" * 2 * backup_file.MAX_LINE, "damaged"),
        (resealed(good, lambda lines: lines.extend([{}] * 1001)), "damaged"),
    ]:
        assert cause in refusal_of(device, data), data[:40]
    monkeypatch.setattr(backup_file, "MAX_BYTES", 1000)
    assert "at most" in refusal_of(device, good)


def test_a_faulty_game_in_a_file_is_named_and_the_others_are_restored(devices):
    device, good = devices(), FIXTURE.read_bytes()
    for entries, cause in [
        ({"steps": ["1-f"]}, "cannot go up yet"),
        ({"deal": 12}, "disagree"),
        ({"game": "bridge"}, "no game"),
        ({"outcome": "won"}, '"outcome"'),
        ({"points": 50}, '"points"'),
        ({"daily": "2026-13-01"}, '"daily"'),
        ({"touched": float("nan")}, '"touched"'),
    ]:
        text = device.restore_once(resealed(good, lambda lines, e=entries: lines[-1].update(e)))
        assert "left out: line 4" in text
        assert cause in text
    assert (device.score, len(device.games)) == ((2, 1, 30), 2)


@pytest.mark.parametrize(
    "damage", ["steps SET moves = '1-1' WHERE game", "games SET level = 9 WHERE id"]
)
def test_a_backup_names_a_damaged_game_and_holds_the_others(devices, damage):
    desk, phone = devices(), devices()
    for deal in "123":
        desk("deal", game="kontraer", deal=deal).play(["d"])
    desk.house.store.database.rows(f"UPDATE {damage} = 2")
    assert "not in the backup: no. 2" in desk.ask("backup")["complaint"]
    phone.restore(desk.backup())
    assert [game["deal"] for game in phone.games] == [1, 3]


def test_a_backup_comes_in_pieces_if_that_is_asked_for(devices, monkeypatch):
    device, pieces = devices(), []
    device.restore(FIXTURE.read_bytes())
    monkeypatch.setattr(backup, "PIECE_BYTES", 700)
    while not pieces or pieces[-1]["more"]:
        pieces.append(device("backup", piece=len(pieces)).page.last("backup"))
    assert len(pieces) > 2
    assert device.page("backup", piece=len(pieces))["code"] == "backup_broke_off"
    assert "".join(piece["text"] for piece in pieces).encode() == device.backup()


@pytest.mark.parametrize(
    "change",
    [
        lambda text: text.replace("\n", "  \r\n"),
        lambda text: text.replace("\n", "\n\n\t"),
        lambda text: text.replace("\n", "\r"),
        lambda text: text.replace(" ", "\xa0"),
        lambda text: f"Hallo Jürgen,\n\nhier die Spiele:\n{text}\n-- \nGrüße, Anna\n",
    ],
)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "cp1252"])
def test_white_space_and_a_letter_around_a_backup_do_no_harm(devices, change, encoding):
    device = devices()
    device.restore_once(change(FIXTURE.read_text("utf-8")).encode(encoding))
    assert holds_the_fixture(device.backup())


def test_no_wrong_value_gets_past_the_checks(devices):
    device, good = devices(), FIXTURE.read_bytes()
    for key in json.loads(good.splitlines()[-2]):
        for value in ([[]], {}, "\ud800\n", -(10**400)):
            data = resealed(good, lambda lines, e={key: value}: lines[-1].update(e))
            assert "left out: line 4" in device.restore_once(data), (key, value)


def test_a_shared_server_has_no_backup_for_players(club):
    page = club.open_tab("anna")
    assert page("backup")["code"] == "no_backup_on_server"
    with pytest.raises(Refusal, match="This file is a backup"):
        club.call(backup.restore, page.session, io.BytesIO(FIXTURE.read_bytes()))


def test_a_backup_holds_every_column_of_a_game(devices):
    """A new column needs an entry in the file, and so a new format."""
    line = devices()("start").backup().splitlines()[1]
    once_known = {"cost", "mistakes", "themes", "own_moves"}
    of_exercises = {"exercise", "given_moves", "tasks"}
    missing = set(GameRow._fields) - json.loads(line).keys()
    assert missing - once_known - of_exercises == {"id", "player", "moves", "contest"}
